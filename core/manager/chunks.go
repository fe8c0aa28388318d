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

// A factor is one axis of the product: a vertex, or a vertex group.
type factor struct {
	name    string
	members []sample
	records int64 // the expected total of all members
}

// newFactor extrapolates the members' samples to all their tasks.
func newFactor(name string, members []sample) (f factor, steps why.Steps) {
	f = factor{name: name, members: members}
	explain := func(rule string, records int64, text string) {
		steps = append(steps, why.Step{Rule: rule, Text: text, Values: []why.Value{{Name: "records", Value: records}}, Upstream: tryReconfigure})
	}
	for _, s := range members {
		expected := strictmath.MulDiv(s.total, int64(s.tasks), int64(max(1, s.reports)))
		f.records = strictmath.Add(f.records, expected)
		explain("expected-records", expected, s.describe(humanize.Count(s.total, "record"), humanize.Number(expected)))
	}
	if len(members) > 1 {
		explain("group-records", f.records, fmt.Sprintf("The group %s is one factor, with %s in all.", name, humanize.Count(f.records, "record")))
	}
	return f, steps
}

// tasks returns the task count of the member that has reported the most records. Tez ignores the others.
func (f factor) tasks() int {
	return slices.MaxFunc(f.members, func(a, b sample) int { return cmp.Compare(a.total, b.total) }).tasks
}

// checkChunks fails, as Tez's Grouper does, if a member has fewer outputs than there are chunks.
func (f factor) checkChunks(chunks, partitions int) error {
	for _, member := range f.members {
		outputs := member.tasks * partitions
		if outputs >= chunks {
			continue
		}
		d := diag.Errorf(codeProduct, "", "Each member of %s is cut into %s, but %s writes only %s. Raise %s.",
			f.name, humanize.Count(chunks, "chunk"), member.source, humanize.Count(outputs, "output"), settings.CartesianPartitions.Name)
		if outputs == 0 {
			d.Message = fmt.Sprintf("Each member of %s is cut into %s, but %s has no task.", f.name, humanize.Count(chunks, "chunk"), member.source)
			return d.WithUpstream("Number of items is 0. Should be positive").Err()
		}
		return d.WithUpstream("Num of groups + %d shouldn't be more than number of items %d", chunks, outputs).Err()
	}
	return nil
}

// chooseGrid decides how many chunks each factor has, from a sample of each source. The grid has no
// cells if the product is empty.
func (m *fairCartesian) chooseGrid(sampleOf func(*productSource) sample) (cartesian.Grid, why.Steps, error) {
	var steps why.Steps
	var factors []factor
	combinations := int64(1)
	for _, members := range m.factors {
		var samples []sample
		for _, member := range members {
			samples = append(samples, sampleOf(member))
		}
		f, explanation := newFactor(cmp.Or(members[0].Group, members[0].Name), samples)
		factors = append(factors, f)
		steps = append(steps, explanation...)
		combinations = strictmath.Mul(combinations, f.records)
	}
	if combinations == 0 {
		return cartesian.Grid{}, append(steps, parallelismStep("empty-product", tryReconfigure, 0,
			"One factor has no records, so the product is empty and gets no tasks.")), nil
	}
	sizes := make([]int, len(factors))
	if m.grouping {
		target, step := m.target(combinations)
		steps = append(steps, step)
		steps = append(steps, m.group(factors, target, sizes)...)
	} else {
		for axis, f := range factors {
			sizes[axis] = f.tasks()
		}
		steps = append(steps, why.Step{
			Rule: "no-grouping", Text: "Grouping is off, so the output of each source task is a chunk by itself.",
			Setting: settings.CartesianGrouping.Name, Upstream: tryReconfigure,
		})
	}
	for axis, f := range factors {
		if err := f.checkChunks(sizes[axis], m.partitions); err != nil {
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
	first := chunksPerRecord(factors, target)
	tooSmall := func(f factor) bool { return float64(float64(f.records)*first) < 2 }
	k := chunksPerRecord(slices.DeleteFunc(slices.Clone(factors), tooSmall), target)
	for axis, f := range factors {
		sizes[axis] = 1
		text := f.name + " is too small to divide, so it is 1 chunk."
		if !tooSmall(f) {
			share := float64(float64(f.records) * k)
			maxChunks := min(c.maxTasks, f.tasks()*c.partitions)
			sizes[axis] = int(max(1, min(share, float64(maxChunks))))
			limit := "Rounded down"
			if share >= float64(maxChunks+1) {
				limit = fmt.Sprintf("Limited by its %s and by max-parallelism", humanize.Count(f.tasks()*c.partitions, "output"))
			}
			text = fmt.Sprintf("The target is reached with chunks of about %s, and %s fills %s of them. %s, that is %s.",
				humanize.Count(int64(min(1/k+0.5, 1<<62)), "record"), f.name, formatChunks(share), limit, humanize.Count(sizes[axis], "chunk"))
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
	for _, f := range factors {
		log -= strictmath.Log10(float64(f.records))
	}
	return strictmath.Pow(10, log/float64(max(1, len(factors))))
}
