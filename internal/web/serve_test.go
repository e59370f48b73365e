package web

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/leandiff/leandiff/internal/report"
	"github.com/leandiff/leandiff/internal/runner"
	"github.com/leandiff/leandiff/internal/testenv"
	"github.com/leandiff/leandiff/internal/workspace"
)

// ownOrigin is where the pages of a test's dashboard come from. No request leaves the process.
const ownOrigin = "http://127.0.0.1:7315"

// These are in the released workspace.
const (
	recordID      = "444be110"
	otherRecordID = "d201c6ee"
	modelFaultID  = "99fcab19"
	dismissedID   = "1a4c7a79"
)

// newSite returns the dashboard of a copy of the released workspace, on a machine with no Lean and no CPython.
func newSite(t *testing.T) *Site {
	t.Helper()
	t.Setenv("PATH", t.TempDir())
	t.Setenv("LEANDIFF_CACHE", t.TempDir())
	root := t.TempDir()
	testenv.Check(t, os.CopyFS(root, os.DirFS("../../cmd/leandiff/testdata/release/workspace")))
	w, err := workspace.OpenAt(root, "")
	testenv.Check(t, err)
	return New(w, runner.Request{Observer: report.New(io.Discard, io.Discard)}, nil)
}

func respond(s *Site, request *http.Request) *httptest.ResponseRecorder {
	response := httptest.NewRecorder()
	s.Handler().ServeHTTP(response, request)
	return response
}

func get(s *Site, page string) *httptest.ResponseRecorder {
	return respond(s, httptest.NewRequest(http.MethodGet, ownOrigin+"/"+page, nil))
}

func newPost(page, form string) *http.Request {
	request := httptest.NewRequest(http.MethodPost, ownOrigin+"/"+page, strings.NewReader(form))
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	request.Header.Set("Origin", ownOrigin)
	return request
}

func expect(t *testing.T, response *httptest.ResponseRecorder, code int, texts ...string) {
	t.Helper()
	if response.Code != code {
		t.Errorf("the status is %d, want %d:\n%s", response.Code, code, response.Body)
	}
	expectTexts(t, response.Body.String(), texts...)
}

func expectTexts(t *testing.T, html string, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if !strings.Contains(html, text) {
			t.Errorf("the page lacks %q:\n%s", text, html)
		}
	}
}

func TestPagesShowTheWorkspace(t *testing.T) {
	s := newSite(t)
	for _, c := range []struct {
		page string
		code int
		text string
	}{
		{"", http.StatusOK, "There is no ledger: "},
		{"findings.html", http.StatusOK, "finding-" + modelFaultID + ".html"},
		{"findings.html?q=nothing-has-this", http.StatusOK, "There are none here."},
		{"finding-" + modelFaultID + ".html", http.StatusOK, "the model panics"},
		{"finding-" + dismissedID + ".html", http.StatusOK, "It is no bug, because"},
		{"finding-" + recordID + ".html", http.StatusOK, "record-" + recordID + ".html"},
		{"finding-6b2ed1d0.html", http.StatusOK, "same_nonneg_refuted"},
		{"records.html?q=abort", http.StatusOK, "abort crashes the interpreter"},
		{"records-9.html", http.StatusOK, "abort crashes the interpreter"},
		{"records.html?sort=nonsense", http.StatusOK, `role="alert"`},
		{"record-" + recordID + ".html", http.StatusOK, "finding-" + recordID + ".html"},
		{"record-none.html", http.StatusNotFound, "there is no such page"},
		{"finding-none.html", http.StatusNotFound, "there is no such page"},
		{"leandiff.toml", http.StatusNotFound, "there is no such page"},
		{"static/keys.js", http.StatusOK, "use strict"},
	} {
		t.Run(c.page, func(t *testing.T) { expect(t, get(s, c.page), c.code, c.text) })
	}
}

func TestFormsChangeTheWorkspaceOrSayWhyNot(t *testing.T) {
	const (
		finding = "finding-" + dismissedID + ".html"
		record  = "record-" + recordID + ".html"
		other   = "record-" + otherRecordID + ".html"
		done    = http.StatusSeeOther
		refused = http.StatusUnprocessableEntity
	)
	for _, c := range []struct {
		name, page, form string
		code             int
		// next is the page that a change leads to. That page has text, or else the refusal has.
		next, text string
	}{
		{"dismiss", finding, "action=dismiss&dismiss=<b>meant", done, finding, "&lt;b&gt;meant"},
		{"link", finding, "action=link&link=" + otherRecordID, done, other, finding},
		{"no reason", finding, "action=dismiss&dismiss=+", refused, "", "a decision needs a reason"},
		{"no such decision", finding, "action=burn&burn=it", refused, "", "no such action"},
		{"edit", record, "action=edit&was.state=new&state=triaged", done, record, "badge triaged"},
		{"edit made already", record, "action=edit&was.state=triaged&state=new", done, record, "badge new"},
		{"stale edit", record, "action=edit&was.title=old&title=mine", http.StatusConflict, "", `value="mine"`},
		{"merge", record, "action=merge&into=" + otherRecordID, done, record, "duplicate of"},
		{"merge into nothing", record, "action=merge&into=none", refused, "", "there is no such page"},
		{"a page with no form", "findings.html", "action=edit", refused, "", "no such action"},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := newSite(t)
			response := respond(s, newPost(c.page, c.form))
			if c.code != done {
				expect(t, response, c.code, c.text)
				return
			}
			expect(t, response, done)
			if next := response.Header().Get("Location"); next != "/"+c.next {
				t.Errorf("it leads to %s, want %s", next, c.next)
			}
			expect(t, get(s, c.next), http.StatusOK, c.text)
		})
	}
}

func TestOnlyOurOwnPagesChangeARecordAndNeverItsReproducer(t *testing.T) {
	s := newSite(t)
	const page, edit = "record-" + recordID + ".html", "action=edit&was.state=new&state=triaged"
	path := filepath.Join(s.w.Root, "bugs", recordID+".yaml")
	before := testenv.Read(t, path)
	for _, c := range []struct{ host, origin string }{
		{"127.0.0.1:7315", ""},
		{"127.0.0.1:7315", "http://other.test"},
		{"other.test", "http://other.test"},
	} {
		request := newPost(page, edit)
		request.Host = c.host
		request.Header.Set("Origin", c.origin)
		expect(t, respond(s, request), http.StatusForbidden)
	}
	expect(t, get(s, page+"?"+edit), http.StatusOK)
	expect(t, respond(s, newPost(page, "action=edit&reproducer=pass")), http.StatusSeeOther)
	if after := testenv.Read(t, path); after != before {
		t.Errorf("the record has become:\n%s", after)
	}
}
