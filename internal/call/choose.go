package call

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/internal/runner"
	"github.com/leandiff/leandiff/internal/workspace"
	bridge "github.com/leandiff/leandiff/lean-bridge"
)

// choose builds the one model that a request names. It returns none if the name is only CPython's.
func choose(
	ctx context.Context, w *workspace.Workspace, build runner.Request, request Request,
) (*bridge.Bridge, *bridge.Model, error) {
	if request.IsAlone || request.Model == "" && !mayHaveModel(w, request.Name) {
		return nil, nil, nil
	}
	build.Args = []string{request.Name}
	lean, choices, err := runner.Choose(ctx, w, build, false)
	if err != nil {
		return nil, nil, err
	}
	var models []*bridge.Model
	for _, choice := range choices {
		if errors.Is(choice.Err, workspace.ErrNoModel) && request.Model == "" {
			return nil, nil, nil
		}
		if choice.Err != nil {
			return nil, nil, choice.Err
		}
		models = append(models, choice.Model)
	}
	model, err := pick(models, request)
	return lean, model, err
}

// mayHaveModel reports whether there is a file to build for a name. If there is none, the call needs no Lean.
func mayHaveModel(w *workspace.Workspace, name string) bool {
	if !w.Configured {
		return workspace.IsLeanFile(name)
	}
	files, err := w.FilesFor(name)
	return err != nil || len(files) > 0
}

// pick returns the one of some models that a request means, or an error that lists them.
func pick(models []*bridge.Model, request Request) (*bridge.Model, error) {
	picked := matching(models, request.Model)
	if len(picked) == 1 {
		return picked[0], nil
	}
	var list strings.Builder
	for _, model := range models {
		word := model.Name
		if len(matching(models, word)) > 1 {
			word = placeOf(model)
		}
		fmt.Fprintf(&list, "\n    --model %s  (%s, at %s)", word, model.Callable, placeOf(model))
	}
	if len(picked) == 0 {
		return nil, fmt.Errorf("%s has no model %s\n  give one of these:%s", request.Name, request.Model, &list)
	}
	return nil, fmt.Errorf("%s has %d models\n  give one of these:%s", request.Name, len(models), &list)
}

// matching returns the models that a word of --model stands for. An empty one stands for all.
func matching(models []*bridge.Model, word string) []*bridge.Model {
	return slices.DeleteFunc(slices.Clone(models), func(model *bridge.Model) bool {
		return !slices.Contains([]string{"", model.Name, model.Callable, placeOf(model)}, word)
	})
}

func placeOf(model *bridge.Model) string { return fmt.Sprint(model.File, ":", model.Line) }
