package sim

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/numaflow/pipeline"
	"github.com/biplane-dag/biplane/core/internal/script"
)

// A builtin is a function that runs instead of a vertex's container.
type builtin string

const (
	passThrough builtin = "pass-through"
	evenOdd     builtin = "even-odd"
	flatMap     builtin = "flat-map"
	count       builtin = "count"
	sum         builtin = "sum"
)

// scriptSteps is what one call of a script counts towards Limits.Steps.
const scriptSteps = 20

// mapper returns the function of a map, or of a source's transformer.
func (f builtin) mapper() script.Mapper {
	switch f {
	case evenOdd:
		keys, tags := [2][]string{{"even"}, {"odd"}}, [2][]string{{"even-tag"}, {"odd-tag"}}
		return func(m script.Message, out []script.Message) ([]script.Message, error) {
			if n, ok := number(m.Value); ok {
				m.Keys, m.Tags = keys[n&1], tags[n&1]
			} else {
				m.Tags = []string{pipeline.DropTag}
			}
			return append(out, m), nil
		}
	case flatMap:
		return func(m script.Message, out []script.Message) ([]script.Message, error) {
			for part := range strings.SplitSeq(fmt.Sprint(m.Value), ",") {
				m.Value = valueOf(part)
				out = append(out, m)
			}
			return out, nil
		}
	}
	return func(m script.Message, out []script.Message) ([]script.Message, error) { return append(out, m), nil }
}

func number(value any) (int64, bool) {
	if text, ok := value.(string); ok {
		n, err := strconv.ParseInt(strings.TrimSpace(text), 10, 64)
		return n, err == nil
	}
	n, ok := value.(int64)
	return n, ok
}

// loadFunction sets the vertex's mapper or reducer.
func (v *vertex) loadFunction() (err error) {
	switch {
	case v.script == nil:
		v.mapper = v.function.mapper()
	case v.Kind == pipeline.Reduce:
		v.reducer, err = script.OpenReducer(*v.script)
	default:
		v.mapper, err = script.OpenMapper(*v.script, v.Kind == pipeline.Source)
	}
	return err
}

// standIn describes what runs instead of the vertex's container or connector.
func (v *vertex) standIn() string {
	does := map[builtin]string{
		passThrough: "passes each message through, without tags",
		evenOdd:     "keys each number as even or odd, and tags it even-tag or odd-tag",
		flatMap:     "splits each value at its commas",
		count:       "counts the messages of each window",
		sum:         "sums the values of each window",
	}[v.function]
	if v.script != nil {
		does = "runs its script"
	}
	switch {
	case v.Kind == pipeline.Sink && v.timePerMessage > 0:
		return "It takes " + formatTime(v.timePerMessage) + " to deliver each message."
	case v.Kind == pipeline.Sink:
		return ""
	case v.Kind != pipeline.Source && v.assumed:
		return "It has no " + pipeline.AnnotationPrefix + functionKey + ", so it " + does + "."
	case v.Kind != pipeline.Source:
		return "It " + does + "."
	}
	reads := "It has no " + pipeline.AnnotationPrefix + messagesKey + ", so it reads 1, 2, 3 and so on, one a second, without keys."
	if v.timeline != nil {
		reads = "It reads a timeline of " + humanize.Count(len(v.timeline), "message") + "."
	} else if v.Generator != nil {
		reads = "It generates the values 1, 2, 3 and so on."
		if v.Generator.Value != nil || v.Generator.ValueBlob != "" {
			reads = "It generates its configured value."
		}
	}
	switch {
	case v.script != nil || v.function != passThrough:
		return reads + " Its transformer " + does + "."
	case v.Transformer:
		return reads + " Its transformer changes nothing."
	}
	return reads
}
