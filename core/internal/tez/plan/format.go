package plan

import (
	"strconv"

	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/route"
)

// SayTasks words ranges of a vertex's tasks: "B.0–B.3 and B.7".
func SayTasks(vertex string, ranges ...route.Range) string {
	return sayFew(ranges, "no task", "range", func(r route.Range) string {
		if r.Count == 1 {
			return humanize.Task(vertex, r.First)
		}
		return humanize.Task(vertex, r.First) + "–" + humanize.Task(vertex, r.End()-1)
	})
}

// SayBlocks words what a task reads from a vertex: "output 17 of A.0–A.9999".
func SayBlocks(source string, blocks []route.Block) string {
	return sayFew(blocks, "nothing from "+source, "block", func(b route.Block) string {
		outputs := "output " + strconv.Itoa(b.Outputs.First)
		if b.Outputs.Count > 1 {
			outputs = "outputs " + strconv.Itoa(b.Outputs.First) + "–" + strconv.Itoa(b.Outputs.End()-1)
		}
		return outputs + " of " + SayTasks(source, b.Sources)
	})
}

// sayFew lists the first items and counts the rest.
func sayFew[T any](items []T, none, noun string, word func(T) string) string {
	const few = 6
	if len(items) == 0 {
		return none
	}
	var words []string
	for _, item := range items[:min(few, len(items))] {
		words = append(words, word(item))
	}
	if len(items) > few {
		words = append(words, humanize.Count(len(items)-few, "more "+noun))
	}
	return humanize.List("and", words...)
}
