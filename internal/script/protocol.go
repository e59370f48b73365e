package script

// This file is Go's end of what the modules in worker read and write.

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/leandiff/leandiff/process"
	oracle "github.com/leandiff/leandiff/python-oracle"
	"github.com/leandiff/leandiff/value"
)

// The two workers. The first runs the script. The second translates for the driver, and no script has touched it.
const (
	scriptModule     = "leandiff_script"
	translatorModule = "leandiff_json"
)

// The header of a request says what its cases are, and what is wanted for each.
const (
	headerDraw     = "draw"    // a recipe, for the case that gen_case makes of it
	headerRecord   = "record"  // a recipe with a seed, for the list of the choices that gen_case makes
	headerRun      = "run"     // an input, for what run_python makes of it
	headerToLine   = "line"    // an input, for the line that the driver reads
	headerFromLine = "outcome" // a line that the driver wrote, for its outcome
)

// maxDetail is how much of what a process wrote goes into a message.
const maxDetail = 300

// workerSpec returns how to start one of our modules. Scripts read settings from the environment, so it is kept.
func (s *Script) workerSpec(module string, args ...string) process.Spec {
	boot := "import sys; sys.path[0] = sys.argv.pop(1); import " + module + "; " + module + ".main()"
	source := filepath.Join(s.scratch, "worker")
	memory := strconv.FormatInt(s.config.Memory, 10)
	// With PYTHONSAFEPATH, the first entry of the path would be a standard one, and boot would replace it.
	env := slices.Concat(os.Environ(), oracle.Environment(s.scratch), []string{"PYTHONSAFEPATH="})
	return process.Spec{Path: s.config.Python, Args: append([]string{"-c", boot, source, memory}, args...), Env: env}
}

func wires(inputs []value.Input) []string {
	cases := make([]string, len(inputs))
	for i, input := range inputs {
		cases[i] = input.Wire()
	}
	return cases
}

// readReply takes in a worker's reply.
// Our workers write only one sort that cannot be read: a value that is nested too deep.
func readReply(reply string, outcome *value.Outcome) {
	if err := outcome.UnmarshalWire(reply); err != nil {
		*outcome.Last() = value.Result{Status: value.TooLarge}
	}
}

// resultOfExit returns the result of the case on which a worker or the driver ended.
// The detail of a worker's crash is hashed into a finding's id.
func resultOfExit(exit process.Exit, detail string) value.Result {
	switch {
	case exit.TimedOut:
		return value.Result{Status: value.TimedOut}
	case exit.Garbled:
		return value.Result{Status: value.Garbled}
	case exit.Signal == "SIGKILL": // It comes from the kernel when memory is short.
		return value.Result{Status: value.OutOfMemory, Detail: detail}
	}
	return value.Result{Status: value.Crashed, Detail: detail}
}

// field returns what a Dict has under a key that is a Str, or no value.
// Unlike protocol.FieldsOf it makes no map, since it is called for every case.
func field(dict value.Value, key string) value.Value {
	if dict.Kind() != value.Dict {
		return value.Value{}
	}
	for pair := range slices.Chunk(dict.Items(), 2) {
		if pair[0].Kind() == value.Str && pair[0].Text() == key {
			return pair[1]
		}
	}
	return value.Value{}
}

// clip returns the start of what a process wrote, fit for a message.
func clip(text string) string {
	text = strings.TrimSpace(text)
	if len(text) > maxDetail {
		text = text[:maxDetail] + "..."
	}
	return strings.ToValidUTF8(strings.Clone(text), "?")
}

func lastLine(text string) string {
	text = strings.TrimSpace(text)
	return clip(text[strings.LastIndexByte(text, '\n')+1:])
}
