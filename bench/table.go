package main

import (
	"fmt"
	"strings"
	"time"
)

// goal returns a figure, marked if it falls short.
func (b *bench) goal(met bool, format string, args ...any) string {
	if !met {
		b.missed++
		format += " (SHORT)"
	}
	return fmt.Sprintf(format, args...)
}

func heading(title string, columns ...string) {
	fmt.Printf("\n%s\n\n", title)
	row(columns...)
	fmt.Println(strings.Repeat("|---", len(columns)) + "|")
}

func row(cells ...string) { fmt.Println("| " + strings.Join(cells, " | ") + " |") }

// spaced returns numbers with spaces between them.
func spaced(numbers []int) string { return strings.Trim(fmt.Sprint(numbers), "[]") }

func seconds(d time.Duration) string { return fmt.Sprintf("%.2f s", d.Seconds()) }
