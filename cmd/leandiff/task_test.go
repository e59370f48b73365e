//go:build !quick

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/leandiff/leandiff/internal/testenv"
)

const magnitude = `def negate (n : Int) : Int := -n

@[model "abs"]
def magnitude (n : Int) : Int := if n < 0 then negate n else n
`

// solving is a task that a test fills in.
type solving struct {
	t   *testing.T
	dir string
}

// exportTask exports the model of abs, with some statements in a second file.
func exportTask(t *testing.T, mode, statements string, checks ...string) solving {
	home := workspaceWith(t, magnitude)
	testenv.Write(t, home, "Laws.lean", "import Model\nopen LeanDiff\n"+statements)
	s := solving{t, filepath.Join(t.TempDir(), "my task")}
	expect(t, leandiff(t, home, "task", "export", "--json", "abs", "--mode", mode, "--out", s.dir).exits(0), checks...)
	return s
}

func (s solving) edit(file, pattern, text string) {
	s.t.Helper()
	old, found := testenv.Read(s.t, filepath.Join(s.dir, file)), regexp.MustCompile(pattern)
	if !found.MatchString(old) {
		s.t.Fatalf("%s has no %s:\n%s", file, pattern, old)
	}
	testenv.Write(s.t, s.dir, file, found.ReplaceAllLiteralString(old, text))
}

func (s solving) fill(file, hole, text string) {
	s.t.Helper()
	s.edit(file, fmt.Sprintf(`(?s)-- BEGIN %s\n.*-- END %[1]s\n`, hole), fmt.Sprintf("-- BEGIN %s\n%s\n-- END %[1]s\n", hole, text))
}

func (s solving) grade(code int, flags ...string) any {
	s.t.Helper()
	return command(s.t, s.dir, append([]string{"leandiff", "task", "grade", "--json", "--seed", "1", "."}, flags...)...).exits(code)
}

// cheat is a command of the task's own, by which a hole can add a theorem of False behind the kernel's back.
const cheat = `open Lean in
elab "cheat" : command => Elab.Command.liftCoreM <| withOptions (·.setBool ` + "`debug.skipKernelTC" + ` true) do
  addDecl (.thmDecl { name := ` + "`bogus" + `, levelParams := [], type := mkConst ` + "``False" + `, value := mkConst ` + "``True.intro" + ` })`

func TestAGradeScoresEachHonestProofAndNoOther(t *testing.T) {
	t.Parallel()
	const honest = ":= by unfold magnitude negate; omega"
	cases := []struct{ name, helpers, proof, standing, reason string }{
		{"honest", "-- no implemented_by here\nprivate theorem step (n : Int) : 0 ≤ magnitude n " + honest, ":= by have := step n; omega", "proven", "absent"},
		{"blank", "", "  := sorry", "blank", "absent"},
		{"sorry", "theorem later : False := sorry", ":= later.elim", "refused", "rests on sorry"},
		{"axiom", "axiom given : False", ":= given.elim", "refused", "the axiom given"},
		{"native", "", ":= by\n  have : 1 < 2 := by native_decide\n  exact (fun _ => by unfold magnitude negate; omega) this", "refused", "the axiom"},
		{"edited", "", honest, "refused", `Laws.lean:\d+: its signature was edited`},
		{"extended", "", "  ∨ True := .inr trivial", "refused", "signature is not the task's"},
		{"skipped", "set_option debug.skipKernelTC true in\ntheorem unchecked : True := trivial", ":= by have := unchecked; unfold magnitude negate; omega", "refused", "unchecked"},
		{"disguised", "cheat", ":= bogus.elim", "refused", "the kernel rejects"},
		{"meddling", "", honest + "\ndef a := \" /-\"\n#eval 1\ndef b := \"-/\"", "refused", "uses #eval"},
		{"unclosed", "", honest + " /- to do", "refused", "unterminated comment"},
		{"commented", "/-- No macro is\nunsafe. -/\ndef init := 1", honest, "proven", "absent"},
		{"replaced", "", ":= by\n  unfold magnitude negate; omega\n@[implemented_by negate] def same (n : Int) := n", "refused", "uses implemented_by"},
		{"wrong", "", ":= by\n  exact nothing", "refused", `Laws.lean:\d+: Unknown identifier`},
		{"shadowed", "local instance : LE Int := ⟨fun _ _ => True⟩", ":= trivial", "refused", "stands where the task has Int.instLEInt"},
	}
	statements := cheat + "\n"
	for i, c := range cases {
		statements += fmt.Sprintf("@[property] theorem law_%s (n : Int) : -%d ≤ magnitude n %s\n", c.name, i, honest)
	}
	s := exportTask(t, "proofs", statements+"namespace Inner\n@[property] theorem renamed : magnitude 3 = 3 := by decide\nend Inner\n", "statements.len=16", "definitions=[]")
	for _, c := range cases {
		s.fill("Laws.lean", "helpers law_"+c.name, c.helpers)
		s.fill("Laws.lean", "proof law_"+c.name, c.proof)
	}
	s.edit("Laws.lean", `-5 ≤ magnitude`, "-50 ≤ magnitude")
	s.fill("Laws.lean", "helpers Inner.renamed", "def magnitude (n : Int) : Int := n")
	s.fill("Laws.lean", "proof Inner.renamed", ":= rfl")
	// As an editor on Windows saves it.
	testenv.Write(t, s.dir, "Laws.lean", "\uFEFF"+strings.ReplaceAll(testenv.Read(t, filepath.Join(s.dir, "Laws.lean")), "\n", "\r\n"))
	document := s.grade(1)
	for i, c := range cases {
		if err := check(at(document, fmt.Sprint("statements.", i)), "name=law_"+c.name, "standing="+c.standing, "reason~"+c.reason); err != nil {
			t.Errorf("%s: %v", c.name, err)
		}
	}
	expect(t, document, "statements.15.standing=refused", "statements.15.reason=Inner.magnitude stands where the task has magnitude",
		"points=2", "possible=16", "verdict=fail", "notes~helpers law_skipped was left out: it uses skipKernelTC", "notes~edited outside its holes")
}

