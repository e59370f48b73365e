package web

import (
	"cmp"
	"context"
	"errors"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/leandiff/leandiff/internal/records"
)

// maxForm is far above the texts of a record.
const maxForm = 8 << 20

// Serve answers requests until ctx ends. It first builds what has changed, and then calls ready.
func (s *Site) Serve(ctx context.Context, listener net.Listener, ready func()) error {
	err := s.visit(ctx, false, func(v *visit) error {
		_, _ = v.status() // the ledger's page shows what fails
		_, err := v.reader.Snapshot()
		return err
	})
	if err != nil {
		return errors.Join(err, listener.Close())
	}
	server := &http.Server{Handler: s.Handler(), ReadHeaderTimeout: 10 * time.Second, BaseContext: func(net.Listener) context.Context { return ctx }}
	stopped := make(chan error, 1)
	go func() { stopped <- server.Serve(listener) }()
	ready()
	select {
	case err := <-stopped:
		return err
	case <-ctx.Done():
		// Requests end with ctx, and stop their reproducers. A browser's idle connection is not worth waiting for.
		grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*time.Second)
		defer cancel()
		_ = server.Shutdown(grace)
		return server.Close()
	}
}

// Handler returns the dashboard's routes. Only a POST changes anything or runs a reproducer.
func (s *Site) Handler() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /static/{file}", http.FileServerFS(files))
	mux.HandleFunc("GET /{$}", s.answer)
	mux.HandleFunc("GET /{page}", s.answer)
	mux.HandleFunc("POST /{page}", s.answer)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", policy+"; frame-ancestors 'none'")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Referrer-Policy", "same-origin")
		w.Header().Set("Cache-Control", "no-store")
		// Another site's name may resolve to this machine, and any site may send a form here. A forwarded port may have any number.
		host, origin := strings.ToLower((&url.URL{Host: r.Host}).Hostname()), r.Header.Get("Origin")
		switch {
		case !slices.Contains([]string{"127.0.0.1", "localhost", "::1"}, host):
			http.Error(w, "leandiff answers only to the Host 127.0.0.1 or localhost", http.StatusForbidden)
		case origin != "http://"+r.Host && (origin != "" || r.Method == http.MethodPost):
			http.Error(w, "leandiff takes this request only from its own pages, as the Origin header shows", http.StatusForbidden)
		default:
			mux.ServeHTTP(w, r)
		}
	})
}

func (s *Site) answer(w http.ResponseWriter, r *http.Request) {
	r.Body = http.MaxBytesReader(w, r.Body, maxForm)
	if err := r.ParseForm(); err != nil {
		http.Error(w, "the form cannot be read: "+err.Error(), http.StatusBadRequest)
		return
	}
	name, code := cmp.Or(r.PathValue("page"), "index.html"), http.StatusOK
	var text []byte
	var next string
	err := s.visit(r.Context(), true, func(v *visit) (err error) {
		if v.query = r.URL.Query(); r.Method == http.MethodPost {
			v.form, code = r.PostForm, http.StatusUnprocessableEntity
			if next, v.refusal = v.act(name); v.refusal == nil {
				return nil
			} else if errors.Is(v.refusal, records.ErrChanged) {
				code = http.StatusConflict
			}
		}
		p, err := v.page(name)
		if err != nil {
			p, code, v.refusal = &page{Template: "error", Title: "Cannot show this page"}, http.StatusInternalServerError, err
		}
		if errors.Is(err, errNotFound) {
			code = http.StatusNotFound
		}
		text, err = v.render(p)
		return err
	})
	switch {
	case err != nil:
		http.Error(w, err.Error(), http.StatusInternalServerError)
	case text == nil:
		http.Redirect(w, r, "/"+next, http.StatusSeeOther)
	default:
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		w.WriteHeader(code)
		_, _ = w.Write(text) // the browser has gone
	}
}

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
		ids, counts, err := v.reader.FindingIDs(v.ctx, records.FindingQuery{State: v.query.Get("state"), Words: strings.Fields(v.query.Get("q"))})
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
		c, err := v.reader.Snapshot()
		if err != nil {
			return nil, err
		}
		var listed []*records.RecordDetail
		listed, v.refusal = c.List(queryOf(v.query))
		return v.recordsPage(c, listed, number), nil
	case "record":
		c, r, err := v.recordNamed(name)
		if err != nil {
			return nil, err
		}
		return v.recordPage(c, r)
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
