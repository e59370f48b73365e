// Package web is the dashboard: the same pages, served on loopback or written as static files.
package web

import (
	"bytes"
	"context"
	"crypto/sha256"
	"embed"
	"errors"
	"fmt"
	"html/template"
	"net/url"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/leandiff/leandiff/internal/records"
	"github.com/leandiff/leandiff/internal/runner"
	"github.com/leandiff/leandiff/internal/survey"
	"github.com/leandiff/leandiff/internal/triage"
	"github.com/leandiff/leandiff/internal/workspace"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

//go:embed templates static
var files embed.FS

// policy lets a page load nothing but our own style and script.
const policy = "default-src 'none'; style-src 'self'; script-src 'self'; img-src data:; form-action 'self'; base-uri 'none'"

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"href": href, "number": message.NewPrinter(language.English).Sprint, "isWebLink": triage.IsWebLink, "join": strings.Join,
		"date": func(t time.Time) string { return t.UTC().Format("2006-01-02 15:04") }, "bar": barOf, "percent": percent, "clip": clip,
	}).ParseFS(files, "templates/*.html"))
})

// Site is a workspace's dashboard.
type Site struct {
	w       *workspace.Workspace
	request runner.Request
	pythons []string
}

// New returns a dashboard. Pythons are the interpreters that it verifies on.
func New(w *workspace.Workspace, request runner.Request, pythons []string) *Site {
	return &Site{w, request, pythons}
}

// visit is one reading of the workspace, for one request or for a whole export.
type visit struct {
	*Site
	ctx    context.Context
	reader *records.Reader
	status func() (*survey.Status, error)
	// isLive is set if the pages are served, and so have forms.
	isLive bool
	// query has a list's filters. After a change that was refused, form has what the user sent, and refusal says why.
	query, form url.Values
	refusal     error
}

// visit builds no Lean for a served page, since a build runs the user's code and may take minutes.
func (s *Site) visit(ctx context.Context, isLive bool, act func(*visit) error) error {
	reader, err := records.OpenReader(ctx, s.w)
	if err != nil {
		return err
	}
	status := sync.OnceValues(func() (*survey.Status, error) {
		return survey.ReadStatus(ctx, s.w, survey.StatusRequest{Run: s.request, SkipsBuild: isLive, SkipsTrend: isLive})
	})
	return errors.Join(act(&visit{Site: s, ctx: ctx, reader: reader, status: status, isLive: isLive}), reader.Close())
}

// page is what a template is given. All pages are in one directory, so that their links are the same as files.
type page struct {
	Template, Title, Section string
	Body                     any
	// Notices tell of what the page lacks.
	Notices []string

	IsLive            bool
	Workspace, Policy string
	Refusal           error
	Form              url.Values
	At                time.Time
}

var errNotFound = errors.New("there is no such page; it may have been renamed or removed")

func (v *visit) render(p *page) ([]byte, error) {
	p.IsLive, p.Workspace, p.Policy, p.Refusal, p.Form, p.At = v.isLive, filepath.Base(v.w.Root), policy, v.refusal, v.form, time.Now()
	var text bytes.Buffer
	err := templates().ExecuteTemplate(&text, p.Template+".html", p)
	return bytes.ToValidUTF8(text.Bytes(), []byte("\uFFFD")), err
}

var plainName = regexp.MustCompile(`^[a-z0-9_.-]{1,100}$`)
var oddRun = regexp.MustCompile(`[^a-z0-9_.-]+`)

// href returns the file name of the page for something. It is safe in any file system and address, whatever the name.
func href(kind, name string) string {
	if !plainName.MatchString(name) {
		readable := oddRun.ReplaceAllString(strings.ToLower(name), "_")
		name = fmt.Sprintf("%.60s~%.6x", readable, sha256.Sum256([]byte(name)))
	}
	return kind + "-" + name + ".html"
}

// clip shortens text for a list.
func clip(limit int, text string) string {
	if runes := []rune(text); len(runes) > limit {
		return string(runes[:limit]) + "…"
	}
	return text
}

// pager is the place of a page in a long list.
type pager struct {
	Total, First, Last int
	Previous, Next     string
}

func listHref(list string, number int) string {
	if number == 1 {
		return list + ".html"
	}
	return href(list, strconv.Itoa(number))
}

func pageCount(items, size int) int { return max(1, (items+size-1)/size) }

// pageOf returns the items of a page, or of the last one if there is none of that number.
func pageOf[T any](items []T, size int, list string, number int, query url.Values) ([]T, pager) {
	number = min(max(number, 1), pageCount(len(items), size))
	p := pager{Total: len(items), First: (number-1)*size + 1, Last: min(number*size, len(items))}
	link := func(number int) string {
		return (&url.URL{Path: listHref(list, number), RawQuery: query.Encode()}).String()
	}
	if number > 1 {
		p.Previous = link(number - 1)
	}
	if p.Last < len(items) {
		p.Next = link(number + 1)
	}
	return items[p.First-1 : p.Last], p
}
