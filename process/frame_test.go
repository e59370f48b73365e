package process_test

import (
	"bytes"
	"slices"
	"testing"

	"github.com/leandiff/leandiff/internal/fakeworker"
	"github.com/leandiff/leandiff/process"
	"pgregory.net/rapid"
)

// lengthSize is the size of what comes before a frame's body.
const lengthSize = 4

func TestARequestIsFramedAsDocumented(t *testing.T) {
	const want = "\x11\x00\x00\x00" + "[\x02\x00\x00\x00" + "s\x00\x00\x00\x00" + "s\x02\x00\x00\x00ab"
	if got := process.AppendFrame(nil, "", []string{"ab"}); string(got) != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAFrameIsReadWholeOrNotAtAll(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		parts := rapid.SliceOfN(rapid.String(), 1, 5).Draw(t, "parts")
		body := process.AppendFrame(nil, parts[0], parts[1:])[lengthSize:]
		got, err := process.SplitFrame(body)
		if err != nil || !slices.Equal(got, parts) {
			t.Fatalf("got %q, %v", got, err)
		}
		for size := range len(body) {
			if got, err := process.SplitFrame(body[:size]); err == nil {
				t.Fatalf("its first %d bytes were read as %q", size, got)
			}
		}
	})
}

// A body that is accepted must be the one and only frame of what was read from it.
func FuzzFrame(f *testing.F) {
	f.Add(fakeworker.Frame()[lengthSize:])
	f.Add(fakeworker.Frame("", "ab", "\x00")[lengthSize:])
	f.Add([]byte("[\xff\xff\xff\xff"))
	f.Add([]byte("[\x00\x00\x00\x00s\x00\x00\x00\x00"))
	f.Add([]byte("[\x01\x00\x00\x00s\xff\xff\xff\xffa"))
	f.Fuzz(func(t *testing.T, body []byte) {
		parts, err := process.SplitFrame(body)
		if err != nil {
			return
		}
		if again := fakeworker.Frame(parts...)[lengthSize:]; !bytes.Equal(again, body) {
			t.Errorf("%q was read as %q, whose frame is %q", body, parts, again)
		}
	})
}
