package task

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/leandiff/leandiff/internal/testenv"
	bridge "github.com/leandiff/leandiff/lean-bridge"
)

// submit reads a submission that has this text in the place of laws.
func submit(t *testing.T, text string) *submission {
	t.Helper()
	dir := t.TempDir()
	testenv.Write(t, dir, "Laws.lean", text)
	reference := &task{sources: []source{mustParse(t, laws)}}
	s, err := reference.readSubmission(dir)
	testenv.Check(t, err)
	return s
}

// refusalsOf returns the reason for each hole that was refused, and checks that such a hole is blank.
func refusalsOf(t *testing.T, s *submission) map[string]string {
	t.Helper()
	reasons := map[string]string{}
	for at, reason := range s.refusals {
		p := s.piece(at)
		reasons[p.hole.String()] = reason
		if p.isFilled() {
			t.Errorf("%s was refused, and still has %q", p.hole, p.text)
		}
	}
	return reasons
}

func TestOnlyTheHolesOfASubmissionAreTaken(t *testing.T) {
	const edited = "Laws.lean was edited outside its holes, and those edits were left out"
	tests := map[string]struct {
		old, new string
		refusals map[string]string
		notes    []string
	}{
		"another proof":     {old: ":= step", new: ":= by decide", refusals: map[string]string{}},
		"other spaces":      {old: "f 1 = 1", new: "f 1\n    = 1", refusals: map[string]string{}},
		"a byte-order mark": {old: "import", new: "\uFEFFimport", refusals: map[string]string{}},
		"a new import":      {old: "Model", new: "EDIT", refusals: map[string]string{}, notes: []string{edited}},
		"another statement": {
			old: "f 2 = 2", new: "EDIT",
			refusals: map[string]string{"proof two": "Laws.lean:11: its signature was edited"},
			notes:    []string{edited},
		},
		"a forbidden word": {
			old: "theorem step", new: "unsafe def EDIT",
			refusals: map[string]string{"helpers one": "it uses unsafe"},
			notes:    []string{"helpers one was left out: it uses unsafe"},
		},
		"a renamed hole": {
			old: "proof two", new: "proof EDIT",
			refusals: map[string]string{"proof two": "Laws.lean has no BEGIN proof two"},
			notes:    []string{edited},
		},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			s := submit(t, strings.ReplaceAll(laws, test.old, test.new))
			if diff := cmp.Diff(test.refusals, refusalsOf(t, s)); diff != "" {
				t.Errorf("refusals: %s", diff)
			}
			if !slices.Equal(s.notes, test.notes) {
				t.Errorf("the notes are %q", s.notes)
			}
			if built := s.sources[0].String(); strings.Contains(built, "EDIT") {
				t.Errorf("the edit would be built:\n%s", built)
			}
		})
	}
}

func TestAFileThatCannotBeReadCostsOnlyItsOwnHoles(t *testing.T) {
	dir := t.TempDir()
	second := mustParse(t, laws)
	second.path = "More.lean"
	reference := &task{sources: []source{mustParse(t, laws), second}}
	outside := testenv.Write(t, t.TempDir(), "More.lean", laws)
	testenv.Check(t, os.Symlink(outside, filepath.Join(dir, "More.lean")))
	_, err := reference.readSubmission(dir)
	wantError(t, err, "has no file of the task that can be read")

	testenv.Write(t, dir, "Laws.lean", laws)
	s, err := reference.readSubmission(dir)
	testenv.Check(t, err)
	if s.sources[0].String() != laws || s.sources[1].String() != second.blanked().String() {
		t.Errorf("got %q", s.sources)
	}
	if reason := refusalsOf(t, s)["proof one"]; !strings.Contains(reason, "escapes") {
		t.Errorf("the reason is %q", reason)
	}
}

