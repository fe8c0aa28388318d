//go:build built

// This test needs the built site, so it is behind a tag: run "make test-release".
package release_test

import (
	"bufio"
	"crypto/sha256"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func run(t *testing.T, command ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), command[0], command[1:]...)
	cmd.Stderr = t.Output()
	out, err := cmd.Output()
	require.NoError(t, err, "%v: %s", command, out)
	return string(out)
}

func read(t *testing.T, path ...string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(path...))
	require.NoError(t, err)
	return string(content)
}

func TestAnArchiveWorksOutsideTheCheckout(t *testing.T) {
	checkout, err := filepath.Abs("../..")
	require.NoError(t, err)
	folder, name := t.TempDir(), fmt.Sprintf("biplane-v9.8.7-%s-%s", runtime.GOOS, runtime.GOARCH)
	t.Chdir(checkout)
	run(t, "tools/release/pack", folder, "v9.8.7", runtime.GOOS+"/"+runtime.GOARCH)

	t.Chdir(folder)
	assert.Equal(t, fmt.Sprintf("%x  %s.tar.gz\n", sha256.Sum256([]byte(read(t, name+".tar.gz"))), name), read(t, "checksums.txt"))
	run(t, "tar", "-xzf", name+".tar.gz")
	t.Chdir(name)

	assert.Contains(t, run(t, "./biplane", "version"), "biplane v9.8.7 ")
	assert.Equal(t, run(t, "./biplane", "schema"), read(t, "dag.schema.json"))
	assert.Equal(t, read(t, checkout, "LICENSE"), read(t, "LICENSE"))
	licences := read(t, "licences.txt")
	assert.Contains(t, licences, "\npreact ")
	linked := regexp.MustCompile(`\tdep\t(\S+)\t(\S+)`).FindAllStringSubmatch(run(t, "go", "version", "-m", "biplane"), -1)
	require.NotEmpty(t, linked)
	for _, module := range linked {
		assert.Contains(t, licences, "\n"+module[1]+" "+module[2]+"\n")
	}

	assert.Contains(t, run(t, "./biplane", "plan", "examples/first.yaml"), "6 connections")
	assert.Contains(t, run(t, "./biplane", "run", "examples/own-manager.yaml"), "The DAG succeeded")
	assert.Contains(t, run(t, "./biplane", "run", "examples/wordcount.yaml", "--output", "counts=-"), "\nwing,4\n")
	require.NoError(t, os.WriteFile("progress.json", []byte(`{"format": "biplane-progress", "version": 1, "pages": {}}`), 0o600))
	assert.Contains(t, run(t, "./biplane", "grade", "progress.json", "--json"), `"untried"`)

	url := serve(t)
	site, err := os.ReadDir(filepath.Join(checkout, "dist/site"))
	require.NoError(t, err)
	require.NotEmpty(t, site)
	var changing []string
	for _, file := range site {
		response, err := http.Get(url + file.Name())
		require.NoError(t, err)
		content, err := io.ReadAll(response.Body)
		require.NoError(t, err)
		require.NoError(t, response.Body.Close())
		assert.Equal(t, sha256.Sum256([]byte(read(t, checkout, "dist/site", file.Name()))), sha256.Sum256(content), file.Name())
		assert.True(t, response.Uncompressed, "%s came gzipped", file.Name())
		assert.NotEqual(t, "application/octet-stream", response.Header.Get("Content-Type"), file.Name())
		if !strings.Contains(response.Header.Get("Cache-Control"), "immutable") {
			changing = append(changing, file.Name())
		}
	}
	assert.Equal(t, []string{"course.json", "dag.schema.json", "embed.html", "index.html", "licences.txt", "service-worker.js"}, changing)
}

// serve starts the program in the current folder, and returns its URL.
func serve(t *testing.T) string {
	t.Helper()
	server := exec.CommandContext(t.Context(), "./biplane", "serve", "--port", "0")
	printed, err := server.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, server.Start())
	t.Cleanup(func() { _ = server.Wait() }) // The end of the test kills it.
	line, err := bufio.NewReader(printed).ReadString('\n')
	require.NoError(t, err)
	return regexp.MustCompile(`http://\S+`).FindString(line)
}
