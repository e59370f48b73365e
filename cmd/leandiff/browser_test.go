//go:build !quick

package main

import (
	"context"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/leandiff/leandiff/internal/testenv"
)

// serve starts the dashboard of a workspace, and returns its address.
func serve(t *testing.T, dir string) string {
	server := startLogged(t, dir, "serve", "--port", "0")
	t.Cleanup(func() { _ = server.Wait() }) // The test's end has killed it.
	eventually(t, "it serves", func() bool { return server.count("stop with Ctrl-C") > 0 })
	return regexp.MustCompile(`http://127\.0\.0\.1:\d+/`).FindString(testenv.Read(t, server.path))
}

// browser is a tab of Chromium.
type browser struct {
	t   *testing.T
	ctx context.Context

	// mu guards requested, to which Chromium's events add each address that a page asks for.
	mu        sync.Mutex
	requested []string
}

func openBrowser(t *testing.T) *browser {
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(testenv.Tool(t, "chromium")),
		chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.WSURLReadTimeout(3*time.Minute),
	)
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	ctx, stop := context.WithTimeout(context.Background(), 10*time.Minute)
	t.Cleanup(stop)
	ctx, stop = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(stop)
	b := &browser{t: t}
	b.ctx, stop = chromedp.NewContext(ctx, chromedp.WithListener(func(event any) {
		if sent, ok := event.(*network.EventRequestWillBeSent); ok {
			b.mu.Lock()
			defer b.mu.Unlock()
			b.requested = append(b.requested, sent.Request.URL)
		}
	}))
	t.Cleanup(stop)
	return b
}

func (b *browser) open(url string) {
	b.t.Helper()
	testenv.Check(b.t, chromedp.Do(b.ctx, chromedp.Navigate(url)))
}

func (b *browser) press(keys string) {
	b.t.Helper()
	for _, key := range keys {
		// As on a keyboard, the character comes of the key's going down, so a page can keep it from a field.
		events := kb.Encode(key)
		if len(events) == 3 {
			events[0].Text = events[1].Text
			events = slices.Delete(events, 1, 2)
		}
		for _, event := range events {
			_, err := chromedp.Call(b.ctx, input.DispatchKeyEvent, *event)
			testenv.Check(b.t, err)
		}
	}
}

// follow presses keys that lead to another page, and waits for it.
func (b *browser) follow(keys string) {
	b.t.Helper()
	b.eval(`String(window.isOld = true)`)
	b.press(keys)
	deadline := time.Now().Add(time.Minute)
	eventually(b.t, "a page loads", func() bool {
		if time.Now().After(deadline) {
			b.t.Fatalf("%q led nowhere from\n%s", keys, b.eval("document.body.innerText"))
		}
		const isLoaded = `!window.isOld && document.readyState == "complete"`
		isNew, _ := chromedp.Run(b.ctx, chromedp.Evaluate[bool](isLoaded)) // It fails between pages.
		return isNew
	})
}

func (b *browser) eval(expression string) string {
	b.t.Helper()
	text, err := chromedp.Run(b.ctx, chromedp.Evaluate[string](expression))
	testenv.Check(b.t, err)
	return text
}

// shows checks that the elements which a selector picks hold a text,
// and that no markup of a test's has become an element.
func (b *browser) shows(selector, want string) {
	b.t.Helper()
	got := b.eval("[...document.querySelectorAll(`" + selector + "`)].map(e => e.value ?? e.textContent).join('|')")
	if !strings.Contains(got, want) {
		b.t.Fatalf("%s has %q, want %q, in\n%s", selector, got, want, b.eval("document.body.innerText"))
	}
	const injected = "img, u, script:not([src]), a[href^=javascript]"
	if b.eval(`String(document.querySelectorAll("`+injected+`").length)`) != "0" {
		b.t.Fatalf("markup became an element in\n%s", b.eval("document.body.innerHTML"))
	}
}

// stayedUnder checks that all which the pages loaded came from these places.
func (b *browser) stayedUnder(prefixes ...string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	allowed := append([]string{"data:"}, prefixes...)
	for _, url := range b.requested {
		isUnder := func(prefix string) bool { return strings.HasPrefix(url, prefix) }
		if !slices.ContainsFunc(allowed, isUnder) {
			b.t.Errorf("a page loaded %s", url)
		}
	}
	if len(b.requested) == 0 {
		b.t.Error("no request was seen")
	}
}
