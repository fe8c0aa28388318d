// Package vectors holds the results that real Tez, Hive and Numaflow gave for generated inputs, and
// compares the engine's results with them. Only tests import it. Never edit an expected value.
package vectors

import (
	"bytes"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
)

//go:embed testdata/*.jsonl
var files embed.FS

// A Case is one request with its recorded answer.
type Case struct {
	ID     string          `json:"id"`
	Op     string          `json:"op"`
	Input  json.RawMessage `json:"input"`
	Expect json.RawMessage `json:"expect"`
	// Rule names the check that rejected the input, if any.
	Rule string `json:"rule"`
	// Request is the case's whole line, which is a valid request to Engine.Call.
	Request []byte `json:"-"`
}

// Load returns the cases of one operation.
func Load(op string) ([]Case, error) {
	data, err := files.ReadFile("testdata/" + op + ".jsonl")
	if err != nil {
		return nil, err
	}
	var cases []Case
	for line := range bytes.Lines(data) {
		c := Case{Request: line}
		if err := json.Unmarshal(line, &c); err != nil {
			return nil, err
		}
		cases = append(cases, c)
	}
	return cases, nil
}

// Compare returns the first difference between a result of Engine.Call and the recorded one, or nil.
// The result may have extra fields, but lists, and maps keyed by vertex name, must match exactly.
func (c Case) Compare(answer []byte) error {
	var want map[string]any
	var got struct {
		Result map[string]any
		Error  *struct{ Code, Message string }
	}
	if err := errors.Join(decode(c.Expect, &want), decode(answer, &got)); err != nil {
		return err
	}
	refused := want["error"] == true
	switch {
	case refused && got.Error == nil:
		return errors.New("answered, but the real system refuses this input")
	case refused && slices.Contains([]string{"", "internal", "unknown-op", "bad-request", "limit"}, got.Error.Code):
		return fmt.Errorf("refused for the wrong reason: %v", *got.Error)
	case refused:
		return nil
	case got.Error != nil:
		return fmt.Errorf("refused: %v", *got.Error)
	case want["order"] == nil && got.Result["order"] != nil:
		return errors.New("result.order: given, but tasks were scheduled in index order")
	}
	return compare(want, got.Result, "result", false)
}

func decode(data []byte, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	return decoder.Decode(into)
}

func compare(want, got any, path string, whole bool) error {
	switch want := want.(type) {
	case map[string]any:
		if got, ok := got.(map[string]any); ok && (!whole || len(got) == len(want)) {
			return compareFields(want, got, path)
		}
	case []any:
		if got, ok := got.([]any); ok && len(got) == len(want) {
			for i := range want {
				if err := compare(want[i], got[i], fmt.Sprintf("%s[%d]", path, i), false); err != nil {
					return err
				}
			}
			return nil
		}
	default:
		if want == got {
			return nil
		}
	}
	return fmt.Errorf("%s: %.200s, recorded %.200s", path, fmt.Sprint(got), fmt.Sprint(want))
}

func compareFields(want, got map[string]any, path string) error {
	for _, key := range slices.Sorted(maps.Keys(want)) {
		byVertex := slices.Contains([]string{"inputs", "outputs", "events", "routers"}, key)
		if err := compare(want[key], got[key], path+"."+key, byVertex); err != nil {
			return err
		}
	}
	return nil
}
