package recordfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"iter"
	"strings"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/record"
)

const jsonSpace = " \t\n"

// readJSONL makes two passes: one to validate the text and find its columns, and one to read the cells.
func (r *reader) readJSONL() error {
	names, index, records, err := r.findColumns()
	if err != nil {
		return err
	}
	r.begin(records, names...)
	cells, seen := make([]record.Value, len(names)), make([]struct{ number, text, warned bool }, len(names))
	offset, number := 0, 0
	for line := range strings.Lines(r.text) {
		number++
		if strings.TrimSpace(line) != "" {
			for i := range cells {
				cells[i] = record.Null()
			}
			for key, raw := range members(line) {
				v, exact := jsonValue(raw)
				i := index[key]
				cells[i] = v
				column := &seen[i]
				column.number = column.number || v.Kind() == record.KindInt || v.Kind() == record.KindFloat
				column.text = column.text || v.Kind() == record.KindText
				switch {
				case column.warned:
				case !exact:
					column.warned = true
					r.warn(codeMixed, offset, "has %s under %s, which is kept as text since a number would lose digits.", humanize.Quote(raw), humanize.Quote(key))
				case column.number && column.text:
					column.warned = true
					r.warn(codeMixed, offset, `makes %s a column of both text and numbers. As keys, 7 and "7" differ.`, humanize.Quote(key))
				}
			}
			r.add(offset, number, cells)
		}
		offset += len(line)
	}
	return nil
}

// findColumns returns the keys of all objects, in the order in which they first appear.
func (r *reader) findColumns() (names []string, index map[string]int, records int, err error) {
	index = map[string]int{}
	var lastSeen []int // for each column, the last record that had it
	var buffer []byte
	end := 0
	for line := range strings.Lines(r.text) {
		offset := end
		end += len(line)
		if strings.TrimSpace(line) == "" {
			continue
		}
		buffer = append(buffer[:0], line...)
		if !json.Valid(buffer) || strings.TrimLeft(line, jsonSpace)[0] != '{' {
			return nil, nil, 0, r.brokenLine(offset, strings.TrimRight(line, jsonSpace))
		}
		records++
		for key := range members(line) {
			i, known := index[key]
			if !known {
				i, index[key] = len(names), len(names)
				names, lastSeen = append(names, key), append(lastSeen, 0)
			}
			if lastSeen[i] == records {
				return nil, nil, 0, r.problem(codeRecord, offset, "has the key %s twice.", humanize.Quote(key)).Err()
			}
			lastSeen[i] = records
			if len(names) > maxColumns {
				break
			}
		}
		if err := r.checkSize(records, len(names)); err != nil {
			return nil, nil, 0, err
		}
	}
	if len(names) == 0 {
		return nil, nil, 0, diag.Refuse(codeHeader, "%s has no object with a key, so its records have no columns.", r.Name)
	}
	return names, index, records, nil
}

func (r *reader) brokenLine(offset int, line string) error {
	const rule = "JSON Lines has one whole object on each line"
	switch strings.TrimLeft(line, jsonSpace)[0] {
	case '[':
		return r.problem(codeRecord, offset, "starts an array, but %s. To convert a file, use jq -c '.[]'.", rule).Err()
	case '{':
	default:
		return r.problem(codeRecord, offset, "starts with %s, but %s.", humanize.Quote(line), rule).Err()
	}
	err := json.Unmarshal([]byte(line+"\n"), new(json.RawMessage))
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok && int(syntax.Offset) <= len(line) {
		return r.problem(codeRecord, offset+max(0, int(syntax.Offset)-1), "is not JSON: %v.", err).Err()
	}
	return r.problem(codeRecord, offset+len(line), "ends before its object does, but %s.", rule).Err()
}

// members yields the keys of a valid object, each with the text of its value.
func members(object string) iter.Seq2[string, string] {
	return func(yield func(key, raw string) bool) {
		for rest := object; ; {
			open := strings.IndexByte(rest, '"')
			if open < 0 {
				return
			}
			rest = rest[open:]
			key := rest[:stringEnd(rest)]
			rest = strings.TrimLeft(rest[len(key):], jsonSpace+":")
			raw := rest[:valueEnd(rest)]
			rest = rest[len(raw):]
			if !yield(unquote(key), strings.TrimSpace(raw)) {
				return
			}
		}
	}
}

// stringEnd returns the length of the string that s starts with.
func stringEnd(s string) int {
	i := 1
	for ; s[i] != '"'; i++ {
		if s[i] == '\\' {
			i++
		}
	}
	return i + 1
}

// valueEnd returns the offset of the comma or brace after the value that s starts with.
func valueEnd(s string) int {
	for i, depth := 0, 0; ; i++ {
		switch s[i] {
		case '"':
			i += stringEnd(s[i:]) - 1
		case '{', '[':
			depth++
		case '}', ']':
			depth--
			if depth < 0 {
				return i
			}
		case ',':
			if depth == 0 {
				return i
			}
		}
	}
}

func unquote(raw string) string {
	if !strings.Contains(raw, `\`) {
		return raw[1 : len(raw)-1]
	}
	var text string
	_ = json.Unmarshal([]byte(raw), &text) // findColumns has validated the line
	return text
}

// jsonValue converts a JSON value. exact is false for a number that is kept as text to preserve its digits.
func jsonValue(raw string) (v record.Value, exact bool) {
	switch raw[0] {
	case '"':
		return record.Text(unquote(raw)), true
	case 'n':
		return record.Null(), true
	case 't', 'f':
		return record.Bool(raw[0] == 't'), true
	case '{', '[':
		var compact bytes.Buffer
		_ = json.Compact(&compact, []byte(raw)) // findColumns has validated the line
		return record.Text(compact.String()), true
	}
	if v, exact = exactNumber(raw); !exact {
		v = record.Text(raw)
	}
	return v, exact
}
