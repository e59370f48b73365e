package web

import (
	"cmp"
	"errors"
	"net/url"
	"strings"

	"github.com/leandiff/leandiff/internal/decision"
	"github.com/leandiff/leandiff/internal/records"
)

const (
	findingsPerPage = 50
	// These are how much of each end of a long stretch of an outcome is shown, in a list and on a finding's page.
	listRoom, pageRoom = 80, 2000
	// maxListedOutcome keeps a list quick, since an outcome may have a megabyte.
	maxListedOutcome = 4000
)

// outcome is one side's, as it is shown.
type outcome struct {
	Side  string
	Spans []span
}

// finding is one with its outcomes side by side.
type finding struct {
	*records.FindingDetail
	Outcomes []outcome
}

func compared(f *records.FindingDetail, observed, expected string, room int) finding {
	sides := f.Sides()
	left, right := markDifference(observed, expected, room)
	if strings.HasPrefix(observed, "raises ") != strings.HasPrefix(expected, "raises ") {
		// A value and an exception share nothing but by chance.
		left, _ = markDifference(observed, "", room)
		right, _ = markDifference(expected, "", room)
	}
	if f.Property != "" || expected == "" {
		// A statement, or what is wrong on its face, is not a text to compare with.
		left, _ = markDifference(observed, "", room)
		sides[1], right = cmp.Or(f.Property, "expected"), []span{{Text: clip(3*room, cmp.Or(expected, "a value, or an exception that is meant"))}}
	}
	return finding{f, []outcome{{sides[0], left}, {sides[1], right}}}
}

type tab struct {
	Name, Href string
	Count      int
	IsCurrent  bool
}

func (v *visit) findingsPage(ids []string, counts map[string]int, number int) (*page, error) {
	var body struct {
		Findings []finding
		Tabs     []tab
		Pager    pager
		Query    url.Values
	}
	ids, body.Pager = pageOf(ids, findingsPerPage, "findings", number, v.query)
	for _, id := range ids {
		f, err := v.reader.Finding(v.ctx, id)
		if err != nil {
			return nil, err
		}
		body.Findings = append(body.Findings, compared(f, clip(maxListedOutcome, f.Observed), clip(maxListedOutcome, f.Expected), listRoom))
	}
	body.Query = v.query
	for _, state := range append([]string{""}, decision.States...) {
		t := tab{state, "findings.html?" + url.Values{"state": {state}, "q": v.query["q"]}.Encode(), counts[state], v.query.Get("state") == state}
		if state == "" {
			t.Name, t.Count = "failing", counts["open"]+counts["confirmed"]+counts["dismissed"]
		}
		body.Tabs = append(body.Tabs, t)
	}
	return &page{Template: "findings", Title: "Findings", Section: "findings", Body: body}, nil
}

func (v *visit) findingNamed(name string) (*records.FindingDetail, error) {
	_, id := route(name)
	f, err := v.reader.Finding(v.ctx, id)
	if f == nil {
		return nil, cmp.Or(err, errNotFound)
	}
	return f, err
}

func findingPage(f *records.FindingDetail) *page {
	return &page{Template: "finding", Title: f.Kind + " in " + f.Name, Section: "findings", Body: compared(f, f.Observed, f.Expected, pageRoom)}
}

// decide confirms, dismisses or links a finding.
func (v *visit) decide(name string) (next string, err error) {
	f, err := v.findingNamed(name)
	if err != nil {
		return "", err
	}
	action := v.form.Get("action")
	decide, isKnown := map[string]func(id, text string) (*records.FindingDetail, error){
		"confirm": func(id, reason string) (*records.FindingDetail, error) {
			return records.Confirm(v.ctx, v.w, id, reason)
		},
		"dismiss": func(id, reason string) (*records.FindingDetail, error) {
			return records.Dismiss(v.ctx, v.w, id, reason)
		},
		"link": func(id, record string) (*records.FindingDetail, error) { return records.Link(v.ctx, v.w, id, record) },
	}[action]
	text := strings.TrimSpace(v.form.Get(action))
	if !isKnown {
		return "", errNoAction
	} else if text == "" {
		return "", errors.New("a decision needs a reason, and a link needs a record's id")
	}
	if f, err = decide(f.ID, text); err != nil || action == "dismiss" {
		return name, err
	}
	return href("record", f.RecordID), nil
}
