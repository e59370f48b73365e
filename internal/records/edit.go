package records

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/gofrs/flock"
	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/triage"
	"github.com/leandiff/leandiff/internal/workspace"
)

// Setting gives a key of a record a value, or removes the key.
type Setting struct {
	Key, Text string
	IsUnset   bool
}

// ErrChanged is the error for a record that is no longer as it was read.
var ErrChanged = errors.New("the record has changed since it was shown\n  look at it again, and repeat your change")

// editing is a set of changes to the records of one folder, of which none is saved unless all are sound.
type editing struct {
	folder triage.Folder
	drafts []*findings.Draft
	// before has the record of each draft, which is nil for a new one.
	before []*findings.Decision
}

// edit lets act make drafts of the records beside one, which it is given as it now is. Edits take turns.
func edit(ctx context.Context, w *workspace.Workspace, arg string, act func(*editing, *findings.Decision) error) (saved []RecordView, err error) {
	named, err := Record(w, arg)
	if err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Dir(named.Path), flock.SetFlag(os.O_RDONLY))
	if _, err := lock.TryLockContext(ctx, 10*time.Millisecond); err != nil {
		return nil, err
	}
	defer lock.Close()
	record, err := findings.ReadDecision(named.Path)
	if err != nil {
		return nil, err
	}
	records, _ := w.Shelf.Read(filepath.Dir(named.Path)) // those that cannot be read stay as they are
	e := &editing{folder: triage.FolderOf(records)}
	if err := act(e, record); err != nil {
		return nil, err
	}
	return e.save()
}

func (e *editing) draft(record *findings.Decision) *findings.Draft {
	at := slices.IndexFunc(e.before, func(d *findings.Decision) bool {
		return d != nil && filepath.Base(d.Path) == filepath.Base(record.Path)
	})
	if at < 0 {
		at, e.drafts, e.before = len(e.drafts), append(e.drafts, findings.OpenDraft(record.Path)), append(e.before, record)
	}
	return e.drafts[at]
}

// save refuses a draft that has a problem which its record had not.
func (e *editing) save() (saved []RecordView, err error) {
	for i, draft := range e.drafts {
		after, err := draft.Result()
		if err != nil {
			return nil, err
		}
		saved = append(saved, viewRecord(after))
		old := e.folder.Check(cmp.Or(e.before[i], e.folder[after.Field(triage.SplitKey).Text()], after))
		for _, problem := range e.folder.Check(after) {
			if !problem.IsWarning && !slices.ContainsFunc(old, func(p triage.Problem) bool { return p.Reason == problem.Reason }) {
				return nil, fmt.Errorf("%s: %s\n  nothing was changed; docs/triage.md has the keys", after.Path, problem.Reason)
			}
		}
	}
	for i, draft := range e.drafts {
		if e.before[i] == nil || e.before[i].Digest != saved[i].Decision.Digest {
			if err := draft.Save(e.before[i] == nil); err != nil {
				return nil, err
			}
		}
	}
	return saved, nil
}

var settableKey = regexp.MustCompile(`^[a-z][\w-]*$`)

// apply takes the text of a list as items with commas or line breaks between them.
func (s Setting) apply(draft *findings.Draft, record *findings.Decision) error {
	key, text := strings.ToLower(strings.TrimSpace(s.Key)), strings.ReplaceAll(s.Text, "\r\n", "\n")
	switch old := record.Field(key); {
	case !settableKey.MatchString(key):
		return fmt.Errorf("%q is no key of a record\n  a key has letters, digits, _ and -", s.Key)
	case key == "id" || strings.HasPrefix(key, "leandiff"):
		return fmt.Errorf("%s ties the record to its findings and its marker, so it cannot be set\n  see `leandiff bugs split --help`", key)
	case !utf8.ValidString(text):
		return fmt.Errorf("the text for %s is not UTF-8\n  save it as that", key)
	case s.IsUnset:
		draft.Unset(key)
	case slices.Contains(triage.ListKeys, key) && (old.IsText() || old.IsList()):
		draft.Set(key, itemsOf(text))
	case !old.IsText():
		return fmt.Errorf("%s:%d: %s is a list or a map, which text would wipe out\n  edit the file, or remove it first with --unset %[3]s", record.Path, old.Line, key)
	case key == "state":
		state := strings.ToLower(strings.TrimSpace(text))
		setState(draft, record, state)
		return checkChoice("state", triage.States, state)
	case key == "priority":
		draft.Set(key, strings.ToUpper(strings.TrimSpace(text)))
	case key == "reproducer" || strings.Contains(strings.TrimSpace(text), "\n"):
		draft.Set(key, strings.TrimRight(text, " \t\n")+"\n")
	default:
		draft.Set(key, strings.TrimSpace(text))
	}
	return nil
}

// setState keeps the key status in step, where a record has its state there.
func setState(draft *findings.Draft, record *findings.Decision, state string) {
	isInStatus := slices.Contains(triage.States, strings.ToLower(record.Field("status").Text()))
	if isInStatus {
		draft.Set("status", state)
	}
	if !isInStatus || record.State != "" {
		draft.Set("state", state)
	}
}

// listItem goes on past a comma in brackets.
var listItem = regexp.MustCompile(`(\([^()]*\)|\[[^\[\]]*\]|[^,])+`)

func itemsOf(text string) []string {
	parts, items := listItem.FindAllString(text, -1), []string{}
	if strings.Contains(text, "\n") {
		parts = strings.Split(text, "\n")
	}
	for _, item := range parts {
		if item = strings.TrimSpace(item); item != "" {
			items = append(items, item)
		}
	}
	return items
}

// SettingFrom returns a setting with the text of a file.
func SettingFrom(key, path string) (Setting, error) {
	text, err := workspace.ReadText(path, workspace.MaxTextSize)
	if _, ok := errors.AsType[*workspace.SizeError](err); ok {
		err = fmt.Errorf("%w\n  name a smaller file", err)
	}
	return Setting{Key: key, Text: string(text)}, err
}

// Set changes keys of a record. If digest is not empty, the record's must be that.
func Set(ctx context.Context, w *workspace.Workspace, arg, digest string, settings []Setting) ([]RecordView, error) {
	return edit(ctx, w, arg, func(e *editing, record *findings.Decision) (err error) {
		if digest != "" && digest != record.Digest {
			return ErrChanged
		}
		draft := e.draft(record)
		for _, s := range settings {
			err = cmp.Or(err, s.apply(draft, record))
		}
		return err
	})
}
