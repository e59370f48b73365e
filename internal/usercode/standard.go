package usercode

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// standardModules are public, and every supported CPython has them. A name that is missing here only costs a question.
var standardModules = strings.Fields(`
	abc argparse array ast asyncio atexit base64 bdb binascii bisect builtins bz2 calendar cmath cmd code codecs codeop
	collections colorsys concurrent configparser contextlib contextvars copy copyreg csv ctypes dataclasses datetime
	dbm decimal difflib dis doctest email encodings enum errno fcntl filecmp fileinput fnmatch fractions ftplib
	functools gc genericpath getopt getpass gettext glob graphlib gzip hashlib heapq hmac html http imaplib importlib
	inspect io ipaddress itertools json keyword linecache locale logging lzma mailbox marshal math mimetypes mmap netrc
	ntpath numbers opcode operator optparse os pathlib pickle pickletools pkgutil platform plistlib posix posixpath
	pprint pty pydoc pyexpat queue quopri random re reprlib resource sched secrets select selectors shelve shlex shutil
	signal site smtplib socket sqlite3 ssl stat statistics string stringprep struct subprocess symtable sys sysconfig
	tarfile tempfile termios textwrap threading time timeit token tokenize tomllib traceback tty types typing
	unicodedata unittest urllib uuid warnings wave weakref wsgiref xml xmlrpc zipfile zlib zoneinfo`)

// builtIns are likewise the usual built-ins.
var builtIns = strings.Fields(`
	abs all any ascii bin bool bytearray bytes callable chr compile complex dict dir divmod enumerate eval filter float
	format frozenset getattr hasattr hash hex id input int isinstance issubclass iter len list map max memoryview min
	next object oct open ord pow print range repr reversed round set setattr slice sorted str sum super tuple type vars
	zip False None True`)

// otherWords are the keywords of expressions, and the function that the worker gives them.
var otherWords = strings.Fields(`and else for if in is lambda not or iterate`)

var (
	// prefixedText matches a string with its prefix. One in triple quotes may be matched in pieces.
	prefixedText = regexp.MustCompile(`(?s)(?:\b[rRbBuU]{1,2})?(?:'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")`)
	// unclear matches what would lead that pattern astray, or has code within a string.
	unclear = regexp.MustCompile(`'''|"""|\b[rR]?[fFtT][rR]?['"]`)
	// binders matches the parameters of a lambda, up to the first default, and the variables of a comprehension.
	binders = regexp.MustCompile(`\blambda\b[\w\s,*/]*|\bfor\b[\w\s,()]*?\bin\b`)
	// notVariables matches attributes, numbers and the names of keyword arguments.
	notVariables = regexp.MustCompile(`\.\s*\w+|\b\d\w*|\w+=[^=]`)
	word         = regexp.MustCompile(`[\w\pL]+`)
)

// MayName reports whether a Python expression may name a module of the user's. It errs only towards true.
func MayName(expression string) bool {
	code := prefixedText.ReplaceAllString(expression, " ")
	if unclear.MatchString(expression) || strings.Contains(code, "#") {
		return true
	}
	bound := word.FindAllString(strings.Join(binders.FindAllString(code, -1), " "), -1)
	// The space keeps the first character of a keyword's value out of the match.
	code = notVariables.ReplaceAllString(strings.ReplaceAll(code, "=", "= "), " ")
	for _, name := range word.FindAllString(code, -1) {
		has := func(names []string) bool { return slices.Contains(names, name) }
		if !has(bound) && !has(builtIns) && !has(otherWords) && !has(standardModules) {
			return true
		}
	}
	return false
}

// PassedOver returns the files in some folders that have the name of a standard module, and so are never imported.
// It gives those that a target with some modules may have been meant to use: any, if one of them is the user's.
func PassedOver(folders, modules []string) (paths []string) {
	var names []string
	for _, module := range modules {
		top, _, _ := strings.Cut(module, ".")
		names = append(names, top)
	}
	if slices.ContainsFunc(names, MayName) {
		names = standardModules
	}
	for _, folder := range folders {
		for _, name := range slices.Compact(slices.Clone(names)) {
			for _, file := range []string{name + ".py", name + "/__init__.py"} {
				path := filepath.Join(folder, file)
				if _, err := os.Stat(path); err == nil && slices.Contains(standardModules, name) {
					paths = append(paths, path)
				}
			}
		}
	}
	return paths
}
