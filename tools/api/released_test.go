package api_test

import (
	"archive/zip"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The archive holds the source of cmd/biplane as it was released, since a clone may lack the history.
// It is the largest program that was written against that release.
func TestTheReleasedCLIWorksAsAnOutsideModule(t *testing.T) {
	const module, outside = "github.com/biplane-dag/biplane", "example.com/cli"
	archive, err := zip.OpenReader("testdata/cli-0c7efb0.zip")
	require.NoError(t, err)
	defer archive.Close()
	folder := t.TempDir()
	copyFile := func(from fs.FS, name, old, replacement string) {
		text, err := fs.ReadFile(from, name)
		require.NoError(t, err)
		path := filepath.Join(folder, name)
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
		require.NoError(t, os.WriteFile(path, []byte(strings.ReplaceAll(string(text), old, replacement)), 0o600))
	}
	for _, file := range archive.File {
		if !file.FileInfo().IsDir() {
			copyFile(archive, file.Name, module+"/cmd/biplane", outside)
		}
	}
	root, err := filepath.Abs("../..")
	require.NoError(t, err)
	copyFile(os.DirFS(root), "go.mod", module, outside)
	copyFile(os.DirFS(root), "go.sum", module, outside)

	goCommand := func(args ...string) string {
		command := exec.CommandContext(t.Context(), "go", args...)
		command.Dir, command.Stderr = folder, t.Output()
		out, err := command.Output()
		require.NoError(t, err, args)
		return string(out)
	}
	goCommand("mod", "edit", "-require", module+"@v0.0.0", "-replace", module+"="+root)
	// The example has a script, so the request and the result also cross to the CLI's child process.
	assert.Contains(t, goCommand("run", ".", "run", "--json", filepath.Join(root, "examples/range-merge.yaml")), `"state": "SUCCEEDED"`)
}
