package manager

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/settings"
	"github.com/biplane-dag/biplane/core/internal/strictmath"
	"github.com/biplane-dag/biplane/core/internal/tez/cartesian"
	"github.com/biplane-dag/biplane/core/why"
)

const tryReconfigure = "FairCartesianProductVertexManager.tryReconfigure"

// A recordSample is the record count that a source vertex's tasks have reported so far.
type recordSample struct {
	source         string
	tasks, reports int // all its tasks, and those that have reported
	records        int64
}

func (s recordSample) expected() int64 {
	return strictmath.MulDiv(s.records, int64(s.tasks), int64(max(1, s.reports)))
}

func (s recordSample) step() why.Step {
	text := describeProjection(s.source, s.tasks, s.reports, humanize.Count(s.records, "record"), humanize.Number(s.expected()))
	return why.Step{Rule: "expected-records", Text: text, Values: []why.Value{{Name: "records", Value: s.expected()}}, Upstream: tryReconfigure}
}

// A factor is one axis of the product, with a sample of its vertex or of each member of its group.
type factor struct {
	name    string
	members []recordSample
}

func (s factor) expected() (records int64) {
	for _, member := range s.members {
		records = strictmath.Add(records, member.expected())
	}
	return records
}

// tasks returns the task count of the member that has reported the most records. Tez ignores the others.
func (s factor) tasks() int {
	return slices.MaxFunc(s.members, func(a, b recordSample) int { return cmp.Compare(a.records, b.records) }).tasks
}

func (s factor) steps() (steps why.Steps) {
	for _, member := range s.members {
		steps = append(steps, member.step())
	}
	if len(s.members) == 1 {
		return steps
	}
	return append(steps, why.Step{
		Rule: "group-records", Text: fmt.Sprintf("The group %s is one factor, with %s in all.", s.name, humanize.Count(s.expected(), "record")),
		Values: []why.Value{{Name: "records", Value: s.expected()}}, Upstream: tryReconfigure,
	})
}

// checkChunks fails, as Tez's Grouper does, if a member has fewer outputs than there are chunks.
func (s factor) checkChunks(chunks, partitions int) error {
	for _, member := range s.members {
		outputs := member.tasks * partitions
		if outputs >= chunks {
			continue
		}
		d := diag.Errorf(codeProduct, "", "Each member of %s is cut into %s, but %s writes only %s. Raise %s.",
			s.name, humanize.Count(chunks, "chunk"), member.source, humanize.Count(outputs, "output"), settings.CartesianPartitions.Name)
		if outputs == 0 {
			d.Message = fmt.Sprintf("Each member of %s is cut into %s, but %s has no task.", s.name, humanize.Count(chunks, "chunk"), member.source)
			return d.WithUpstream("Number of items is 0. Should be positive").Err()
		}
		return d.WithUpstream("Num of groups + %d shouldn't be more than number of items %d", chunks, outputs).Err()
	}
	return nil
}

// chooseGrid decides how many chunks each factor has. The grid has no cells if the product is empty.
func (c productConfig) chooseGrid(factors []factor) (cartesian.Grid, why.Steps, error) {
	var steps why.Steps
	combinations := int64(1)
	for _, s := range factors {
		steps = append(steps, s.steps()...)
		combinations = strictmath.Mul(combinations, s.expected())
	}
	if combinations == 0 {
		return cartesian.Grid{}, append(steps, parallelismStep("empty-product", tryReconfigure, 0,
			"One factor has no records, so the product is empty and gets no tasks.")), nil
	}
	sizes := make([]int, len(factors))
	if c.grouping {
		target, step := c.target(combinations)
		steps = append(steps, step)
		steps = append(steps, c.group(factors, target, sizes)...)
	} else {
		for axis, s := range factors {
			sizes[axis] = s.tasks()
		}
		steps = append(steps, why.Step{
			Rule: "no-grouping", Text: "Grouping is off, so the output of each source task is a chunk by itself.",
			Setting: settings.CartesianGrouping.Name, Upstream: tryReconfigure,
		})
	}
	for axis, s := range factors {
		if err := s.checkChunks(sizes[axis], c.partitions); err != nil {
			return cartesian.Grid{}, nil, err
		}
	}
	g, err := cartesian.New(sizes, nil, codeProduct)
	return g, append(steps, parallelismStep("grid", tryReconfigure, g.Cells,
		fmt.Sprintf("Each combination of chunks gets a task: %s = %s.", g, humanize.Count(g.Cells, "task")))), err
}

