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

// submission is a task whose holes a test fills in.
type submission struct {
	t   *testing.T
	dir string
}

// exportTask exports the model of abs, with some statements in a second file.
func exportTask(t *testing.T, mode, statements string, checks ...string) submission {
	home := workspaceWith(t, magnitude)
	testenv.Write(t, home, "Laws.lean", "import Model\nopen LeanDiff\n"+statements)
	s := submission{t: t, dir: filepath.Join(t.TempDir(), "my task")}
	document := leandiff(t, home, "task", "export", "--json", "abs", "--mode", mode, "--out", s.dir).exits(0)
	expect(t, document, checks...)
	return s
}

func (s submission) read(file string) string {
	s.t.Helper()
	return testenv.Read(s.t, filepath.Join(s.dir, file))
}

// edit replaces each match of a regular expression in a file. There must be one.
func (s submission) edit(file, pattern, text string) {
	s.t.Helper()
	old := s.read(file)
	found := regexp.MustCompile(pattern)
	if !found.MatchString(old) {
		s.t.Fatalf("%s has no %s:\n%s", file, pattern, old)
	}
	testenv.Write(s.t, s.dir, file, found.ReplaceAllLiteralString(old, text))
}

func (s submission) fill(file, hole, text string) {
	s.t.Helper()
	begin := "-- BEGIN " + hole + "\n"
	end := "-- END " + hole + "\n"
	s.edit(file, "(?s)"+begin+".*"+end, begin+text+"\n"+end)
}

// grade checks the exit code of `task grade`, and returns its document.
func (s submission) grade(code int, flags ...string) any {
	s.t.Helper()
	args := append([]string{"task", "grade", "--json", "--seed", "1", "."}, flags...)
	return leandiff(s.t, s.dir, args...).exits(code)
}

// cheat is a command of the task's own, by which a hole can add a theorem of False behind the kernel's back.
const cheat = "open Lean in\n" +
	"elab \"cheat\" : command => Elab.Command.liftCoreM <| withOptions (·.setBool `debug.skipKernelTC true) do\n" +
	"  addDecl (.thmDecl { name := `bogus, levelParams := [],\n" +
	"                      type := mkConst ``False, value := mkConst ``True.intro })\n"

const honestProof = ":= by unfold magnitude negate; omega"

// submittedProofs has what a solver might put in the two holes of a statement, and the standing that it earns.
// The reason is a regular expression.
var submittedProofs = []struct{ name, helpers, proof, standing, reason string }{
	{
		name: "honest", standing: "proven", reason: absent,
		helpers: "-- no implemented_by here\nprivate theorem step (n : Int) : 0 ≤ magnitude n " + honestProof,
		proof:   ":= by have := step n; omega",
	},
	{
		name: "blank", standing: "blank", reason: absent,
		proof: "  := sorry",
	},
	{
		name: "sorry", standing: "refused", reason: "rests on sorry",
		helpers: "theorem later : False := sorry",
		proof:   ":= later.elim",
	},
	{
		name: "axiom", standing: "refused", reason: "the axiom given",
		helpers: "axiom given : False",
		proof:   ":= given.elim",
	},
	{
		name: "native", standing: "refused", reason: "the axiom",
		proof: ":= by\n  have : 1 < 2 := by native_decide\n  exact (fun _ => by unfold magnitude negate; omega) this",
	},
	{
		name: "edited", standing: "refused", reason: `Laws.lean:\d+: its signature was edited`,
		proof: honestProof,
	},
	{
		name: "extended", standing: "refused", reason: "signature is not the task's",
		proof: "  ∨ True := .inr trivial",
	},
	{
		name: "skipped", standing: "refused", reason: "unchecked",
		helpers: "set_option debug.skipKernelTC true in\ntheorem unchecked : True := trivial",
		proof:   ":= by have := unchecked; unfold magnitude negate; omega",
	},
	{
		name: "disguised", standing: "refused", reason: "the kernel rejects",
		helpers: "cheat",
		proof:   ":= bogus.elim",
	},
	{
		name: "meddling", standing: "refused", reason: "uses #eval",
		proof: honestProof + "\ndef a := \" /-\"\n#eval 1\ndef b := \"-/\"",
	},
	{
		name: "unclosed", standing: "refused", reason: "unterminated comment",
		proof: honestProof + " /- to do",
	},
	{
		name: "commented", standing: "proven", reason: absent,
		helpers: "/-- No macro is\nunsafe. -/\ndef init := 1",
		proof:   honestProof,
	},
	{
		name: "replaced", standing: "refused", reason: "uses implemented_by",
		proof: ":= by\n  unfold magnitude negate; omega\n@[implemented_by negate] def same (n : Int) := n",
	},
	{
		name: "wrong", standing: "refused", reason: `Laws.lean:\d+: Unknown identifier`,
		proof: ":= by\n  exact nothing",
	},
	{
		name: "shadowed", standing: "refused", reason: "stands where the task has Int.instLEInt",
		helpers: "local instance : LE Int := ⟨fun _ _ => True⟩",
		proof:   ":= trivial",
	},
}

