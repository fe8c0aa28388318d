// Package imports_test holds the direction of the module's imports.
package imports_test

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const module = "github.com/biplane-dag/biplane/"

// layers are the rows of the table of packages in docs/architecture.md. A package may import those
// in the rows below its own, and the packages in its own folder. A folder stands for all that is in it.
type layers [][]string

var (
	packageTable = regexp.MustCompile(`(?s)\n\| Package \| Job \|\n.*?\n(.*?)\n\n`)
	packageName  = regexp.MustCompile("(\\*\\*)?`([a-z]+)(/?)(…?)`")
)

func readLayers(t *testing.T) (rows layers) {
	t.Helper()
	page, err := os.ReadFile("../../docs/architecture.md")
	require.NoError(t, err)
	table := packageTable.FindStringSubmatch(string(page))
	require.NotNil(t, table, "the page has no table of packages")
	for line := range strings.Lines(table[1]) {
		var row []string
		for _, m := range packageName.FindAllStringSubmatch(strings.Split(line, "|")[1], -1) {
			switch name, public, top := m[2], m[1] != "", m[3] != "" && m[4] == ""; {
			case top || name == "core":
				row = append(row, name)
			case public:
				row = append(row, "core/"+name)
			default:
				row = append(row, "core/internal/"+name)
			}
		}
		rows = append(rows, row)
	}
	return rows
}

// impure are the packages, with those beneath them, that would give the engine a clock, files,
// a network or chance, or else a size that every learner would download.
var impure = []string{
	"os", "io/ioutil", "path/filepath", "net", "time", "syscall", "log", "crypto/rand", "unsafe",
	"text/template", "html/template", "github.com/hack-pad/safejs",
}

func within(pkg, folder string) bool { return pkg == folder || strings.HasPrefix(pkg, folder+"/") }

// find returns the entry that pkg belongs to, and its row, or -1 if there is none.
func (rows layers) find(pkg string) (entry string, row int) {
	for entry = pkg; entry != "." && (entry != "core" || pkg == "core"); entry = path.Dir(entry) {
		if row = slices.IndexFunc(rows, func(l []string) bool { return slices.Contains(l, entry) }); row >= 0 {
			return entry, row
		}
	}
	return "", -1
}

// objection says why pkg may not import imported, or nothing if it may.
func (rows layers) objection(pkg, imported string) string {
	target, ours := strings.CutPrefix(imported, module)
	if !ours {
		if within(pkg, "core") && slices.ContainsFunc(impure, func(p string) bool { return within(imported, p) }) {
			return "the engine must stay pure and small"
		}
		return ""
	}
	from, fromRow := rows.find(pkg)
	to, toRow := rows.find(target)
	switch {
	case within(target, "core/internal") && !within(pkg, "core"):
		return "a door uses only the public packages"
	case from != to && toRow <= fromRow:
		return "imports point down the layers"
	}
	return ""
}

// check reads every Go file of tree but the tests, whatever its build tags.
func check(t *testing.T, tree fs.FS) (files int, problems []string) {
	t.Helper()
	rows := readLayers(t)
	require.NoError(t, fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() && slices.Contains([]string{".git", "node_modules", "testdata"}, entry.Name()) {
			return fs.SkipDir
		}
		if path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") {
			return nil
		}
		source, err := fs.ReadFile(tree, name)
		require.NoError(t, err)
		file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.SkipObjectResolution)
		require.NoError(t, err)
		files++
		problems = append(problems, rows.checkFile(name, file)...)
		return nil
	}))
	return files, problems
}

func (rows layers) checkFile(name string, file *ast.File) (problems []string) {
	pkg := path.Dir(name)
	if _, row := rows.find(pkg); row < 0 {
		return []string{name + " is in no layer: add its package to docs/architecture.md"}
	}
	for _, spec := range file.Imports {
		imported := strings.Trim(spec.Path.Value, `"`)
		if why := rows.objection(pkg, imported); why != "" {
			problems = append(problems, fmt.Sprintf("%s imports %s: %s", name, strings.TrimPrefix(imported, module), why))
		}
	}
	for node := range ast.Preorder(file) {
		if _, starts := node.(*ast.GoStmt); starts && within(pkg, "core") {
			problems = append(problems, name+" starts a goroutine: the engine must stay deterministic")
		}
	}
	return problems
}

func TestImportsPointDown(t *testing.T) {
	files, problems := check(t, os.DirFS("../.."))
	assert.Greater(t, files, 30, "the walk missed most of the module")
	assert.Empty(t, problems)
}

func TestEachRuleCanFail(t *testing.T) {
	importing := func(pkg string) *fstest.MapFile {
		return &fstest.MapFile{Data: fmt.Appendf(nil, "package p; import %q", pkg)}
	}
	_, problems := check(t, fstest.MapFS{
		"cmd/biplane/fine.go":             importing(module + "cmd/biplane/internal/term"),
		"core/dag/up.go":                  importing(module + "core/route"),
		"core/fine.go":                    importing(module + "core/internal/format/dagfile"),
		"core/diag/sideways.go":           importing(module + "core/why"),
		"core/internal/new/new.go":        importing(module + "core/dag"),
		"core/public/public.go":           importing("fmt"),
		"core/internal/run/clock.go":      importing("time"),
		"core/internal/run/clock_test.go": importing("time"),
		"core/spawn.go":                   {Data: []byte("package p; func f() { go f() }")},
		"core/why/js.go":                  importing("syscall/js"),
		"wasm/main.go":                    importing(module + "core/internal/plan"),
	})
	assert.Equal(t, []string{
		"core/dag/up.go imports core/route: imports point down the layers",
		"core/diag/sideways.go imports core/why: imports point down the layers",
		"core/internal/new/new.go is in no layer: add its package to docs/architecture.md",
		"core/internal/run/clock.go imports time: the engine must stay pure and small",
		"core/public/public.go is in no layer: add its package to docs/architecture.md",
		"core/spawn.go starts a goroutine: the engine must stay deterministic",
		"core/why/js.go imports syscall/js: the engine must stay pure and small",
		"wasm/main.go imports core/internal/plan: a door uses only the public packages",
	}, problems)
}
