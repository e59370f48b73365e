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

const installTimeout = 2 * time.Hour

// installer returns a program that installs conda packages.
func installer() (string, error) {
	for _, name := range []string{os.Getenv("MAMBA_EXE"), "micromamba", "mamba", os.Getenv("CONDA_EXE"), "conda"} {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", fmt.Errorf("setup installs from conda-forge, and none of micromamba, mamba and conda is on PATH\n"+
		"  install micromamba, which is one file; or put Lean %s and CPython on PATH, and do without setup", LeanVersion)
}

// Install puts the pinned Lean and CPython under cache, unless they are there.
// Before it downloads anything, it calls announce.
func Install(ctx context.Context, cache string, announce func()) error {
	return install(ctx, Prefix(cache), announce, []string{"lean", "python3"}, "lean4="+LeanVersion, "python="+PythonVersion)
}

// InstallPython puts a version of CPython, such as 3.13 or 3.13.9, under cache, as Install does. It returns the interpreter's path.
func InstallPython(ctx context.Context, cache, version string, announce func()) (string, error) {
	if !servedVersion.MatchString(version) {
		return "", fmt.Errorf("%q is no version of CPython that leandiff serves\n  name one from 3.11 on, such as 3.13 or 3.13.9", version)
	}
	prefix := pythonPrefix(cache, version)
	return pythonIn(prefix), install(ctx, prefix, announce, []string{"python3"}, "python="+version)
}

// install makes an environment of packages, which must give these programs.
func install(ctx context.Context, prefix string, announce func(), programs []string, packages ...string) error {
	if isComplete(prefix) {
		return nil
	}
	program, err := installer()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(prefix), 0o755); err != nil {
		return fmt.Errorf("%w\n  set LEANDIFF_CACHE to a directory that you can write to", err)
	}
	lock := flock.New(prefix + ".lock")
	if _, err := lock.TryLockContext(ctx, time.Second); err != nil {
		return err
	}
	defer lock.Close()
	if isComplete(prefix) {
		return nil
	}
	announce()
	// A conda environment has its own path built in, so it cannot be staged elsewhere.
	if err := os.RemoveAll(prefix); err != nil {
		return err
	}
	exit, err := process.Run(ctx, process.Spec{Path: program, Args: append([]string{
		"create", "--yes", "--quiet", "--prefix", prefix, "--override-channels", "--channel", "conda-forge",
	}, packages...)}, installTimeout)
	if err == nil && exit.Code != 0 {
		err = fmt.Errorf("%s failed (%s)\n%s\n  check the network and the free space, and run `leandiff setup` again",
			filepath.Base(program), exit, strings.TrimSpace(exit.Stderr+exit.Stdout))
	}
	for _, name := range programs {
		if _, missing := os.Stat(filepath.Join(prefix, "bin", name)); err == nil && missing != nil {
			err = fmt.Errorf("%s did not install %s\n  check its configuration, and run `leandiff setup` again", filepath.Base(program), name)
		}
	}
	if err != nil {
		return errors.Join(err, os.RemoveAll(prefix))
	}
	return os.WriteFile(filepath.Join(prefix, installedMarker), nil, 0o644)
}
