package oracle

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/creack/pty"
	"github.com/leandiff/leandiff/process"
	"github.com/leandiff/leandiff/value"
)

const (
	// endOfScreen is what the worker writes after each call.
	endOfScreen = "\x00leandiff: end of screen\x00"
	// endOfInput follows what is typed, so that a call which reads on meets the end and does not wait.
	endOfInput = "\x04\x04\x04\x04"
	// maxTyped keeps the echo, up to six bytes for one that erases, within the driver's buffer of 4 KB, past which it drops some.
	maxTyped = 500
)

// terminal makes calls on a pty, one at a time.
type terminal struct {
	spec process.Spec
	mu   sync.Mutex
	// These are set while a pty is open. screens has what each call showed.
	keyboard, device *os.File
	pool             *process.Pool
	screens          chan []byte
}

func (t *terminal) open(ctx context.Context) (err error) {
	if t.keyboard, t.device, err = pty.Open(); err != nil {
		return fmt.Errorf("open a terminal: %w", err)
	}
	spec := t.spec
	spec.Terminal, t.screens = t.device, make(chan []byte, 1)
	go readScreens(t.keyboard, t.screens)
	t.pool, _, err = process.StartPool(ctx, spec)
	return err
}

// readScreens reads until the pty is closed. It must, or a call that prints much would block.
func readScreens(from *os.File, screens chan<- []byte) {
	defer close(screens)
	var shown []byte
	for buffer := make([]byte, 4096); ; {
		n, err := from.Read(buffer)
		if err != nil {
			return
		}
		if shown = append(shown, buffer[:n]...); len(shown) > 2*value.MaxOutcome {
			shown = append(shown[:value.MaxOutcome+1], shown[len(shown)-len(buffer):]...)
		}
		if bytes.HasSuffix(shown, []byte(endOfScreen)) {
			select {
			case screens <- shown[:len(shown)-len(endOfScreen)]:
			default: // The call wrote the mark itself.
			}
			shown = nil
		}
	}
}

func (t *terminal) close() {
	if t.pool != nil {
		t.pool.Close()
	}
	if t.keyboard != nil {
		_ = errors.Join(t.device.Close(), t.keyboard.Close()) // nothing in a pty outlives it
	}
	t.pool, t.keyboard = nil, nil
}

func (t *terminal) answer(ctx context.Context, request value.Request, outcomes []value.Outcome) error {
	batch, inputs := batchFor(request), request.Inputs
	t.mu.Lock()
	defer t.mu.Unlock()
	if batch.Alone {
		t.close()
	}
	cases, stops := batch.Cases, 0
	batch.Alone, batch.Lane = false, 0
	for i, input := range inputs {
		batch.Cases = cases[i : i+1]
		stopped, err := t.call(ctx, batch, input, &outcomes[i])
		if err != nil {
			return err
		}
		if stopped {
			if stops++; stops == batch.MaxStops {
				break
			}
		}
	}
	return nil
}

func (t *terminal) call(ctx context.Context, batch process.Batch, input value.Input, outcome *value.Outcome) (stopped bool, err error) {
	args := input.Args()
	if len(args) == 0 || args[0].Kind() != value.Bytes || args[0].Len() > maxTyped {
		outcome.Last().Status = value.Outside
		return false, nil
	}
	if t.pool == nil {
		if err := t.open(ctx); err != nil {
			return false, err
		}
	}
	typed := args[0].Text()
	// A failure to type shows as a call that waits in vain.
	batch.Blocked = func() { _, _ = t.keyboard.WriteString(typed + endOfInput) }
	answers, err := t.pool.Run(ctx, batch)
	if err == nil {
		err = readAnswer(input, answers[0], outcome)
	}
	if err != nil {
		return false, err
	}
	stopped = answers[0].Exit != nil
	isInStep := !stopped && t.showScreen(input, outcome.Last())
	// After a NUL, C's stdio keeps a part of the line, which would put later calls out of step.
	if !isInStep || strings.ContainsAny(typed, "\x00\x16") {
		t.close()
	}
	return stopped, nil
}

// showScreen puts the screen in the place of the first argument, and reports whether there was one.
func (t *terminal) showScreen(input value.Input, result *value.Result) bool {
	select {
	case screen, ok := <-t.screens:
		args := input.Args()
		if result.After != (value.Value{}) {
			args = result.After.Items()
		}
		args[0] = value.NewText(value.Bytes, string(screen))
		if result.After = value.NewContainer(value.Tuple, args...); result.After == input.Steps[0].Args {
			result.After = value.Value{}
		}
		if ok && len(screen) <= value.MaxOutcome {
			return true
		}
	case <-time.After(5 * time.Second):
	}
	*result = value.Result{Status: value.TooLarge}
	return false
}
