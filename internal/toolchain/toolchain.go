// Package toolchain finds Lean and CPython, and installs pinned versions of them.
package toolchain

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
)

// The versions that Install pins.
const (
	LeanVersion   = "4.33.0"
	PythonVersion = "3.15.1"
)

// Cache returns the directory that holds the toolchain and all builds.
func Cache() (string, error) {
	if dir := os.Getenv("LEANDIFF_CACHE"); dir != "" {
		return filepath.Abs(dir)
	}
	dir, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("no cache directory: %w\n  set LEANDIFF_CACHE to one", err)
	}
	return filepath.Join(dir, "leandiff"), nil
}

// Prefix returns where Install puts the toolchain.
func Prefix(cache string) string {
	return filepath.Join(cache, "toolchain-lean"+LeanVersion+"-python"+PythonVersion)
}

// installedMarker is written last, so an install that was cut short is not used.
const installedMarker = ".installed"

// Installed reports whether Install has finished.
func Installed(cache string) bool { return isComplete(Prefix(cache)) }

func isComplete(prefix string) bool {
	_, err := os.Stat(filepath.Join(prefix, installedMarker))
	return err == nil
}

// servedVersion matches a version of CPython from 3.11 on, such as 3.13, 3.13.9 or 3.16.0rc1.
var servedVersion = regexp.MustCompile(`^3\.(1[1-9]|[2-9]\d)(\.\d+((a|b|rc)\d+)?)?$`)

func pythonPrefix(cache, version string) string { return filepath.Join(cache, "python-"+version) }
func pythonIn(prefix string) string             { return filepath.Join(prefix, "bin", "python3") }

// PythonVersions returns those that InstallPython has installed, as they were asked for.
func PythonVersions(cache string) (versions []string) {
	entries, _ := os.ReadDir(cache) // With no cache, there are none.
	for _, entry := range entries {
		version, isPython := strings.CutPrefix(entry.Name(), "python-")
		if isPython && isComplete(pythonPrefix(cache, version)) {
			versions = append(versions, version)
		}
	}
	return versions
}

// installedPython returns the installed interpreter that is of a version, or of a release of it.
func installedPython(cache, version string) (string, error) {
	if isComplete(pythonPrefix(cache, version)) {
		return pythonIn(pythonPrefix(cache, version)), nil
	}
	isRelease := func(installed string) bool { return strings.HasPrefix(installed+".", version+".") }
	for _, installed := range PythonVersions(cache) {
		if isRelease(installed) {
			return pythonIn(pythonPrefix(cache, installed)), nil
		}
	}
	if isRelease(PythonVersion) && Installed(cache) {
		return pythonIn(Prefix(cache)), nil
	}
	return "", fmt.Errorf("leandiff has not installed CPython %s\n"+
		"  run `leandiff setup --python-version %[1]s`, or name an interpreter by its path", version)
}

// Lean returns the path of lean: PATH's, or else the installed one.
func Lean(cache string) (string, error) {
	if path, err := exec.LookPath("lean"); err == nil {
		return filepath.Abs(path)
	}
	if Installed(cache) {
		return filepath.Join(Prefix(cache), "bin", "lean"), nil
	}
	return "", errors.New("lean is not on PATH, and leandiff has not installed it\n  run `leandiff setup`")
}

// Compiler returns the path of a C compiler: PATH's, or else the installed one. It is empty if there is none.
func Compiler(cache string) string {
	for _, name := range []string{"cc", "gcc", "clang", filepath.Join(Prefix(cache), "bin", "cc")} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	return ""
}

// Python returns the absolute path of the interpreter: the chosen one if there
// is one, or else the installed one, or else PATH's. A version chooses what InstallPython installed.
func Python(cache, chosen string) (string, error) {
	if servedVersion.MatchString(chosen) {
		return installedPython(cache, chosen)
	}
	if chosen != "" {
		path, err := exec.LookPath(chosen)
		if failure, ok := errors.AsType[*exec.Error](err); ok {
			return "", fmt.Errorf("cannot run the interpreter %s: %w\n"+
				"  mend --python, or python in leandiff.toml", chosen, failure.Err)
		}
		return filepath.Abs(path)
	}
	if Installed(cache) {
		return pythonIn(Prefix(cache)), nil
	}
	for _, name := range []string{"python3", "python"} {
		if path, err := exec.LookPath(name); err == nil {
			return filepath.Abs(path)
		}
	}
	return "", errors.New("python3 is not on PATH, and leandiff has not installed it\n" +
		"  run `leandiff setup`, or pass --python PATH")
}