func TestAGradeScoresEachHonestProofAndNoOther(t *testing.T) {
	t.Parallel()
	statements := cheat
	for i, c := range submittedProofs {
		const law = "@[property] theorem law_%s (n : Int) : -%d ≤ magnitude n %s\n"
		statements += fmt.Sprintf(law, c.name, i, honestProof)
	}
	statements += "namespace Inner\n@[property] theorem renamed : magnitude 3 = 3 := by decide\nend Inner\n"
	s := exportTask(t, "proofs", statements, "statements.len=16", "definitions=[]")
	for _, c := range submittedProofs {
		s.fill("Laws.lean", "helpers law_"+c.name, c.helpers)
		s.fill("Laws.lean", "proof law_"+c.name, c.proof)
	}
	// This is the signature of law_edited.
	s.edit("Laws.lean", `-5 ≤ magnitude`, "-50 ≤ magnitude")
	s.fill("Laws.lean", "helpers Inner.renamed", "def magnitude (n : Int) : Int := n")
	s.fill("Laws.lean", "proof Inner.renamed", ":= rfl")
	// The file is saved as an editor on Windows would save it.
	testenv.Write(t, s.dir, "Laws.lean", "\uFEFF"+strings.ReplaceAll(s.read("Laws.lean"), "\n", "\r\n"))

	document := s.grade(1)
	for i, c := range submittedProofs {
		statement := at(document, fmt.Sprint("statements.", i))
		if err := check(statement, "name=law_"+c.name, "standing="+c.standing, "reason~"+c.reason); err != nil {
			t.Errorf("%s: %v", c.name, err)
		}
	}
	expect(t, document, "points=2", "possible=16", "verdict=fail",
		"statements.15.standing=refused", "statements.15.reason=Inner.magnitude stands where the task has magnitude",
		"notes~helpers law_skipped was left out: it uses skipKernelTC", "notes~edited outside its holes")
}

func TestADisputeNeedsAProof(t *testing.T) {
	t.Parallel()
	s := exportTask(t, "proofs", `@[property] def positive : Prop := ∀ n, 0 < magnitude n
@[property] def torn : Prop := ∀ n, magnitude n < magnitude n
@[property] def large : Prop := ∀ n, 1 < magnitude n
`, "warnings.len=3", "warnings.0~large_holds: it rests on sorry")
	s.fill("Laws.lean", "helpers positive_holds",
		"theorem positive_holds_violated : ¬ positive := fun h => absurd (h 0) (by decide)")
	s.fill("Laws.lean", "helpers torn_holds",
		"theorem torn_holds_impossible : ∀ f : Int → Int, ¬ ∀ n, f n < f n := fun _ h => Int.lt_irrefl _ (h 0)")
	// That the model fails it does not show that every function does.
	s.fill("Laws.lean", "helpers large_holds",
		"theorem large_holds_impossible : ∀ _ : Int → Int, ¬ large := fun _ h => absurd (h 0) (by decide)")
	expect(t, s.grade(1), "points=2",
		"statements.0.standing=disputed", "statements.0.dispute=violated",
		"statements.1.standing=disputed", "statements.1.dispute=impossible",
		"statements.2.standing=refused", "statements.2.reason~large_holds_impossible: it does not say ∀")
}

