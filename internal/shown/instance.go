package shown

import (
	"strings"

	"github.com/leandiff/leandiff/value"
)

// made returns the expression that makes an instance by its class's make option, with the lambda's body in the place
// of the lambda: slice(1, 2). It reports false for any other value, and where that could mean something else.
func made(v value.Value) (string, bool) {
	class, isInstance := value.ParsePyclass(v.Class())
	if !isInstance || class.Make == "" || v.Items()[0].Len() != len(class.Fields) {
		return "", false
	}
	byKeyword := strings.HasSuffix(class.Making([]string{value.Hole}), "="+value.Hole+")")
	var list []argument
	for i, field := range v.Items()[0].Items() {
		list = append(list, argument{text: Value(field), isMutable: isMutable(field)})
		if byKeyword {
			list[i].keyword = class.Fields[i]
		}
	}
	return inline(class.Make, list)
}

// byFields returns a value whose instances are written with the names of their fields, as if they had no make option.
// An outcome is shown so, since the fields are what was compared, and make may not even use them all.
func byFields(v value.Value) value.Value {
	if len(v.Pyclasses()) == 0 {
		return v
	}
	items := v.Items()
	for i, item := range items {
		items[i] = byFields(item)
	}
	if class, isInstance := value.ParsePyclass(v.Class()); isInstance && !class.IsEnum() {
		return value.NewObject(class.Name+"("+strings.Join(class.Fields, ", ")+")", items[0])
	}
	return v.WithItems(items)
}

// attributeRead returns the expression that reads a property of an instance, if that is what a call does.
func attributeRead(name, call string, args []value.Value) (string, bool) {
	if call != name+".__get__" || len(args) != 1 {
		return "", false
	}
	// Any other value might have an attribute of its own by that name.
	class, _ := value.ParsePyclass(args[0].Class())
	attribute, isOwn := strings.CutPrefix(name, class.Name+".")
	if !isOwn || class.Make != "" {
		return "", false
	}
	return Value(args[0]) + "." + attribute, true
}
