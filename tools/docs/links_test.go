package docs_test

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
)

var (
	link       = regexp.MustCompile(`\]\(([^)\s]+)\)`)
	inlineCode = regexp.MustCompile("`[^`]*`")
	heading    = regexp.MustCompile(`^#+ (.*)`)
	notInSlug  = regexp.MustCompile(`[^\pL\pN _-]`)
)

func TestLinksResolve(t *testing.T) {
	for _, p := range manual(t) {
		assert.Empty(t, brokenLinks(os.DirFS(root), p), p.path)
	}
}

func TestTheREADMEListsEachPage(t *testing.T) {
	readme := read(t, root+"/README.md")
	for _, p := range manual(t) {
		assert.True(t, p.path == "README.md" || strings.Contains(readme, "]("+p.path+")"), p.path)
	}
}

// The site reads the manual's contents from docs/README.md.
func TestTheContentsListEachPage(t *testing.T) {
	contents := read(t, root+"/docs/README.md")
	for _, p := range manual(t) {
		if name := path.Base(p.path); name != "README.md" {
			assert.Contains(t, contents, "]("+name+")")
		}
	}
}

func TestABrokenLinkIsFound(t *testing.T) {
	const text = "# A `b`, c\n# A `b`, c\n[1](#a-b-c) [2](a.md#a-b-c-1) [3](https://example.com) `[4](code)` [5](b.md) [6](#d)\n```\n# D\n```"
	tree := fstest.MapFS{"docs/a.md": {Data: []byte(text)}}
	assert.Equal(t, []string{"b.md", "#d"}, brokenLinks(tree, parse("docs/a.md", text)))
}

// brokenLinks returns the relative links whose file or anchor does not exist.
func brokenLinks(tree fs.FS, p page) (broken []string) {
	for _, line := range p.prose {
		for _, match := range link.FindAllStringSubmatch(inlineCode.ReplaceAllString(line, ""), -1) {
			if target := match[1]; !strings.Contains(target, "://") && !resolves(tree, p, target) {
				broken = append(broken, target)
			}
		}
	}
	return broken
}

func resolves(tree fs.FS, from page, target string) bool {
	name, anchor, anchored := strings.Cut(target, "#")
	if name == "" {
		name = path.Base(from.path)
	}
	name = path.Join(path.Dir(from.path), name)
	if !anchored {
		_, err := fs.Stat(tree, name)
		return err == nil
	}
	text, err := fs.ReadFile(tree, name)
	return err == nil && slices.Contains(anchors(parse(name, string(text))), anchor)
}

// anchors names the headings as GitHub does.
func anchors(p page) (slugs []string) {
	for _, line := range p.prose {
		if match := heading.FindStringSubmatch(line); match != nil {
			base := strings.ReplaceAll(notInSlug.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-")
			slug := base
			for n := 1; slices.Contains(slugs, slug); n++ {
				slug = fmt.Sprintf("%s-%d", base, n)
			}
			slugs = append(slugs, slug)
		}
	}
	return slugs
}
