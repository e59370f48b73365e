package review_test

import (
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/leandiff/leandiff/internal/review"
	"github.com/leandiff/leandiff/internal/testenv"
)

func TestStanding(t *testing.T) {
	for name, c := range map[string]struct{ verdicts, want string }{
		"the last acceptance":               {"a:accepted b:accepted", "b:accepted"},
		"a rejection outlasts others' yes":  {"a:rejected b:accepted", "a:rejected"},
		"a rejection outranks an older yes": {"a:accepted b:rejected", "b:rejected"},
		"its reviewer may take it back":     {"a:rejected A:accepted", "A:accepted"},
		"an author's does not count":        {"author:accepted", ""},
	} {
		t.Run(name, func(t *testing.T) {
			set := review.Set{}
			for word := range strings.FieldsSeq(c.verdicts) {
				reviewer, verdict, _ := strings.Cut(word, ":")
				r := &review.Review{Reviewer: reviewer, Verdict: verdict, Authors: []string{"Author <a@example.com>"}}
				set["x"] = append(set["x"], r)
			}
			got := ""
			if r := set.Standing("x", false); r != nil {
				got = r.Reviewer + ":" + r.Verdict
			}
			if got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestAReviewReadsBackAsEditorsSaveIt(t *testing.T) {
	want := &review.Review{
		Function: "../a b", Model: "f", Verdict: review.Accepted, Reviewer: "no: one",
		Reason: "- yes\n# \"no\"\n", Covers: "00e1",
		Answers: review.Answers{Mirror: "yes", Property: "-", Settled: "yes"},
		At:      time.Unix(1e9, 5).UTC(), Authors: []string{"null"},
	}
	dir := t.TempDir()
	testenv.Check(t, want.Write(dir))
	clean := testenv.Read(t, want.Path)
	for name, text := range map[string]string{
		"clean":        clean,
		"BOM and CRLF": "\uFEFF" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"blank lines":  "\n\n" + clean + "\n\n",
		"capitals":     strings.Replace(clean, "accepted", "Accepted", 1),
	} {
		testenv.Write(t, "", want.Path, text)
		set, err := review.ReadAll(dir)
		if diff := cmp.Diff(want, set.Standing("00e1", false)); diff != "" || err != nil {
			t.Errorf("%s: %v\n%s", name, err, diff)
		}
	}
	testenv.Write(t, "", want.Path, strings.Replace(clean, "accepted", "fine", 1))
	set, err := review.ReadAll(dir)
	if len(set) > 0 || err == nil || !strings.Contains(err.Error(), `the verdict is "fine"`) {
		t.Errorf("got %v, %v", set, err)
	}
}

func TestAnAcceptanceCoversOnlyTheConcernsThatItSaw(t *testing.T) {
	for audit, counts := range map[string]bool{"pass": false, "concerns": true} {
		set := review.Set{"x": {{Reviewer: "a", Verdict: review.Accepted, Audit: audit}}}
		if got := set.Standing("x", true) != nil; got != counts {
			t.Errorf("after an audit's %s, it counts: %v", audit, got)
		}
	}
}
