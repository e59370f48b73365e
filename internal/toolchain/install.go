package toolchain

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"
	"github.com/leandiff/leandiff/process"
)

// Size says how much Install takes, as measured on linux-64.
const Size = "0.8 GB to download and 3.9 GB on disk"

// installTimeout is enough for that download at one megabit a second.
const installTimeout = 2 * time.Hour

// installer returns a program that installs conda packages.
func installer() (string, error) {
	for _, name := range []string{os.Getenv("MAMBA_EXE"), "micromamba", "mamba", os.Getenv("CONDA_EXE"), "conda"} {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", fmt.Errorf("setup installs from conda-forge, and none of micromamba, mamba and conda is on PATH\n"+
		"  install micromamba, which is one file; or put Lean %s and CPython on PATH, and do without setup",
		LeanVersion)
}

// Install puts the pinned Lean and CPython under cache, unless they are there.
// Before it downloads anything, it calls announce.
func Install(ctx context.Context, cache string, announce func()) error {
	env := environment{
		prefix:   Prefix(cache),
		packages: []string{"lean4=" + LeanVersion, "python=" + PythonVersion},
		programs: []string{"lean", "python3"},
	}
	return env.install(ctx, announce)
}

// InstallPython puts a version of CPython, such as 3.13 or 3.13.9, under cache, as Install does.
// It returns the interpreter's path.
func InstallPython(ctx context.Context, cache, version string, announce func()) (string, error) {
	if !servedVersion.MatchString(version) {
		return "", fmt.Errorf("%q is no version of CPython that leandiff serves\n"+
			"  name one from 3.11 on, such as 3.13 or 3.13.9", version)
	}
	env := environment{
		prefix:   pythonPrefix(cache, version),
		packages: []string{"python=" + version},
		programs: []string{"python3"},
	}
	return pythonIn(env.prefix), env.install(ctx, announce)
}

// environment is a conda environment: its directory, its packages, and the programs that those must give.
type environment struct {
	prefix             string
	packages, programs []string
}

// install makes the environment unless it is complete. Of several processes that ask at once, only one makes it.
func (e environment) install(ctx context.Context, announce func()) error {
	if isComplete(e.prefix) {
		return nil
	}
	conda, err := installer()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(e.prefix), 0o755); err != nil {
		return fmt.Errorf("%w\n  set LEANDIFF_CACHE to a directory that you can write to", err)
	}
	lock := flock.New(e.prefix + ".lock")
	if _, err := lock.TryLockContext(ctx, time.Second); err != nil {
		return err
	}
	defer lock.Close()
	// Another process may have made it while this one waited for the lock.
	if isComplete(e.prefix) {
		return nil
	}
	announce()
	// A conda environment has its own path built in, so it cannot be staged elsewhere.
	if err := os.RemoveAll(e.prefix); err != nil {
		return err
	}
	if err := e.create(ctx, conda); err != nil {
		removeErr := os.RemoveAll(e.prefix)
		return errors.Join(err, removeErr)
	}
	return os.WriteFile(filepath.Join(e.prefix, installedMarker), nil, 0o644)
}

// create runs the installer at the path conda, and checks that it gave the programs.
func (e environment) create(ctx context.Context, conda string) error {
	args := []string{
		"create", "--yes", "--quiet", "--prefix", e.prefix, "--override-channels", "--channel", "conda-forge",
	}
	exit, err := process.Run(ctx, process.Spec{Path: conda, Args: append(args, e.packages...)}, installTimeout)
	if err != nil {
		return err
	}
	if exit.Code != 0 {
		return fmt.Errorf("%s failed (%s)\n%s\n  check the network and the free space, and run `leandiff setup` again",
			filepath.Base(conda), exit, strings.TrimSpace(exit.Stderr+exit.Stdout))
	}
	for _, name := range e.programs {
		if _, err := os.Stat(filepath.Join(e.prefix, "bin", name)); err != nil {
			return fmt.Errorf("%s did not install %s\n  check its configuration, and run `leandiff setup` again",
				filepath.Base(conda), name)
		}
	}
	return nil
}
