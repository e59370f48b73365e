//go:build !quick

package oracle_test

import (
	"encoding/hex"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/leandiff/leandiff/internal/fakeworker"
	"github.com/leandiff/leandiff/internal/testenv"
	"github.com/leandiff/leandiff/value"
)

// framePart matches a comment, a text between quotes, or a byte in hexadecimal.
var framePart = regexp.MustCompile(`#.*|"([^"]*)"|([0-9a-f]{2})`)

// documentedFrame returns the bytes that the page on the protocol shows.
func documentedFrame(t *testing.T) string {
	t.Helper()
	_, block, _ := strings.Cut(testenv.Read(t, "../docs/protocol.md"), "```frame\n")
	block, _, _ = strings.Cut(block, "```")
	var frame []byte
	for _, match := range framePart.FindAllStringSubmatch(block, -1) {
		decoded, err := hex.DecodeString(match[2])
		testenv.Check(t, err)
		frame = append(frame, match[1]...)
		frame = append(frame, decoded...)
	}
	return string(frame)
}

func TestTheWorkerRepliesAsTheManualShows(t *testing.T) {
	t.Parallel()
	inputs := []value.Input{callOn(-7), value.Call(value.NewNone())}
	answers, err := start(t, "abs").RawAnswers(t.Context(), value.Request{Inputs: inputs, Timeout: time.Minute})
	testenv.Check(t, err)
	got := string(fakeworker.Frame(answers[0].Reply, answers[1].Reply))
	if want := documentedFrame(t); got != want {
		t.Errorf("the worker sends %q\nand the page shows %q", got, want)
	}
}
