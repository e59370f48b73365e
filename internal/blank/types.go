package blank

// This file writes Python's types, values and names as Lean.

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/leandiff/leandiff/internal/lists"
	"github.com/leandiff/leandiff/value"
)

// anyValue is the type of what Python does not tell the type of.
const anyValue = "PyVal"

// scalarTypes are by Python's names.
var scalarTypes = map[string]string{
	"NoneType": "Unit", "bool": "Bool", "int": "Int", "float": "Float", "str": "PyStr", "bytes": "ByteArray",
	"fractions.Fraction": "Rat",
}

// scalarKinds have the types of defaults that tell their parameter's. None does not.
var scalarKinds = map[value.Kind]string{
	value.Bool: "Bool", value.Int: "Int", value.Float: "Float", value.Str: "PyStr", value.Bytes: "ByteArray",
}

// leanType returns the type that stands for one of Python's. Classes has the structures of the file, by Python's names.
func leanType(t pythonType, classes map[string]string) string {
	arguments := lists.Map(t.arguments, func(argument pythonType) string { return leanType(argument, classes) })
	argument := func(i int) string {
		if i >= len(arguments) {
			return anyValue
		}
		return parenthesised(arguments[i])
	}
	switch t.name {
	case "list":
		return "List " + argument(0)
	case value.Steps:
		return "PyLazy " + anyValue
	case "set":
		return "PySet " + argument(0)
	case "dict":
		return "PyDict " + argument(0) + " " + argument(1)
	case "tuple":
		if len(arguments) == 2 && t.arguments[1].name == "..." {
			return "PyTuple " + argument(0)
		}
		// A product that ends in a product would be flattened.
		if len(arguments) < 2 || strings.Contains(arguments[len(arguments)-1], "×") {
			return "PyTuple " + anyValue
		}
		return strings.Join(lists.Map(arguments, parenthesised), " × ")
	case "|":
		others := lists.Filter(arguments, func(name string) bool { return name != "Unit" })
		if len(others) == 1 {
			return optionOf(others[0])
		}
	}
	for _, known := range []map[string]string{scalarTypes, classes} {
		if name := known[t.name]; name != "" {
			return name
		}
	}
	return anyValue
}

// optionOf returns a type that also has None.
func optionOf(name string) string {
	if name == anyValue || name == "Unit" || strings.HasPrefix(name, "Option ") {
		return name
	}
	return "Option " + parenthesised(name)
}

func parenthesised(term string) string {
	isAtom := !strings.Contains(term, " ") && !strings.HasPrefix(term, "-")
	if isAtom || strings.HasPrefix(term, `"`) || strings.HasPrefix(term, "⟨") {
		return term
	}
	return "(" + term + ")"
}

// withDefault returns a parameter's type and its default. The type is wider than the given one if the default needs it.
func withDefault(name string, v value.Value) (leanType, literal string) {
	own := scalarKinds[v.Kind()]
	switch {
	case own != "" && (name == own || name == anyValue):
		return own, scalarLiteral(v)
	case own != "" && name == optionOf(own):
		return name, "some " + parenthesised(scalarLiteral(v))
	case v.Kind() == value.None && strings.HasPrefix(optionOf(name), "Option "):
		return optionOf(name), "none"
	}
	return anyValue, anyLiteral(v)
}

// anyLiteral returns a PyVal.
func anyLiteral(v value.Value) string {
	switch v.Kind() {
	case value.None:
		return ".none"
	case value.Tuple:
		return ".tuple [" + strings.Join(lists.Map(v.Items(), anyLiteral), ", ") + "]"
	case value.List:
		return ".list [" + strings.Join(lists.Map(v.Items(), anyLiteral), ", ") + "]"
	}
	constructors := map[value.Kind]string{
		value.Bool: ".bool ", value.Int: ".int ", value.Float: ".float ", value.Str: ".str ", value.Bytes: ".bytes ",
	}
	return constructors[v.Kind()] + parenthesised(scalarLiteral(v))
}

func scalarLiteral(v value.Value) string {
	switch v.Kind() {
	case value.Bool:
		return strconv.FormatBool(v.Bool())
	case value.Int:
		return v.BigInt().String()
	case value.Float:
		return floatLiteral(v.Float())
	case value.Str:
		return strLiteral(v.Runes())
	}
	return "⟨#[" + numbers([]byte(v.Text())) + "]⟩"
}

func numbers[T byte | rune](items []T) string {
	return strings.Join(lists.Map(items, func(item T) string { return fmt.Sprint(item) }), ", ")
}

