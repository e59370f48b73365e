package oracle

// This file is Go's end of what worker/protocol.py and worker/greeting.py read and write.

import (
	"cmp"
	"context"
	"errors"
	"strconv"
	"strings"

	"github.com/leandiff/leandiff/internal/parameter"
	"github.com/leandiff/leandiff/internal/protocol"
	"github.com/leandiff/leandiff/internal/statement"
	"github.com/leandiff/leandiff/internal/watch"
	"github.com/leandiff/leandiff/process"
	"github.com/leandiff/leandiff/value"
)

// boot imports the worker from the directory that is its first argument. It then moves that directory to the end of
// the path, so that none of the worker's modules hides a standard one.
const boot = "import sys; sys.path[0] = sys.argv.pop(1); import serve; sys.path.append(sys.path.pop(0)); serve.main()"

// exitOutOfMemory is the exit code of a worker whose own code ran out of memory.
const exitOutOfMemory = 71

var errGreeting = errors.New("the Python worker sent a malformed greeting")

// markMistake starts the reply of a worker in which the user's Python could not run. A text follows it.
const markMistake = "`"

// userCodeError is that text: the file, the line and the exception.
type userCodeError string

func (e userCodeError) Error() string {
	return string(e) + "\n  mend that line, or install what it imports for this interpreter"
}

// workerSpec says how to start the worker that is installed in source.
func workerSpec(config Config, source, scratch string) process.Spec {
	args := []string{
		"-S", "-c", boot, source,
		"memory=" + strconv.FormatInt(config.Memory, 10),
		"twin=" + strconv.FormatBool(config.Twin),
		"lenient=" + strconv.FormatBool(config.Lenient),
		"hunt=" + strconv.FormatBool(config.Hunt),
		"sequence=" + strconv.FormatBool(config.Sequence),
		"terminal=" + strconv.FormatBool(config.Terminal),
		"lazy=" + strconv.FormatBool(config.Lazy),
		"callable=" + config.Callable,
	}
	if config.Root != "" {
		args = append(args, "root="+config.Root)
	}
	for _, folder := range config.Folders {
		args = append(args, "folder="+folder)
	}
	for _, companion := range config.Companions {
		args = append(args, "companion="+companion)
	}
	for _, class := range config.Pyclasses {
		args = append(args, "pyclass="+pyclassSetting(class, config.Callable != protocol.RemakeInstances))
	}
	for _, expression := range config.Described {
		args = append(args, "described="+expression)
	}
	for _, example := range config.Examples {
		args = append(args, "example="+example)
	}
	for _, name := range config.Watch.Named() {
		args = append(args, "named="+name)
	}
	// The option -I would ignore PYTHONHASHSEED, so the environment is emptied instead.
	env := Environment(scratch)
	if config.DebugAllocator {
		env = append(env, "PYTHONMALLOC=debug")
	}
	return process.Spec{Path: config.Python, Args: args, Env: env, Dir: scratch, HasOwnDir: true}
}

// readGreeting sets the oracle's exported fields and starts its session, or returns the fault that the worker reports.
func (o *Oracle) readGreeting(ctx context.Context, parts []string) error {
	dict, _, err := value.Cut(strings.Join(parts, ""))
	if err != nil {
		return errGreeting
	}
	greeting := protocol.FieldsOf(dict)
	if err := pyclassErrorIn(greeting); err != nil {
		return err
	}
	if greeting.Has("fault") {
		return &ExpressionError{Example: greeting.Int("example"), Reason: greeting.Text("fault")}
	}
	if !greeting.Has("version") {
		return errGreeting
	}
	o.Version = greeting.Text("version")
	o.Build = greeting.Text("build")
	o.IsAttribute = greeting.Bool("is_attribute")
	o.Described = parameter.ReadDescribed(greeting)
	o.HasTwin = greeting.Bool("has_twin")
	for _, module := range greeting.Items("modules") {
		o.Modules = append(o.Modules, protocol.Text(module))
	}
	for _, args := range greeting.Items("examples") {
		o.Examples = append(o.Examples, value.Call(args.Items()...))
	}
	for _, operation := range readClass(greeting["class"]).Operations() {
		o.Operations = append(o.Operations, Operation(operation))
	}
	o.session = o.watch.Attach(ctx, greeting)
	return nil
}

