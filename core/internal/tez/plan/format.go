package plan

import (
	"strconv"

	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/route"
)

// FormatTasks formats ranges of a vertex's tasks: "B.0–B.3 and B.7".
func FormatTasks(vertex string, ranges ...route.Range) string {
	return listFirst(ranges, "no task", "range", func(r route.Range) string {
		if r.Count == 1 {
			return humanize.Task(vertex, r.First)
		}
		return humanize.Task(vertex, r.First) + "–" + humanize.Task(vertex, r.End()-1)
	})
}

// FormatBlocks formats what a task reads from a vertex: "output 17 of A.0–A.9999".
func FormatBlocks(source string, blocks []route.Block) string {
	return listFirst(blocks, "nothing from "+source, "block", func(b route.Block) string {
		outputs := "output " + strconv.Itoa(b.Outputs.First)
		if b.Outputs.Count > 1 {
			outputs = "outputs " + strconv.Itoa(b.Outputs.First) + "–" + strconv.Itoa(b.Outputs.End()-1)
		}
		return outputs + " of " + FormatTasks(source, b.Sources)
	})
}

// listFirst lists the first items and counts the rest.
func listFirst[T any](items []T, none, noun string, format func(T) string) string {
	const maxListed = 6
	if len(items) == 0 {
		return none
	}
	var texts []string
	for _, item := range items[:min(maxListed, len(items))] {
		texts = append(texts, format(item))
	}
	if len(items) > maxListed {
		texts = append(texts, humanize.Count(len(items)-maxListed, "more "+noun))
	}
	return humanize.List("and", texts...)
}
