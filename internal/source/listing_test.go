package source_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/leandiff/leandiff/internal/source"
	"github.com/leandiff/leandiff/internal/testenv"
)

const (
	pyFile = "Lib/shape.py"
	pyText = `SIDES = {
    "square": 4,  # )
}

@cache
@wraps(
    other)
def area(side,
):
    """It has a line that is not indented:
def fake(): pass
    """
    def unused():
        return "#'" \
"("
# A comment ends nothing.
    if side < 0:
        raise ValueError
    return side * side

# This one is not part of it.
class Square:
    def grow(self):
        return 1

    async def shrink(self): pass
halve = lambda side: (
    side / 2)
`
)

func exampleReport() *source.Report {
	return &source.Report{
		Starts: map[string][]source.Start{cFile: cStarts},
		Functions: []source.Function{
			{Name: "area", File: pyFile, Line: 5, Lines: 4, Reached: 3, Unreached: []source.Line{{Line: 18}}},
			{Name: "Square.grow", File: pyFile, Line: 23, Lines: 1, Reached: 1},
			{Name: "<lambda>", File: pyFile, Line: 27, Lines: 1, Reached: 1, IsOwn: true},
			{Name: "area_impl", File: cFile, Line: 10, Lines: 3, Reached: 2, Unreached: []source.Line{{Line: 15}}},
		},
	}
}

func exampleTree(t *testing.T) source.Tree {
	tree := source.Tree{Library: t.TempDir(), Checkout: treeWith(t, cFile, cText).Checkout}
	testenv.Write(t, tree.Library, "shape.py", pyText)
	return tree
}

func summary(listings []source.Listing) string {
	var parts []string
	for _, l := range listings {
		var marked []int
		for _, line := range l.Marked() {
			if line.IsUnreached {
				marked = append(marked, line.Number)
			}
		}
		parts = append(parts, fmt.Sprintf("%d-%d %s, %s %v%s", l.First, l.Last, l.Name, l.Caption(), marked, l.Unshown))
	}
	return strings.Join(parts, "; ")
}

func TestWhatACitationShows(t *testing.T) {
	const (
		data   = ", cited: it is data or a macro, which has no lines to reach []"
		notRun = ", cited: no input ran it []"
		lost   = ", cited: it was not found []"
	)
	lister := source.NewLister(exampleTree(t), exampleReport(), "3.15.1")
	for _, c := range []struct{ file, name, want string }{
		{pyFile, "area", "5-19 area, cited: 3 of 5 lines reached [14 18]"},
		{pyFile, "grow", "23-24 Square.grow, cited: 1 of 1 lines reached []"},
		{pyFile, "Square", "23-24 Square.grow, cited: 1 of 1 lines reached []"},
		{pyFile, "Square.shrink", "26-26 Square.shrink" + notRun},
		{pyFile, "SIDES", "1-3 SIDES" + data},
		{pyFile, "fake", "0-0 fake" + lost + "no definition of that name was found in the file"},
		{"Lib/gone.py", "f", "0-0 f" + lost + "the interpreter's library has no Lib/gone.py"},
		{cFile, "area", "8-18 area_impl, cited: 2 of 3 lines reached [15]"},
		{cFile, "shape_negate", "20-20 shape_negate" + notRun},
		{cFile, "one", "21-21 one" + notRun},
		{cFile, "unused", "23-26 unused" + notRun},
		{cFile, "TWICE", "1-2 TWICE" + data},
		{cFile, "sides", "3-5 sides" + data},
		{"Objects/gone.c", "f", "0-0 f" + lost + "the run saw no function of that file in the interpreter"},
	} {
		if got := summary(lister.Cited(c.file, c.name)); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
	if got := summary(lister.Own()); got != "27-28 halve, the callable's own: 1 of 1 lines reached []" {
		t.Errorf("got %s", got)
	}
}

func TestWhatWasNotMeasuredIsNotCalledUnreached(t *testing.T) {
	for want, report := range map[string]*source.Report{
		"5-19 area, cited: no line is marked, for want of a current run []":           nil,
		"5-19 area, cited: it was not seen to run, and not all lines were watched []": {Unmeasured: "it is 3.11"},
	} {
		if got := summary(source.NewLister(exampleTree(t), report, "").Cited(pyFile, "area")); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestWithNoCheckoutCHasItsLinesAndALink(t *testing.T) {
	for version, want := range map[string]string{
		"3.15.1":    "https://github.com/python/cpython/blob/v3.15.1/Objects/shape.c#L10-L17",
		"3.16.0rc2": "https://github.com/python/cpython/blob/v3.16.0rc2/Objects/shape.c#L10-L17",
		"3.16.0a1+": "",
	} {
		l := source.NewLister(source.Tree{}, exampleReport(), version).Cited(cFile, "area")[0]
		if l.Link != want || l.Text != "" || l.Place() != cFile+":10-17" || l.UnreachedNumbers() != "15" {
			t.Errorf("%s: got %+v", version, l)
		}
	}
}