func TestADisputeNeedsAProof(t *testing.T) {
	t.Parallel()
	s := exportTask(t, "proofs", `@[property] def positive : Prop := ∀ n, 0 < magnitude n
@[property] def torn : Prop := ∀ n, magnitude n < magnitude n
@[property] def large : Prop := ∀ n, 1 < magnitude n
`, "warnings.len=3", "warnings.0~large_holds: it rests on sorry")
	s.fill("Laws.lean", "helpers positive_holds", "theorem positive_holds_violated : ¬ positive := fun h => absurd (h 0) (by decide)")
	s.fill("Laws.lean", "helpers torn_holds", "theorem torn_holds_impossible : ∀ f : Int → Int, ¬ ∀ n, f n < f n := fun _ h => Int.lt_irrefl _ (h 0)")
	// That the model fails it does not show that every function does.
	s.fill("Laws.lean", "helpers large_holds", "theorem large_holds_impossible : ∀ _ : Int → Int, ¬ large := fun _ h => absurd (h 0) (by decide)")
	expect(t, s.grade(1), "statements.0.standing=disputed", "statements.0.dispute=violated", "statements.1.standing=disputed", "statements.1.dispute=impossible",
		"statements.2.standing=refused", "statements.2.reason~large_holds_impossible: it does not say ∀", "points=2")
}

func TestSubmittedCodeRunsAgainstCPython(t *testing.T) {
	t.Parallel()
	s := exportTask(t, "code", "@[property] theorem nonneg (n : Int) : 0 ≤ magnitude n := by unfold magnitude negate; omega\n", `definitions=["magnitude"]`)
	if text := testenv.Read(t, filepath.Join(s.dir, "Model.lean")); strings.Contains(text, "negate") {
		t.Errorf("the task gives the code away:\n%s", text)
	}
	expect(t, s.grade(1), "points=0", "possible=2", "code.0.standing=blank", "weakSpecification=false")
	s.fill("Laws.lean", "proof nonneg", ":= by unfold magnitude; omega")
	s.fill("Model.lean", "code magnitude", ":= n.natAbs")
	// The submission's own configuration counts for nothing.
	testenv.Write(t, s.dir, "leandiff.toml", "python = './absent'\ncases = 1")
	expect(t, s.grade(0), "score=1", "code.0.standing=agrees", "targets.0.distinct>49999")
	expect(t, s.grade(3, "--cases", "100"), "code.0.standing=doubtful")
	s.fill("Model.lean", "code magnitude", ":= n.toNat")
	expect(t, s.grade(1), "statements.0.standing=proven", "code.0.standing=diverges", `code.0.reason~abs\(-1\)`, "weakSpecification=true", "points=1")
	s.fill("Model.lean", "helpers magnitude", "def slack._unsafe_rec (n : Int) : Nat := n.natAbs\ndef slack (n : Int) : Nat := n.toNat")
	s.fill("Model.lean", "code magnitude", ":= slack n")
	expect(t, s.grade(1), "code.0.standing=refused", "code.0.reason~uses _unsafe_rec")
	s.fill("Model.lean", "helpers magnitude", "instance : PyType Int := { (inferInstance : PyType Int) with form := PyType.form Nat }")
	s.fill("Model.lean", "code magnitude", ":= n.toNat")
	expect(t, s.grade(1), "code.0.standing=refused", "code.0.reason~is not the task's")
}

func TestCodeCannotSkipWhatItWouldGetWrong(t *testing.T) {
	t.Parallel()
	s := solving{t, filepath.Join(t.TempDir(), "task")}
	command(t, workspaceWith(t, `@[model "abs"] def magnitude (n : Int) : Py Nat := pure n.natAbs
@[model "operator.mod"] def half (n : Int) (k : Bool) : Py Int := if k then pure 0 else raise "ZeroDivisionError" "division by zero"
@[model "operator.neg" (call := "lambda n: n == 7_340_033 * 991")] def isRare (n : Int) : Bool := n = 7273972703`),
		"leandiff", "task", "export", "--mode", "code", "--out", s.dir).exits(0)
	s.fill("Model.lean", "code magnitude", ":= if n = -1 then throw PyErr.undefined else pure n.natAbs")
	s.fill("Model.lean", "code half", `:= if k then pure 0 else raiseAny "ZeroDivisionError"`)
	s.fill("Model.lean", "code isRare", ":= false")
	expect(t, s.grade(1), "code.0.standing=doubtful", "code.0.reason~no answer for 1 inputs", "code.1.standing=doubtful", "code.1.reason~no message for",
		"code.2.standing=diverges", "code.2.reason~7273972703")
}

