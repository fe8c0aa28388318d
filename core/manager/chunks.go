package manager

import (
	"fmt"
	"math"

	"github.com/biplane-dag/biplane/core/internal/arith"
	"github.com/biplane-dag/biplane/core/internal/grid"
	"github.com/biplane-dag/biplane/core/internal/portable"
	"github.com/biplane-dag/biplane/core/internal/say"
	"github.com/biplane-dag/biplane/core/internal/settings"
	"github.com/biplane-dag/biplane/core/why"
)

const tryReconfigure = "FairCartesianProductVertexManager.tryReconfigure"

// A recordSample is what some tasks of a factor have reported.
type recordSample struct {
	source         string
	tasks, reports int
	records        int64
}

func (s recordSample) expected() int64 {
	return arith.MulDiv(s.records, int64(s.tasks), int64(max(1, s.reports)))
}

func (s recordSample) step() why.Step {
	text := fmt.Sprintf("The output of the %s of %s comes to %s.", say.Count(s.tasks, "task"), s.source, say.Count(s.records, "record"))
	if s.reports < s.tasks {
		text = fmt.Sprintf("%s of the %s of %s reported %s, which projects to %s for all of them.",
			say.Number(s.reports), say.Count(s.tasks, "task"), s.source, say.Count(s.records, "record"), say.Number(s.expected()))
	}
	return why.Step{Rule: "expected-records", Text: text, Values: []why.Value{{Name: "records", Value: s.expected()}}, Upstream: tryReconfigure}
}

// chunk decides the grid of a fair product. It has no cells if the product is empty.
func (c productConfig) chunk(samples []recordSample) (grid.Grid, why.Steps, error) {
	var steps why.Steps
	combinations := int64(1)
	for _, s := range samples {
		steps, combinations = append(steps, s.step()), arith.Mul(combinations, s.expected())
	}
	if combinations == 0 {
		return grid.Grid{}, append(steps, parallelismStep("empty-product", tryReconfigure, 0,
			"A factor without records leaves nothing to combine, so the product gets no task.")), nil
	}
	sizes := make([]int, len(samples))
	if c.grouping {
		target, step := c.target(combinations)
		steps = append(append(steps, step), c.group(samples, target, sizes)...)
	} else {
		for axis, s := range samples {
			sizes[axis] = s.tasks
		}
		steps = append(steps, why.Step{
			Rule: "no-grouping", Text: "Grouping is off, so the output of each source task is a chunk by itself.",
			Setting: settings.CartesianGrouping.Name, Upstream: tryReconfigure,
		})
	}
	g, err := grid.New(sizes, nil, codeProduct)
	return g, append(steps, parallelismStep("grid", tryReconfigure, g.Cells,
		fmt.Sprintf("Each combination of chunks gets a task: %s = %s.", g, say.Count(g.Cells, "task")))), err
}

// target returns the task count to aim for.
func (c productConfig) target(combinations int64) (int, why.Step) {
	tasks, key := arith.CeilDiv(combinations, c.minOps), settings.CartesianMinOps
	total := say.Count(combinations, "combination") + " of records"
	if combinations == math.MaxInt64 {
		total = "at least " + total + ", where Tez stops counting"
	}
	text := fmt.Sprintf("Multiplied, that is %s. At %s for each task, rounded up, the target is %s",
		total, say.Number(c.minOps), say.Count(tasks, "task"))
	if tasks > int64(c.maxTasks) {
		tasks, key = int64(c.maxTasks), settings.CartesianMaxTasks
		text += ", capped at " + say.Number(tasks)
	}
	return int(tasks), why.Step{
		Rule: "target", Text: text + ".", Values: []why.Value{{Name: "target", Value: tasks}}, Setting: key.Name, Upstream: tryReconfigure,
	}
}

// group fills in sizes so that they multiply to about target, with as many records in the chunks
// of one factor as in those of another. A factor too small for two such chunks stays whole.
func (c productConfig) group(samples []recordSample, target int, sizes []int) (steps why.Steps) {
	var large []recordSample
	first := chunksPerRecord(samples, target)
	whole := func(s recordSample) bool { return float64(float64(s.expected())*first) < 2 }
	for _, s := range samples {
		if !whole(s) {
			large = append(large, s)
		}
	}
	k := chunksPerRecord(large, target)
	for axis, s := range samples {
		sizes[axis] = 1
		text := s.source + " is too small to be worth cutting, so it is 1 chunk."
		if !whole(s) {
			share := float64(float64(s.expected()) * k)
			most := min(c.maxTasks, s.tasks*c.partitions)
			sizes[axis] = int(max(1, min(share, float64(most))))
			limit := "Rounded down"
			if share >= float64(most+1) {
				limit = fmt.Sprintf("With no more chunks than its %s or than max-parallelism", say.Count(s.tasks*c.partitions, "output"))
			}
			text = fmt.Sprintf("The target is reached with chunks of about %s, and %s fills %s of them. %s, that is %s.",
				say.Count(int64(min(1/k+0.5, 1<<62)), "record"), s.source, decimal(share), limit, say.Count(sizes[axis], "chunk"))
		}
		steps = append(steps, why.Step{
			Rule: "chunks", Text: text, Values: []why.Value{{Name: "chunks", Value: int64(sizes[axis])}},
			Upstream: "FairCartesianProductVertexManager.determineNumChunks",
		})
	}
	return steps
}

// decimal shows two decimals, or all of them where rounding would hide why Tez comes out one short.
func decimal(x float64) string {
	if text := fmt.Sprintf("%.2f", x); text != fmt.Sprintf("%d.00", int64(x)+1) {
		return text
	}
	return fmt.Sprint(x)
}

// chunksPerRecord returns the k for which the factors' records × k multiply to target.
func chunksPerRecord(samples []recordSample, target int) float64 {
	log := portable.Log10(float64(target))
	for _, s := range samples {
		log -= portable.Log10(float64(s.expected()))
	}
	return portable.Pow(10, log/float64(max(1, len(samples))))
}
