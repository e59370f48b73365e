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

func run(ctx context.Context, dir string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, "git", append([]string{"--literal-pathspecs"}, args...)...)
	var stderr bytes.Buffer
	cmd.Dir, cmd.Stderr, cmd.Env = dir, &stderr, append(os.Environ(), "LC_ALL=C")
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("git %s: %w: %s", args[0], err, strings.TrimSpace(stderr.String()))
	}
	return string(out), nil
}

// User returns the "Name <address>" under which a commit in dir would be made, or "" if none is configured.
func User(ctx context.Context, dir string) string {
	ident, _ := run(ctx, dir, "-c", "user.useConfigOnly=true", "var", "GIT_AUTHOR_IDENT")
	return ident[:strings.LastIndexByte(ident, '>')+1]
}

// Authors returns all who have written some ranges of a file's lines, co-authors too. Where the file differs
// from its last commit, lines cannot be told apart: then it is all who have written the file, and the User.
func Authors(ctx context.Context, path string, lines [][2]int) (authors []string, err error) {
	dir, name := filepath.Split(path)
	args := []string{"log", "--no-patch", "--format=%aN <%aE>%n%an <%ae>%n%(trailers:key=Co-authored-by,valueonly,unfold)"}
	changes, unknown := run(ctx, dir, "status", "--porcelain", "--ignored", "--untracked-files=all", "--", name)
	if unknown != nil && !errors.Is(unknown, exec.ErrNotFound) && !strings.Contains(unknown.Error(), "not a git repository") {
		return nil, fmt.Errorf("%w\n  mend that, so that git can say who wrote %s", unknown, name)
	}
	var log string
	if unknown != nil || changes != "" {
		log, _ = run(ctx, dir, append(args, "--follow", "--", name)...) // there may be no repository, or no commit
		log += "\n" + User(ctx, dir)
	} else {
		for _, l := range lines {
			args = append(args, fmt.Sprintf("-L%d,%d:%s", l[0], l[1], name))
		}
		log, err = run(ctx, dir, args...)
	}
	for line := range strings.Lines(log) {
		if line = strings.TrimSpace(line); line != "" && !slices.Contains(authors, line) {
			authors = append(authors, line)
		}
	}
	return authors, err
}

// ChangedSince returns the absolute paths of the files under dir that differ from a revision, or that git does not have yet.
func ChangedSince(ctx context.Context, dir, revision string) (map[string]bool, error) {
	commit, err := run(ctx, dir, "rev-parse", "--verify", "--end-of-options", revision+"^{commit}")
	if err != nil {
		return nil, err
	}
	changed := map[string]bool{}
	for _, args := range [][]string{{"diff", "--name-only", "--relative", "-z", strings.TrimSpace(commit), "--"}, {"ls-files", "--others", "--exclude-standard", "-z"}} {
		names, err := run(ctx, dir, args...)
		if err != nil {
			return nil, err
		}
		for name := range strings.SplitSeq(names, "\x00") {
			changed[filepath.Join(dir, name)] = true
		}
	}
	return changed, nil
}
