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
const policy = "default-src 'none'; style-src 'self'; script-src 'self'; img-src data:; " +
	"form-action 'self'; base-uri 'none'"

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"bar":       barOf,
		"clip":      clip,
		"date":      func(t time.Time) string { return t.UTC().Format("2006-01-02 15:04") },
		"href":      href,
		"isWebLink": triage.IsWebLink,
		"join":      strings.Join,
		"number":    message.NewPrinter(language.English).Sprint,
		"percent":   percent,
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
	err = act(&visit{Site: s, ctx: ctx, reader: reader, status: status, isLive: isLive})
	return errors.Join(err, reader.Close())
}

// page is what a template is given. All pages are in one directory, so that their links are the same as files.
type page struct {
	Template, Title, Section string
	Body                     any
	// Notices tell of what the page lacks.
	Notices []string

	// render sets the rest.
	IsLive            bool
	Workspace, Policy string
	Refusal           error
	Form              url.Values
	At                time.Time
}

var errNotFound = errors.New("there is no such page; it may have been renamed or removed")

func (v *visit) render(p *page) ([]byte, error) {
	p.IsLive = v.isLive
	p.Workspace = filepath.Base(v.w.Root)
	p.Policy = policy
	p.Refusal = v.refusal
	p.Form = v.form
	p.At = time.Now()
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