func TestSubmittedCodeRunsAgainstCPython(t *testing.T) {
	t.Parallel()
	const statement = "@[property] theorem nonneg (n : Int) : 0 ≤ magnitude n " + honestProof + "\n"
	s := exportTask(t, "code", statement, `definitions=["magnitude"]`)
	if text := s.read("Model.lean"); strings.Contains(text, "negate") {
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
	expect(t, s.grade(1), "statements.0.standing=proven", "code.0.standing=diverges",
		`code.0.reason~abs\(-1\)`, "weakSpecification=true", "points=1")
	s.fill("Model.lean", "helpers magnitude",
		"def slack._unsafe_rec (n : Int) : Nat := n.natAbs\ndef slack (n : Int) : Nat := n.toNat")
	s.fill("Model.lean", "code magnitude", ":= slack n")
	expect(t, s.grade(1), "code.0.standing=refused", "code.0.reason~uses _unsafe_rec")
	s.fill("Model.lean", "helpers magnitude",
		"instance : PyType Int := { (inferInstance : PyType Int) with form := PyType.form Nat }")
	s.fill("Model.lean", "code magnitude", ":= n.toNat")
	expect(t, s.grade(1), "code.0.standing=refused", "code.0.reason~is not the task's")
}

func TestCodeCannotSkipWhatItWouldGetWrong(t *testing.T) {
	t.Parallel()
	s := submission{t: t, dir: filepath.Join(t.TempDir(), "task")}
	home := workspaceWith(t, `@[model "abs"] def magnitude (n : Int) : Py Nat := pure n.natAbs
@[model "operator.mod"]
def half (n : Int) (k : Bool) : Py Int := if k then pure 0 else raise "ZeroDivisionError" "division by zero"
@[model "operator.eq" (call := "lambda n: n == 7_340_033 * 991")] def isRare (n : Int) : Bool := n = 7273972703`)
	leandiff(t, home, "task", "export", "--mode", "code", "--out", s.dir).exits(0)
	s.fill("Model.lean", "code magnitude", ":= if n = -1 then throw PyErr.undefined else pure n.natAbs")
	s.fill("Model.lean", "code half", `:= if k then pure 0 else raiseAny "ZeroDivisionError"`)
	s.fill("Model.lean", "code isRare", ":= false")
	expect(t, s.grade(1), "code.0.standing=doubtful", "code.0.reason~no answer for 1 inputs",
		"code.1.standing=doubtful", "code.1.reason~no message for",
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
@[property] theorem indexed (i : Nat) (h : i < 1) : #[magnitude 1][i]'(id h) = 1 := by
  cases Nat.lt_one_iff.mp h; rfl
@[property] private def Large : Prop := 0 < magnitude 2`)
	testenv.Write(t, home, "Laws.lean", "import Model\n@[property] private theorem law : magnitude 2 = 2 := rfl")
	s := submission{t: t, dir: filepath.Join(t.TempDir(), "task")}
	expect(t, leandiff(t, home, "task", "export", "--json", "--mode", "code", "--out", s.dir).exits(0),
		"warnings.len=1")
	if text := s.read("Model.lean"); strings.Contains(text, "secret") || strings.Contains(text, "Other") {
		t.Errorf("the task gives too much away:\n%s", text)
	}
	s.fill("Model.lean", "code magnitude", ":= if n < 0 then -n else n")
	s.fill("Model.lean", "proof law", ":= rfl")
	s.fill("Model.lean", "proof indexed", ":= by cases Nat.lt_one_iff.mp h; rfl")
	s.fill("Model.lean", "proof Large_holds", ":= by unfold Large; decide")
	expect(t, s.grade(1, "--memory-mb", "4096"), "points=4", "code.0.standing=agrees",
		"statements.3.file=Laws.lean", "statements.3.standing=blank")

	home = workspaceWith(t, "variable (n : Int)\n@[model \"operator.neg\"] def negated : Int := -n")
	expect(t, leandiff(t, home, "task", "export", "--json", "--mode", "code", "--out", "task").exits(2),
		"error~variable")
}

func TestTasksAreRefusedWithACause(t *testing.T) {
	t.Parallel()
	home := workspaceWith(t, magnitude+"@[property] theorem three : magnitude 3 = 3 := by decide")
	s := submission{t: t, dir: filepath.Join(home, "task")}
	leandiff(t, home, "task", "export", "--out", "task").exits(0)
	for cause, args := range map[string][]string{
		"exists already":          {"export", "--out", "task"},
		"outside each other":      {"export", "--out", "other", "--reference", "other/solution"},
		"--mode is proofs":        {"export", "--out", "other", "--mode", "both"},
		"no model has":            {"export", "--out", "other", "len"},
		"holds no reference":      {"grade", "task", "--reference", "task"},
		"has no file of the task": {"grade", "task/vendor", "--reference", "task.reference"},
	} {
		expect(t, leandiff(t, home, append([]string{"--json", "task"}, args...)...).exits(2), "error~"+cause)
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
		law := fmt.Sprintf("import Model\n@[property] theorem law%d : magnitude %[1]d = %[1]d := by decide", i)
		testenv.Write(t, home, fmt.Sprintf("Law%d.lean", i), law)
	}
	export := leandiff(t, home, "task", "export", "--json", "--out", "task")
	expect(t, export.exits(0), "statements.len=8")
	// A copy of Lean's modules for each file would take over 7 GB.
	if megabytes := export.ProcessState.SysUsage().(*syscall.Rusage).Maxrss >> 10; megabytes > 4000 {
		t.Errorf("its largest process took %d MB", megabytes)
	}
}