// fakeLean rejects a source whose text has BAD, or uses step without declaring it. It acts out other errors too.
func fakeLean(sources []source) (*build, error) {
	text := sources[0].String()
	rejection := &bridge.BuildError{File: sources[0].path}
	report := func(line int, message string) {
		rejection.Messages = slices.Grow(rejection.Messages, 1)[:len(rejection.Messages)+1]
		last := &rejection.Messages[len(rejection.Messages)-1]
		last.Line = line
		last.Text = message
	}
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		switch {
		case strings.Contains(line, "BAD"):
			report(i+1, "bad")
		case strings.Contains(line, ":= step") && !strings.Contains(text, "theorem step"):
			report(i+1, "unknown step")
		case strings.Contains(line, "AT_NAME"):
			report(i-1, "at its name")
		case strings.Contains(line, "SHADOW"):
			report(1+slices.Index(lines, "theorem two : f 2 = 2"), "ambiguous")
		case strings.Contains(line, "/-"):
			report(len(lines), "unterminated comment")
		case strings.Contains(line, "HANG"):
			rejection.Ending = "timed out"
		}
	}
	if rejection.Messages != nil || rejection.Ending != "" {
		return nil, rejection
	}
	return &build{}, nil
}

func TestAnErrorCostsOnlyTheHolesThatNeedItsOwn(t *testing.T) {
	const hung = "Laws.lean: timed out"
	tests := map[string]struct {
		edits []string
		want  map[string]string
	}{
		"no error":   {want: map[string]string{}},
		"in a proof": {edits: []string{":= step", ":= BAD"}, want: map[string]string{"proof one": "Laws.lean:7: bad"}},
		"at the solver's own line": {
			edits: []string{":= step", ":= BAD", "import", "\n\nimport"},
			want:  map[string]string{"proof one": "Laws.lean:9: bad"},
		},
		"in a lemma that a proof uses": {
			edits: []string{"1 = 1 := rfl", "BAD"},
			want:  map[string]string{"helpers one": "Laws.lean:3: bad", "proof one": "Laws.lean:7: unknown step"},
		},
		"reported at the name": {
			edits: []string{":= step", ":= AT_NAME"},
			want:  map[string]string{"proof one": "Laws.lean:5: at its name"},
		},
		"in fixed text": {
			edits: []string{":= step", ":= SHADOW", "  := rfl", "  := sorry"},
			want:  map[string]string{"proof one": "the text that the task fixes does not build after it: ambiguous"},
		},
		"an open comment": {
			edits: []string{":= step", ":= step /-"},
			want:  map[string]string{"proof one": "unterminated comment"},
		},
		"a limit": {
			edits: []string{":= step", ":= HANG"},
			want:  map[string]string{"helpers one": hung, "proof one": hung, "proof two": hung},
		},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			s := submit(t, strings.NewReplacer(test.edits...).Replace(laws))
			_, err := s.buildWhatCompiles(fakeLean)
			testenv.Check(t, err)
			if diff := cmp.Diff(test.want, refusalsOf(t, s)); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestABuildThatNoHoleExplainsIsAnError(t *testing.T) {
	for want, failure := range map[string]error{
		"does not build with its holes blank": &bridge.BuildError{File: "Laws.lean", Ending: "timed out"},
		"the disk is full":                    errors.New("the disk is full"),
	} {
		_, err := submit(t, laws).buildWhatCompiles(func([]source) (*build, error) { return nil, failure })
		wantError(t, err, want)
	}
}

func TestAMarkFollowsTheKernel(t *testing.T) {
	proof := hole{kind: proofHole, name: "p"}
	filled := piece{hole: proof, text: ":= rfl"}
	blank := piece{hole: proof, text: proof.blank()}
	sound := dispute{Kind: "violated"}
	unsound := dispute{Kind: "impossible", Refusal: "it uses an axiom"}
	rejected := func(disputes ...dispute) kernelReport { return kernelReport{Refusal: "sorry", Disputes: disputes} }
	tests := map[string]struct {
		piece   piece
		refusal string
		report  kernelReport
		want    Mark
	}{
		"accepted":      {piece: filled, want: Mark{Standing: Proven}},
		"rejected":      {piece: filled, report: rejected(), want: Mark{Standing: Refused, Reason: "sorry"}},
		"blank":         {piece: blank, report: rejected(), want: Mark{Standing: Blank}},
		"made blank":    {piece: blank, refusal: "a", report: rejected(), want: Mark{Standing: Refused, Reason: "a"}},
		"refused alone": {piece: blank, refusal: "a", want: Mark{Standing: Refused, Reason: "a"}},
		"disputed": {
			piece: blank, report: rejected(unsound, sound),
			want: Mark{Standing: Disputed, Dispute: "violated"},
		},
		"disputed in vain": {
			piece: blank, report: rejected(unsound),
			want: Mark{Standing: Refused, Reason: "p_impossible: it uses an axiom"},
		},
		"code cannot be disputed": {
			piece: piece{hole: hole{kind: codeHole, name: "f"}, text: proof.blank()}, report: rejected(sound),
			want: Mark{Standing: Blank},
		},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			if got := markOf(test.piece, test.refusal, test.report); got != test.want {
				t.Errorf("got %+v; want %+v", got, test.want)
			}
		})
	}
}

