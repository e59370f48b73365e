package signature

import "testing"

func TestAnyPartInBracketsMayBeAUnion(t *testing.T) {
	for _, text := range []string{
		"tuple[str | None, str]",
		"tuple[str, str | None]",
		"dict[str, list[int] | tuple[int, bytes | None]]",
	} {
		params, _, err := parse(text)
		if err != nil || len(params) != 1 || params[0].String() != text {
			t.Errorf("%q gives %v, %v", text, params, err)
		}
	}
}

func TestBadBracketsAreShownAsWritten(t *testing.T) {
	for text, want := range map[string]string{
		"list[]":         "list[] is not a Python type",
		"list[int] + 1":  "list[int] + 1 is not a Python type",
		"list[int)":      `"list[int)" is not a list of Python types`,
		"list[int)(str]": "list[int)(str] is not a Python type",
	} {
		if _, _, err := parse(text); err == nil || err.Error() != want {
			t.Errorf("%q gives %v, want %s", text, err, want)
		}
	}
}
