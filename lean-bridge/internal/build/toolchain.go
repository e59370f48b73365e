// Package build compiles Lean files, and the models in them, to native code.
//
// It calls lean and the C compiler itself, which takes half the time that Lake
// does, and keeps every product in a cache under the hash of what went into it.
package build

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/leandiff/leandiff/process"
)

// servedVersion starts every version of Lean whose compiler the library can drive.
const servedVersion = "4.33."

// toolTimeout ends a compiler that will never finish, as on an endless #eval.
const toolTimeout = 20 * time.Minute

// Toolchain is an installation of Lean.
type Toolchain struct {
	Version string
	prefix  string
}

var (
	headerVersion  = regexp.MustCompile(`LEAN_VERSION_STRING "([^"]+)"`)
	printedVersion = regexp.MustCompile(`version ([^,\s)]+)`)
)

// FindToolchain returns the installation that the program lean uses in dir.
func FindToolchain(ctx context.Context, lean, dir string) (Toolchain, error) {
	resolved, err := filepath.EvalSymlinks(lean)
	if err != nil {
		return Toolchain{}, err
	}
	// Reading the header saves two starts of Lean. A proxy such as elan has none.
	t := Toolchain{prefix: filepath.Dir(filepath.Dir(resolved))}
	header, _ := os.ReadFile(filepath.Join(t.prefix, "include", "lean", "version.h"))
	version := headerVersion.FindStringSubmatch(string(header))
	if version == nil {
		printed, err := output(ctx, process.Spec{Path: lean, Args: []string{"--version"}, Dir: dir})
		if version = printedVersion.FindStringSubmatch(printed); err != nil || version == nil {
			return Toolchain{}, errors.Join(fmt.Errorf("%s does not say which Lean it is\n  take it off PATH, and run `leandiff setup`", lean), err)
		}
		t.prefix = ""
	}
	if t.Version = version[1]; !strings.HasPrefix(t.Version, servedVersion) {
		return Toolchain{}, fmt.Errorf("%s is Lean %s, and leandiff needs Lean %s0\n  put that version on PATH; or take this one off PATH, and run `leandiff setup`",
			lean, t.Version, servedVersion)
	}
	if t.prefix == "" {
		t.prefix, err = output(ctx, process.Spec{Path: lean, Args: []string{"--print-prefix"}, Dir: dir})
	}
	return t, err
}

func (t Toolchain) program(name string) string { return filepath.Join(t.prefix, "bin", name) }

// Compiler returns the C compiler: the toolchain's own, which matches its libraries, or else PATH's.
func (t Toolchain) Compiler() (string, error) {
	for _, name := range []string{t.program("cc"), "cc", "gcc", "clang"} {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", errors.New("no C compiler was found, and models are built to native code\n  install gcc or clang")
}

// cc runs the C compiler in dir.
func (t Toolchain) cc(ctx context.Context, dir string, args ...string) error {
	compiler, err := t.Compiler()
	if err != nil {
		return err
	}
	// -O1 runs as fast as -O3. A fused multiply-add would round unlike the definition.
	flags := []string{"-O1", "-DNDEBUG", "-fPIC", "-ffp-contract=off", "-pipe", "-w", "-I", filepath.Join(t.prefix, "include")}
	_, err = output(ctx, process.Spec{Path: compiler, Args: append(flags, args...), Dir: dir})
	return err
}

// output runs a tool that must succeed, and returns what it printed.
func output(ctx context.Context, spec process.Spec) (string, error) {
	exit, err := process.Run(ctx, spec, toolTimeout)
	if err == nil && exit.Code != 0 {
		err = fmt.Errorf("%s failed (%s)\n%s", filepath.Base(spec.Path), exit, strings.TrimSpace(exit.Stderr+exit.Stdout))
	}
	return strings.TrimSpace(exit.Stdout), err
}
