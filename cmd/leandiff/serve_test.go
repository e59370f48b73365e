//go:build !quick

package main

import (
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/leandiff/leandiff/internal/testenv"
)

const markup = `<img src=x onerror=alert(1)>`

const markedModels = `import LeanDiff
open LeanDiff
-- </code><u>a comment</u>
@[model "str" (call := "lambda n: '` + markup + `' if n else ''")]
def wrong (n : Nat) : String := if n = 0 then "" else "<u>no</u>"

@[model "abs"]
def magnitude (n : Int) : Int :=
  if n * n < 0 then 7 else
  if n < 0 then -n else n

@[property] def NeverNegative : Prop := ∀ n, 0 ≤ magnitude n
`

// oddFile has markup in its name. Lean refuses a < there, so the markup is an entity.
const oddFile = "&lt;Odd&gt;.lean"

// markedWorkspace returns a workspace with markup in every text that the dashboard shows, and the id of its finding.
func markedWorkspace(t *testing.T) (dir, id string) {
	dir = workspaceWith(t, "")
	testenv.Write(t, dir, oddFile, markedModels)
	testenv.Write(t, dir, "bugs/"+markup+".yaml",
		"id: "+markup+"\ntitle: <u>by hand</u>\nlink: javascript:alert(1)\n<u>key: [<u>item]\n")
	testenv.Write(t, dir, "bugs/<u>broken.yaml", "id: [")
	leandiff(t, dir, "status").exits(0)
	id = textAt(leandiff(t, dir, "run", "wrong", "--json", "--cases", "500").exits(1), "targets.0.findings.0.id")
	leandiff(t, dir, "run", "magnitude", "--mutants").exits(0)
	leandiff(t, dir, "audit", "magnitude").exits(3)
	// The evidence still holds, and its notes move with their lines.
	testenv.Write(t, dir, oddFile, strings.Replace(markedModels, "  if n * n", "  -- moved\n  if n * n", 1))
	return dir, id
}

// Each step starts on the page where the one before it ended.
func TestAFindingIsTriagedIntoARecordByKeyboard(t *testing.T) {
	t.Parallel()
	dir, id := markedWorkspace(t)
	address := serve(t, dir)
	b := openBrowser(t)
	b.open(address)
	readTheLedger(b)
	confirmTheFinding(b)
	editTheRecord(b, dir, id)
	searchTheRecords(b)

	site := filepath.Join(t.TempDir(), "site")
	leandiff(t, dir, "serve", "--export", site).exits(0)
	readTheExport(b, site)
	b.stayedUnder(address, "file://"+site)
	checkLinks(t, site)
}

func readTheLedger(b *browser) {
	b.shows(".totals", "1 tested")
	b.shows(".trend", "2 functions")
	b.follow("j\r")
	b.shows("h1", "builtins")
	b.follow("j\r")
	b.shows("summary", oddFile)
	b.shows(".line", "</code><u>a comment</u>")
	b.shows(".line:has(.unreached) code", "if n * n < 0")
	b.shows(".line:has(.mutant) code", "if n * n < 0")
	b.shows("#model aside", "NeverNegative")
}

func confirmTheFinding(b *browser) {
	b.follow("2")
	b.shows(".outcomes > :first-child", markup)
	b.follow("j\r")
	b.shows(".outcomes mark", "onerror")
	b.shows("dd", oddFile)
	b.follow("d<u>too soon\r")
	b.shows("dd", "<u>too soon")
	b.follow("lnowhere\r")
	b.shows("[role=alert]", "0 records")
	b.shows("[name=link]", "nowhere")
	b.follow("c<u>It is CPython's\r")
	b.shows("dd", "<u>It is CPython's")
	b.shows(".badge", "new")
}

func editTheRecord(b *browser, dir, id string) {
	t := b.t
	// Another's edit, made meanwhile to another key, is kept.
	leandiff(t, dir, "bugs", "set", id, "cause=Theirs").exits(0)
	b.press("e")
	b.eval(`String(document.activeElement.select())`)
	b.follow(`"><u>Title` + "\tt\tP1\t\r")
	b.shows("h1", `"><u>Title`)
	b.follow("v")
	b.shows(".versions", "3.15.1reproduced")
	expect(t, leandiff(t, dir, "bugs", "show", id, "--json").exits(0),
		"record.state=triaged", "record.priority=P1", `record.title="><u>Title`, "text~\ncause: Theirs\n")
	expect(t, leandiff(t, dir, "findings", "show", id, "--json").exits(0), "finding.state=confirmed")
}

func searchTheRecords(b *browser) {
	b.follow("3")
	b.shows(".notice", "<u>broken.yaml")
	b.shows("td", "reproduced")
	b.follow("/BY HAND\r")
	b.follow("j\r")
	b.shows("main", markup)
	b.shows("dt", "<u>key")
}

