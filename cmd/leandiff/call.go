package main

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/internal/call"
	"github.com/leandiff/leandiff/internal/workspace"
	"github.com/spf13/cobra"
)

var callCodes = map[call.Conclusion]int{
	call.Agree: exitPass, call.Alone: exitPass, call.Differ: exitFail, call.Fault: exitFail,
	call.Undecided: exitConcerns,
}

func (a *app) callCommand() *cobra.Command {
	var request call.Request
	cmd := &cobra.Command{
		Use:   "call (NAME | FILE.lean) [ARGS]...",
		Short: "Show both outcomes on one input, and the lines that each side took",
		Long: "Give one input to a model and to CPython. NAME is a callable or a full Lean name; " +
			"if it has no model, CPython's side is shown alone. ARGS is Python, as between a call's parentheses. " +
			"Nothing is stored.\n\nExit codes: 0 they agree, 1 they differ, 2 could not run, 3 a side gave no answer.",
		Example: `  leandiff call operator.mod "1, -2"
  leandiff call io.StringIO "'ab'" --then "seek(1)" --then "read()"`,
		Args:              takes(cobra.MinimumNArgs(1)),
		ValidArgsFunction: cobra.FixedCompletions([]string{"lean"}, cobra.ShellCompDirectiveFilterFileExt),
	}
	flags := cmd.Flags()
	flags.StringVar(&request.Model, "model", "",
		"of several models, take the one with this Lean `NAME`, or at FILE:LINE")
	flags.BoolVar(&request.IsAlone, "no-model", false, "show CPython's side alone")
	flags.StringArrayVar(&request.Then, "then", nil, "then make this `CALL`, such as \"read(2)\", on a model's object")
	steps := flags.Uint16("steps", call.UsualSteps, "take `N` steps of the iterator that is returned")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		request.Name = strings.TrimSpace(args[0])
		request.Args = call.JoinWords(args[1:])
		if flags.Changed("steps") {
			request.Steps = new(int64(*steps))
		}
		switch {
		case request.Name == "":
			return usageError(cmd, errors.New("name a callable, a model or a file"))
		case request.IsAlone && (request.Model != "" || workspace.IsLeanFile(request.Name)):
			return usageError(cmd, errors.New("--no-model takes a callable's name, and no file or --model"))
		}
		w, err := a.open(request.Name)
		if err != nil {
			return err
		}
		result, err := call.Run(cmd.Context(), w, a.buildRequest(nil), request)
		if err != nil {
			return err
		}
		a.print.Called(result)
		a.document, a.code = result, callCodes[result.Conclusion]
		return nil
	}
	return cmd
}

// flagLike matches the words that `call` takes for flags: the long ones, -h and -C.
var flagLike = regexp.MustCompile(`^(--$|--[a-z]|-h$|-C)`)

// keepMinusSigns puts a space before each word of a `call` that is a negative argument, such as -2 or -math.inf, so
// that it is not read as flags.
func keepMinusSigns(root *cobra.Command, args []string) []string {
	cmd, _, err := root.Find(args)
	if err != nil || cmd.Name() != "call" {
		return args
	}
	args = slices.Clone(args)
	for i, word := range args {
		isPath := i > 0 && slices.Contains([]string{"-C", "--directory", "--python"}, args[i-1])
		if strings.HasPrefix(word, "-") && !flagLike.MatchString(word) && !isPath {
			args[i] = " " + word
		}
	}
	return args
}
