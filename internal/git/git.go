// Package git asks git who wrote some lines, and what has changed.
package git

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// run returns what git prints. Its messages are in English, since isAbsent reads one.
func run(ctx context.Context, dir string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, "git", append([]string{"--literal-pathspecs"}, args...)...)
	var stderr bytes.Buffer
	cmd.Dir = dir
	cmd.Stderr = &stderr
	cmd.Env = append(os.Environ(), "LC_ALL=C")
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("git %s: %w: %s", args[0], err, strings.TrimSpace(stderr.String()))
	}
	return string(out), nil
}

// User returns the "Name <address>" under which a commit in dir would be made, or "" if none is configured.
func User(ctx context.Context, dir string) string {
	ident, _ := run(ctx, dir, "-c", "user.useConfigOnly=true", "var", "GIT_AUTHOR_IDENT") // It fails if none is.
	// A time follows the address.
	return ident[:strings.LastIndexByte(ident, '>')+1]
}

// isAbsent reports whether an error says only that there is no git, or no repository.
func isAbsent(err error) bool {
	return errors.Is(err, exec.ErrNotFound) || strings.Contains(err.Error(), "not a git repository")
}

// authorsFormat makes a log give a line to each commit's author, with and without the mailmap, and to each co-author.
const authorsFormat = "--format=%aN <%aE>%n%an <%ae>%n%(trailers:key=Co-authored-by,valueonly,unfold)"

// Authors returns all who have written some ranges of a file's lines, co-authors too. Where the file differs
// from its last commit, lines cannot be told apart: then it is all who have written the file, and the User.
func Authors(ctx context.Context, path string, lines [][2]int) ([]string, error) {
	dir, name := filepath.Split(path)
	changes, err := run(ctx, dir, "status", "--porcelain", "--ignored", "--untracked-files=all", "--", name)
	if err != nil && !isAbsent(err) {
		return nil, fmt.Errorf("%w\n  mend that, so that git can say who wrote %s", err, name)
	}
	isCommitted := err == nil && changes == ""
	if !isCommitted {
		// This fails if there is no repository or no commit, which leaves the User alone.
		log, _ := run(ctx, dir, "log", "--no-patch", authorsFormat, "--follow", "--", name)
		return distinctLines(log + "\n" + User(ctx, dir)), nil
	}
	args := []string{"log", "--no-patch", authorsFormat}
	for _, span := range lines {
		args = append(args, fmt.Sprintf("-L%d,%d:%s", span[0], span[1], name))
	}
	log, err := run(ctx, dir, args...)
	return distinctLines(log), err
}

// distinctLines returns each line that is not blank once, in order.
func distinctLines(text string) (lines []string) {
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if line != "" && !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	return lines
}

// ChangedSince returns the absolute paths of the files under dir that differ from a revision,
// or that git does not have yet.
func ChangedSince(ctx context.Context, dir, revision string) (map[string]bool, error) {
	commit, err := run(ctx, dir, "rev-parse", "--verify", "--end-of-options", revision+"^{commit}")
	if err != nil {
		return nil, err
	}
	edited, err := run(ctx, dir, "diff", "--name-only", "--relative", "-z", strings.TrimSpace(commit), "--")
	if err != nil {
		return nil, err
	}
	untracked, err := run(ctx, dir, "ls-files", "--others", "--exclude-standard", "-z")
	if err != nil {
		return nil, err
	}
	changed := map[string]bool{}
	// With -z, each name ends in a NUL.
	for name := range strings.SplitSeq(edited+untracked, "\x00") {
		if name != "" {
			changed[filepath.Join(dir, name)] = true
		}
	}
	return changed, nil
}
