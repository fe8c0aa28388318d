package grade

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/strictmath"
)

// matchMistake returns the Part of each condition in which an answer makes the mistake. Both are canonical.
func (q *question) matchMistake(v *variant, answer, mistake string) []string {
	matches := answer == mistake
	switch {
	case q.Table != nil, q.Groups != nil: // the mistake gives only the wrong entries, and the others may be anything
		given, mistaken := entriesOf(answer), entriesOf(mistake)
		return slices.DeleteFunc(slices.Sorted(maps.Keys(mistaken)), func(key string) bool { return given[key] != mistaken[key] })
	case q.Order != nil: // other items may come between the mistake's
		matches = inOrder(listOf(mistake), listOf(answer))
	case q.Edit != nil: // the file may be formatted in any way
		given, _ := v.facts(answer) // read has accepted both
		mistaken, _ := v.facts(mistake)
		matches = len(given.differences(mistaken)) == 0
	}
	if matches {
		return []string{""}
	}
	return nil
}

// readEntries reads an answer that is a JSON object with some of the keys. Blank entries are dropped.
func readEntries(answer string, keys []string) (map[string]string, error) {
	var raw map[string]json.RawMessage
	if json.Unmarshal([]byte(answer), &raw) != nil {
		return nil, errors.New(`it must be a JSON object, such as {"id": "answer"}`)
	}
	entries := map[string]string{}
	for _, key := range slices.Sorted(maps.Keys(raw)) {
		if !slices.Contains(keys, key) {
			return nil, noSuch(key, keys)
		}
		var text string
		if json.Unmarshal(raw[key], &text) != nil {
			text = string(raw[key]) // a number
		}
		if text = strings.TrimSpace(text); text != "" {
			entries[key] = text
		}
	}
	return entries, nil
}

// readList reads an answer that is a JSON list with some of the ids, each at most once.
func readList(answer string, ids []string) (list []string, err error) {
	if json.Unmarshal([]byte(answer), &list) != nil {
		return nil, errors.New(`it must be a JSON list, such as ["first", "second"]`)
	}
	for i, id := range list {
		if !slices.Contains(ids, id) {
			return nil, noSuch(id, ids)
		}
		if slices.Contains(list[:i], id) {
			return nil, fmt.Errorf("%q is there twice", id)
		}
	}
	return list, nil
}

func noSuch(id string, ids []string) error {
	return fmt.Errorf("%q is not one of %s", id, humanize.List("or", ids...))
}

// encode returns the canonical form of entries or a list. JSON sorts keys, so equal answers encode alike.
func encode(parts any) string {
	text, _ := json.Marshal(parts) // strings always encode
	return string(text)
}

func entriesOf(canonical string) (entries map[string]string) {
	_ = json.Unmarshal([]byte(canonical), &entries) // encode wrote it
	return entries
}

func listOf(canonical string) (list []string) {
	_ = json.Unmarshal([]byte(canonical), &list) // encode wrote it
	return list
}

// rightAnswer evaluates a kind's "is", and returns its canonical form.
func (v *variant) rightAnswer(at diag.Path, k kind, is expr) string {
	answer := v.answer(at.At("is"), is)
	canonical, err := k.read(v, at, answer)
	if err != nil {
		v.report(at.At("is"), "This gives %s, but %v.", answer, err)
	}
	return canonical
}

// shuffle puts options in an order that depends on their ids and the seed, and not on the file's order.
func shuffle(options []Option, random *strictmath.Random) {
	slices.SortStableFunc(options, func(a, b Option) int { return strings.Compare(a.ID, b.ID) })
	for i := len(options) - 1; i > 0; i-- {
		j := random.Below(uint64(i + 1))
		options[i], options[j] = options[j], options[i]
	}
}

// shuffler returns a random sequence that differs from the one that drew the parameters.
func (v *variant) shuffler() *strictmath.Random {
	random := ^strictmath.Random(v.seed)
	return &random
}
