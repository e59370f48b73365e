package panics_test

import (
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/leandiff/leandiff/internal/panics"
)

func explode() error { panic("boom") }

func TestGuardReturnsAPanicWithItsStack(t *testing.T) {
	err := panics.Guard(explode)()
	var recovered *panics.Error
	if !errors.As(err, &recovered) || recovered.Value != "boom" {
		t.Fatalf("got %v, want the panic", err)
	}
	if !strings.Contains(err.Error(), "panics_test.explode") {
		t.Errorf("the message does not say where the panic was:\n%v", err)
	}
}

func TestGuardPassesOtherResultsThrough(t *testing.T) {
	for _, want := range []error{nil, io.EOF} {
		got := panics.Guard(func() error { return want })()
		if !errors.Is(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}
