//go:build !quick

package main

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/leandiff/leandiff/internal/testenv"
)

func TestLongTheKitCatchesEachDefectAndPassesEachCleanExample(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	count := textAt(leandiff(t, dir, "kit", "list", "--json").exits(0), "procedures.len")
	document := leandiff(t, dir, "kit", "check", "--json").exits(0)
	expect(t, document, "verdict=pass", "procedures.len="+count, "caught="+count, "passed="+count)
	audits := 0
	for _, checked := range at(document, "procedures").([]any) {
		if strings.HasPrefix(textAt(checked, "command"), "audit") {
			audits++
		}
	}
	if audits < 12 {
		t.Errorf("only %d pairs are audited, want 12", audits)
	}
	if left, err := os.ReadDir(dir); err != nil || len(left) > 0 {
		t.Errorf("the check left %v in the current directory (%v)", left, err)
	}
}

func TestAnAssumedAllocationPassesAPlainAudit(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	text := textAt(leandiff(t, dir, "kit", "show", "--json", "allocation-assumed").exits(0), "text")
	defective := regexp.MustCompile("(?s)## Defective.*?```lean\n(.*?)```").FindStringSubmatch(text)[1]
	testenv.Write(t, dir, "Example.lean", defective)
	document := leandiff(t, dir, "audit", "--json", "--seed", "1", "Example.lean").exits(0)
	expect(t, document, "targets.0.properties.0.standing=proven")
}
