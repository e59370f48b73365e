package review

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/google/renameio/v2"
	"go.yaml.in/yaml/v3"
)

const (
	// version is that of the file's format.
	version = 1
	// maxSize is the size in bytes of the largest file that is read.
	maxSize = 1 << 20
)

// ReadAll reads the reviews in a directory, which need not exist. It returns those that it can read, with an error for
// the others.
func ReadAll(dir string) (Set, error) {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, os.ErrNotExist) {
		return nil, nil
	}
	errs := []error{err}
	set := Set{}
	for _, entry := range entries {
		if !isReviewFile(entry) {
			continue
		}
		r := &Review{Path: filepath.Join(dir, entry.Name())}
		if err := r.read(); err != nil {
			errs = append(errs, fmt.Errorf("%s: %w\n  mend the file; docs/ledger.md has the format", r.Path, err))
			continue
		}
		set[r.Covers] = append(set[r.Covers], r)
	}
	for _, reviews := range set {
		slices.SortStableFunc(reviews, func(a, b *Review) int { return a.At.Compare(b.At) })
	}
	return set, errors.Join(errs...)
}

// isReviewFile passes over hidden files, in which editors keep their locks.
func isReviewFile(entry os.DirEntry) bool {
	name := strings.ToLower(entry.Name())
	isYAML := strings.HasSuffix(name, ".yaml") || strings.HasSuffix(name, ".yml")
	return isYAML && !entry.IsDir() && !strings.HasPrefix(name, ".")
}

// read fills in a review from the file at its Path.
func (r *Review) read() error {
	file, err := os.Open(r.Path)
	if err != nil {
		return err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(file, maxSize+1))
	if err != nil {
		return err
	}
	if len(text) > maxSize {
		return fmt.Errorf("it is over the limit of %d MB", maxSize>>20)
	}
	return r.decode(text)
}

// decode fills in a review from a file's text, and checks it.
func (r *Review) decode(text []byte) error {
	err := yaml.Unmarshal(text, r)
	if malformed, ok := errors.AsType[*time.ParseError](err); ok {
		return fmt.Errorf("at is %q, and must be a time such as 2026-12-26T09:00:00Z", malformed.Value)
	}
	if err != nil {
		message := strings.TrimPrefix(err.Error(), "yaml: ")
		return errors.New(strings.Join(strings.Fields(message), " "))
	}
	// A person who edits the file may write capitals.
	words := []*string{&r.Verdict, &r.Audit, &r.Covers, &r.Answers.Mirror, &r.Answers.Property, &r.Answers.Settled}
	for _, word := range words {
		*word = strings.ToLower(*word)
	}
	if r.Version != version {
		return fmt.Errorf("its version is %d, and this leandiff reads version %d", r.Version, version)
	}
	return r.Check()
}

// Write writes the review to a file of its own in dir, and sets its Path.
func (r *Review) Write(dir string) error {
	text, encodeErr := r.encode()
	r.Path = filepath.Join(dir, fileName(r.Function, text))
	err := errors.Join(encodeErr, os.MkdirAll(dir, 0o755))
	if err == nil {
		err = renameio.WriteFile(r.Path, text, 0o644)
	}
	if err != nil {
		return fmt.Errorf("write %s: %w\n  check that the disk has room and that you may write there", r.Path, err)
	}
	return nil
}

// encode returns the text of the review's file. It first sets the version, and mends what is not UTF-8.
func (r *Review) encode() ([]byte, error) {
	r.Version = version
	r.Reason = strings.ToValidUTF8(r.Reason, "\uFFFD")
	r.Reviewer = strings.ToValidUTF8(r.Reviewer, "\uFFFD")
	text, err := marshal(r)
	if err != nil || r.readsBackFrom(text) {
		return text, err
	}
	// The YAML library writes several lines as a block, which is easy to read. But it cannot read back some of its own
	// blocks, such as one that starts with a tab.
	document, err := r.withQuotedTexts()
	if err != nil {
		return nil, err
	}
	return marshal(document)
}

func marshal(document any) ([]byte, error) {
	var text bytes.Buffer
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	err := errors.Join(encoder.Encode(document), encoder.Close())
	return text.Bytes(), err
}

// readsBackFrom reports whether a file's text gives back the parts of the review that people type.
func (r *Review) readsBackFrom(text []byte) bool {
	var read Review
	if yaml.Unmarshal(text, &read) != nil {
		return false
	}
	return read.Reviewer == r.Reviewer && read.Reason == r.Reason && slices.Equal(read.Authors, r.Authors)
}

// withQuotedTexts returns the review as YAML, with those parts in double quotes.
func (r *Review) withQuotedTexts() (*yaml.Node, error) {
	quoted := func(text string) *yaml.Node {
		return &yaml.Node{Kind: yaml.ScalarNode, Style: yaml.DoubleQuotedStyle, Value: text}
	}
	// Encode goes by way of text, so it must not see them.
	rest := *r
	rest.Reviewer = ""
	rest.Reason = ""
	rest.Authors = nil
	var document yaml.Node
	if err := document.Encode(rest); err != nil {
		return nil, err
	}
	for pair := range slices.Chunk(document.Content, 2) {
		key, value := pair[0].Value, pair[1]
		switch key {
		case "reviewer":
			*value = *quoted(r.Reviewer)
		case "reason":
			*value = *quoted(r.Reason)
		case "authors":
			for _, author := range r.Authors {
				value.Content = append(value.Content, quoted(author))
			}
		}
	}
	return &document, nil
}

var unsafeInName = regexp.MustCompile(`[^\w.]+`)

// fileName has a hash of the file's text, so that two branches do not give one name to different reviews. It starts
// with no dot, which would hide the file from ReadAll.
func fileName(function string, text []byte) string {
	stem := strings.TrimLeft(unsafeInName.ReplaceAllString(function, "_"), ".")
	return fmt.Sprintf("%.80s-%.4x.yaml", stem, sha256.Sum256(text))
}
