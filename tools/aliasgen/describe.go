package main

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/doc"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
)

// A sourcePackage is the parsed source of one internal package.
type sourcePackage struct {
	*doc.Package
	folder  string
	aliases map[typeName]string
}

func readPackage(core fs.FS, folder string, aliases map[typeName]string) (*sourcePackage, error) {
	names, err := fs.Glob(core, path.Join("internal", folder, "*.go"))
	if err != nil {
		return nil, err
	}
	positions := token.NewFileSet()
	var files []*ast.File
	for _, name := range names {
		source, err := fs.ReadFile(core, name)
		if err != nil {
			return nil, err
		}
		file, err := parser.ParseFile(positions, name, source, parser.ParseComments)
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	parsed, err := doc.NewFromFiles(positions, files, internalPrefix+folder)
	return &sourcePackage{parsed, folder, aliases}, err
}

// describe returns the doc comment for the alias of a type.
func (p *sourcePackage) describe(name string) (string, error) {
	i := slices.IndexFunc(p.Types, func(t *doc.Type) bool { return t.Name == name })
	if i < 0 || p.Types[i].Doc == "" {
		return "", fmt.Errorf("%s has no documented type %s", p.folder, name)
	}
	t := p.Types[i]
	var items []string
	if fields, ok := t.Decl.Specs[0].(*ast.TypeSpec).Type.(*ast.StructType); ok {
		items = p.fields(fields)
	}
	for _, group := range t.Consts {
		for _, spec := range group.Decl.Specs {
			constant := spec.(*ast.ValueSpec)
			value := types.ExprString(constant.Values[0])
			comment := cmp.Or(constant.Doc, constant.Comment).Text()
			items = append(items, item(value, strings.TrimPrefix(comment, constant.Names[0].Name+" ")))
		}
	}
	for _, method := range t.Methods {
		items = append(items, item(method.Name+strings.TrimPrefix(p.publicName(method.Decl.Type), "func"), method.Doc))
	}
	return rename(t.Doc, name, p.aliases[typeName{p.folder, name}]) + strings.Join(items, ""), nil
}

// fields returns a list item for each field. Fields that one comment names share an item.
func (p *sourcePackage) fields(s *ast.StructType) (items []string) {
	var declared []string
	var comment string
	for _, field := range s.Fields.List {
		var names []string
		for _, name := range field.Names {
			names = append(names, name.Name)
		}
		own := cmp.Or(field.Doc, field.Comment).Text()
		shared := own == "" && len(names) > 0 && regexp.MustCompile(`\b`+names[0]+`\b`).MatchString(comment)
		if shared {
			items = items[:len(items)-1]
		} else {
			declared, comment = nil, own
		}
		declared = append(declared, cmp.Or(strings.Join(names, ", "), "embeds")+" "+p.publicName(field.Type))
		items = append(items, item(strings.Join(declared, "; "), comment))
	}
	return items
}

func item(declaration, comment string) string {
	if comment != "" {
		declaration += ": " + strings.Join(strings.Fields(comment), " ")
	}
	return "  - " + declaration + "\n"
}

var exportedName = regexp.MustCompile(`\b(?:([a-z]\w*)\.)?([A-Z]\w*)`)

// publicName writes a type as a caller of package core names it.
func (p *sourcePackage) publicName(expr ast.Expr) string {
	return exportedName.ReplaceAllStringFunc(types.ExprString(expr), func(name string) string {
		parts := exportedName.FindStringSubmatch(name)
		for target, alias := range p.aliases {
			if target.name == parts[2] && path.Base(target.folder) == cmp.Or(parts[1], p.Name) {
				return alias
			}
		}
		return name
	})
}

// rename puts the alias in place of the name that a doc comment starts with.
func rename(comment, name, alias string) string {
	article, rest, _ := strings.Cut(comment, name)
	if article == "A " || article == "An " {
		article = "A "
		if strings.ContainsRune("AEIO", rune(alias[0])) {
			article = "An "
		}
	}
	return article + alias + rest
}
