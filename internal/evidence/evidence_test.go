package evidence_test

import (
	"testing"

	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/decision"
	"github.com/leandiff/leandiff/internal/evidence"
	"github.com/leandiff/leandiff/internal/testenv"
	"github.com/leandiff/leandiff/internal/workspace"
	bridge "github.com/leandiff/leandiff/lean-bridge"
)

// The hashes in this file are those of the released code, commit 7adee33. Users' databases and reviews hold such
// hashes, so a change to one of them withdraws what users have stored. Mend the code, and leave the hash.

func TestARunThatDidNotWatchCStandsForNoOther(t *testing.T) {
	watching := &workspace.Workspace{Config: workspace.Config{WatchesC: true}}
	if evidence.Sources(watching, bridge.Sketch{}) == evidence.Sources(&workspace.Workspace{}, bridge.Sketch{}) {
		t.Error("its key is the same")
	}
}

func TestKeysAreThoseOfTheRelease(t *testing.T) {
	w := &workspace.Workspace{Root: t.TempDir(), Config: workspace.Config{WatchesC: true}}
	testenv.Write(t, w.Root, "x.grammar", "start: x\n")
	citing := bridge.Sketch{
		Inputs: "inputs", File: "A.lean", Grammar: "x.grammar", Citing: "`f` and `g`\nin `Objects/x.c`",
	}
	audit := evidence.AuditBasis{
		Tools: "tools", Sources: "sources", Proofs: "proofs",
		Counterexamples: []*findings.Decision{{ID: "dismissed"}, {ID: "a"}, {ID: "b"}},
		Found:           []string{"b"},
		Decisions:       decision.Set{Dismissals: []*findings.Decision{{ID: "dismissed"}}},
	}
	hunt := workspace.HuntConfig{Name: "len", Examples: []string{"[1]"}}
	for name, c := range map[string]struct{ got, want string }{
		"nothing":       {evidence.Hash(), "74234e98afe7498fb5daf1f36ac2d78a"},
		"mixed parts":   {evidence.Hash("a<b&é\n", 1, nil, []string{"x"}), "62c04450e28e92984cb4c0b48768097f"},
		"a hunt":        {evidence.Hash(hunt), "aae78200f9a7915b369880428457748c"},
		"plain sources": {evidence.Sources(w, bridge.Sketch{Inputs: "inputs"}), "5c08fdf37e288eba33bb997b1af29e7b"},
		"with grammar":  {evidence.Sources(w, citing), "a82cf5cf1ec62f5533d1496a76bffef5"},
		"a run":         {evidence.RunKey("tools", "sources"), "fe53d094eddeb54ce2128ca989b68a0a"},
		"an audit":      {audit.Key(), "8dfa5069ee32c0ec8b42cf6a8c0eb7b3"},
		"the tools":     {evidence.Tools("v1.0.0", "4.1"), "leandiff v1.0.0, Lean 4.1"},
	} {
		if c.got != c.want {
			t.Errorf("%s: got %s, want %s", name, c.got, c.want)
		}
	}
}

func reviewedProofs() *bridge.Proofs {
	return &bridge.Proofs{
		Models: []*bridge.Model{{Sketch: bridge.Sketch{Digest: "model"}}},
		Statements: []*bridge.Statement{
			{Digest: "c", Standing: "refuted"},
			{Digest: "a", Standing: "open"},
			{Digest: "b", Standing: "proven", PromisedBy: "docs"},
		},
	}
}

const reviewDigest = "6eff34e9f409b4a8"

func TestAReviewDigestIsThatOfTheRelease(t *testing.T) {
	proofs := reviewedProofs()
	if got := evidence.NewReader(nil).Covers(proofs); got != reviewDigest {
		t.Errorf("got %s, want %s", got, reviewDigest)
	}
	if got := evidence.Settled(proofs); got != 2 {
		t.Errorf("got %d settled statements, want 2", got)
	}
	proofs.Statements = nil
	if got, want := evidence.NewReader(nil).Covers(proofs), "8ff6872581a8a705"; got != want {
		t.Errorf("with no statement: got %s, want %s", got, want)
	}
}

func TestWhatWithdrawsAReview(t *testing.T) {
	for name, c := range map[string]struct {
		edit      func(*bridge.Proofs)
		withdraws bool
	}{
		"the model's code":   {func(p *bridge.Proofs) { p.Models[0].Sketch.Digest = "other" }, true},
		"a statement":        {func(p *bridge.Proofs) { p.Statements[0].Digest = "other" }, true},
		"a lost proof":       {func(p *bridge.Proofs) { p.Statements[2].Standing = "open" }, true},
		"a lost statement":   {func(p *bridge.Proofs) { p.Statements = p.Statements[1:] }, true},
		"a statement's name": {func(p *bridge.Proofs) { p.Statements[0].Name = "other" }, false},
		"another proof":      {func(p *bridge.Proofs) { p.Basis = "other" }, false},
	} {
		proofs := reviewedProofs()
		c.edit(proofs)
		if got := evidence.NewReader(nil).Covers(proofs) != reviewDigest; got != c.withdraws {
			t.Errorf("%s: it withdraws the review: %v", name, got)
		}
	}
}