// readClass reads what worker/members.py says of a hunted object's class.
func readClass(dict value.Value) statement.Class {
	fields := protocol.FieldsOf(dict)
	class := statement.Class{IsTextStream: fields.Bool("is_text_stream")}
	for _, item := range fields.Items("members") {
		member := protocol.FieldsOf(item)
		class.Members = append(class.Members, statement.Member{
			Name:       member.Text("name"),
			IsCallable: member.Bool("is_callable"),
		})
	}
	for _, item := range fields.Items("overridden") {
		method := protocol.FieldsOf(item)
		class.Overridden = append(class.Overridden, statement.Overridden{
			Name:    method.Text("name"),
			Builtin: method.Text("builtin"),
			Depth:   method.Int("depth"),
		})
	}
	return class
}

func batchFor(request value.Request, session *watch.Session) process.Batch {
	cases := make([]string, len(request.Inputs))
	for i, input := range request.Inputs {
		cases[i] = input.Wire()
	}
	header := fieldsFor(request)
	if request.Convention != "" {
		header["convention"] = value.NewText(value.Str, request.Convention)
	}
	if request.MaxStops > 0 {
		header["max_stops"] = value.NewInt(int64(request.MaxStops))
	}
	session.AddTo(header, request)
	return process.Batch{
		Header:   header.Dict().Wire(),
		Cases:    cases,
		Lane:     request.Lane,
		Timeout:  request.Timeout,
		Alone:    request.Alone,
		MaxStops: request.MaxStops,
	}
}

// fieldsFor returns a request's header: its variant, and how closely the worker must watch its arguments for changes.
//
// Most batches have nothing mutable and need no watching, which saves a third of the time. For mutable arguments, the
// worker marshals them again after the call and compares the bytes. Rich ones it must build and observe in Python:
// objects, and bytes within something mutable, since marshal would hide a bytearray that is put in their place.
func fieldsFor(request value.Request) protocol.Fields {
	var kinds uint
	for _, input := range request.Inputs {
		kinds |= kindsIn(input, request.Convention != "")
	}
	has := func(kind value.Kind) bool { return kinds&(1<<kind) != 0 }
	isMutable := has(value.List) || has(value.Dict) || has(value.Set)
	isRich := has(value.Object) || isMutable && has(value.Bytes)
	return protocol.Fields{
		"feedback":         value.NewBool(request.Feedback),
		"whole_path":       value.NewBool(request.WholePath),
		"fail_allocations": value.NewBool(request.FailAllocations),
		"mutable":          value.NewBool(isMutable),
		"rich":             value.NewBool(isRich),
	}
}

// kindsIn returns the kinds in an input. A convention takes the markers out, so they need no building or observing.
func kindsIn(input value.Input, hasConvention bool) (kinds uint) {
	if !hasConvention {
		return input.Steps[0].Args.Kinds()
	}
	for _, arg := range input.Args() {
		if arg != value.Omitted() && arg != value.Self() {
			kinds |= arg.Kinds()
		}
	}
	return kinds
}

// readAnswer fills in the outcome of an input. One that was not run stays Skipped.
func readAnswer(input value.Input, answer process.Answer, outcome *value.Outcome) error {
	if answer.Exit != nil {
		*outcome.Last() = resultOfExit(*answer.Exit)
	}
	if answer.Reply == "" {
		return nil
	}
	if rest, isMistake := strings.CutPrefix(answer.Reply, markMistake); isMistake {
		text, _, err := value.Cut(rest)
		return cmp.Or[error](err, userCodeError(protocol.Text(text)))
	}
	if err := lackIn(answer.Reply); err != nil {
		return err
	}
	if err := outcome.UnmarshalWire(answer.Reply); err != nil {
		return err
	}
	dropUnchanged(input, outcome.Last())
	return nil
}

// dropUnchanged leaves out the arguments afterwards if they are those of the input.
func dropUnchanged(input value.Input, result *value.Result) {
	if result.After == input.Steps[0].Args {
		result.After = value.Value{}
	}
}

// resultOfExit returns the result of the input on which a worker ended.
// The detail of a crash is hashed into a finding's id, so its text stays as it is.
func resultOfExit(exit process.Exit) value.Result {
	// The kernel sends SIGKILL when memory is short, and SIGXFSZ when a file outgrows the same limit.
	isOverLimit := exit.Signal == "SIGKILL" || exit.Signal == "SIGXFSZ"
	switch {
	case exit.Asleep:
		return value.Result{Status: value.TimedOut, Detail: value.Asleep}
	case exit.TimedOut:
		return value.Result{Status: value.TimedOut}
	case exit.Garbled:
		return value.Result{Status: value.Garbled}
	case isOverLimit, exit.Code == exitOutOfMemory:
		return value.Result{Status: value.OutOfMemory, Detail: exit.String()}
	}
	return value.Result{Status: value.Crashed, Detail: exit.String()}
}
