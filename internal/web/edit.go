package web

import (
	"cmp"
	"net/url"
	"runtime"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/internal/records"
	"github.com/leandiff/leandiff/internal/triage"
)

// editable lacks the reproducer: anyone on this machine can reach the page, and must not be able to choose code for
// it to run.
var editable = []input{
	{Key: "title"},
	{Key: "state", Choices: triage.States},
	{Key: "priority", Choices: triage.Priorities},
	{Key: triage.LinkKey},
	{Key: triage.OriginalKey},
	{Key: "summary", IsLong: true},
	{Key: "expected", IsLong: true},
	{Key: "promised_by", IsLong: true},
	{Key: "maybe_intended", IsLong: true},
	{Key: "cause", IsLong: true},
	{Key: "possible_fix", IsLong: true},
	{Key: "duplicates", IsLong: true},
}

// asSent returns text as a browser sends it back unchanged.
var asSent = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\x00", "\uFFFD").Replace

// inputsOf returns a record's form, with the values that the user has changed in one that was sent.
// The form is stale if someone else has since given one of those keys a different value.
func inputsOf(r *records.RecordDetail, sent url.Values) (inputs []input, isStale bool) {
	for _, in := range editable {
		field := r.Decision.Field(in.Key)
		if !field.IsText() {
			continue
		}
		in.Was = cmp.Or(map[string]string{"state": r.State, "priority": r.Priority}[in.Key], asSent(field.Text()))
		in.Value = in.Was
		in.IsLong = in.IsLong || strings.Contains(in.Was, "\n")
		if in.Choices != nil && !slices.Contains(in.Choices, in.Was) {
			in.Choices = append([]string{in.Was}, in.Choices...)
		}
		typed := strings.TrimRight(asSent(sent.Get(in.Key)), " \t\n")
		shown := asSent(sent.Get("was." + in.Key))
		if sent.Has(in.Key) && typed != shown {
			in.Value = typed
			if shown != in.Was && typed != in.Was {
				isStale = true
			}
		}
		inputs = append(inputs, in)
	}
	return inputs, isStale
}

// changeRecord edits, verifies or merges a record.
func (v *visit) changeRecord(name string) (next string, err error) {
	snapshot, r, err := v.recordNamed(name)
	if err != nil {
		return "", err
	}
	switch v.form.Get("action") {
	case "edit":
		inputs, isStale := inputsOf(r, v.form)
		if isStale {
			return "", records.ErrChanged
		}
		var settings []records.Setting
		for _, in := range inputs {
			if in.Value != in.Was {
				isUnset := in.Value == "" && !in.IsLong
				settings = append(settings, records.Setting{Key: in.Key, Text: in.Value, IsUnset: isUnset})
			}
		}
		_, err = records.Set(v.ctx, v.w, r.Path, r.Decision.Digest, settings)
	case "verify":
		_, err = records.Verify(v.ctx, v.w, records.VerifyRequest{
			Args: []string{r.Path}, Pythons: v.pythons, WithInstalled: len(v.pythons) == 0, Jobs: runtime.GOMAXPROCS(0),
		})
	case "merge":
		into := snapshot.Record(v.form.Get("into"))
		if into == nil {
			return "", errNotFound
		}
		_, err = records.Merge(v.ctx, v.w, into.Path, []string{r.Path})
	default:
		err = errNoAction
	}
	return name, err
}
