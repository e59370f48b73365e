package web

import (
	"cmp"
	"maps"
	"slices"

	"github.com/leandiff/leandiff/internal/ledger"
	"github.com/leandiff/leandiff/internal/survey"
	"github.com/leandiff/leandiff/internal/trial"
)

// maxListedLines is how much of a file a page shows around the model. Notes further off are listed apart.
const maxListedLines = 3000

// listing is a file with its margin.
type listing struct {
	File  string
	IsOwn bool
	Lines []sourceLine
}

type sourceLine struct {
	Number  int
	Text    string
	IsModel bool
	Notes   []trial.Annotation
}

func (v *visit) modelNamed(name string) (*page, error) {
	status, err := v.status()
	if err != nil {
		return nil, err
	}
	at := slices.IndexFunc(status.Models, func(m *ledger.Model) bool { return modelHref(m) == name })
	if at < 0 && len(status.Unbuilt) > 0 {
		const title = "This model is not in the ledger now"
		return &page{Template: "error", Title: title, Section: "ledger", Notices: noticesOf(status)}, nil
	}
	if at < 0 {
		return nil, errNotFound
	}
	return v.modelPage(status, at)
}

func (v *visit) modelPage(status *survey.Status, index int) (*page, error) {
	model, err := status.Annotated(v.ctx, v.reader.Store, index)
	if err != nil {
		return nil, err
	}
	return annotatedPage(model), nil
}

// annotatedPage shows the model's own file, and then each other file that has an annotation.
func annotatedPage(model *survey.AnnotatedModel) *page {
	body := struct {
		*survey.AnnotatedModel
		Listings   []listing
		Properties []trial.Annotation
		Unplaced   []trial.Annotation
		// Latest has the audit's findings and problems, which include the run's.
		Latest *trial.Report
	}{AnnotatedModel: model, Latest: cmp.Or(model.Audit, model.Run)}
	margins := map[string]map[int][]trial.Annotation{model.File: {}}
	note := func(file string, line int, n trial.Annotation) {
		if margins[file] == nil {
			margins[file] = map[int][]trial.Annotation{}
		}
		margins[file][line] = append(margins[file][line], n)
	}
	for _, n := range model.Annotations {
		note(n.File, n.Line, n)
		// A property is often in another file, so the model's own line has it too.
		if n.Kind != "unreached" && n.Kind != "mutant" {
			body.Properties = append(body.Properties, n)
			n.Text = ""
			note(model.File, model.Line, n)
		}
	}
	for _, file := range slices.Sorted(maps.Keys(margins)) {
		l := listing{File: file, IsOwn: file == model.File}
		lines := model.Files[file]
		first := 0
		if l.IsOwn {
			first = max(0, model.Line-maxListedLines/2)
		}
		for i := first; i < min(len(lines), first+maxListedLines); i++ {
			l.Lines = append(l.Lines, sourceLine{i + 1, lines[i], l.IsOwn && i+1 == model.Line, margins[file][i+1]})
			delete(margins[file], i+1)
		}
		for _, line := range slices.Sorted(maps.Keys(margins[file])) {
			body.Unplaced = append(body.Unplaced, margins[file][line]...)
		}
		if l.IsOwn {
			body.Listings = slices.Insert(body.Listings, 0, l)
		} else {
			body.Listings = append(body.Listings, l)
		}
	}
	return &page{Template: "model", Title: model.Callable, Section: "ledger", Body: body}
}
