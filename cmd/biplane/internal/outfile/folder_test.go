package outfile_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/biplane-dag/biplane/cmd/biplane/internal/outfile"
)

func TestAFolderIsWrittenWholeOrNotAtAll(t *testing.T) {
	for _, folder := range []string{"new", "."} {
		t.Chdir(t.TempDir())
		listing := func() []string {
			names, err := filepath.Glob("*")
			require.NoError(t, err)
			return names
		}
		assert.Error(t, outfile.WriteFolder(folder, map[string]string{"a": "a file", "a/b": "and a folder"}))
		assert.Empty(t, listing())

		require.NoError(t, outfile.WriteFolder(folder, map[string]string{"a/b": "first"}))
		assert.Len(t, listing(), 1)
		assert.ErrorContains(t, outfile.WriteFolder(folder, map[string]string{"a/b": "second"}), "not empty")
		text, err := os.ReadFile(filepath.Join(folder, "a", "b"))
		require.NoError(t, err)
		assert.Equal(t, "first", string(text))
	}
}
