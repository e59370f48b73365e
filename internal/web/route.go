package web

import (
	"errors"
	"strconv"
	"strings"

	"github.com/leandiff/leandiff/internal/records"
)

// route splits a page's name into its kind and the rest.
func route(name string) (kind, rest string) {
	if stem, isPage := strings.CutSuffix(name, ".html"); isPage {
		kind, rest, _ = strings.Cut(stem, "-")
	}
	return kind, rest
}

func (v *visit) page(name string) (*page, error) {
	kind, rest := route(name)
	number, _ := strconv.Atoi(rest) // the first page has none
	switch kind {
	case "index":
		return v.ledgerPage()
	case "module":
		return v.moduleNamed(name)
	case "model":
		return v.modelNamed(name)
	case "findings":
		query := records.FindingQuery{State: v.query.Get("state"), Words: strings.Fields(v.query.Get("q"))}
		ids, counts, err := v.reader.FindingIDs(v.ctx, query)
		if err != nil {
			return nil, err
		}
		return v.findingsPage(ids, counts, number)
	case "finding":
		f, err := v.findingNamed(name)
		if err != nil {
			return nil, err
		}
		return findingPage(f), nil
	case "records":
		snapshot, err := v.reader.Snapshot()
		if err != nil {
			return nil, err
		}
		var listed []*records.RecordDetail
		listed, v.refusal = snapshot.List(queryOf(v.query))
		return v.recordsPage(snapshot, listed, number), nil
	case "record":
		snapshot, r, err := v.recordNamed(name)
		if err != nil {
			return nil, err
		}
		return v.recordPage(snapshot, r)
	}
	return nil, errNotFound
}

// act carries out a page's form, and returns the page to show next.
func (v *visit) act(name string) (string, error) {
	switch kind, _ := route(name); kind {
	case "finding":
		return v.decide(name)
	case "record":
		return v.changeRecord(name)
	}
	return "", errNoAction
}

var errNoAction = errors.New("this page has no such action")
