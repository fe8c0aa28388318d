package yamldoc_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/yamldoc"
)

var awkward = rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{
	"", "null", "~", "true", "-1", "1e3", "a b", " a", "a ", "a: b", "a #b", "a,b", "[", "}", "'", `"`, `\`,
	"*a", "&a", "!a", "- a", "---", "<<", "|", "a\nb\n", "\t", "\u2028", "\u0085", "a/b~c", "😀",
}))

// leaves maps the path of each scalar and empty collection to its text.
func leaves(n *yamldoc.Node, path diag.Path, into map[diag.Path]string) map[diag.Path]string {
	for i, item := range n.Items {
		leaves(item, path.At(i), into)
	}
	for _, e := range n.Entries {
		leaves(e.Value, path.At(e.Key.Text), into)
	}
	if len(n.Items)+len(n.Entries) == 0 {
		into[path] = fmt.Sprint(n.Kind, ":", n.Text)
	}
	return into
}

// An author writes a random document in a random mix of styles.
type author struct {
	*rapid.T
	isJSON   bool
	comments int
	// targets are the paths that Set must accept.
	targets []diag.Path
}

func (a *author) pick(choices ...string) string { return rapid.SampledFrom(choices).Draw(a.T, "") }

func (a *author) comment() string {
	if a.isJSON || a.pick("", "#") == "" {
		return ""
	}
	a.comments++
	return " # note " + strconv.Itoa(a.comments) + " ]}"
}

// children calls write with the lead-in and the path of each child of a collection.
func (a *author) children(isMapping bool, least int, path diag.Path, write func(key string, path diag.Path)) {
	for i := range rapid.IntRange(least, 3).Draw(a.T, "children") {
		key := "k" + strconv.Itoa(i)
		switch {
		case !isMapping:
			write("", path.At(i))
		case a.isJSON:
			write(`"`+key+`":`, path.At(key))
		default:
			write(key+":", path.At(key))
		}
	}
	if isMapping {
		key := "n" + awkward.Draw(a.T, "key")
		a.targets = append(a.targets, path.At(key), path.At("new", key), path.At("<<"))
	}
}

func (a *author) flow(path diag.Path, indent string) string {
	brackets := a.pick("", "[]", "{}")
	if brackets == "" || len(path) > 8 {
		a.targets = append(a.targets, path)
		if a.isJSON {
			return a.pick("1", `"é\/"`, "null")
		}
		return a.pick("1", "é b", `"a\"]"`, "'a''}'", "~", "!!str 1")
	}
	text, tall, gap := brackets[:1], a.pick("", "tall") != "", ""
	a.children(brackets == "{}", 0, path, func(key string, path diag.Path) {
		text += gap
		if tall {
			text += a.comment() + "\n" + indent
		}
		text, gap = text+key+" "+a.flow(path, indent+" "), ","
	})
	if !a.isJSON {
		text += a.pick("", gap)
	}
	if tall {
		text += a.comment() + "\n" + indent
	}
	return text + brackets[1:]
}

// block returns lines, the first of them without its indentation.
func (a *author) block(isMapping bool, path diag.Path, indent string) string {
	var text string
	a.children(isMapping, 1, path, func(key string, path diag.Path) {
		if key == "" {
			key = "-"
		}
		text += indent + key
		switch form := a.pick("flow", "empty", "literal", "mapping", "list"); {
		case form == "flow" || len(path) > 8:
			text += " " + a.flow(path, indent+"  ") + a.comment() + "\n"
		case form == "empty":
			a.targets = append(a.targets, path, path.At("new"))
			text += a.pick("", " &a") + a.comment() + "\n"
		case form == "literal":
			a.targets = append(a.targets, path)
			text += a.pick(" |", " |+", " >-") + a.comment() + "\n" + indent + "  one\n" + indent + "   two \n"
		case key == "-":
			text += " " + a.block(form == "mapping", path, indent+"  ")
		default:
			text += a.pick("", " &a") + a.comment() + "\n" + indent + "  " + a.block(form == "mapping", path, indent+"  ")
		}
		text += a.pick("", "\n")
	})
	return text[len(indent):]
}

func TestSetChangesOneValueAndNothingElse(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a := author{T: t, isJSON: rapid.Bool().Draw(t, "json")}
		var text string
		if a.isJSON {
			text = `{"k": ` + a.flow("/k", "\t") + "}"
			a.targets = append(a.targets, "/new")
		} else {
			text = a.block(true, "", "")
		}
		text = a.pick("", "\uFEFF") + strings.ReplaceAll(text, "\n", a.pick("\n", "\r\n", "\r"))
		path, value := rapid.SampledFrom(a.targets).Draw(t, "path"), awkward.Draw(t, "value")

		before := parse(t, text)
		edits, err := before.Set(path, value)
		require.NoError(t, err, text)
		edited := yamldoc.Apply(text, edits)

		want := leaves(before.Root, "", map[diag.Path]string{})
		maps.DeleteFunc(want, func(p diag.Path, _ string) bool { return strings.HasPrefix(string(path), string(p)+"/") })
		want[path] = fmt.Sprint(yamldoc.Scalar, ":", value)
		require.Equal(t, want, leaves(parse(t, edited).Root, "", map[diag.Path]string{}), edited)
		for i := range a.comments {
			require.Contains(t, edited, "# note "+strconv.Itoa(i+1)+" ]}")
		}
		if a.isJSON {
			require.True(t, json.Valid([]byte(strings.TrimPrefix(edited, "\uFEFF"))), edited)
		}
	})
}

// FuzzParse checks that any text gives an error with a position or a tree that can be used in every way, and
// that JSON reads as encoding/json reads it.
func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		"a: &x {b: [1, 'two', c: d], e}\nf:\n  <<: *x\n  g: |+ # h\n    i\n\n  j: \"k\\n\\x41\"\n",
		"name: a\nmanager: {typ: b, min:1}\npair:\n- 1\n-\n? small\n: 1,000\n---\n!!str x\n",
		"{\"a\":\t[\"\\/\\ud83d\\ude00\u2028\", -1.5e3, null, {}], \"<<\": true}",
		"\xFF\xFEa\x00:\x00 \x001\x00", "a: [1,\n\tb: {", "%YAML 1.1\n---\n- >\n a\r\r b\n...\n",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		placed := func(err error) {
			for _, d := range diag.From(err, diag.CodeInternal, "") {
				require.NotEqual(t, diag.CodeInternal, d.Code, d.Message)
				require.Positive(t, d.Range.Start.Line, d.Message)
			}
		}
		documents, err := yamldoc.ParseAll(text, yamldoc.Limits{Bytes: 1 << 14})
		if err != nil {
			placed(err)
			require.False(t, json.Valid([]byte(text)) && diag.From(err, "", "")[0].Code == yamldoc.CodeSyntax)
			return
		}
		document := documents[len(documents)-1]
		if _, err := document.Decode(&sample{}, options); err != nil {
			placed(err)
		}
		var got, want any
		if _, err := document.Decode(&got, options); err == nil && json.Valid([]byte(text)) {
			decoder := json.NewDecoder(strings.NewReader(text))
			decoder.UseNumber()
			require.NoError(t, decoder.Decode(&want))
			require.Equal(t, want, got)
		}
		paths := slices.Sorted(maps.Keys(leaves(document.Root, "", map[diag.Path]string{})))
		for _, path := range paths[:min(len(paths), 6)] {
			r := document.Range(path)
			require.True(t, r.Start.Line < r.End.Line || r.Start.Line == r.End.Line && r.Start.Column <= r.End.Column, r)
			document.Within(path, diag.Position{Line: 2, Column: 2})
			for _, target := range []diag.Path{path, path[:strings.LastIndex(string(path), "/")+1] + "new"} {
				if _, err := document.Set(target, "v"); err != nil {
					placed(err)
				}
			}
		}
	})
}