// target returns the desired task count.
func (c productConfig) target(combinations int64) (int, why.Step) {
	tasks, key := strictmath.CeilDiv(combinations, c.minOps), settings.CartesianMinOps
	total := humanize.Count(combinations, "combination") + " of records"
	if combinations == math.MaxInt64 {
		total = "at least " + total + ", the largest number that Tez can represent"
	}
	text := fmt.Sprintf("Multiplying the factors gives %s. At %s for each task, rounded up, the target is %s",
		total, humanize.Number(c.minOps), humanize.Count(tasks, "task"))
	if tasks > int64(c.maxTasks) {
		tasks, key = int64(c.maxTasks), settings.CartesianMaxTasks
		text += ", capped at " + humanize.Number(tasks)
	}
	return int(tasks), why.Step{
		Rule: "target", Text: text + ".", Values: []why.Value{{Name: "target", Value: tasks}}, Setting: key.Name, Upstream: tryReconfigure,
	}
}

// group fills in sizes with chunk counts whose product is about target, such that the chunks of all
// factors have about the same number of records. A factor too small for two such chunks gets one.
func (c productConfig) group(factors []factor, target int, sizes []int) (steps why.Steps) {
	var large []factor
	first := chunksPerRecord(factors, target)
	tooSmall := func(s factor) bool { return float64(float64(s.expected())*first) < 2 }
	for _, s := range factors {
		if !tooSmall(s) {
			large = append(large, s)
		}
	}
	k := chunksPerRecord(large, target)
	for axis, s := range factors {
		sizes[axis] = 1
		text := s.name + " is too small to divide, so it is 1 chunk."
		if !tooSmall(s) {
			share := float64(float64(s.expected()) * k)
			maxChunks := min(c.maxTasks, s.tasks()*c.partitions)
			sizes[axis] = int(max(1, min(share, float64(maxChunks))))
			limit := "Rounded down"
			if share >= float64(maxChunks+1) {
				limit = fmt.Sprintf("Limited by its %s and by max-parallelism", humanize.Count(s.tasks()*c.partitions, "output"))
			}
			text = fmt.Sprintf("The target is reached with chunks of about %s, and %s fills %s of them. %s, that is %s.",
				humanize.Count(int64(min(1/k+0.5, 1<<62)), "record"), s.name, formatChunks(share), limit, humanize.Count(sizes[axis], "chunk"))
		}
		steps = append(steps, why.Step{
			Rule: "chunks", Text: text, Values: []why.Value{{Name: "chunks", Value: int64(sizes[axis])}},
			Upstream: "FairCartesianProductVertexManager.determineNumChunks",
		})
	}
	return steps
}

// formatChunks shows two decimals, or all of them if rounding up would hide why Tez gets one chunk fewer.
func formatChunks(x float64) string {
	if text := fmt.Sprintf("%.2f", x); text != fmt.Sprintf("%d.00", int64(x)+1) {
		return text
	}
	return fmt.Sprint(x)
}

// chunksPerRecord returns the k for which the product of (records × k) over all factors is target.
func chunksPerRecord(factors []factor, target int) float64 {
	log := strictmath.Log10(float64(target))
	for _, s := range factors {
		log -= strictmath.Log10(float64(s.expected()))
	}
	return strictmath.Pow(10, log/float64(max(1, len(factors))))
}
