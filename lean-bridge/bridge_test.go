//go:build !quick

package bridge_test

import (
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/generators"
	"github.com/leandiff/leandiff/internal/testenv"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	oracle "github.com/leandiff/leandiff/python-oracle"
	"github.com/leandiff/leandiff/value"
	"pgregory.net/rapid"
)

func load(t *testing.T, source string) []*bridge.Model {
	dir := t.TempDir()
	config := bridge.Config{Lean: testenv.Tool(t, "lean"), Cache: testenv.Cache(t), Root: dir}
	lean, err := bridge.New(t.Context(), config)
	testenv.Check(t, err)
	path := testenv.Write(t, dir, "Model.lean", "import LeanDiff\nopen LeanDiff\n"+source)
	models, err := lean.Load(t.Context(), path)
	testenv.Check(t, err)
	return models
}

func start(t *testing.T, model *bridge.Model) *bridge.Side {
	side, err := model.Start(t.Context(), 1<<30)
	testenv.Check(t, err)
	t.Cleanup(side.Close)
	return side
}

func answer(t *testing.T, side difftest.Side, inputs ...value.Input) []value.Outcome {
	outcomes, err := side.Answer(t.Context(), value.Request{Inputs: inputs, Timeout: 5 * time.Second})
	testenv.Check(t, err)
	return outcomes
}

func TestEveryTypeSurvivesBothSides(t *testing.T) {
	t.Parallel()
	types := []string{
		"Int", "Nat", "UInt8", "UInt16", "UInt32", "UInt64", "USize", "Int8", "Int16", "Int32", "Int64", "ISize",
		"Fin 7", "BitVec 70", "Bool", "Unit", "Float", "Char", "String", "PyStr", "ByteArray", "Option Int",
		"List Float", "Array (Option String)", "Int × String × Bool", "(Int × Int) × Unit", "PyTuple PyStr",
		"PyDict PyVal (List Int)", "PySet (Int × Float)", "PyIter Int", "Int ⊕ ByteArray", "PyVal", "Shape",
	}
	source := "inductive Shape | dot | box (w : Nat) (name : String) deriving PyType\n"
	for i, name := range types {
		source += fmt.Sprintf("@[model \"id\"] def same%d (a : %s) := a\n", i, name)
	}
	python, err := oracle.Start(t.Context(), oracle.Config{
		Python:   testenv.Tool(t, "python3"),
		Cache:    testenv.Cache(t),
		Callable: "lambda a: a",
		Memory:   1 << 30,
	})
	testenv.Check(t, err)
	defer python.Close()
	for i, model := range load(t, source) {
		t.Run(types[i], func(t *testing.T) {
			source := generators.New(generators.Config{Params: model.Params, Seed: uint64(i), Wanted: 3000})
			var inputs []value.Input
			for range 6 {
				inputs = append(inputs, source.Draw(500)...)
			}
			if len(inputs) == 0 {
				t.Fatal("no input was drawn")
			}
			for _, side := range []difftest.Side{start(t, model), python} {
				for j, outcome := range answer(t, side, inputs...) {
					got := outcome.Last()
					want := inputs[j].Args()[0]
					if got.Value != want {
						t.Fatalf("%T made %.200v of %.200v", side, got, want)
					}
				}
			}
		})
	}
}

// A round trip would hide two mistakes that undo each other, so the model also says what it was given.
func TestTheModelSeesTheValueThatWasSent(t *testing.T) {
	t.Parallel()
	side := start(t, load(t, `@[model "id"] def seen (v : PyVal) : PyVal × String := (v, match v with
  | .int n => toString n
  | .float x => if x.isNaN then "" else toString x.toBits
  | .str s => toString s.codePoints
  | .bytes b => toString b.toList
  | _ => "")`)[0])
	rapid.Check(t, func(r *rapid.T) {
		v := testenv.Values().Draw(r, "v")
		want := ""
		switch v.Kind() {
		case value.Int:
			want = v.BigInt().String()
		case value.Float:
			if x := v.Float(); !math.IsNaN(x) {
				want = fmt.Sprint(math.Float64bits(x))
			}
		case value.Str, value.Bytes:
			want = strings.ReplaceAll(fmt.Sprint(v.Runes()), " ", ", ")
		}
		got := answer(t, side, value.Call(v))[0].Last()
		if got.Value != value.NewContainer(value.Tuple, v, value.NewText(value.Str, want)) {
			r.Fatalf("got %v, want %s", got, want)
		}
	})
}

func TestAStringIsNeverGivenASurrogate(t *testing.T) {
	t.Parallel()
	side := start(t, load(t, `@[model "len"] def length (s : String) := s.length`)[0])
	if got := answer(t, side, value.Call(value.NewStr([]rune{0xD800})))[0].Last(); got.Status != value.Outside {
		t.Errorf("got %v", got)
	}
}
