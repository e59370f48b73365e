package survey

import (
	"slices"
	"testing"

	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/evidence"
	"github.com/leandiff/leandiff/internal/testenv"
	"github.com/leandiff/leandiff/internal/workspace"
	bridge "github.com/leandiff/leandiff/lean-bridge"
)

// newSurvey returns a survey of one model, whose file has been outlined. It needs neither Lean nor CPython.
func newSurvey(t *testing.T) *Survey {
	w := &workspace.Workspace{Root: t.TempDir()}
	w.Config.Limits = workspace.Limits{TimeoutSeconds: 1, MemoryMB: 256}
	path := w.Absolute("A.lean")
	model := bridge.Sketch{ID: "id", Name: "myAbs", Callable: "abs", File: "A.lean", Inputs: "inputs"}
	s := &Survey{
		Toolchain: Toolchain{Python: workspace.Interpreter{Build: "build"}, tools: "tools"},
		w:         w, reader: evidence.NewReader(w), modelFiles: []string{path},
		outlines: map[string]*bridge.Outline{path: {Models: []bridge.Sketch{model}}},
	}
	s.request.Cases = 1000
	return s
}

func TestWhatWithdrawsARun(t *testing.T) {
	model := func(s *Survey) *bridge.Sketch { return &s.outlines[s.modelFiles[0]].Models[0] }
	for name, c := range map[string]struct {
		edit      func(*Survey)
		isCurrent bool
	}{
		"nothing":             {func(*Survey) {}, true},
		"a moved line":        {func(s *Survey) { model(s).Line++ }, true},
		"other limits":        {func(s *Survey) { s.w.Config.MemoryMB++ }, true},
		"the model's code":    {func(s *Survey) { model(s).Inputs = "other" }, false},
		"a citation":          {func(s *Survey) { model(s).Citing = "`f` in `Lib/a.py`" }, false},
		"another model":       {func(s *Survey) { model(s).ID = "other" }, false},
		"another leandiff":    {func(s *Survey) { s.tools = "other" }, false},
		"another interpreter": {func(s *Survey) { s.Python.Build = "other" }, false},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSurvey(t)
			var err error
			s.Store, err = s.w.OpenStore(t.Context())
			testenv.Check(t, err)
			defer func() { testenv.Check(t, s.Store.Close()) }()
			run := s.Runs()[0]
			testenv.Check(t, s.Store.SaveEvidence(t.Context(), findings.Evidence{
				Kind: run.Kind, Subject: run.Subject, Key: run.Key, Python: s.Python.Build,
				Verdict: "pass", Summary: evidence.Summary{Limits: s.w.Config.Name()}.JSON(),
			}))
			c.edit(s)
			testenv.Check(t, s.Refresh(t.Context()))
			run = s.Runs()[0]
			if isCurrent := run.Evidence() != nil; isCurrent != c.isCurrent || run.IsDue() == c.isCurrent {
				t.Errorf("it is current: %v, and due: %v", isCurrent, run.IsDue())
			}
		})
	}
}

func TestWhatIsDueDespiteCurrentEvidence(t *testing.T) {
	s := newSurvey(t)
	limits := s.w.Config.Name()
	for name, c := range map[string]struct {
		kind, verdict string
		cases         int
		limits        string
		isDue         bool
	}{
		"a failure":                   {evidence.Run, "fail", 0, limits, false},
		"a failure with other limits": {evidence.Run, "fail", 0, "other", true},
		"concerns with other limits":  {evidence.Audit, "concerns", 0, "other", true},
		"fewer inputs than are asked": {evidence.Run, "concerns", 999, limits, true},
		"as few inputs as are asked":  {evidence.Run, "concerns", 1000, limits, false},
		"a record has no limits":      {evidence.Record, "reproduces", 0, "", false},
	} {
		u := s.newUnit(c.kind, "id")
		summary := evidence.Summary{Limits: c.limits}.JSON()
		u.Last = &findings.Evidence{Verdict: c.verdict, Cases: c.cases, Summary: summary}
		if u.IsDue() != c.isDue {
			t.Errorf("%s: it is due: %v", name, u.IsDue())
		}
	}
}

func TestEachDistinctHuntIsOneUnit(t *testing.T) {
	s := newSurvey(t)
	first := workspace.HuntConfig{Name: "len", Examples: []string{"[]"}}
	second := workspace.HuntConfig{Name: "len", Examples: []string{"''"}}
	s.w.Config.Hunts = []workspace.HuntConfig{first, second, first}
	if units := s.Hunts(); len(units) != 2 || units[0].ID() == units[1].ID() {
		t.Errorf("got %v", units)
	}
}

func TestABrokenImportIsReportedAtItsOwnFile(t *testing.T) {
	s := newSurvey(t)
	s.failures = map[string]string{
		s.w.Absolute("A.lean"): "B.lean:1: bad",
		s.w.Absolute("B.lean"): "B.lean:1: bad",
		s.w.Absolute("C.lean"): "C.lean:1: bad",
	}
	var files []string
	for _, u := range s.Broken() {
		files = append(files, u.File)
	}
	if want := []string{"B.lean", "C.lean"}; !slices.Equal(files, want) {
		t.Errorf("got %v, want %v", files, want)
	}
}
