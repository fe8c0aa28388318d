// Package docs_test checks the manual against the program: it runs every example and follows every link.
package docs_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

const root = "../.."

// A page is a Markdown file, split into fenced blocks and prose.
type page struct {
	path   string // relative to the repository root
	prose  []string
	blocks []block
}

// A block is a fenced code block. Options may follow the language, as in "yaml in=questions".
type block struct {
	place, language string
	options         map[string]string
	text            string
}

func manual(t *testing.T) (pages []page) {
	t.Helper()
	paths, err := filepath.Glob(root + "/docs/*.md")
	require.NoError(t, err)
	require.Greater(t, len(paths), 10, "most of the manual is missing")
	for _, path := range append(paths, root+"/README.md") {
		pages = append(pages, parse(strings.TrimPrefix(path, root+"/"), read(t, path)))
	}
	return pages
}

func parse(path, text string) page {
	p := page{path: path}
	var open *block
	var indent string
	for i, line := range strings.Split(text, "\n") {
		before, info, found := strings.Cut(line, "```")
		fenced := found && strings.TrimSpace(before) == ""
		switch {
		case fenced && open == nil:
			open, indent = newBlock(fmt.Sprintf("%s:%d", path, i+1), info), before
		case fenced:
			p.blocks = append(p.blocks, *open)
			open = nil
		case open != nil:
			open.text += strings.TrimPrefix(line, indent) + "\n"
		default:
			p.prose = append(p.prose, line)
		}
	}
	return p
}

func newBlock(place, info string) *block {
	language, options, _ := strings.Cut(info, " ")
	b := &block{place: place, language: language, options: map[string]string{}}
	for option := range strings.FieldsSeq(options) {
		key, value, _ := strings.Cut(option, "=")
		b.options[key] = value
	}
	return b
}

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(text)
}
