package build

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/leandiff/leandiff/process"
)

// Config is what a Builder works with.
type Config struct {
	Toolchain Toolchain
	// Sources holds the library in lean/ and the host in host/.
	Sources fs.FS
	// CacheDir may be shared by any number of processes.
	CacheDir string
	// Root is the directory to which the names of files in messages are relative.
	Root string
	// Building, if set, is called at the start of each build that is not in the cache.
	Building func(what string)
	Limits   Limits
}

// Limits apply to each start of Lean on a user's code. Zero is no limit.
type Limits struct {
	Time time.Duration
	// Memory is in bytes.
	Memory int64
}

// Builder builds the files of one directory tree. It is safe for concurrent use.
type Builder struct {
	toolchain Toolchain
	sources   fs.FS
	cache     cache
	root      string
	building  func(what string)
	limits    Limits
	// libraryKey goes into the key of every product that is compiled.
	libraryKey string
}

// New returns a Builder. It builds nothing yet.
func New(config Config) (*Builder, error) {
	key, err := libraryKey(config.Sources, config.Toolchain)
	if err != nil {
		return nil, err
	}
	if config.Building == nil {
		config.Building = func(string) {}
	}
	return &Builder{
		toolchain:  config.Toolchain,
		sources:    config.Sources,
		cache:      cache(filepath.Join(config.CacheDir, "lean")),
		root:       config.Root,
		building:   config.Building,
		limits:     config.Limits,
		libraryKey: key,
	}, nil
}

// display returns a path as messages give it: relative to the root, if it lies under that.
func (b *Builder) display(path string) string {
	relative, err := filepath.Rel(b.root, path)
	if err != nil || !filepath.IsLocal(relative) {
		return path
	}
	return relative
}

// runLean runs Lean in dir within the builder's limits. env is added to our own environment.
func (b *Builder) runLean(ctx context.Context, dir string, args, env []string) (process.Exit, error) {
	spec := process.Spec{
		Path:   b.toolchain.program("lean"),
		Args:   args,
		Env:    environment(append(env, "LEAN_BACKTRACE=0")...),
		Dir:    dir,
		Memory: b.limits.Memory,
	}
	if b.limits.Memory > 0 {
		// The limit counts each thread's whole stack. Lean would make that 1 GB, and start a thread for each core.
		spec.Args = append([]string{"--threads=4"}, spec.Args...)
		spec.Env = append(spec.Env, "LEAN_STACK_SIZE_KB=65536")
	}
	timeout := b.limits.Time
	if timeout == 0 {
		timeout = toolTimeout
	}
	return process.Run(ctx, spec, timeout)
}

// environment returns our own environment with some more settings, which take precedence.
func environment(settings ...string) []string {
	return append(os.Environ(), settings...)
}

// leanPath returns the setting that has Lean look for compiled modules in some directories, in order.
func leanPath(dirs ...string) string {
	return "LEAN_PATH=" + strings.Join(dirs, string(filepath.ListSeparator))
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// writeFile writes a file, and makes its directory if need be.
func writeFile(path, text string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(text), 0o644)
}

// symlink makes a symbolic link at path, and its directory if need be.
func symlink(target, path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.Symlink(target, path)
}
