package trial_test

import (
	"context"
	"testing"

	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/internal/protocol"
	"github.com/leandiff/leandiff/internal/stage"
	"github.com/leandiff/leandiff/internal/trial"
	"github.com/leandiff/leandiff/internal/watch"
	oracle "github.com/leandiff/leandiff/python-oracle"
	"github.com/leandiff/leandiff/value"
)

// watchedMachine has a callable of two lines. Line 1 runs under the usual allocator, and line 2 under the debug one.
type watchedMachine struct{ machine }

func (m *watchedMachine) StartPython(ctx context.Context, config oracle.Config) (*stage.Python, error) {
	python, err := m.machine.StartPython(ctx, config)
	session := config.Watch.Attach(ctx, protocol.Fields{"sees_python": value.NewBool(true)})
	side := reportingSide{Side: python.Side, session: session, line: 1}
	if config.DebugAllocator {
		side.line = 2
	}
	python.Side = side
	return python, err
}

// reportingSide tells a session that each request has reached one line.
type reportingSide struct {
	difftest.Side
	session *watch.Session
	line    int64
}

func (s reportingSide) Answer(ctx context.Context, request value.Request) ([]value.Outcome, error) {
	tuple := func(items ...value.Value) value.Value { return value.NewContainer(value.Tuple, items...) }
	one := value.NewInt(1)
	function := protocol.Fields{
		"key":      tuple(value.NewText(value.Str, "Lib/operator.py"), value.NewText(value.Str, "pos"), one),
		"has_file": value.NewBool(true),
		"own":      value.NewBool(true),
		"lines":    tuple(tuple(one, tuple()), tuple(value.NewInt(2), tuple())),
		"hits":     tuple(tuple(one, value.NewInt(s.line))),
	}
	if _, err := s.session.TakeIn(ctx, protocol.Fields{"python": tuple(function.Dict())}, request); err != nil {
		return nil, err
	}
	return s.Side.Answer(ctx, request)
}

func TestALineThatOnlyALaterStageReachesIsAGap(t *testing.T) {
	model := identity()
	model.Params = append(model.Params, value.Type{Kind: value.Object, Class: value.Hostile})
	model.Unbounded = model.Params
	m := new(watchedMachine)
	tools := m.tools(t)
	tools.Sides = m
	job := jobOf(trial.OfModel(model))
	job.Cases = 100
	result, err := trial.Run(t.Context(), tools, job)
	if err != nil {
		t.Fatal(err)
	}
	const want = "no input reached line 2 of pos in Lib/operator.py"
	if report := result.Report; len(report.Stages) != 2 || len(report.Gaps) != 1 || report.Gaps[0].Text != want {
		t.Errorf("got the stages %v and the gaps %v. %s", report.Stages, report.Gaps, report.Error)
	}
}
