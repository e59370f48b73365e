package bridge

import (
	"context"
	"fmt"
	"strings"
)

// Refutation returns a theorem that refutes a statement, from the assignment on which a clause is false. It reports
// whether Lean accepts the theorem at the end of the statement's file.
//
// The theorem applies the statement to the assignment, and has a tactic show that the conclusion is false. For a
// property P that says ∀ n, 0 < magnitude n, it is:
//
//	theorem P_refuted : ¬ P := by
//	  intro h
//	  have h := @h 0
//	  exact absurd h (by decide +kernel)
//
// Tactics are tried until one compiles. If none does, the text with the last is returned.
func (p *Proofs) Refutation(
	ctx context.Context, s *Statement, clause *Clause, assignment []string,
) (text string, compiles bool) {
	builder := p.Models[0].builder
	for _, tactic := range refutingTactics(s.unfoldable) {
		text = refutationText(s, clause, assignment, tactic)
		if _, err := builder.Manifest(ctx, s.module.With(text)); err == nil {
			return text, true
		}
	}
	return text, false
}

// refutingTactics returns the tactics to try, in order.
func refutingTactics(unfoldable []string) []string {
	const compute = "decide +kernel"
	names := strings.Join(unfoldable, ", ")
	simp := "simp +ground"
	if names != "" {
		simp += " [" + names + "]"
	}
	// The kernel does not unfold well-founded recursion, and cbv does. An existence is left to simp and then omega.
	fallbacks := []string{
		simp + " <;> omega",
		"decide_cbv",
		"cbv <;> " + simp + " <;> omega",
		"simp only [" + names + "] <;> " + compute,
		"rfl",
	}
	tactics := []string{compute}
	for _, fallback := range fallbacks {
		// One tactic serves the hypotheses and the conclusion, and computing may be what proves some of them.
		tactics = append(tactics, "first | "+compute+" | "+fallback)
	}
	return tactics
}

func refutationText(s *Statement, clause *Clause, assignment []string, tactic string) string {
	statement := s.named
	if statement == "" {
		statement = "(" + s.Text + ")"
	}
	text := fmt.Sprintf("theorem %s_refuted : ¬ %s := by\n  intro h\n", lastWord(s.Name), statement)
	for _, piece := range clause.script {
		switch piece := piece.(type) {
		case string:
			text += piece
		case float64:
			text += termAt(assignment, int(piece))
		default:
			text += "by " + tactic
		}
	}
	return text + "  exact absurd h (by " + tactic + ")\n"
}

// termAt returns the term for a variable. The assignment comes from a host, so it may lack one.
func termAt(assignment []string, variable int) string {
	if variable < 0 || variable >= len(assignment) {
		return "_"
	}
	return assignment[variable]
}