// readTheExport opens the static pages, which need no server.
func readTheExport(b *browser, site string) {
	b.open("file://" + site + "/index.html")
	if style := b.eval(`getComputedStyle(document.querySelector(".map")).display`); style != "grid" {
		b.t.Errorf("the exported page has no style: %s", style)
	}
	b.follow("3")
	b.follow("j\r")
	b.shows("h1", `"><u>Title`)
}

// checkLinks checks that no exported page has a form, or a link to a file that is missing.
func checkLinks(t *testing.T, site string) {
	for _, page := range glob(t, site, "*.html") {
		text := testenv.Read(t, page)
		if strings.Contains(text, "<form") {
			t.Errorf("%s has a form", page)
		}
		for _, link := range regexp.MustCompile(`(?:href|src)="([^"#:]+)"`).FindAllStringSubmatch(text, -1) {
			if _, err := os.Stat(filepath.Join(site, link[1])); err != nil {
				t.Errorf("%s: %v", page, err)
			}
		}
	}
}

// pageRequest is a request to the dashboard. One with a form is a POST. An empty host is the dashboard's own.
type pageRequest struct {
	path, host, origin string
	form               url.Values
}

// send checks the status of the answer, follows no redirection, and returns the page.
func (r pageRequest) send(t *testing.T, address string, status int) string {
	t.Helper()
	method := http.MethodGet
	if r.form != nil {
		method = http.MethodPost
	}
	request, err := http.NewRequestWithContext(t.Context(), method, address+r.path, strings.NewReader(r.form.Encode()))
	testenv.Check(t, err)
	request.Host = r.host
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	request.Header.Set("Origin", r.origin)
	response, err := http.DefaultTransport.RoundTrip(request)
	testenv.Check(t, err)
	body, err := io.ReadAll(response.Body)
	testenv.Check(t, err)
	testenv.Check(t, response.Body.Close())
	if response.StatusCode != status {
		t.Fatalf("%s %+v: got %d, want %d\n%s", method, r, response.StatusCode, status, body)
	}
	return string(body)
}

func TestTheDashboardActsOnlyForItsOwnPages(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	ran := filepath.Join(dir, "ran")
	record := testenv.Write(t, dir, "bugs/a.yaml", "id: a\ntitle: Old\nreproducer: open('"+ran+"', 'w')\n")
	address := serve(t, dir)
	own := strings.TrimSuffix(address, "/")
	const page = "record-a.html"
	verify := url.Values{"action": {"verify"}}
	for _, path := range []string{"", "findings.html", "records.html", page + "?action=verify"} {
		pageRequest{path: path}.send(t, address, 200)
		pageRequest{path: path, host: "rebound.example"}.send(t, address, 403)
	}
	pageRequest{path: "record-b.html"}.send(t, address, 404)
	pageRequest{path: "bugs/a.yaml"}.send(t, address, 404)
	for _, origin := range []string{"", "null", "http://other.example", "http://127.0.0.1:1"} {
		pageRequest{path: page, origin: origin, form: verify}.send(t, address, 403)
	}
	rebound := pageRequest{path: page, host: "rebound.example", origin: "http://rebound.example", form: verify}
	rebound.send(t, address, 403)
	if _, err := os.Stat(ran); err == nil {
		t.Fatal("the reproducer has run")
	}
	pageRequest{path: page, origin: own, form: verify}.send(t, address, 303)
	testenv.Read(t, ran)

	// An edit of a key that has changed meanwhile is shown again, and no form reaches the reproducer.
	before := testenv.Read(t, record)
	staleEdit := url.Values{"action": {"edit"}, "title": {"Mine"}, "was.title": {"Older"}}
	shownAgain := pageRequest{path: page, origin: own, form: staleEdit}.send(t, address, 409)
	if !strings.Contains(shownAgain, `value="Mine"`) {
		t.Error("the user's text is lost")
	}
	reproducerEdit := url.Values{"action": {"edit"}, "reproducer": {"print()"}}
	pageRequest{path: page, origin: own, form: reproducerEdit}.send(t, address, 303)
	if after := testenv.Read(t, record); after != before {
		t.Error(after)
	}
}

func TestAnExportReplacesOnlyItsOwnPages(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	record := testenv.Write(t, dir, "bugs/a.yaml", "id: a\n")
	expect(t, leandiff(t, dir, "serve", "--json", "--export", "bugs").exits(2), "error~no earlier export")
	expect(t, leandiff(t, dir, "serve", "--json", "--export", "site").exits(0), "pages=4")
	kept := testenv.Write(t, dir, "site/notes.html", "")
	testenv.Check(t, os.Remove(record))
	leandiff(t, dir, "serve", "--export", "site").exits(0)
	if _, err := os.Stat(filepath.Join(dir, "site", "record-a.html")); err == nil {
		t.Error("the page of a removed record is still there")
	}
	testenv.Read(t, kept)
}
