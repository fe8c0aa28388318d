package main

import (
	"fmt"
	"go/token"
	"path"
	"reflect"
	"strings"
)

// A goName identifies a named Go type by its package's import path.
type goName struct{ pkg, name string }

// parseAliases reads the lines of core/aliases.txt: an alias, a folder and a type. tools/aliasgen checks them.
func parseAliases(list string) map[goName]string {
	aliases := map[goName]string{}
	for line := range strings.Lines(list) {
		line, _, _ = strings.Cut(line, "#")
		if words := strings.Fields(line); len(words) == 3 {
			aliases[goName{internalPrefix + words[1], words[2]}] = words[0]
		}
	}
	return aliases
}

// nameTypes gives each type its alias or else its Go name. Where several would have one name,
// those without an alias get their package's in front: DiagRange and RouteRange.
func nameTypes(types []reflect.Type, aliases map[goName]string) (map[reflect.Type]string, error) {
	wanted := func(t reflect.Type) (name string, aliased bool) {
		if alias, ok := aliases[goName{t.PkgPath(), t.Name()}]; ok {
			return alias, true
		}
		return capitalized(t.Name()), false
	}
	claims := map[string]int{operationsName: 1}
	for _, t := range types {
		name, _ := wanted(t)
		claims[name]++
	}
	names, taken := map[reflect.Type]string{}, map[string]bool{operationsName: true}
	for _, t := range types {
		name, aliased := wanted(t)
		if claims[name] > 1 && !aliased {
			name = capitalized(path.Base(t.PkgPath())) + name
		}
		if taken[name] || !token.IsIdentifier(name) {
			return nil, fmt.Errorf("%v cannot be called %s: give it an alias in package core", t, name)
		}
		names[t], taken[name] = name, true
	}
	return names, nil
}

func capitalized(name string) string { return strings.ToUpper(name[:1]) + name[1:] }
