package trial

import (
	"github.com/leandiff/leandiff/internal/citation"
	"github.com/leandiff/leandiff/internal/source"
	"github.com/leandiff/leandiff/internal/watch"
)

// startWatch gives the trial what gathers the lines of CPython that its inputs reach. Named are the dotted names of
// the callables that it tests, and cited is what its model cites.
func (t *trial) startWatch(cited []citation.Citation, named ...string) {
	config := t.tools.Watch
	for _, c := range cited {
		config.CitedFiles = append(config.CitedFiles, c.File)
	}
	config.Named = named
	config.IsSilent = t.IgnoresSource
	t.watch = watch.New(config)
}

// tree returns what has the text of the watched lines.
func (t *trial) tree() *source.Tree {
	tree := t.watch.Tree(t.tools.Workspace.Checkout())
	tree.Root = t.tools.Workspace.Root
	return tree
}

// sourceReport says which lines have been reached. It leaves out plumbing, unless that is cited.
func (t *trial) sourceReport(citations []citation.Citation) source.Report {
	report := source.Report{Functions: []source.Function{}, Unmeasured: t.watch.Unmeasured()}
	tree := t.tree()
	functions := t.watch.Functions()
	t.checkCitations(citations, functions, tree)
	// files are those that a review shows.
	var files []string
	for _, c := range citations {
		files = append(files, c.File)
	}
	for _, f := range functions {
		if f.IsOwn {
			files = append(files, f.File)
		}
		if f.Distance == watch.Plumbing && !f.IsCited {
			continue
		}
		for i, line := range f.Unreached {
			f.Unreached[i].Text = tree.Text(f.File, line.Line)
		}
		report.Functions = append(report.Functions, f.Function)
	}
	report.AddStarts(tree, files)
	return report
}
