package dagfile_test

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/cockroachdb/datadriven"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/format/dagfile"
	"github.com/biplane-dag/biplane/core/internal/yamldoc"
)

// TestTranscripts runs the files in testdata. Their commands are:
//
//	read [escaped] [bytes=N] [depth=N] [vertices=N]   the DAG as JSON, or the problems
//	set path=P value=V                                the text after the edit
//
// With "escaped", the input is the inside of a Go string literal.
func TestTranscripts(t *testing.T) {
	datadriven.Walk(t, "testdata", func(t *testing.T, path string) {
		datadriven.RunTest(t, path, func(t *testing.T, d *datadriven.TestData) string {
			text := d.Input
			if d.HasArg("escaped") {
				var err error
				text, err = strconv.Unquote(`"` + text + `"`)
				require.NoError(t, err)
			}
			var limits dagfile.Limits
			d.MaybeScanArgs(t, "bytes", &limits.Bytes)
			d.MaybeScanArgs(t, "depth", &limits.Depth)
			d.MaybeScanArgs(t, "vertices", &limits.Vertices)
			file, err := dagfile.Read(text, limits)
			if err != nil {
				return problems(text, err)
			}
			if d.Cmd == "read" {
				out, err := json.Marshal(file.DAG)
				require.NoError(t, err)
				return string(out)
			}
			var path, value string
			d.ScanArgs(t, "path", &path)
			d.ScanArgs(t, "value", &value)
			edits, err := file.Set(diag.Path(path), value)
			if err != nil {
				return problems(text, err)
			}
			return yamldoc.Apply(text, edits)
		})
	})
}

func problems(text string, err error) string {
	var out strings.Builder
	at := func(r diag.Range) string {
		return fmt.Sprintf("%d:%d-%d:%d", r.Start.Line, r.Start.Column, r.End.Line, r.End.Column)
	}
	for _, d := range diag.From(err, diag.CodeInternal, "") {
		fmt.Fprintf(&out, "%s %s: %s\n", at(d.Range), d.Code, d.Message)
		for _, note := range d.Notes {
			fmt.Fprintf(&out, "  %s %s\n", at(note.Range), note.Message)
		}
		if d.Fix != nil {
			line := strings.Split(yamldoc.Apply(text, d.Fix.Edits), "\n")[d.Range.Start.Line-1]
			fmt.Fprintf(&out, "  %s => %s\n", d.Fix.Title, strings.TrimSpace(line))
		}
	}
	return out.String()
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const clean = "name: |\n  Größe\n  😀\nvertices:\n  - {name: A, outputBytes: 1MB}\n"
	inUTF16 := func(order binary.AppendByteOrder, text string) string {
		var data []byte
		for _, unit := range utf16.Encode([]rune(text)) {
			data = order.AppendUint16(data, unit)
		}
		return string(data)
	}
	want, err := dagfile.Read(clean, dagfile.Limits{})
	require.NoError(t, err)
	for name, text := range map[string]string{
		"byte order mark":   "\uFEFF" + clean,
		"CRLF":              strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":                strings.ReplaceAll(clean, "\n", "\r"),
		"UTF-16LE":          inUTF16(binary.LittleEndian, "\uFEFF"+clean),
		"UTF-16BE":          inUTF16(binary.BigEndian, "\uFEFF"+clean),
		"UTF-16 unmarked":   inUTF16(binary.LittleEndian, clean),
		"no last line end":  strings.TrimSpace(clean),
		"trailing blanks":   clean + "  \n\n",
		"trailing ---":      clean + "---\n",
		"other letter case": strings.NewReplacer("vertices", "VERTICES", "outputBytes", "output_bytes").Replace(clean),
	} {
		got, err := dagfile.Read(text, dagfile.Limits{})
		require.NoError(t, err, name)
		assert.Equal(t, want.DAG, got.DAG, name)
		const path = "/vertices/0/outputBytes"
		assert.Equal(t, 5, got.Range(path).Start.Line, name)
		_, found := got.Find(path)
		assert.True(t, found, name)
	}
}

func TestALoneNameIsAListOfOne(t *testing.T) {
	const text = `
vertices: [{name: A, operators: [{aggregate: {by: %s, compute: %s}}, {hashJoin: {with: B, on: %s}}]}]
edges: [{from: B, to: A, movement: broadcast, key: %[1]s}]`
	want, err := dagfile.Read(fmt.Sprintf(text, "[word]", "[count]", "[1.10]"), dagfile.Limits{})
	require.NoError(t, err)
	got, err := dagfile.Read(fmt.Sprintf(text, "word", "count", "1.10"), dagfile.Limits{})
	require.NoError(t, err)
	assert.Equal(t, want.DAG, got.DAG)
	assert.Equal(t, diag.Position{Line: 3, Column: 52}, got.Place(diag.List{{Path: "/edges/0/key/0"}})[0].Range.Start)

	_, err = dagfile.Read(fmt.Sprintf(text, `"a, b"`, "count", "id"), dagfile.Limits{})
	assert.ErrorContains(t, err, `"by" must be a list`)
}

func TestDeepNestingIsALimit(t *testing.T) {
	for _, opener := range []string{"[", `{"a":`, "- ", "? ", "[a: "} {
		_, err := dagfile.Read(strings.Repeat(opener, 100_000), dagfile.Limits{})
		assert.Equal(t, diag.CodeLimit, diag.From(err, "", "")[0].Code, opener)
	}
}

func BenchmarkRead(b *testing.B) {
	for _, vertices := range []int{30, 2000, 20000} {
		var text strings.Builder
		text.WriteString("vertices:\n")
		for i := range vertices {
			fmt.Fprintf(&text, "  - name: V%d\n    parallelism: 10\n    outputBytes: 100MiB\n", i)
		}
		text.WriteString("edges:\n")
		for i := range vertices - 1 {
			fmt.Fprintf(&text, "  - {from: V%d, to: V%d, movement: scatter-gather}\n", i, i+1)
		}
		file, err := dagfile.Read(text.String(), dagfile.Limits{})
		require.NoError(b, err)
		oneLine, err := json.Marshal(file.DAG)
		require.NoError(b, err)
		for _, form := range []struct{ name, text string }{
			{"block", text.String()}, {"json", string(oneLine)}, {"flow", string(oneLine) + " # not JSON"},
		} {
			b.Run(fmt.Sprint(form.name, "/", vertices), func(b *testing.B) {
				b.SetBytes(int64(len(form.text)))
				for b.Loop() {
					_, err := dagfile.Read(form.text, dagfile.Limits{})
					require.NoError(b, err)
				}
			})
		}
	}
}
