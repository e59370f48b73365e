package bridge

import (
	"errors"
	"testing"
	"time"

	"github.com/leandiff/leandiff/process"
	"github.com/leandiff/leandiff/value"
)

func TestWorkIsCountedWhereItCanBe(t *testing.T) {
	const ms = time.Millisecond
	tests := map[string]struct {
		work work
		want time.Duration
	}{
		"a quick machine":         {work{heartbeats: 10_000_000, cpu: 300 * ms}, 500 * ms},
		"a slow machine":          {work{heartbeats: 10_000_000, cpu: 5000 * ms}, 500 * ms},
		"a tick of the clock":     {work{heartbeats: 20_000, cpu: 20 * ms}, ms},
		"arithmetic":              {work{heartbeats: 100, cpu: 2000 * ms}, 500 * ms},
		"cases that ended a host": {work{stops: 3}, 300 * ms},
	}
	for name, test := range tests {
		if got := test.work.nominalTime(100 * ms); got != test.want {
			t.Errorf("%s: got %v, want %v", name, got, test.want)
		}
	}
}

func TestAClauseIsChargedItsHeartbeats(t *testing.T) {
	m := mustModel(t, popModel)
	side, _ := fakeSide(m, replying(falseClause.Wire()))
	var charged time.Duration
	request := value.Request{Charge: func(work time.Duration) { charged += work }}
	cases := []Case{{Clause: m.plainCall(), Input: value.Call(bytesOf("a"))}}
	_, err := (&Proofs{Models: []*Model{m}}).Check(t.Context(), side, cases, request)
	if err != nil || charged != 1000*heartbeatTime {
		t.Errorf("it was charged %v, with the error %v", charged, err)
	}
}

func TestAHostThatWasEndedForABrokenReplyDidNotRunOutOfMemory(t *testing.T) {
	answer := process.Answer{Exit: &process.Exit{Code: -1, Signal: "SIGKILL", Garbled: true}}
	if err := readAnswer(answer, &value.NewOutcomes(1)[0]); !errors.Is(err, errMalformedReply) {
		t.Errorf("got %v", err)
	}
}