func floatLiteral(x float64) string {
	if math.IsInf(x, 0) || math.IsNaN(x) {
		return fmt.Sprintf("Float.ofBits %#x", math.Float64bits(x))
	}
	text := strconv.FormatFloat(x, 'g', -1, 64)
	if !strings.ContainsAny(text, ".e") {
		text += ".0"
	}
	return text
}

var escapes = map[rune]string{'"': `\"`, '\\': `\\`, '\n': `\n`, '\r': `\r`, '\t': `\t`}

// strLiteral returns a PyStr. Lean's strings cannot hold a surrogate, and have no escape past U+FFFF.
func strLiteral(runes []rune) string {
	var text strings.Builder
	for _, r := range runes {
		switch {
		case unicode.Is(unicode.Cs, r):
			return "⟨[" + numbers(runes) + "]⟩"
		case escapes[r] != "":
			text.WriteString(escapes[r])
		case !unicode.IsPrint(r) && r <= math.MaxUint16:
			fmt.Fprintf(&text, `\u%04x`, r)
		default:
			text.WriteRune(r)
		}
	}
	return `"` + text.String() + `"`
}

// keywords are the tokens of Lean 4.33, with LeanDiff imported, that look like names.
var keywords = strings.Fields(`
	Prop Sort StateRefT Type _ abbrev add_decl_doc assert_not_exists assert_not_imported at attribute axiom bif
	binder_predicate break builtin_cbv_simproc builtin_cbv_simproc_decl builtin_dsimproc builtin_dsimproc_decl
	builtin_grind_propagator builtin_initialize builtin_simproc builtin_simproc_decl by by_elab calc catch cbv_eval
	cbv_simproc cbv_simproc_decl class coinductive coinductive_fixpoint continue dbg_trace
	declare_bitwise_int_theorems declare_bitwise_uint_theorems declare_int_theorems declare_simp_like_tactic
	declare_syntax_cat declare_uint_theorems decreasing_by def deprecated_module deprecated_syntax deriving do
	docs_to_verso dsimproc dsimproc_decl elab elab_rules else end eval_prec eval_prio example exists export extends
	finally for forall from fun generalizing grind_annotated grind_pattern grind_propagator have haveI hiding idbg if
	import in include include_str inductive inductive_fixpoint inferInstanceAs infix infixl infixr init_grind_norm
	init_quot initialize instance leading_parser let letI let_delayed let_expr let_fun let_tmp local logNamedError
	logNamedErrorAt logNamedWarning logNamedWarningAt macro macro_rules match match_expr matches max_prec meta
	mod_cast mut mutual namespace nat_lit no_index nofun nomatch noncomputable nonrec norm_cast_add_elim notation omit
	opaque open partial partial_fixpoint postfix prefix private protected public recommended_spelling
	register_builtin_option register_error_explanation register_option register_parser_alias register_sym_dsimp
	register_sym_simp register_tactic_tag renaming repeat return run_cmd run_elab run_meta scoped seal section
	set_library_suggestions set_option show show_term show_term_elab simproc simproc_decl sorry structure suffices
	syntax tactic_alt tactic_extension tactic_name tactic_tag termination_by then theorem throwError throwErrorAt
	throwNamedError throwNamedErrorAt trailing_parser try unif_hint universe unless unlock_limits unsafe unseal until
	using variable where while with with_annotate_term with_weak_namespace without_expected_type`)

var plainName = regexp.MustCompile(`^[A-Za-z_]\w*$`)

// identifier returns a name as Lean can read it.
func identifier(name string) string {
	if !plainName.MatchString(name) || slices.Contains(keywords, name) {
		return "«" + name + "»"
	}
	return name
}

// upperCamel returns IntToBytes for int.to_bytes.
func upperCamel(name string) string {
	var text strings.Builder
	for _, word := range strings.FieldsFunc(name, func(r rune) bool { return r == '.' || r == '_' }) {
		runes := []rune(word)
		runes[0] = unicode.ToUpper(runes[0])
		text.WriteString(string(runes))
	}
	if text.Len() == 0 {
		return "Model"
	}
	return text.String()
}

// lowerCamel returns toBytes for int.to_bytes.
func lowerCamel(name string) string {
	runes := []rune(upperCamel(lastPart(name)))
	runes[0] = unicode.ToLower(runes[0])
	return string(runes)
}

func lastPart(name string) string { return name[strings.LastIndexByte(name, '.')+1:] }
