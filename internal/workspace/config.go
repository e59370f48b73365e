package workspace

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/leandiff/leandiff/difftest"
	"github.com/pelletier/go-toml/v2"
)

const (
	// ConfigName is that of the file which makes a folder a workspace.
	ConfigName = "leandiff.toml"
	// MaxCases keeps the hashes of a run's inputs within a few gigabytes.
	MaxCases = 100_000_000
)

// Config is leandiff.toml.
type Config struct {
	// Python is a program's name, or a path from the workspace's root.
	Python string `toml:"python"`
	Cases  int    `toml:"cases"`
	// WatchesC is false if the interpreter is to get no breakpoints.
	WatchesC bool `toml:"watch_c"`
	// IsStrict is --strict for every command that has that flag.
	IsStrict bool `toml:"strict"`
	Limits
	// CPythonSource is a checkout of CPython, as a path from the workspace's root. It may be empty.
	CPythonSource string `toml:"cpython_source"`
	// Hunts are for sweeps.
	Hunts []HuntConfig `toml:"hunt"`
}

// Limits bound the time of one input on one side, and the memory of one worker.
type Limits struct {
	TimeoutSeconds float64 `toml:"timeout"`
	MemoryMB       int64   `toml:"memory_mb"`
}

// Timeout is how long one side may take over one input.
func (l Limits) Timeout() time.Duration {
	return time.Duration(l.TimeoutSeconds * float64(time.Second))
}

// Memory is how many bytes one worker may have.
func (l Limits) Memory() int64 { return l.MemoryMB << 20 }

// Name returns the text by which stored evidence says which limits it had.
func (l Limits) Name() string { return fmt.Sprintf("%v s, %d MB", l.TimeoutSeconds, l.MemoryMB) }

// HuntConfig has the arguments of `hunt`. Budget is in seconds.
//
// A hunt's stored evidence is found by the hash of this as JSON, so the fields keep their names and their order.
type HuntConfig struct {
	Name            string   `toml:"name"`
	Examples        []string `toml:"examples"`
	Call            string   `toml:"call"`
	Object          string   `toml:"object"`
	Against         string   `toml:"against"`
	Terminal        bool     `toml:"terminal"`
	FailAllocations bool     `toml:"fail_alloc"`
	Budget          float64  `toml:"budget"`
}

var defaults = Config{
	Cases:    difftest.RequiredInputs,
	WatchesC: true,
	Limits:   Limits{TimeoutSeconds: 0.5, MemoryMB: 1024},
}

const configHelp = "its keys are python and cpython_source (strings), " +
	"cases, timeout (seconds) and memory_mb (numbers), " +
	"watch_c and strict (true or false), and [[hunt]] tables; see docs/commands.md#configuration"

func readConfig(path string) (Config, error) {
	place := Display(path)
	text, err := ReadText(path, MaxTextSize)
	if _, ok := errors.AsType[*SizeError](err); ok {
		return Config{}, fmt.Errorf("%w\n  %s", err, configHelp)
	}
	if err != nil {
		return Config{}, err
	}
	config, line, err := parseConfig(text)
	if err == nil {
		return config, nil
	}
	if line > 0 {
		place = fmt.Sprintf("%s:%d", place, line)
	}
	return Config{}, fmt.Errorf("%s: %w\n  %s", place, err, configHelp)
}

// parseConfig also returns the line of an error, if it has one.
func parseConfig(text []byte) (config Config, line int, err error) {
	config = defaults
	err = toml.NewDecoder(bytes.NewReader(text)).DisallowUnknownFields().Decode(&config)
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		first := unknown.Errors[0]
		line, _ = first.Position()
		return config, line, fmt.Errorf("unknown key %s", strings.Join(first.Key(), "."))
	}
	if malformed, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ = malformed.Position()
		message := strings.TrimPrefix(err.Error(), "toml: ")
		if strings.Contains(message, "struct field") {
			message = "the value has the wrong type"
		}
		return config, line, errors.New(message)
	}
	if err != nil {
		return config, 0, err
	}
	return config, 0, config.check()
}

// isBetween is false for a NaN, which TOML can write.
func isBetween(number, least, most float64) bool { return number >= least && number <= most }

func (c Config) check() error {
	const maxMemoryMB = 1 << 20
	switch {
	case c.Cases < 1 || c.Cases > MaxCases:
		return fmt.Errorf("cases must be from 1 to %d", MaxCases)
	case !isBetween(c.TimeoutSeconds, 0.01, 10):
		return errors.New("timeout must be from 0.01 to 10 seconds")
	case c.MemoryMB < 256 || c.MemoryMB > maxMemoryMB:
		return fmt.Errorf("memory_mb must be from 256 to %d", maxMemoryMB)
	}
	for i, hunt := range c.Hunts {
		if err := hunt.check(); err != nil {
			return fmt.Errorf("[[hunt]] number %d: %w", i+1, err)
		}
	}
	return nil
}

func (h HuntConfig) check() error {
	switch {
	case (h.Name == "") == (h.Object == ""):
		return errors.New("it needs a name or an object, and not both")
	case h.Object != "" && (h.Call != "" || h.Examples != nil || h.Terminal):
		return errors.New("an object takes no call, examples or terminal")
	case h.Object == "" && len(h.Examples) == 0:
		return errors.New(`the types come from examples, so give one: examples = ["1, 'a'"]`)
	case h.Terminal && h.FailAllocations:
		return errors.New("terminal takes no fail_alloc")
	case !isBetween(h.Budget, 0, 86400):
		return errors.New("its budget must be from 0 to 86400 seconds")
	}
	return nil
}
