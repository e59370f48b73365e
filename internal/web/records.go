package web

import (
	"cmp"
	"net/url"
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
	return records.RecordQuery{
		States: given("state"), Priorities: given("priority"), Statuses: given("verified"),
		Words: given("q"), Sort: values.Get("sort"),
	}
}

// input is a field of a form. Was is the value that the record had when the form was shown.
type input struct {
	Key, Value, Was string
	Choices         []string
	IsLong          bool
}

func (v *visit) recordsPage(snapshot *records.Snapshot, listed []*records.RecordDetail, number int) *page {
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
	body.Search = v.query.Get("q")
	body.Filters = []input{
		{Key: "state", Choices: triage.States}, {Key: "priority", Choices: triage.Priorities},
		{Key: "verified", Choices: records.RecordStatuses}, {Key: "sort", Choices: records.RecordOrders()},
	}
	for i := range body.Filters {
		body.Filters[i].Value = v.query.Get(body.Filters[i].Key)
	}
	p := &page{Template: "records", Title: "Records", Section: "records", Body: body}
	if snapshot.Unreadable != nil {
		p.Notices = []string{clip(2000, snapshot.Unreadable.Error())}
	}
	return p
}

func (v *visit) recordNamed(name string) (*records.Snapshot, *records.RecordDetail, error) {
	snapshot, err := v.reader.Snapshot()
	if err != nil {
		return nil, nil, err
	}
	for id := range snapshot.IDs() {
		if href("record", id) == name {
			return snapshot, snapshot.Record(id), nil
		}
	}
	return nil, nil, errNotFound
}

// shownApart has the keys that have a place of their own on a record's page.
var shownApart = []string{"id", "title", "priority", "kind", "state", "reproducer", triage.LinkKey, triage.OriginalKey}

func (v *visit) recordPage(snapshot *records.Snapshot, r *records.RecordDetail) (*page, error) {
	snapshot.Compare(r)
	body := struct {
		*records.RecordDetail
		Fields   []findings.Field
		Inputs   []input
		Found    []finding
		Original *records.RecordDetail
		Merged   []string
	}{RecordDetail: r, Original: snapshot.Record(r.DuplicateOf), Merged: snapshot.DuplicatesOf(r.ID)}
	body.Inputs, _ = inputsOf(r, v.form)
	body.Fields = slices.DeleteFunc(slices.Clone(r.Decision.Fields), func(f findings.Field) bool {
		return strings.HasPrefix(f.Key, "leandiff") || len(f.Items()) == 0 || slices.Contains(shownApart, f.Key)
	})
	for _, id := range r.Findings {
		f, err := v.reader.Finding(v.ctx, id)
		if err != nil {
			return nil, err
		}
		if f != nil {
			body.Found = append(body.Found, listedFinding(f))
		}
	}
	return &page{Template: "record", Title: cmp.Or(r.Title, r.ID), Section: "records", Body: body}, nil
}
