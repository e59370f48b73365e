package workspace

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/leandiff/leandiff/difftest"
	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	configName    = "leandiff.toml"
	maxConfigSize = 1 << 20
	// MaxCases keeps the hashes of a run's inputs within a few gigabytes.
	MaxCases = 100_000_000
)

// config is leandiff.toml.
type config struct {
	// Python is a program's name, or a path from the workspace's root.
	Python string `toml:"python"`
	Cases  int    `toml:"cases"`
	// Timeout is in seconds, and is for one input on one side. Memory is for one worker.
	Timeout  float64 `toml:"timeout"`
	MemoryMB int64   `toml:"memory_mb"`
	// Hunts are for sweeps.
	Hunts []huntConfig `toml:"hunt"`
}

// huntConfig has the arguments of `hunt`. Budget is in seconds.
type huntConfig struct {
	Name            string   `toml:"name"`
	Examples        []string `toml:"examples"`
	Call            string   `toml:"call"`
	Object          string   `toml:"object"`
	Against         string   `toml:"against"`
	Terminal        bool     `toml:"terminal"`
	FailAllocations bool     `toml:"fail_alloc"`
	Budget          float64  `toml:"budget"`
}

// DefaultHuntBudget is how long a hunt draws inputs for.
const DefaultHuntBudget = 24 * time.Second

func (h huntConfig) request(run RunRequest) HuntRequest {
	run.FailAllocations = h.FailAllocations
	return HuntRequest{
		RunRequest: run, Name: h.Name, Call: h.Call, Examples: h.Examples, Object: h.Object, Against: h.Against, Terminal: h.Terminal,
		Budget: cmp.Or(time.Duration(h.Budget*float64(time.Second)), DefaultHuntBudget),
	}
}

func (h huntConfig) check() error {
	switch {
	case (h.Name == "") == (h.Object == ""):
		return errors.New("it needs a name or an object, and not both")
	case h.Object != "" && (h.Call != "" || h.Examples != nil || h.Terminal):
		return errors.New("an object takes no call, examples or terminal")
	case h.Object == "" && len(h.Examples) == 0:
		return errors.New(`the types come from examples, so give one: examples = ["1, 'a'"]`)
	case h.Terminal && h.FailAllocations:
		return errors.New("terminal takes no fail_alloc")
	case !(h.Budget >= 0 && h.Budget <= 86400):
		return errors.New("its budget must be from 0 to 86400 seconds")
	}
	return nil
}

var defaults = config{Cases: difftest.RequiredInputs, Timeout: 0.5, MemoryMB: 1024}

func (c config) timeout() time.Duration { return time.Duration(c.Timeout * float64(time.Second)) }
func (c config) memory() int64          { return c.MemoryMB << 20 }

const configHelp = `its keys are python (a string), cases, timeout (seconds) and memory_mb (numbers), and [[hunt]] tables; see docs/commands.md#configuration`

// readText returns up to limit bytes of a file that a person saved, as UTF-8.
func readText(path string, limit int64) ([]byte, error) {
	file, err := os.Open(display(path))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), limit))
}

func readConfig(path string) (config, error) {
	text, err := readText(path, maxConfigSize+1)
	if err != nil {
		return config{}, err
	}
	c, line, err := parseConfig(text)
	if where := display(path); err != nil {
		if line > 0 {
			where = fmt.Sprintf("%s:%d", where, line)
		}
		return c, fmt.Errorf("%s: %w\n  %s", where, err, configHelp)
	}
	return c, nil
}

// parseConfig also returns the line of an error, if it has one.
func parseConfig(text []byte) (c config, line int, err error) {
	if len(text) > maxConfigSize {
		return c, 0, fmt.Errorf("it is over the limit of %d MB", maxConfigSize>>20)
	}
	c = defaults
	err = toml.NewDecoder(bytes.NewReader(text)).DisallowUnknownFields().Decode(&c)
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		line, _ = unknown.Errors[0].Position()
		return c, line, fmt.Errorf("unknown key %s", strings.Join(unknown.Errors[0].Key(), "."))
	}
	if malformed, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ = malformed.Position()
		message := strings.TrimPrefix(err.Error(), "toml: ")
		if strings.Contains(message, "struct field") {
			message = "the value has the wrong type"
		}
		return c, line, errors.New(message)
	}
	switch {
	case err != nil:
	case c.Cases < 1 || c.Cases > MaxCases:
		err = fmt.Errorf("cases must be from 1 to %d", MaxCases)
	case !(c.Timeout >= 0.01 && c.Timeout <= 10):
		err = errors.New("timeout must be from 0.01 to 10 seconds")
	case c.MemoryMB < 256 || c.MemoryMB > 1<<20:
		err = fmt.Errorf("memory_mb must be from 256 to %d", 1<<20)
	}
	for i := 0; i < len(c.Hunts) && err == nil; i++ {
		if err = c.Hunts[i].check(); err != nil {
			err = fmt.Errorf("[[hunt]] number %d: %w", i+1, err)
		}
	}
	return c, 0, err
}
