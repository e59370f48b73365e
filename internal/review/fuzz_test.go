package review

import (
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

// Whatever a reviewer writes reads back the same. One review that cannot be read keeps all others from counting.
func FuzzReviewReadsBack(f *testing.F) {
	f.Add("Ann <ann@example.com>", "It follows the source.", "Bob")
	f.Add("no: one", "- yes\n# \"no\"\n", "null")
	f.Add("caf\xe9", "one\r\ntwo\u2028three ", "~")
	f.Add("Ann", "\tindented\nplain", "\nBob")
	f.Add("Ann", "\n  indented\nplain", " Bob\nBrown")
	f.Add("\tAnn\nLee", "\tone\ntwo", "caf\xe9")
	f.Fuzz(func(t *testing.T, reviewer, reason, author string) {
		want := Review{
			Function: "f", Model: "f", Verdict: Rejected, Covers: "00e1", At: time.Unix(1e9, 0).UTC(),
			Answers:  Answers{Mirror: "no", Property: "-", Settled: "-"},
			Reviewer: reviewer, Reason: reason, Authors: []string{author},
		}
		if want.Check() != nil {
			return
		}
		text, err := want.encode()
		if err != nil {
			t.Fatal(err)
		}
		var got Review
		if err := got.decode(text); err != nil {
			t.Fatalf("%v in %q", err, text)
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Fatalf("%q reads differently:\n%s", text, diff)
		}
	})
}
