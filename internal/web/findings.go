package web

import (
	"cmp"
	"context"
	"errors"
	"net/url"
	"strings"

	"github.com/leandiff/leandiff/internal/decision"
	"github.com/leandiff/leandiff/internal/records"
	"github.com/leandiff/leandiff/internal/workspace"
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

// compared marks where a finding's outcomes differ.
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
		sides[1] = cmp.Or(f.Property, "expected")
		right = []span{{Text: clip(3*room, cmp.Or(expected, "a value, or an exception that is meant"))}}
	}
	return finding{f, []outcome{{sides[0], left}, {sides[1], right}}}
}

// listedFinding returns a finding as a list shows it.
func listedFinding(f *records.FindingDetail) finding {
	return compared(f, clip(maxListedOutcome, f.Observed), clip(maxListedOutcome, f.Expected), listRoom)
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
		body.Findings = append(body.Findings, listedFinding(f))
	}
	body.Query = v.query
	for _, state := range append([]string{""}, decision.States...) {
		query := url.Values{"state": {state}, "q": v.query["q"]}
		t := tab{
			Name: state, Href: "findings.html?" + query.Encode(),
			Count: counts[state], IsCurrent: v.query.Get("state") == state,
		}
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
	body := compared(f, f.Observed, f.Expected, pageRoom)
	return &page{Template: "finding", Title: f.Kind + " in " + f.Name, Section: "findings", Body: body}
}

// decide confirms, dismisses or links a finding.
func (v *visit) decide(name string) (next string, err error) {
	f, err := v.findingNamed(name)
	if err != nil {
		return "", err
	}
	action := v.form.Get("action")
	decide, isKnown := decisions[action]
	if !isKnown {
		return "", errNoAction
	}
	text := strings.TrimSpace(v.form.Get(action))
	if text == "" {
		return "", errors.New("a decision needs a reason, and a link needs a record's id")
	}
	f, err = decide(v.ctx, v.w, f.ID, text)
	if err != nil || action == "dismiss" {
		return name, err
	}
	return href("record", f.RecordID), nil
}

// decider carries out a decision about a finding. The text is a reason, or for a link the record's id.
type decider func(ctx context.Context, w *workspace.Workspace, id, text string) (*records.FindingDetail, error)

var decisions = map[string]decider{"confirm": records.Confirm, "dismiss": records.Dismiss, "link": records.Link}
