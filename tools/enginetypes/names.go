package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"reflect"
	"strings"
)

// A goName identifies a named Go type by its package's import path.
type goName struct{ pkg, name string }

// readAliases finds each exported "type Alias = pkg.Name" in the package in dir.
func readAliases(dir fs.FS) (map[goName]string, error) {
	files, err := fs.Glob(dir, "*.go")
	if err != nil {
		return nil, err
	}
	aliases := map[goName]string{}
	for _, name := range files {
		if strings.HasSuffix(name, "_test.go") {
			continue
		}
		source, err := fs.ReadFile(dir, name)
		if err != nil {
			return nil, err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		for node := range ast.Preorder(file) {
			spec, ok := node.(*ast.TypeSpec)
			if !ok || !spec.Assign.IsValid() || !spec.Name.IsExported() {
				continue
			}
			if target, ok := spec.Type.(*ast.SelectorExpr); ok {
				aliases[goName{importPath(file, fmt.Sprint(target.X)), target.Sel.Name}] = spec.Name.Name
			}
		}
	}
	return aliases, nil
}

func importPath(file *ast.File, pkg string) string {
	for _, spec := range file.Imports {
		imported := strings.Trim(spec.Path.Value, `"`)
		if spec.Name == nil && path.Base(imported) == pkg || spec.Name != nil && spec.Name.Name == pkg {
			return imported
		}
	}
	return ""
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
