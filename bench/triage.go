package main

import (
	"bufio"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"time"

	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/wrongcopy"
	"github.com/leandiff/leandiff/value"
)

const findingsPerRecord = 10

// triage times the list of records and each page, with 500 and with 5,000 records.
func (b *bench) triage() error {
	var names []string
	var times [2][]time.Duration
	for i, records := range []int{500, 5000} {
		dir := filepath.Join(b.scratch, fmt.Sprint("triage", records))
		err := wrongcopy.CopyWorkspace(dir, "models")
		if err == nil {
			err = b.fillWithRecords(dir, records)
		}
		if err == nil {
			names, times[i], err = b.timeTriage(dir)
		}
		if err != nil {
			return err
		}
	}
	heading("Records, each with a stored check and ten findings:",
		"What", "500 records", "5,000 records", "Growth", "Goal")
	for i, name := range names {
		growth := float64(times[1][i]) / float64(times[0][i])
		row(name, seconds(times[0][i]), b.goal(times[1][i] < time.Second, "%s", seconds(times[1][i])),
			b.goal(growth <= 10, "%.1fx", growth), "under 1 s, and 10x")
	}
	return nil
}

// fillWithRecords writes records as leandiff does, with its own reproducers, and with titles
// made of the words of the library's.
func (b *bench) fillWithRecords(dir string, count int) error {
	library, err := findings.ReadDecisions(filepath.Join("models", "bugs"))
	if err = errors.Join(err, os.RemoveAll(filepath.Join(dir, "bugs"))); err != nil {
		return err
	}
	var words []string
	for _, record := range library {
		words = append(words, strings.Fields(record.Title)...)
	}
	ctx, random := context.Background(), rand.New(rand.NewPCG(b.firstSeed, 0))
	store, err := findings.Open(ctx, filepath.Join(dir, ".leandiff", "leandiff.db"))
	if err != nil {
		return err
	}
	run, err := store.BeginRun(ctx, findings.Run{})
	for i := 0; err == nil && i < count; i++ {
		target := findings.Target{Name: fmt.Sprintf("module%d.function%d", i/50, i/2), Model: fmt.Sprint("model", i)}
		result := findings.Result{Target: target}
		for j := range findingsPerRecord {
			text := value.NewText(value.Bytes, words[random.IntN(len(words))])
			f := findings.Finding{
				ID: fmt.Sprintf("%08x", i*findingsPerRecord+j), Target: target,
				Kind: "promise", Cause: fmt.Sprint("the values differ ", j),
				Input: value.Call(text), Original: value.Call(text), Count: j + 1,
			}
			f.Observed = value.Result{Status: value.Returned, Value: value.NewContainer(value.List, text, text)}
			f.Expected = value.Result{Status: value.Returned, Value: text}
			result.Findings = append(result.Findings, f)
		}
		first, reproducer := result.Findings[0], library[i%len(library)].Reproducer
		for range 5 {
			first.Name += " " + words[random.IntN(len(words))]
		}
		result.Evidence = []findings.Evidence{{
			Kind: "record", Subject: first.ID, Python: "a build",
			Key:     fmt.Sprintf("%.16x", sha256.Sum256([]byte(reproducer))),
			Verdict: "reproduced", Summary: []byte(`{"python":"3.15.1"}`),
		}}
		if _, err = store.Save(ctx, run, result); err == nil {
			_, err = findings.WriteRecord(filepath.Join(dir, "bugs"), &first, reproducer, "")
		}
	}
	return errors.Join(err, store.Close())
}

func (b *bench) timeTriage(dir string) (names []string, times []time.Duration, err error) {
	var measures []func(int) (time.Duration, error)
	for _, line := range []string{
		"bugs list", "bugs list --json", "bugs list --state new --sort title truncate", "bugs show 0000000a",
	} {
		names = append(names, "`"+line+"`")
		measures = append(measures, func(int) (time.Duration, error) {
			return timed(command(dir, append([]string{b.leandiff}, strings.Fields(line)...)...))
		})
	}
	server := command(dir, b.leandiff, "serve", "--port", "0")
	log, err := server.StderrPipe()
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		return nil, nil, err
	}
	defer func() {
		_ = server.Process.Signal(syscall.SIGTERM)
		_ = server.Wait() // it says that it was interrupted
	}()
	var address string
	for lines := bufio.NewScanner(log); address == "" && lines.Scan(); {
		address = regexp.MustCompile(`http://[\d.:]+/`).FindString(lines.Text())
	}
	index, err := fetch(address)
	if err != nil {
		return nil, nil, err
	}
	for _, page := range []struct{ name, path string }{
		{"ledger", ""},
		{"module", "module-builtins.html"},
		{"model", regexp.MustCompile(`model-[^"]+`).FindString(index)},
		{"findings", "findings.html"},
		{"findings, searched", "findings-9.html?q=function+differ"},
		{"finding", "finding-0000000a.html"},
		{"records", "records.html"},
		{"records, searched", "records-2.html?q=breaks&sort=title"},
		{"record", "record-0000000a.html"},
	} {
		names = append(names, "page: "+page.name)
		measures = append(measures, func(int) (time.Duration, error) {
			start := time.Now()
			_, err := fetch(address + page.path)
			return time.Since(start), err
		})
	}
	times, err = medians(measures...)
	return names, times, err
}

func fetch(url string) (string, error) {
	response, err := http.Get(url)
	if err != nil {
		return "", err
	}
	body, err := io.ReadAll(response.Body)
	if response.StatusCode != http.StatusOK {
		err = fmt.Errorf("%s: %s", url, response.Status)
	}
	return string(body), errors.Join(err, response.Body.Close())
}
