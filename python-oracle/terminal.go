package oracle

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/creack/pty"
	"github.com/leandiff/leandiff/internal/watch"
	"github.com/leandiff/leandiff/process"
	"github.com/leandiff/leandiff/value"
)

const (
	// endOfScreen is what the worker writes after each call.
	endOfScreen = "\x00leandiff: end of screen\x00"
	// endOfInput follows what is typed, so that a call which reads on meets the end and does not wait.
	endOfInput = "\x04\x04\x04\x04"
	// maxTyped keeps the terminal's echo within the driver's buffer of 4 KB, past which it drops some.
	// A character that erases is echoed as up to six bytes.
	maxTyped = 500
	// lingering has the characters that can change what the next call reads. After a NUL, C's stdio keeps
	// a part of the line. After a Ctrl-V, the terminal takes the next character literally.
	lingering = "\x00\x16"
	// screenTimeout is how long endOfScreen may lag behind the reply, which the worker sends after it.
	screenTimeout = 5 * time.Second
)

// terminal makes calls on a pty, one at a time.
//
// An input's first argument is what is typed. We type it once the call waits, so that its echo follows the prompt
// as it would for a person. In the result, that argument is afterwards what the screen showed.
type terminal struct {
	spec    process.Spec
	session *watch.Session
	mu      sync.Mutex

	// These are set while a pty is open. keyboard is our end of it, and device is the worker's.
	keyboard, device *os.File
	pool             *process.Pool
	// screens has what each call showed.
	screens chan []byte
}

// open opens a pty, and starts a worker on it.
func (t *terminal) open(ctx context.Context) error {
	keyboard, device, err := pty.Open()
	if err != nil {
		return fmt.Errorf("open a terminal: %w", err)
	}
	t.keyboard, t.device = keyboard, device
	t.screens = make(chan []byte, 1)
	go readScreens(keyboard, t.screens)

	spec := t.spec
	spec.Terminal = device
	t.pool, _, err = process.StartPool(ctx, spec)
	if err != nil {
		t.close()
	}
	return err
}

// readScreens reads until the pty is closed. It must, or a call that prints much would block.
func readScreens(from *os.File, screens chan<- []byte) {
	defer close(screens)
	var shown []byte
	buffer := make([]byte, 4096)
	for {
		n, err := from.Read(buffer)
		if err != nil {
			return
		}
		shown = append(shown, buffer[:n]...)
		if len(shown) > 2*value.MaxOutcome {
			// It is enough to keep the screen too large, and to keep its end, where the mark may have begun.
			shown = append(shown[:value.MaxOutcome+1], shown[len(shown)-len(buffer):]...)
		}
		screen, isWhole := bytes.CutSuffix(shown, []byte(endOfScreen))
		if !isWhole {
			continue
		}
		select {
		case screens <- screen:
		default: // The call wrote the mark itself.
		}
		shown = nil
	}
}

// close ends the worker and closes the pty. The next call opens another.
func (t *terminal) close() {
	if t.pool != nil {
		t.pool.Close()
		t.pool = nil
	}
	if t.keyboard != nil {
		// Nothing in a pty outlives it.
		_ = t.device.Close()
		_ = t.keyboard.Close()
		t.keyboard, t.device = nil, nil
	}
}

// answer fills in the outcome of each input.
func (t *terminal) answer(ctx context.Context, request value.Request, outcomes []value.Outcome) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	if request.Alone {
		t.close()
	}
	// A terminal has one worker, so there are no lanes.
	request.Lane = 0
	stops := 0
	for i, input := range request.Inputs {
		if !canType(input) {
			outcomes[i].Last().Status = value.Outside
			continue
		}
		stopped, err := t.call(ctx, request, input, &outcomes[i])
		if err != nil {
			return err
		}
		if mayBeOurTrap(t.session, request, &outcomes[i]) {
			outcomes[i] = value.NewOutcomes(1)[0]
			if _, err := t.call(ctx, unwatched(request, input), input, &outcomes[i]); err != nil {
				return err
			}
		}
		if stopped {
			stops++
		}
		if stopped && stops == request.MaxStops {
			break
		}
	}
	return nil
}

func canType(input value.Input) bool {
	args := input.Args()
	return len(args) > 0 && args[0].Kind() == value.Bytes && args[0].Len() <= maxTyped
}

// call makes one call, and reports whether it ended the worker.
func (t *terminal) call(
	ctx context.Context, request value.Request, input value.Input, outcome *value.Outcome,
) (stopped bool, err error) {
	if t.pool == nil {
		if err := t.open(ctx); err != nil {
			return false, err
		}
	}
	typed := input.Args()[0].Text()
	request.Inputs = []value.Input{input}
	batch := batchFor(request, t.session)
	batch.Alone = false // It has had a new terminal if it asked for one.
	batch.Blocked = func() {
		_, _ = t.keyboard.WriteString(typed + endOfInput) // A failure shows as a call that waits in vain.
	}
	answers, err := t.pool.Run(ctx, batch)
	if err != nil {
		return false, err
	}
	if err := takeReports(ctx, t.session, request, answers); err != nil {
		return false, err
	}
	if err := readAnswer(input, answers[0], outcome); err != nil {
		return false, err
	}
	if answers[0].Exit != nil {
		t.close()
		return true, nil
	}
	screen, ok := t.awaitScreen()
	if ok {
		showScreen(screen, input, outcome.Last())
	} else {
		*outcome.Last() = value.Result{Status: value.TooLarge}
	}
	if !ok || strings.ContainsAny(typed, lingering) {
		t.close()
	}
	return false, nil
}

// awaitScreen returns what the last call showed. It reports false if that is too large, or does not come.
func (t *terminal) awaitScreen() ([]byte, bool) {
	select {
	case screen, ok := <-t.screens:
		return screen, ok && len(screen) <= value.MaxOutcome
	case <-time.After(screenTimeout):
		return nil, false
	}
}

// showScreen puts the screen in the place of the first argument afterwards.
func showScreen(screen []byte, input value.Input, result *value.Result) {
	args := result.After.Items()
	if len(args) == 0 {
		args = input.Args()
	}
	args[0] = value.NewText(value.Bytes, string(screen))
	result.After = value.NewContainer(value.Tuple, args...)
	dropUnchanged(input, result)
}
