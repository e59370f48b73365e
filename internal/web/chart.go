package web

import (
	"fmt"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/internal/ledger"
	"github.com/leandiff/leandiff/internal/survey"
)

func percent(part, whole int) string {
	if share := 100 * float64(part) / float64(max(whole, 1)); share == 0 || share >= 0.1 {
		return fmt.Sprintf("%.1f%%", share)
	}
	return "<0.1%"
}

// segment is the part of a bar, from its left end, for the functions that have come at least to a step.
type segment struct {
	Step         ledger.Step
	Count, Whole int
	// Partial is how many of Count are partial.
	Partial int
	Width   string
}

func barOf(t ledger.Totals) (bar []segment) {
	for _, step := range steps {
		bar = append(bar, segment{
			Step: step, Count: t.AtLeast[step], Whole: t.InScope, Partial: t.Partial[step],
			Width: fmt.Sprintf("%.2f%%", 100*t.Share[step]),
		})
	}
	return bar
}

// chart draws the trend in a box of 100 by 100.
type chart struct {
	Points []survey.TrendPoint
	Top    int
	Areas  map[ledger.Step]string
	Steps  []ledger.Step
	First  survey.TrendPoint
	Last   survey.TrendPoint
}

func chartOf(points []survey.TrendPoint) *chart {
	if len(points) < 2 {
		return nil
	}
	c := &chart{Top: 1, Areas: map[ledger.Step]string{}, Steps: steps, First: points[0], Last: points[len(points)-1]}
	for _, p := range slices.Backward(points) {
		c.Top = max(c.Top, p.AtLeast[ledger.Copied])
		c.Points = append(c.Points, p)
	}
	duration := max(c.Last.At.Sub(c.First.At).Seconds(), 1)
	for _, step := range steps {
		// Totals hold until the next point, and the last ones have a margin to show in.
		outline := []string{"M0,100"}
		for _, p := range points {
			x := 95 * p.At.Sub(c.First.At).Seconds() / duration
			y := 100 - 100*float64(p.AtLeast[step])/float64(c.Top)
			outline = append(outline, fmt.Sprintf("H%.2f V%.2f", x, y))
		}
		c.Areas[step] = strings.Join(append(outline, "H100 V100 Z"), " ")
	}
	return c
}
