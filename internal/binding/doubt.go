package binding

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/leandiff/leandiff/difftest"
	bridge "github.com/leandiff/leandiff/lean-bridge"
)

// emptyBody matches the end of a definition that has a sorry for its whole body, as `leandiff new` writes it.
var emptyBody = regexp.MustCompile(`:=\s*\bsorry$`)

// Untrusted returns the problem that a doubt about a model's code amounts to.
func Untrusted(model *bridge.Model, doubt bridge.Doubt) difftest.Problem {
	p := difftest.Problem{Procedure: "untrusted-code", Subject: doubt.Subject}
	if doubt.Cause != "sorry" {
		p.Witness = fmt.Sprintf("%s uses %s, so the code that runs may not be the definition that is proved",
			doubt.Subject, doubt.Cause)
		p.Remedy = "remove it, so that the definition itself runs"
		return p
	}
	p.Witness = doubt.Subject + " uses sorry"
	p.Remedy = "finish it"
	for _, part := range model.Parts {
		if part.Name == doubt.Subject && emptyBody.MatchString(strings.TrimSpace(part.Text)) {
			p.Remedy = fmt.Sprintf("replace the sorry at %s:%d", part.File, part.Last)
		}
	}
	return p
}
