package main

import (
	"encoding"
	"encoding/json"
	"fmt"
	"go/token"
	"math/big"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/biplane-dag/biplane/core"
)

const (
	header         = "// Generated from the engine's Go types by tools/enginetypes. Do not edit.\n\n"
	operationsName = "Operations"
	// The page reads a count past 2⁵³ as a bigint, so as not to round it.
	wideInteger = "number | bigint"
)

// An enum is a string type that lists its values.
type enum interface{ Choices() []string }

// declare returns the declarations of the operations, of the extra types, and of every type
// that those lead to.
func declare(operations []core.Operation, aliases map[goName]string, extra ...reflect.Type) (string, error) {
	// A name depends on which other types there are, so the first pass only finds them.
	p := &printer{types: extra}
	p.file(operations)
	if p.err != nil {
		return "", p.err
	}
	names, err := nameTypes(p.types, aliases)
	if err != nil {
		return "", err
	}
	p.names = names
	return p.file(operations), nil
}

type printer struct {
	types []reflect.Type // those that get a declaration, in order of first use
	names map[reflect.Type]string
	err   error
}

func (p *printer) file(operations []core.Operation) string {
	var b strings.Builder
	fmt.Fprintf(&b, "%sexport interface %s {\n", header, operationsName)
	for _, op := range operations {
		fmt.Fprintf(&b, "  %s: { input: %s; result: %s };\n", op.Name, p.use(op.Request), p.use(op.Result))
	}
	b.WriteString("}\n")
	for declared := 0; declared < len(p.types); { // Declaring one type may add more.
		t := p.types[declared]
		declared++
		if values := choices(t); values != nil {
			fmt.Fprintf(&b, "\nexport type %s = %s;\n", p.names[t], strings.Join(values, " | "))
		} else {
			fmt.Fprintf(&b, "\nexport interface %s %s\n", p.names[t], p.object(t))
		}
	}
	return b.String()
}

// choices returns the quoted values of an enum, and nil for any other type.
func choices(t reflect.Type) (quoted []string) {
	if e, ok := reflect.TypeAssert[enum](reflect.New(t)); ok && t.Kind() == reflect.String {
		for _, choice := range e.Choices() {
			quoted = append(quoted, strconv.Quote(choice))
		}
	}
	return quoted
}

func (p *printer) object(t reflect.Type) string {
	var b strings.Builder
	b.WriteString("{\n")
	for _, f := range jsonFields(t) {
		key, value := f.key, "string"
		if !token.IsIdentifier(key) && !token.IsKeyword(key) {
			key = strconv.Quote(key)
		}
		if f.optional {
			key, f.typ = key+"?", pointee(f.typ)
		}
		if !f.quoted {
			value = p.use(f.typ)
		}
		if f.doc != "" {
			fmt.Fprintf(&b, "  /** %s */\n", strings.ReplaceAll(f.doc, "*/", `*\/`))
		}
		fmt.Fprintf(&b, "  %s: %s;\n", key, value)
	}
	return b.String() + "}"
}

// use returns the TypeScript type of the JSON that t is encoded as.
func (p *printer) use(t reflect.Type) string {
	switch pointer := reflect.PointerTo(t); {
	case pointee(t) == reflect.TypeFor[big.Int]():
		return wideInteger
	case t.Kind() == reflect.Array && pointer.Implements(reflect.TypeFor[json.Marshaler]()):
		return p.structure(reflect.SliceOf(t.Elem())) // it leaves out its unused items
	case pointer.Implements(reflect.TypeFor[json.Marshaler]()):
		return "unknown"
	case pointer.Implements(reflect.TypeFor[encoding.TextMarshaler]()):
		return "string"
	case choices(t) != nil, t.Kind() == reflect.Struct && t.Name() != "":
		if !slices.Contains(p.types, t) {
			p.types = append(p.types, t)
		}
		return p.names[t]
	}
	return p.structure(t)
}

func (p *printer) structure(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Bool:
		return "boolean"
	case reflect.String:
		return "string"
	case reflect.Int64, reflect.Uint64:
		return wideInteger
	case reflect.Int, reflect.Int8, reflect.Int16, reflect.Int32, reflect.Float32, reflect.Float64,
		reflect.Uint, reflect.Uint8, reflect.Uint16, reflect.Uint32:
		return "number"
	case reflect.Interface:
		return "unknown"
	case reflect.Pointer:
		return p.use(t.Elem()) + " | null"
	case reflect.Struct:
		return p.object(t)
	case reflect.Map:
		return "{ [key: string]: " + p.use(t.Elem()) + " }"
	case reflect.Array:
		return "[" + strings.Join(slices.Repeat([]string{p.use(t.Elem())}, t.Len()), ", ") + "]"
	case reflect.Slice:
		if t.Elem().Kind() == reflect.Uint8 {
			return "string" // base64
		}
		element := p.use(t.Elem())
		if strings.Contains(element, "|") {
			element = "(" + element + ")"
		}
		return element + "[]"
	default:
		p.err = fmt.Errorf("%v has no JSON form", t)
		return "never"
	}
}
