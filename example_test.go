//go:build !quick

package leandiff_test

import (
	"context"
	"fmt"
	"log"

	"github.com/leandiff/leandiff"
)

// The model in this file rounds as C does, and not as Python does.
func ExampleRun() {
	results, err := leandiff.Run(context.Background(), "demo/WrongMod.lean", leandiff.Options{Seed: 1})
	if err != nil {
		log.Fatal(err)
	}
	for _, result := range results {
		fmt.Println(result.Callable, result.Verdict)
		for _, reason := range result.Reasons {
			fmt.Println(reason)
		}
	}
	// Output:
	// operator.mod fail
	// divergence: operator.mod(1, -2): the result differs
}
