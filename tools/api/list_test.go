package api_test

import (
	"fmt"
	"go/types"
	"reflect"
	"slices"
	"strings"
)

func isInternal(path string) bool { return strings.Contains(path, "/internal/") }

// A lister writes a line for each constant, function, type, field and method.
type lister struct {
	lines []string
	// aliases gives an internal type its public name.
	aliases map[*types.TypeName]string
	// nameless are the types that a program can reach but cannot name, in order of first use.
	nameless []*types.Named
}

func list(packages []*types.Package) string {
	l := lister{aliases: map[*types.TypeName]string{}}
	var objects []types.Object
	for _, pkg := range packages {
		for _, name := range pkg.Scope().Names() {
			if object := pkg.Scope().Lookup(name); object.Exported() {
				objects = append(objects, object)
				if named, ok := types.Unalias(object.Type()).(*types.Named); ok && isAlias(object) {
					l.aliases[named.Obj()] = qualified(object)
				}
			}
		}
	}
	for _, object := range objects {
		switch object := object.(type) {
		case *types.Const:
			l.add(qualified(object), "const", l.spell(object.Type()), "=", object.Val().ExactString())
		case *types.TypeName:
			l.addType(qualified(object), types.Unalias(object.Type()))
		default:
			l.add(qualified(object), l.spell(object.Type()))
		}
	}
	for listed := 0; listed < len(l.nameless); { // Listing one may add more.
		t := l.nameless[listed]
		listed++
		l.addType(l.spell(t), t)
	}
	slices.Sort(l.lines)
	return strings.Join(l.lines, "\n") + "\n"
}

func isAlias(object types.Object) bool {
	name, ok := object.(*types.TypeName)
	return ok && name.IsAlias()
}

func qualified(object types.Object) string { return object.Pkg().Name() + "." + object.Name() }

func (l *lister) add(words ...string) {
	l.lines = append(l.lines, strings.TrimSpace(strings.Join(words, " ")))
}

func (l *lister) addType(name string, t types.Type) {
	switch underlying := t.Underlying().(type) {
	case *types.Struct:
		l.add(name, "struct")
		l.addFields(name, underlying)
		if types.Comparable(t) {
			l.add(name, "comparable") // a new slice or map in it would break a program's ==
		}
	case *types.Interface:
		l.add(name, "interface")
	default:
		l.add(name, "type", l.spell(underlying))
	}
	if !types.IsInterface(t) {
		t = types.NewPointer(t)
	}
	for method := range types.NewMethodSet(t).Methods() {
		if method.Obj().Exported() {
			l.add(name+"."+method.Obj().Name(), l.spell(method.Type()))
		}
	}
}

func (l *lister) addFields(name string, s *types.Struct) {
	for i := range s.NumFields() {
		field, key := s.Field(i), reflect.StructTag(s.Tag(i)).Get("json")
		if key != "" {
			key = "json:" + key
		}
		if field.Embedded() {
			l.add(name, "embeds", l.spell(field.Type()), key)
		} else if field.Exported() {
			l.add(name+"."+field.Name(), l.spell(field.Type()), key)
		}
	}
}

// spell is types.TypeString with public names, and without those of parameters.
func (l *lister) spell(t types.Type) string {
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		return l.spellNamed(t)
	case *types.Pointer:
		return "*" + l.spell(t.Elem())
	case *types.Slice:
		return "[]" + l.spell(t.Elem())
	case *types.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), l.spell(t.Elem()))
	case *types.Map:
		return "map[" + l.spell(t.Key()) + "]" + l.spell(t.Elem())
	case *types.Signature:
		results := l.spellTuple(t.Results(), false)
		if t.Results().Len() > 1 {
			results = "(" + results + ")"
		}
		return strings.TrimSpace("func(" + l.spellTuple(t.Params(), t.Variadic()) + ") " + results)
	}
	return types.TypeString(t, (*types.Package).Name)
}

func (l *lister) spellNamed(t *types.Named) string {
	object := t.Obj()
	if alias, ok := l.aliases[object]; ok {
		return alias
	}
	if object.Pkg() == nil || object.Exported() && !isInternal(object.Pkg().Path()) {
		return types.TypeString(t, (*types.Package).Name)
	}
	if !slices.Contains(l.nameless, t) {
		l.nameless = append(l.nameless, t)
	}
	return "internal/" + qualified(object)
}

func (l *lister) spellTuple(tuple *types.Tuple, variadic bool) string {
	var words []string
	for v := range tuple.Variables() {
		words = append(words, l.spell(v.Type()))
	}
	last := len(words) - 1
	if variadic {
		words[last] = "..." + strings.TrimPrefix(words[last], "[]")
	}
	return strings.Join(words, ", ")
}
