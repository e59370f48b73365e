package build

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/leandiff/leandiff/process"
)

// Error is Lean's refusal of a file.
type Error struct {
	File     string
	Messages []Message
	// Ending says how Lean ended, if that was not by reporting errors.
	Ending string
}

// Message is one of Lean's errors.
type Message struct {
	Line, Column int
	Text         string
}

// Error words it as Lean does.
func (e *Error) Error() string {
	var lines []string
	for _, m := range e.Messages {
		lines = append(lines, fmt.Sprintf("%s:%d:%d: error: %s", e.File, m.Line, m.Column, m.Text))
	}
	if e.Ending != "" {
		lines = append(lines, e.File+": "+e.Ending)
	}
	return strings.Join(lines, "\n")
}

// newError reads the errors from the output of `lean --json`, which has a message on each line.
func newError(file string, exit process.Exit) *Error {
	refusal := &Error{File: file}
	for line := range strings.Lines(exit.Stdout) {
		var message struct {
			Severity, Data string
			Pos            struct{ Line, Column int }
		}
		// The user's code can print lines of its own.
		err := json.Unmarshal([]byte(line), &message)
		if err != nil || message.Severity != "error" {
			continue
		}
		refusal.Messages = append(refusal.Messages, Message{
			Line:   message.Pos.Line,
			Column: message.Pos.Column,
			Text:   strings.TrimSpace(message.Data),
		})
	}
	if refusal.Messages == nil {
		refusal.Ending = strings.TrimSpace(fmt.Sprintf("lean failed (%s)\n%s", exit, strings.TrimSpace(exit.Stderr)))
	}
	return refusal
}
