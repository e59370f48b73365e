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

// supportedVersion starts every version of Lean whose compiler the library can drive.
const supportedVersion = "4.33."

// toolTimeout ends a compiler that will never finish, as on an endless #eval.
const toolTimeout = 20 * time.Minute

// Toolchain is an installation of Lean.
type Toolchain struct {
	Version string
	// prefix is the directory that has its bin, include and lib.
	prefix string
}

var (
	headerVersion  = regexp.MustCompile(`LEAN_VERSION_STRING "([^"]+)"`)
	printedVersion = regexp.MustCompile(`version ([^,\s)]+)`)
)

// FindToolchain returns the installation that the program lean uses in dir, if its version is supported.
func FindToolchain(ctx context.Context, lean, dir string) (Toolchain, error) {
	resolved, err := filepath.EvalSymlinks(lean)
	if err != nil {
		return Toolchain{}, err
	}
	// Reading the version from a header saves two starts of Lean. A proxy such as elan has no header, and is asked.
	prefix := filepath.Dir(filepath.Dir(resolved))
	header, _ := os.ReadFile(filepath.Join(prefix, "include", "lean", "version.h"))
	match := headerVersion.FindSubmatch(header)
	if match == nil {
		return askToolchain(ctx, lean, dir)
	}
	version := string(match[1])
	if err := checkVersion(lean, version); err != nil {
		return Toolchain{}, err
	}
	return Toolchain{Version: version, prefix: prefix}, nil
}

// askToolchain runs lean in dir to learn its version and its installation.
func askToolchain(ctx context.Context, lean, dir string) (Toolchain, error) {
	printed, err := runTool(ctx, process.Spec{Path: lean, Args: []string{"--version"}, Dir: dir})
	match := printedVersion.FindStringSubmatch(printed)
	if err != nil || match == nil {
		unknown := fmt.Errorf("%s does not say which Lean it is\n  take it off PATH, and run `leandiff setup`", lean)
		return Toolchain{}, errors.Join(unknown, err)
	}
	version := match[1]
	if err := checkVersion(lean, version); err != nil {
		return Toolchain{}, err
	}
	prefix, err := runTool(ctx, process.Spec{Path: lean, Args: []string{"--print-prefix"}, Dir: dir})
	if err != nil {
		return Toolchain{}, err
	}
	return Toolchain{Version: version, prefix: prefix}, nil
}

func checkVersion(lean, version string) error {
	if strings.HasPrefix(version, supportedVersion) {
		return nil
	}
	const remedy = "put that version on PATH; or take this one off PATH, and run `leandiff setup`"
	return fmt.Errorf("%s is Lean %s, and leandiff needs Lean %s0\n  %s", lean, version, supportedVersion, remedy)
}

// program returns the path of one of the toolchain's programs.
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
	flags := []string{
		"-O1", // Lean's code runs as fast as with -O3.
		"-DNDEBUG",
		"-fPIC",
		"-ffp-contract=off", // A fused multiply-add would round unlike the definition.
		"-pipe",
		"-w",
		"-I", filepath.Join(t.prefix, "include"),
	}
	_, err = runTool(ctx, process.Spec{Path: compiler, Args: append(flags, args...), Dir: dir})
	return err
}

// runTool runs a tool that must succeed, and returns what it printed.
func runTool(ctx context.Context, spec process.Spec) (string, error) {
	exit, err := process.Run(ctx, spec, toolTimeout)
	if err != nil {
		return "", err
	}
	if exit.Code != 0 {
		return "", toolFailure(filepath.Base(spec.Path), exit)
	}
	return strings.TrimSpace(exit.Stdout), nil
}

// toolFailure returns the error for a tool that has failed, with all that it printed.
func toolFailure(tool string, exit process.Exit) error {
	return fmt.Errorf("%s failed (%s)\n%s", tool, exit, strings.TrimSpace(exit.Stderr+exit.Stdout))
}
