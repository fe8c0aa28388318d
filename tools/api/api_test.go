// Package api_test pins all that a Go program can reach through the public packages.
package api_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	core   = "github.com/biplane-dag/biplane/core"
	golden = "testdata/api.txt"
)

var rewrite = flag.Bool("rewrite", false, "add the new names to "+golden)

func TestThePublicAPIOnlyGrows(t *testing.T) {
	got := list(publicPackages(t))
	assert.NotContains(t, got, "internal/", "A caller cannot name these types. Add them to core/aliases.txt.")
	want, err := os.ReadFile(golden)
	require.NoError(t, err)
	require.Empty(t, missing(string(want), got), "Changing or removing these would break programs.")
	if *rewrite {
		require.NoError(t, os.WriteFile(golden, []byte(got), 0o600))
		return
	}
	assert.Empty(t, missing(got, string(want)), "These are new. To support them in every later release, run go test ./tools/api -rewrite.")
}

// missing returns the lines of a that b lacks.
func missing(a, b string) []string {
	others := strings.Split(b, "\n")
	return slices.DeleteFunc(strings.Split(a, "\n"), func(line string) bool { return slices.Contains(others, line) })
}

func publicPackages(t *testing.T) (public []*types.Package) {
	t.Helper()
	// With these flags, the compiler's work is shared with the Makefile's.
	command := exec.CommandContext(t.Context(), "go", "list", "-trimpath", "-export", "-deps", "-json=ImportPath,Dir,Export", core+"/...")
	command.Env, command.Stderr = append(os.Environ(), "CGO_ENABLED=0"), os.Stderr
	listed, err := command.Output()
	require.NoError(t, err)
	exports := map[string]string{}
	compiled := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) })
	for decoder := json.NewDecoder(bytes.NewReader(listed)); decoder.More(); {
		var p struct{ ImportPath, Dir, Export string }
		require.NoError(t, decoder.Decode(&p))
		exports[p.ImportPath] = p.Export
		if !strings.HasPrefix(p.ImportPath, core) {
			continue
		}
		_, err := os.ReadDir(p.Dir) // Go's test cache cannot see what a child process reads.
		require.NoError(t, err)
		if !isInternal(p.ImportPath) {
			pkg, err := compiled.Import(p.ImportPath)
			require.NoError(t, err)
			public = append(public, pkg)
		}
	}
	return public
}