func TestAGradeAddsUpItsMarks(t *testing.T) {
	tests := map[string]struct {
		statement, code Standing
		verdict         string
		score           float64
		isWeak          bool
	}{
		"full marks":             {statement: Proven, code: Agrees, verdict: "pass", score: 1},
		"a dispute scores":       {statement: Disputed, code: Agrees, verdict: "pass", score: 1},
		"doubtful code":          {statement: Proven, code: Doubtful, verdict: "concerns", score: 0.5},
		"doubtful and blank":     {statement: Blank, code: Doubtful, verdict: "fail"},
		"a refused proof":        {statement: Refused, code: Agrees, verdict: "fail", score: 0.5},
		"proven and wrong":       {statement: Proven, code: Diverges, verdict: "fail", score: 0.5, isWeak: true},
		"disputed and wrong":     {statement: Disputed, code: Diverges, verdict: "fail", score: 0.5},
		"a standing that is new": {statement: Proven, code: "", verdict: "fail", score: 0.5},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			g := newGrade(Code, []Mark{{Standing: test.statement}}, []Mark{{Standing: test.code}}, nil)
			if g.Verdict != test.verdict || g.Score != test.score || g.WeakSpecification != test.isWeak {
				t.Errorf("got %+v", g)
			}
		})
	}
	if g := newGrade(Proofs, nil, nil, nil); g.Verdict == "pass" {
		t.Error("a grade with no mark passes")
	}
}

func TestADamagedReferenceGivesNoGrade(t *testing.T) {
	for want, manifest := range map[string]string{
		"holds no reference":      `{`,
		"use a newer leandiff":    `{"version": 2}`,
		"lacks a mode or sources": `{"version": 1, "mode": "both", "sources": ["Laws.lean"]}`,
		"Missing.lean":            `{"version": 1, "mode": "code", "sources": ["Laws.lean", "Missing.lean"]}`,
		"escapes":                 `{"version": 1, "mode": "code", "sources": ["Laws.lean"], "support": ["../a"]}`,
		"it has no hole":          `{"version": 1, "mode": "code", "sources": ["Plain.lean"]}`,
	} {
		dir := t.TempDir()
		testenv.Write(t, dir, "Laws.lean", laws)
		testenv.Write(t, dir, "Plain.lean", "def a := 1\n")
		testenv.Write(t, dir, manifestName, manifest)
		_, err := Judge(t.Context(), GradeRequest{Dir: dir, Reference: dir})
		wantError(t, err, want)
	}
}

func TestATaskAndItsReferenceNeedDirectoriesOfTheirOwn(t *testing.T) {
	dir := t.TempDir()
	out := filepath.Join(dir, "task")
	testenv.Check(t, CheckDirs(out, out+".reference"))
	wantError(t, CheckDirs(out, filepath.Join(out, "answers")), "outside each other")
	wantError(t, CheckDirs(filepath.Join(out, "inner"), out), "outside each other")
	testenv.Write(t, out, "file", "")
	wantError(t, CheckDirs(out, out+".reference"), "exists already")
}
