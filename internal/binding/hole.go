package binding

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	bridge "github.com/leandiff/leandiff/lean-bridge"
)

// emptyBody matches the end of a definition that has a sorry for its whole body, as `leandiff new` writes it.
var emptyBody = regexp.MustCompile(`:=\s*\bsorry$`)

// CheckFilled returns an error if a model, or one of its methods, has no body yet. Each input would only crash it.
func CheckFilled(model *bridge.Model) error {
	var holes []string
	for _, part := range model.Parts {
		isModel := slices.Contains(model.Sketch.Homes, part.Declaration)
		hasSorry := slices.Contains(model.Doubts, bridge.Doubt{Subject: part.Name, Cause: "sorry"})
		if isModel && hasSorry && emptyBody.MatchString(strings.TrimSpace(part.Text)) {
			holes = append(holes, fmt.Sprint(part.File, ":", part.Last))
		}
	}
	if holes == nil {
		return nil
	}
	return Errorf(model, "it is not written yet\n  replace the sorry at %s", strings.Join(holes, " and at "))
}
