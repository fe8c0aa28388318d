package importer

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/settings"
	"github.com/biplane-dag/biplane/core/internal/yamldoc"
)

// width is where prose wraps, and past which an item takes a line for each key.
const width = 88

// A writer lays out a DAG as a person would write it. It goes by the DAG's JSON, so it knows every key.
type writer struct {
	strings.Builder
	remarks map[diag.Path]string
}

func write(dag []byte, header []string, remarks map[diag.Path]string) (string, error) {
	document, err := yamldoc.Parse(string(dag), yamldoc.Limits{Bytes: math.MaxInt32})
	if err != nil {
		return "", err
	}
	w := writer{remarks: remarks}
	for _, line := range header {
		w.comment("", line)
	}
	w.mapping(document.Root, "", "", "")
	return w.String(), nil
}

// mapping writes a line for each key. The first starts with lead, and the others with margin.
func (w *writer) mapping(n *yamldoc.Node, at diag.Path, lead, margin string) {
	// The long lists go last, so that what people edit is in view.
	lateness := func(e yamldoc.Entry) int { return slices.Index([]string{"inputs", "files"}, e.Key.Text) }
	entries := slices.Clone(n.Entries)
	slices.SortStableFunc(entries, func(a, b yamldoc.Entry) int { return lateness(a) - lateness(b) })
	for _, e := range entries {
		key, value := e.Key.Text, e.Value
		start := lead + yamldoc.Quote(key) + ":"
		switch lead = margin; {
		case key == "assumed":
			w.wrap(start+" ", margin+"  ", yamldoc.Quote(value.Text))
		case key == "settings" && len(value.Entries) > 0:
			w.WriteString(start + "\n")
			w.mapping(value, at.At(key), margin+"  ", margin+"  ")
		case len(value.Items) > 0 && value.Items[0].Kind == yamldoc.Mapping:
			w.WriteString(start + "\n")
			for i, item := range value.Items {
				w.item(item, at.At(key, i), margin+"  ", key != "vertices" && key != "inputs")
			}
		default:
			w.WriteString(start + " " + yamldoc.Inline(value))
			w.aside(w.remarks[at.At(key)], readable(key, value))
		}
	}
}

func (w *writer) item(n *yamldoc.Node, at diag.Path, margin string, terse bool) {
	if remark := w.remarks[at]; remark != "" {
		w.comment(margin, remark)
	}
	line := margin + "- " + yamldoc.Inline(n)
	_, assumed := n.Field("assumed")
	_, own := n.Field("settings")
	if !terse && (len(line) > width || assumed != nil || own != nil) {
		w.mapping(n, at, margin+"- ", margin+"  ")
		return
	}
	w.WriteString(line)
	if terse {
		w.aside()
	} else {
		w.aside(readable("", n))
	}
}

// readable gives the first large size in a value as people read it.
func readable(key string, n *yamldoc.Node) string {
	for _, e := range n.Entries {
		if size := readable(e.Key.Text, e.Value); size != "" {
			return size
		}
	}
	setting, _ := settings.Lookup(key)
	isSize := setting.Type == settings.Size || slices.Contains([]string{"size", "dataSize", "blockSize", "outputBytes"}, key)
	if size, _ := strconv.ParseInt(n.Text, 10, 64); isSize && size >= 1<<20 {
		return humanize.Size(size)
	}
	return ""
}

// aside ends a line, with a comment if there is one.
func (w *writer) aside(remarks ...string) {
	if remarks = slices.DeleteFunc(remarks, func(r string) bool { return r == "" }); len(remarks) > 0 {
		w.WriteString(" # " + tame(strings.Join(remarks, "; ")))
	}
	w.WriteByte('\n')
}

func (w *writer) comment(margin, text string) { w.wrap(margin+"# ", margin+"#   ", tame(text)) }

// tame keeps a user's text inside its comment.
func tame(text string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) {
			return ' '
		}
		return r
	}, text)
}

// wrap breaks text at single spaces before a letter, where YAML reads the break as that space again.
func (w *writer) wrap(lead, margin, text string) {
	line := lead
	for i, word := range strings.Split(text, " ") {
		switch {
		case i == 0:
		case len(line)+len(word) >= width && word != "" && unicode.IsLetter(rune(word[0])) && !strings.HasSuffix(line, " "):
			w.WriteString(line + "\n")
			line = margin
		default:
			line += " "
		}
		line += word
	}
	w.WriteString(line + "\n")
}
