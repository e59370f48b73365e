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

func TestAFindingIsTriagedIntoARecordByKeyboard(t *testing.T) {
	t.Parallel()
	// Lean refuses a < in the name of its own files.
	dir, file := workspaceWith(t, ""), "&lt;Odd&gt;.lean"
	testenv.Write(t, dir, file, markedModels)
	testenv.Write(t, dir, "bugs/"+markup+".yaml", "id: "+markup+"\ntitle: <u>by hand</u>\nlink: javascript:alert(1)\n<u>key: [<u>item]\n")
	testenv.Write(t, dir, "bugs/<u>broken.yaml", "id: [")
	leandiff(t, dir, "status").exits(0)
	id := textAt(leandiff(t, dir, "run", "wrong", "--json", "--cases", "500").exits(1), "targets.0.findings.0.id")
	leandiff(t, dir, "run", "magnitude", "--mutants").exits(0)
	leandiff(t, dir, "audit", "magnitude").exits(3)
	// The evidence still holds, and its notes move with their lines.
	testenv.Write(t, dir, file, strings.Replace(markedModels, "  if n * n", "  -- moved\n  if n * n", 1))
	address, b := serve(t, dir), openBrowser(t)

	b.open(address)
	b.shows(".totals", "1 tested")
	b.shows(".trend", "2 functions")
	b.follow("j\r")
	b.shows("h1", "builtins")
	b.follow("j\r")
	b.shows("summary", file)
	b.shows(".line", "</code><u>a comment</u>")
	b.shows(".line:has(.unreached) code", "if n * n < 0")
	b.shows(".line:has(.mutant) code", "if n * n < 0")
	b.shows("#model aside", "NeverNegative")

	b.follow("2")
	b.shows(".outcomes > :first-child", markup)
	b.follow("j\r")
	b.shows(".outcomes mark", "onerror")
	b.shows("dd", file)
	b.follow("d<u>too soon\r")
	b.shows("dd", "<u>too soon")
	b.follow("lnowhere\r")
	b.shows("[role=alert]", "0 records")
	b.shows("[name=link]", "nowhere")
	b.follow("c<u>It is CPython's\r")
	b.shows("dd", "<u>It is CPython's")
	b.shows(".badge", "new")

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

	b.follow("3")
	b.shows(".notice", "<u>broken.yaml")
	b.shows("td", "reproduced")
	b.follow("/BY HAND\r")
	b.follow("j\r")
	b.shows("main", markup)
	b.shows("dt", "<u>key")

	// The static pages need no server.
	site := filepath.Join(t.TempDir(), "site")
	leandiff(t, dir, "serve", "--export", site).exits(0)
	b.open("file://" + site + "/index.html")
	if style := b.eval(`getComputedStyle(document.querySelector(".map")).display`); style != "grid" {
		t.Errorf("the exported page has no style: %s", style)
	}
	b.follow("3")
	b.follow("j\r")
	b.shows("h1", `"><u>Title`)
	b.stayedUnder(address, "file://"+site)
	checkLinks(t, site)
}

func checkLinks(t *testing.T, site string) {
	pages, _ := filepath.Glob(filepath.Join(site, "*.html"))
	for _, page := range pages {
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

func TestTheDashboardActsOnlyForItsOwnPages(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	flag := filepath.Join(dir, "ran")
	record := testenv.Write(t, dir, "bugs/a.yaml", "id: a\ntitle: Old\nreproducer: open('"+flag+"', 'w')\n")
	address := serve(t, dir)
	own := strings.TrimSuffix(address, "/")
	send := func(want int, method, path, host, origin string, form url.Values) string {
		t.Helper()
		request, err := http.NewRequestWithContext(t.Context(), method, address+path, strings.NewReader(form.Encode()))
		testenv.Check(t, err)
		request.Host, request.Header = host, http.Header{"Content-Type": {"application/x-www-form-urlencoded"}, "Origin": {origin}}
		response, err := http.DefaultTransport.RoundTrip(request)
		testenv.Check(t, err)
		body, err := io.ReadAll(response.Body)
		testenv.Check(t, err)
		testenv.Check(t, response.Body.Close())
		if response.StatusCode != want {
			t.Fatalf("%s %s as %q from %q: got %d, want %d\n%s", method, path, host, origin, response.StatusCode, want, body)
		}
		return string(body)
	}
	verify := url.Values{"action": {"verify"}}
	for _, path := range []string{"", "findings.html", "records.html", "record-a.html?action=verify"} {
		send(200, "GET", path, "", "", nil)
		send(403, "GET", path, "rebound.example", "", nil)
	}
	send(404, "GET", "record-b.html", "", "", nil)
	send(404, "GET", "bugs/a.yaml", "", "", nil)
	for _, origin := range []string{"", "null", "http://other.example", "http://127.0.0.1:1"} {
		send(403, "POST", "record-a.html", "", origin, verify)
	}
	send(403, "POST", "record-a.html", "rebound.example", "http://rebound.example", verify)
	if _, err := os.Stat(flag); err == nil {
		t.Fatal("the reproducer has run")
	}
	send(303, "POST", "record-a.html", "", own, verify)
	testenv.Read(t, flag)

	// An edit of a key that has changed meanwhile is shown again, and no form reaches the reproducer.
	before := testenv.Read(t, record)
	if page := send(409, "POST", "record-a.html", "", own, url.Values{"action": {"edit"}, "title": {"Mine"}, "was.title": {"Older"}}); !strings.Contains(page, `value="Mine"`) {
		t.Error("the user's text is lost")
	}
	send(303, "POST", "record-a.html", "", own, url.Values{"action": {"edit"}, "reproducer": {"print()"}})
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
