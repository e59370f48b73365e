package main

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/leandiff/leandiff/internal/testenv"
)

// deepestField is more levels of fields than any document has.
const deepestField = 8

// fieldFacts describes each JSON field that a value of a document's type can have, as in
//
//	.targets[].name is string
//	.targets[].name is never left out
//
// It encodes samples of the type, so the rules for tags, embedded structs and marshalers are encoding/json's own.
// The nth sample is filled in down to n levels of fields, and is zero below. So each field is filled in some sample,
// which shows its type, and is zero in another, which shows whether it can be left out.
func fieldFacts(t *testing.T, document any) []string {
	t.Helper()
	census := fieldCensus{facts: map[string]bool{}, objects: map[string]int{}, fields: map[field]int{}}
	for depth := range deepestField + 1 {
		text, err := json.Marshal(sampleOf(document, depth))
		testenv.Check(t, err)
		var decoded any
		testenv.Check(t, json.Unmarshal(text, &decoded))
		census.add("", decoded)
	}
	var facts []string
	for fact := range census.facts {
		facts = append(facts, fact)
	}
	for f, count := range census.fields {
		if count == census.objects[f.parent] && f.key != anyKey {
			facts = append(facts, f.path()+" is never left out")
		}
	}
	slices.Sort(facts)
	return facts
}

// anyKey is the text of each string in a sample, and so stands for any key of a map.
const anyKey = "*"

// field is a key of the object at a path.
type field struct{ parent, key string }

func (f field) path() string { return f.parent + "." + f.key }

// fieldCensus gathers what the samples of one type show.
type fieldCensus struct {
	facts map[string]bool
	// objects counts the samples that have an object at a path, and fields those in which it has a key.
	objects map[string]int
	fields  map[field]int
}

func (c fieldCensus) add(path string, part any) {
	kind := ""
	switch part := part.(type) {
	case map[string]any:
		kind = "object"
		c.objects[path]++
		for key, inner := range part {
			f := field{parent: path, key: key}
			c.fields[f]++
			c.add(f.path(), inner)
		}
	case []any:
		kind = "array"
		for _, item := range part {
			c.add(path+"[]", item)
		}
	case string:
		kind = "string"
	case bool:
		kind = "boolean"
	case float64:
		kind = numberKind(part)
	}
	if kind != "" && path != "" {
		c.facts[path+" is "+kind] = true
	}
}

// numberKind tells what fill gave an integer from what it gave a float. A zero may be either.
func numberKind(n float64) string {
	switch n {
	case 0:
		return ""
	case 1:
		return "integer"
	}
	return "number"
}

// sampleOf returns a value of a document's type that is filled in down to a depth.
func sampleOf(document any, depth int) any {
	if fields, ok := document.(object); ok {
		sample := object{}
		for key, part := range fields {
			sample[key] = sampleOf(part, depth)
		}
		return sample
	}
	sample := reflect.New(reflect.TypeOf(document))
	fill(sample.Elem(), depth)
	return sample.Interface()
}

// fill makes a value other than zero, with one item in each slice and map, down to depth levels of fields.
func fill(v reflect.Value, depth int) {
	switch {
	case v.Kind() == reflect.Struct:
		fillFields(v, depth)
	case !v.CanSet():
	case v.Kind() == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fill(v.Elem(), depth)
	case v.Kind() == reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		fill(v.Index(0), depth)
	case v.Kind() == reflect.Array:
		for i := range v.Len() {
			fill(v.Index(i), depth)
		}
	case v.Kind() == reflect.Map:
		key := reflect.New(v.Type().Key()).Elem()
		item := reflect.New(v.Type().Elem()).Elem()
		fill(key, depth)
		fill(item, depth)
		v.Set(reflect.MakeMap(v.Type()))
		v.SetMapIndex(key, item)
	default:
		fillScalar(v)
	}
}

func fillFields(v reflect.Value, depth int) {
	if v.CanSet() && v.Type() == reflect.TypeFor[time.Time]() {
		v.Set(reflect.ValueOf(time.Unix(1, 0)))
		return
	}
	for f, inner := range v.Fields() {
		switch {
		case f.Tag.Get("json") == "-":
		case f.Anonymous:
			fill(inner, depth)
		case f.IsExported() && depth > 0:
			fill(inner, depth-1)
		}
	}
}

func fillScalar(v reflect.Value) {
	switch {
	case v.Kind() == reflect.String:
		v.SetString(anyKey)
	case v.Kind() == reflect.Bool:
		v.SetBool(true)
	case v.CanInt():
		v.SetInt(1)
	case v.CanUint():
		v.SetUint(1)
	case v.CanFloat():
		v.SetFloat(0.5)
	}
}

func TestFieldFactsFollowTheEncoder(t *testing.T) {
	type Place struct {
		Line int `json:"line,omitempty"`
	}
	type document struct {
		*Place
		Hidden string             `json:"-"`
		Times  map[string]float64 `json:"times"`
		Steps  []struct {
			At time.Time `json:"at,omitzero"`
			OK bool      `json:"ok"`
		} `json:"steps,omitempty"`
	}
	const want = `.line is integer
.steps is array
.steps[] is object
.steps[].at is string
.steps[].ok is boolean
.steps[].ok is never left out
.times is never left out
.times is object
.times.* is number`
	if diff := cmp.Diff(strings.Split(want, "\n"), fieldFacts(t, document{})); diff != "" {
		t.Error(diff)
	}
}
