package records

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/triage"
	"github.com/leandiff/leandiff/internal/workspace"
)

// Setting gives a key of a record a value, or removes the key.
type Setting struct {
	Key, Text string
	IsUnset   bool
}

// SettingFrom returns a setting with the text of a file.
func SettingFrom(key, path string) (Setting, error) {
	text, err := workspace.ReadText(path, workspace.MaxTextSize)
	if _, ok := errors.AsType[*workspace.SizeError](err); ok {
		err = fmt.Errorf("%w\n  name a smaller file", err)
	}
	return Setting{Key: key, Text: string(text)}, err
}

// ErrChanged is the error for a record that is no longer as it was read.
var ErrChanged = errors.New("the record has changed since it was shown\n  look at it again, and repeat your change")

// Set changes keys of a record. If digest is not empty, the record's must be that.
func Set(ctx context.Context, w *workspace.Workspace, arg, digest string, settings []Setting) ([]RecordView, error) {
	return edit(ctx, w, arg, func(e *editing, record *findings.Decision) error {
		if digest != "" && digest != record.Digest {
			return ErrChanged
		}
		return applyAll(settings, e.draft(record), record)
	})
}

// applyAll makes settings in the draft of a record.
func applyAll(settings []Setting, draft *findings.Draft, record *findings.Decision) error {
	for _, s := range settings {
		if err := s.apply(draft, record); err != nil {
			return err
		}
	}
	return nil
}

var settableKey = regexp.MustCompile(`^[a-z][\w-]*$`)

func (s Setting) apply(draft *findings.Draft, record *findings.Decision) error {
	key := strings.ToLower(strings.TrimSpace(s.Key))
	text := strings.ReplaceAll(s.Text, "\r\n", "\n")
	switch {
	case !settableKey.MatchString(key):
		return fmt.Errorf("%q is no key of a record\n  a key has letters, digits, _ and -", s.Key)
	case key == "id" || strings.HasPrefix(key, "leandiff"):
		return fmt.Errorf("%s ties the record to its findings and its marker, so it cannot be set\n"+
			"  see `leandiff bugs split --help`", key)
	case !utf8.ValidString(text):
		return fmt.Errorf("the text for %s is not UTF-8\n  save it as that", key)
	case s.IsUnset:
		draft.Unset(key)
		return nil
	}
	return setText(draft, record, key, text)
}

// setText gives a key its text, in the form that the key calls for.
func setText(draft *findings.Draft, record *findings.Decision, key, text string) error {
	old := record.Field(key)
	trimmed := strings.TrimSpace(text)
	switch {
	case slices.Contains(triage.ListKeys, key) && (old.IsText() || old.IsList()):
		draft.Set(key, itemsOf(text))
	case !old.IsText():
		return fmt.Errorf("%s:%d: %s is a list or a map, which text would wipe out\n"+
			"  edit the file, or remove it first with --unset %[3]s", record.Path, old.Line, key)
	case key == "state":
		state := strings.ToLower(trimmed)
		if err := checkChoice("state", triage.States, state); err != nil {
			return err
		}
		setState(draft, record, state)
	case key == "priority":
		draft.Set(key, strings.ToUpper(trimmed))
	case key == "reproducer" || strings.Contains(trimmed, "\n"):
		// The first line keeps its indentation, which may matter in code.
		draft.Set(key, strings.TrimRight(text, " \t\n")+"\n")
	default:
		draft.Set(key, trimmed)
	}
	return nil
}

// setState writes a state where the record has its own: under the key state, the key status, or both.
func setState(draft *findings.Draft, record *findings.Decision, state string) {
	isInStatus := slices.Contains(triage.States, strings.ToLower(record.Field(triage.StatusKey).Text()))
	if isInStatus {
		draft.Set(triage.StatusKey, state)
	}
	if !isInStatus || record.State != "" {
		draft.Set("state", state)
	}
}

// listItem goes on past a comma in brackets, so that "f(a, b)" is one item.
var listItem = regexp.MustCompile(`(\([^()]*\)|\[[^\[\]]*\]|[^,])+`)

// itemsOf divides a text at its line breaks, or at its commas if it is one line.
func itemsOf(text string) []string {
	parts := strings.Split(text, "\n")
	if len(parts) == 1 {
		parts = listItem.FindAllString(text, -1)
	}
	items := []string{}
	for _, part := range parts {
		if item := strings.TrimSpace(part); item != "" {
			items = append(items, item)
		}
	}
	return items
}
