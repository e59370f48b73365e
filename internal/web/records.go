package web

import (
	"cmp"
	"net/url"
	"runtime"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/records"
	"github.com/leandiff/leandiff/internal/triage"
)

const (
	recordsPerPage = 100
	// maxColumns is how many of the newest versions a list has room for.
	maxColumns = 5
)

func queryOf(values url.Values) records.RecordQuery {
	given := func(key string) []string { return strings.Fields(values.Get(key)) }
	return records.RecordQuery{States: given("state"), Priorities: given("priority"), Statuses: given("verified"), Words: given("q"), Sort: values.Get("sort")}
}

// input is a field of a form. Was is the value that the record had when the form was shown.
type input struct {
	Key, Value, Was string
	Choices         []string
	IsLong          bool
}

func (v *visit) recordsPage(c *records.Snapshot, listed []*records.RecordDetail, number int) *page {
	type row struct {
		*records.RecordDetail
		Cells []string
	}
	var body struct {
		Rows     []row
		Versions []string
		Filters  []input
		Search   string
		Pager    pager
	}
	listed, body.Pager = pageOf(listed, recordsPerPage, "records", number, v.query)
	for _, r := range listed {
		for _, check := range r.Versions {
			body.Versions = append(body.Versions, check.Version)
		}
	}
	slices.SortFunc(body.Versions, triage.CompareVersions)
	body.Versions = slices.Compact(body.Versions)
	body.Versions = body.Versions[max(0, len(body.Versions)-maxColumns):]
	for _, r := range listed {
		cells := make([]string, len(body.Versions))
		for _, check := range r.Versions {
			if at := slices.Index(body.Versions, check.Version); at >= 0 {
				cells[at] = check.Word()
			}
		}
		body.Rows = append(body.Rows, row{r, cells})
	}
	body.Search, body.Filters = v.query.Get("q"), []input{
		{Key: "state", Choices: triage.States}, {Key: "priority", Choices: triage.Priorities},
		{Key: "verified", Choices: records.RecordStatuses}, {Key: "sort", Choices: records.RecordOrders()},
	}
	for i := range body.Filters {
		body.Filters[i].Value = v.query.Get(body.Filters[i].Key)
	}
	p := &page{Template: "records", Title: "Records", Section: "records", Body: body}
	if c.Unreadable != nil {
		p.Notices = []string{clip(2000, c.Unreadable.Error())}
	}
	return p
}

func (v *visit) recordNamed(name string) (*records.Snapshot, *records.RecordDetail, error) {
	c, err := v.reader.Snapshot()
	if err != nil {
		return nil, nil, err
	}
	for id := range c.IDs() {
		if href("record", id) == name {
			return c, c.Record(id), nil
		}
	}
	return nil, nil, errNotFound
}

// editable has no reproducer: anyone on this machine can reach the page, and must not be able to choose code for it to run.
var editable = []input{
	{Key: "title"}, {Key: "state", Choices: triage.States}, {Key: "priority", Choices: triage.Priorities}, {Key: triage.LinkKey}, {Key: triage.OriginalKey},
	{Key: "summary", IsLong: true}, {Key: "expected", IsLong: true}, {Key: "promised_by", IsLong: true}, {Key: "maybe_intended", IsLong: true},
	{Key: "cause", IsLong: true}, {Key: "possible_fix", IsLong: true}, {Key: "duplicates", IsLong: true},
}

// asSent returns text as a browser sends it back unchanged.
var asSent = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\x00", "\uFFFD").Replace

// inputsOf returns a record's form, with the values that the user has changed in one that was sent.
func inputsOf(r *records.RecordDetail, sent url.Values) (inputs []input, isStale bool) {
	for _, in := range editable {
		field := r.Decision.Field(in.Key)
		if !field.IsText() {
			continue
		}
		in.Was = cmp.Or(map[string]string{"state": r.State, "priority": r.Priority}[in.Key], asSent(field.Text()))
		if in.Value, in.IsLong = in.Was, in.IsLong || strings.Contains(in.Was, "\n"); in.Choices != nil && !slices.Contains(in.Choices, in.Was) {
			in.Choices = append([]string{in.Was}, in.Choices...)
		}
		if value, was := strings.TrimRight(asSent(sent.Get(in.Key)), " \t\n"), asSent(sent.Get("was."+in.Key)); sent.Has(in.Key) && value != was {
			in.Value, isStale = value, isStale || was != in.Was && value != in.Was
		}
		inputs = append(inputs, in)
	}
	return inputs, isStale
}

func (v *visit) recordPage(c *records.Snapshot, r *records.RecordDetail) (*page, error) {
	c.Compare(r)
	body := struct {
		*records.RecordDetail
		Fields   []findings.Field
		Inputs   []input
		Found    []finding
		Original *records.RecordDetail
		Merged   []string
	}{RecordDetail: r, Original: c.Record(r.DuplicateOf), Merged: c.DuplicatesOf(r.ID)}
	body.Inputs, _ = inputsOf(r, v.form)
	body.Fields = slices.DeleteFunc(slices.Clone(r.Decision.Fields), func(f findings.Field) bool {
		return strings.HasPrefix(f.Key, "leandiff") || len(f.Items()) == 0 ||
			slices.Contains([]string{"id", "title", "priority", "kind", "state", "reproducer", triage.LinkKey, triage.OriginalKey}, f.Key)
	})
	for _, id := range r.Findings {
		f, err := v.reader.Finding(v.ctx, id)
		if err != nil {
			return nil, err
		} else if f != nil {
			body.Found = append(body.Found, compared(f, clip(maxListedOutcome, f.Observed), clip(maxListedOutcome, f.Expected), listRoom))
		}
	}
	return &page{Template: "record", Title: cmp.Or(r.Title, r.ID), Section: "records", Body: body}, nil
}

// changeRecord edits, verifies or merges a record.
func (v *visit) changeRecord(name string) (next string, err error) {
	c, r, err := v.recordNamed(name)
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
				settings = append(settings, records.Setting{Key: in.Key, Text: in.Value, IsUnset: in.Value == "" && !in.IsLong})
			}
		}
		_, err = records.Set(v.ctx, v.w, r.Path, r.Decision.Digest, settings)
	case "verify":
		_, err = records.Verify(v.ctx, v.w, records.VerifyRequest{Args: []string{r.Path}, Pythons: v.pythons, WithInstalled: len(v.pythons) == 0, Jobs: runtime.GOMAXPROCS(0)})
	case "merge":
		into := c.Record(v.form.Get("into"))
		if into == nil {
			return "", errNotFound
		}
		_, err = records.Merge(v.ctx, v.w, into.Path, []string{r.Path})
	default:
		err = errNoAction
	}
	return name, err
}
