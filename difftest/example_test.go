package difftest_test

import (
	"context"
	"fmt"

	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/internal/fakeside"
	"github.com/leandiff/leandiff/value"
)

// absWithTwoMistakes is the model of the package's comment.
func absWithTwoMistakes(c *fakeside.Call) value.Result {
	n := c.Int(0)
	if c.Branch(1, n < -100) {
		return fakeside.Int(n)
	}
	if c.Branch(2, n > 5000) {
		return fakeside.Int(5000)
	}
	return abs(c)
}

func abs(c *fakeside.Call) value.Result { return fakeside.Int(max(c.Int(0), -c.Int(0))) }

// Two mistakes that fail in the same words give two findings.
func ExampleRun() {
	target := difftest.Target{Model: fakeside.New(absWithTwoMistakes), CPython: fakeside.New(abs), Params: wideDomain}
	report, err := difftest.Run(context.Background(), target, difftest.Options{Cases: 500, Seed: 1})
	if err != nil {
		fmt.Println(err)
		return
	}
	for _, finding := range report.Findings {
		fmt.Printf("%s on %s: CPython %s, model %s\n",
			finding.Cause, finding.Input.Args()[0], finding.CPython, finding.Model)
	}
	// Unordered output:
	// the result differs on -101: CPython 101, model -101
	// the result differs on 5001: CPython 5001, model 5000
}
