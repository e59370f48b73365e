package findings

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/leandiff/leandiff/findings/internal/document"
)

// Draft is a decision's file with changes that are not saved yet. They leave its
// other keys, its comments and its layout as they are. Result gives the first that failed.
type Draft struct {
	path string
	text *document.Document
	err  error
}

// OpenDraft reads a decision's file in order to change it.
func OpenDraft(path string) *Draft {
	saved, err := readLimited(path)
	if err != nil {
		return &Draft{path: path, err: err}
	}
	text, err := document.Open(saved)
	return &Draft{path: path, text: text, err: err}
}

// change makes a change, unless an earlier one has failed.
func (d *Draft) change(act func() error) {
	if d.err == nil {
		d.err = act()
	}
}

// Set gives a key a value: a string, or a list of them.
func (d *Draft) Set(key string, value any) {
	d.change(func() error { return d.text.Set(key, value) })
}

// Unset removes a key.
func (d *Draft) Unset(key string) {
	d.change(func() error { return d.text.Unset(key) })
}

// Append adds an item to a key's list.
func (d *Draft) Append(key, item string) {
	d.change(func() error { return d.text.Append(key, item) })
}

// Link ties a finding to the record.
func (d *Draft) Link(f *Finding) {
	d.Unlink(f.ID)
	d.change(func() error { return d.text.Append(linksKey, Link{ID: f.ID, Origin: *originOf(f)}) })
}

// Unlink undoes Link.
func (d *Draft) Unlink(id string) {
	decision, err := d.Result()
	if err != nil {
		return // Saving gives the same error.
	}
	index := slices.IndexFunc(decision.Links, func(l Link) bool { return l.ID == id })
	if index >= 0 {
		d.err = d.text.Remove(linksKey, index)
	}
}

// CopyTo makes it the draft of a new record with an id of its own, in the same directory and tied to no finding.
func (d *Draft) CopyTo(id string) {
	d.change(func() error {
		if !plainID.MatchString(id) {
			return fmt.Errorf("the id %q has more than letters, digits, dots and dashes\n  choose another", id)
		}
		d.path = filepath.Join(filepath.Dir(d.path), id+".yaml")
		return nil
	})
	d.Set("id", id)
	d.Unset(originKey)
	d.Unset(linksKey)
}

// Result returns the decision as it would be saved.
func (d *Draft) Result() (*Decision, error) {
	if mistake, ok := errors.AsType[*document.Error](d.err); ok {
		return nil, &FileError{Path: d.path, Line: mistake.Line, Reason: mistake.Reason}
	}
	if d.err != nil {
		return nil, d.err
	}
	return parseDecision(d.path, d.text.Bytes())
}

// Save writes the file whole or not at all. If isNew is set, it replaces none.
func (d *Draft) Save(isNew bool) error {
	write := replace
	if isNew {
		write = create
	}
	if _, err := d.Result(); err != nil {
		return err
	}
	if err := write(d.path, d.text.Bytes()); err != nil {
		return writeError(d.path, err)
	}
	return nil
}
