package evidence

import (
	"regexp"
	"strings"

	"github.com/leandiff/leandiff/internal/ledger"
)

// citation matches "`f` in `Objects/x.c`", or "`f`, `g` and `h` in `Lib/x.py`".
var citation = regexp.MustCompile("((?:`[\\w.()]+`(?:, |,? and ))*`[\\w.()]+`) in `([\\w/.-]+\\.(?:c|h|py))`")

// Cited returns the functions of CPython's that a docstring names with their file.
func Cited(doc string) []ledger.Place {
	var functions []ledger.Place
	oneLine := strings.Join(strings.Fields(doc), " ")
	for _, match := range citation.FindAllStringSubmatch(oneLine, -1) {
		names, file := match[1], match[2]
		// Every second piece lies between a pair of backquotes.
		for i, piece := range strings.Split(names, "`") {
			if i%2 == 1 {
				functions = append(functions, ledger.Place{File: file, Name: piece})
			}
		}
	}
	return functions
}
