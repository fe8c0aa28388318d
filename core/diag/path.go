package diag

import (
	"fmt"
	"strings"
)

// A Path names a value in a document, as a JSON Pointer (RFC 6901): "/edges/0/movement".
// The empty Path is the whole document.
type Path string

var (
	escaper   = strings.NewReplacer("~", "~0", "/", "~1")
	unescaper = strings.NewReplacer("~1", "/", "~0", "~")
)

// At returns the path of the given keys and list indexes, from the root of the document.
func At(steps ...any) Path { return Path("").At(steps...) }

// At returns p extended by the given keys and list indexes.
func (p Path) At(steps ...any) Path {
	for _, step := range steps {
		p += Path("/" + escaper.Replace(fmt.Sprint(step)))
	}
	return p
}

// Steps returns the keys and list indexes of p.
func (p Path) Steps() []string {
	steps := strings.Split(string(p), "/")[1:]
	for i, step := range steps {
		steps[i] = unescaper.Replace(step)
	}
	return steps
}
