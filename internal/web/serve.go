package web

import (
	"cmp"
	"context"
	"errors"
	"net"
	"net/http"
	"net/url"
	"slices"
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
	server := &http.Server{
		Handler:           s.Handler(),
		ReadHeaderTimeout: 10 * time.Second,
		BaseContext:       func(net.Listener) context.Context { return ctx },
	}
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
		// Another site's name may resolve to this machine, and any site may send a form here. The port is not
		// checked, since a forwarded port may have any number.
		host := strings.ToLower((&url.URL{Host: r.Host}).Hostname())
		origin := r.Header.Get("Origin")
		switch {
		case !slices.Contains([]string{"127.0.0.1", "localhost", "::1"}, host):
			http.Error(w, "leandiff answers only to the Host 127.0.0.1 or localhost", http.StatusForbidden)
		case origin != "http://"+r.Host && (origin != "" || r.Method == http.MethodPost):
			const reason = "leandiff takes this request only from its own pages, as the Origin header shows"
			http.Error(w, reason, http.StatusForbidden)
		default:
			mux.ServeHTTP(w, r)
		}
	})
}

// answer shows a page. For a POST it carries out the form and redirects, or else shows the page with the refusal.
func (s *Site) answer(w http.ResponseWriter, r *http.Request) {
	r.Body = http.MaxBytesReader(w, r.Body, maxForm)
	if err := r.ParseForm(); err != nil {
		http.Error(w, "the form cannot be read: "+err.Error(), http.StatusBadRequest)
		return
	}
	name := cmp.Or(r.PathValue("page"), "index.html")
	code := http.StatusOK
	var text []byte
	var next string
	err := s.visit(r.Context(), true, func(v *visit) (err error) {
		v.query = r.URL.Query()
		if r.Method == http.MethodPost {
			v.form = r.PostForm
			next, v.refusal = v.act(name)
			if v.refusal == nil {
				return nil
			}
			code = http.StatusUnprocessableEntity
			if errors.Is(v.refusal, records.ErrChanged) {
				code = http.StatusConflict
			}
		}
		p, err := v.page(name)
		if err != nil {
			p = &page{Template: "error", Title: "Cannot show this page"}
			code = http.StatusInternalServerError
			v.refusal = err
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
