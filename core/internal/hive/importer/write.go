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

// width is the column at which prose wraps. An item that is longer gets a line for each key.
const width = 88

// A writer formats a DAG as YAML for people to edit. It works from the DAG's JSON, so it handles every key.
type writer struct {
	strings.Builder
	comments map[diag.Path]string
}

func write(dag []byte, header []string, comments map[diag.Path]string) (string, error) {
	document, err := yamldoc.Parse(string(dag), yamldoc.Limits{Bytes: math.MaxInt32})
	if err != nil {
		return "", err
	}
	w := writer{comments: comments}
	for _, line := range header {
		w.comment("", line)
	}
	w.mapping(document.Root, "", "", "")
	return w.String(), nil
}

// mapping writes a line for each key. The first starts with lead, and the others with margin.
func (w *writer) mapping(n *yamldoc.Node, at diag.Path, lead, margin string) {
	// The long lists go last, so that what people edit comes first.
	order := func(e yamldoc.Entry) int { return slices.Index([]string{"inputs", "files"}, e.Key.Text) }
	entries := slices.Clone(n.Entries)
	slices.SortStableFunc(entries, func(a, b yamldoc.Entry) int { return order(a) - order(b) })
	for _, e := range entries {
		key, value := e.Key.Text, e.Value
		start := lead + yamldoc.Quote(key) + ":"
		lead = margin
		switch {
		case key == "assumed":
			w.wrap(start+" ", margin+"  ", yamldoc.Quote(value.Text))
		case key == "settings" && len(value.Entries) > 0:
			w.line(start)
			w.mapping(value, at.At(key), margin+"  ", margin+"  ")
		case len(value.Items) > 0 && value.Items[0].Kind == yamldoc.Mapping:
			w.line(start)
			for i, item := range value.Items {
				w.item(item, at.At(key, i), margin+"  ", key == "vertices" || key == "inputs")
			}
		default:
			w.line(start+" "+yamldoc.Inline(value), w.comments[at.At(key)], readable(key, value))
		}
	}
}

// item writes a list's item on one line. A detailed one gets a line for each key if it needs that, and its size in a comment.
func (w *writer) item(n *yamldoc.Node, at diag.Path, margin string, detailed bool) {
	if comment := w.comments[at]; comment != "" {
		w.comment(margin, comment)
	}
	line := margin + "- " + yamldoc.Inline(n)
	_, assumed := n.Field("assumed")
	_, own := n.Field("settings")
	switch {
	case !detailed:
		w.line(line)
	case len(line) > width || assumed != nil || own != nil:
		w.mapping(n, at, margin+"- ", margin+"  ")
	default:
		w.line(line, readable("", n))
	}
}

// readable formats the first large size in a value, as in "5.4 GiB".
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

// line writes a line, followed by those comments that are not empty.
func (w *writer) line(text string, comments ...string) {
	if comments = slices.DeleteFunc(comments, func(c string) bool { return c == "" }); len(comments) > 0 {
		text += " # " + sanitize(strings.Join(comments, "; "))
	}
	w.WriteString(text + "\n")
}

func (w *writer) comment(margin, text string) { w.wrap(margin+"# ", margin+"#   ", sanitize(text)) }

// sanitize replaces the characters that could end a comment or hide its text.
func sanitize(text string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) {
			return ' '
		}
		return r
	}, text)
}

// wrap breaks text only at a single space before a letter, where YAML reads the break back as that space.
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
