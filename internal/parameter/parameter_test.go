package parameter_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/leandiff/leandiff/internal/parameter"
)

func TestTheUsesOfOneMethodCountTogether(t *testing.T) {
	signature := parameter.Signature{
		Positional: []string{"self", "size", "_cache"}, KeywordOnly: []string{"strict", "errors"},
		Calls: map[string]parameter.Call{
			"strictly": {Sites: []parameter.Site{{Positional: 1, Keywords: []string{"strict"}}}},
		},
	}
	got := signature.Ungiven([]parameter.Use{{Arguments: 2}, {Call: "strictly", Arguments: 1}})
	if diff := cmp.Diff([]string{"errors"}, got); diff != "" {
		t.Error(diff)
	}
}