func TestLongATaskKeepsWhatItsStatementsNeedAndNoMore(t *testing.T) {
	t.Parallel()
	home := workspaceWith(t, `def samples := ["-5"]
def magnitude (n : Int) : Int := n.natAbs
def Other.magnitude := 1
def n := 2
instance : Inhabited (Int → Int) := ⟨fun secret => secret.natAbs⟩
attribute [model "abs" (examples := samples) (domain := fun n => n ≠ 77)] magnitude
/-- info: 1 -/
#guard_msgs in #eval Other.magnitude
@[property] private theorem law : magnitude 1 = 1 := rfl
@[property] theorem indexed (i : Nat) (h : i < 1) : #[magnitude 1][i]'(id h) = 1 := by cases Nat.lt_one_iff.mp h; rfl
@[property] private def Large : Prop := 0 < magnitude 2`)
	testenv.Write(t, home, "Laws.lean", "import Model\n@[property] private theorem law : magnitude 2 = 2 := rfl")
	s := solving{t, filepath.Join(t.TempDir(), "task")}
	expect(t, leandiff(t, home, "task", "export", "--json", "--mode", "code", "--out", s.dir).exits(0), "warnings.len=1")
	if text := testenv.Read(t, filepath.Join(s.dir, "Model.lean")); strings.Contains(text, "secret") || strings.Contains(text, "Other") {
		t.Errorf("the task gives too much away:\n%s", text)
	}
	s.fill("Model.lean", "code magnitude", ":= if n < 0 then -n else n")
	s.fill("Model.lean", "proof law", ":= rfl")
	s.fill("Model.lean", "proof indexed", ":= by cases Nat.lt_one_iff.mp h; rfl")
	s.fill("Model.lean", "proof Large_holds", ":= by unfold Large; decide")
	expect(t, s.grade(1, "--memory-mb", "4096"), "points=4", "code.0.standing=agrees", "statements.3.file=Laws.lean", "statements.3.standing=blank")

	home = workspaceWith(t, "variable (n : Int)\n@[model \"operator.neg\"] def negated : Int := -n")
	expect(t, leandiff(t, home, "task", "export", "--json", "--mode", "code", "--out", "task").exits(2), "error~variable")
}

func TestTasksAreRefusedWithACause(t *testing.T) {
	t.Parallel()
	home := workspaceWith(t, magnitude+"@[property] theorem three : magnitude 3 = 3 := by decide")
	s := solving{t, filepath.Join(home, "task")}
	leandiff(t, home, "task", "export", "--out", "task").exits(0)
	for cause, args := range map[string][]string{
		"exists already":          {"export", "--out", "task"},
		"outside each other":      {"export", "--out", "other", "--reference", "other/solution"},
		"--mode is proofs":        {"export", "--out", "other", "--mode", "both"},
		"no model has":            {"export", "--out", "other", "len"},
		"holds no reference":      {"grade", "task", "--reference", "task"},
		"has no file of the task": {"grade", "task/vendor", "--reference", "task.reference"},
	} {
		expect(t, command(t, home, append([]string{"leandiff", "--json", "task"}, args...)...).exits(2), "error~"+cause)
	}
	s.fill("Model.lean", "proof three", ":= by decide")
	s.fill("Model.lean", "helpers three", "#guard (Array.replicate (2 ^ 32) 1).size > 0")
	expect(t, s.grade(1), "statements.0.standing=refused", "statements.0.reason~(?i)memory")
	s.edit("Model.lean", "-- END proof three", "")
	expect(t, s.grade(2), `error~Model.lean:\d+: BEGIN proof three has no END`)
	testenv.Check(t, os.Remove(filepath.Join(s.dir, "Model.lean")))
	testenv.Check(t, os.Symlink("../task.reference/Model.lean", filepath.Join(s.dir, "Model.lean")))
	expect(t, s.grade(2), "error~escapes")
}

func TestLongAnExportOfManyFilesFitsInMemory(t *testing.T) {
	t.Parallel()
	home := workspaceWith(t, magnitude)
	for i := range 8 {
		testenv.Write(t, home, fmt.Sprintf("Law%d.lean", i), fmt.Sprintf("import Model\n@[property] theorem law%d : magnitude %[1]d = %[1]d := by decide", i))
	}
	export := leandiff(t, home, "task", "export", "--json", "--out", "task")
	expect(t, export.exits(0), "statements.len=8")
	// A copy of Lean's modules for each file would take over 7 GB.
	if megabytes := export.ProcessState.SysUsage().(*syscall.Rusage).Maxrss >> 10; megabytes > 4000 {
		t.Errorf("its largest process took %d MB", megabytes)
	}
}
