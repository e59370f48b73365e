package bridge

import "testing"

func TestAMembersSignatureCoversTheState(t *testing.T) {
	for _, test := range []struct {
		given, want string
		isMaker     bool
	}{
		{given: "bytes, int -> str", want: "object, bytes, int -> str"},
		{given: "(bytes)", want: "object, bytes"},
		{given: "→ bytes", want: "object -> bytes"},
		{given: "bytes-> None", want: "bytes -> object", isMaker: true},
	} {
		if got := signatureWithState(test.given, test.isMaker); got != test.want {
			t.Errorf("%q became %q, want %q", test.given, got, test.want)
		}
	}
}
