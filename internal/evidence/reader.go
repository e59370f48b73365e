package evidence

import (
	"crypto/rand"
	"slices"

	"github.com/leandiff/leandiff/internal/usercode"
	"github.com/leandiff/leandiff/internal/workspace"
	bridge "github.com/leandiff/leandiff/lean-bridge"
)

// Reader names what a workspace's files hold for its models. It reads the user's Python once for each question, so it
// misses later edits. It is not safe for concurrent use.
//
// That Python is a part of a name only where there is some. So a model that uses none keeps its evidence and reviews.
type Reader struct {
	w *workspace.Workspace
	// known has the answers of Workspace.UserCode, by the hash of the question.
	known map[string]usercode.Code
}

// NewReader returns one that has read nothing yet.
func NewReader(w *workspace.Workspace) *Reader {
	return &Reader{w: w, known: map[string]usercode.Code{}}
}

func (r *Reader) read(file string, expressions ...string) usercode.Code {
	question := Hash(workspace.Beside(file), expressions)
	code, isKnown := r.known[question]
	if !isKnown {
		code = r.w.UserCode(file, expressions...)
		r.known[question] = code
	}
	return code
}

// UserCode returns all the user's Python that a run of a model needs.
func (r *Reader) UserCode(model bridge.Sketch) usercode.Code {
	return r.read(model.File, slices.Concat(model.Expressions, usercode.OfExamples(model.ExampleTexts))...)
}

// Reviewed returns the part of that which a review is of. As in Lean, examples do not count.
func (r *Reader) Reviewed(model bridge.Sketch) usercode.Code {
	return r.read(model.File, model.Expressions...)
}

// IsUsers reports whether a model's callable is the user's own, and not CPython's.
func (r *Reader) IsUsers(model bridge.Sketch) bool {
	return !r.read(model.File, model.Callable).IsEmpty()
}

// partsOf returns what some code adds to a key. Code that could not be read matches nothing.
func partsOf(code usercode.Code, name func(usercode.Code) string) []any {
	switch {
	case code.Err != nil:
		return []any{rand.Text()}
	case code.IsEmpty():
		return nil
	}
	return []any{name(code)}
}

// Sources is Reader.Sources, for a caller that has one question.
func Sources(w *workspace.Workspace, model bridge.Sketch) string { return NewReader(w).Sources(model) }

// Sources names all in the workspace's files that decides a run of a model.
func (r *Reader) Sources(model bridge.Sketch) string {
	var grammar []byte
	if model.Grammar != "" {
		// The run reports a grammar that cannot be read.
		grammar, _ = workspace.ReadText(r.w.GrammarPath(model.File, model.Grammar), workspace.MaxTextSize)
	}
	parts := []any{model.Inputs, grammar, Cited(model.Citing)}
	if !r.w.Config.WatchesC {
		// Such a run is guided less, and cannot see whether a callable in C was entered.
		parts = append(parts, "C is not watched")
	}
	return Hash(append(parts, partsOf(r.UserCode(model), usercode.Code.Key)...)...)
}

// AuditSources adds to Sources the user's Python for the other models that the statements call.
func (r *Reader) AuditSources(model bridge.Sketch, called []bridge.Sketch) string {
	var parts []any
	for _, other := range called {
		parts = append(parts, partsOf(r.UserCode(other), usercode.Code.Key)...)
	}
	if parts == nil {
		return r.Sources(model)
	}
	return Hash(r.Sources(model), parts)
}

// HuntKey returns the key of a hunt, from what Tools returns and the user's Python that it needs.
func HuntKey(tools string, code usercode.Code) string {
	return Hash(append([]any{tools}, partsOf(code, usercode.Code.Key)...)...)
}

// Covers names what a review is of: the model with the user's Python that it names, and each statement with its
// standing. No proof, name or tool counts. Reviews store it, so a change to the texts that are hashed here would
// withdraw them all.
func (r *Reader) Covers(proofs *bridge.Proofs) string {
	statements := []string{}
	// Stored reviews count the bystanders too.
	for _, s := range slices.Concat(proofs.Statements, proofs.Bystanders) {
		statements = append(statements, s.Digest+" "+s.Standing+" "+s.PromisedBy)
	}
	slices.Sort(statements)
	model := proofs.Models[0].Sketch
	parts := append([]any{model.Digest, statements}, partsOf(r.Reviewed(model), usercode.Code.Covers)...)
	return Hash(parts...)[:16]
}
