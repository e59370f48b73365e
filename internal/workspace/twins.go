package workspace

import (
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/internal/ledger"
)

// twinsAmong reports of each model whether it stands for a pure-Python twin, which is another function than the C one of its name.
func (w *Workspace) twinsAmong(ctx context.Context, models []ledger.Model, observer Observer) ([]bool, error) {
	texts := map[string]string{}
	for _, model := range models {
		if _, isRead := texts[model.File]; !isRead {
			text, err := os.ReadFile(w.absolute(model.File))
			if err != nil {
				return nil, err
			}
			texts[model.File] = string(text)
		}
	}
	maps.DeleteFunc(texts, func(_, text string) bool { return !strings.Contains(text, "twin") })
	idOf := func(file, name, callable string) string { return fmt.Sprintf("%q %q %q", file, name, callable) }
	// One definition may be attached to a callable twice, so each id has a list, in the order of the file.
	twins, err := remember(ctx, w, "twins", fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%q", texts))), func() (map[string][]bool, error) {
		twins := map[string][]bool{}
		if len(texts) == 0 {
			return twins, nil
		}
		lean, err := w.lean(ctx, false, observer.Building)
		if err != nil {
			return nil, err
		}
		for _, file := range slices.Sorted(maps.Keys(texts)) {
			attached, err := lean.Load(ctx, w.absolute(file))
			if err != nil {
				return nil, err
			}
			for _, model := range attached {
				id := idOf(file, model.Name, model.Callable)
				twins[id] = append(twins[id], model.Twin)
			}
		}
		return twins, nil
	})
	isTwin := make([]bool, len(models))
	for i, model := range models {
		if id := idOf(model.File, model.Name, model.Callable); len(twins[id]) > 0 {
			isTwin[i], twins[id] = twins[id][0], twins[id][1:]
		}
	}
	return isTwin, err
}
