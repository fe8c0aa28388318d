package manager

import (
	"fmt"
	"math"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/settings"
	"github.com/biplane-dag/biplane/core/internal/strictmath"
	"github.com/biplane-dag/biplane/core/internal/tez/cartesian"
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
	return strictmath.MulDiv(s.records, int64(s.tasks), int64(max(1, s.reports)))
}

func (s recordSample) step() why.Step {
	text := fmt.Sprintf("The output of the %s of %s comes to %s.", humanize.Count(s.tasks, "task"), s.source, humanize.Count(s.records, "record"))
	if s.reports < s.tasks {
		text = fmt.Sprintf("%s of the %s of %s reported %s, which projects to %s for all of them.",
			humanize.Number(s.reports), humanize.Count(s.tasks, "task"), s.source, humanize.Count(s.records, "record"), humanize.Number(s.expected()))
	}
	return why.Step{Rule: "expected-records", Text: text, Values: []why.Value{{Name: "records", Value: s.expected()}}, Upstream: tryReconfigure}
}

// A side is one factor of the product: a vertex, or the members of a group.
type side struct {
	name    string
	members []recordSample
}

func (s side) expected() (records int64) {
	for _, member := range s.members {
		records = strictmath.Add(records, member.expected())
	}
	return records
}

// tasks returns those of the member that has reported the most records. Tez looks at no other.
func (s side) tasks() int {
	largest := s.members[0]
	for _, member := range s.members {
		if member.records > largest.records {
			largest = member
		}
	}
	return largest.tasks
}

func (s side) steps() (steps why.Steps) {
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

// checkChunks fails as Tez's Grouper does when a small member of a group cannot fill the chunks.
func (s side) checkChunks(chunks, partitions int) error {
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

// chunk decides the grid of a fair product. It has no cells if the product is empty.
func (c productConfig) chunk(sides []side) (cartesian.Grid, why.Steps, error) {
	var steps why.Steps
	combinations := int64(1)
	for _, s := range sides {
		steps, combinations = append(steps, s.steps()...), strictmath.Mul(combinations, s.expected())
	}
	if combinations == 0 {
		return cartesian.Grid{}, append(steps, parallelismStep("empty-product", tryReconfigure, 0,
			"A factor without records leaves nothing to combine, so the product gets no task.")), nil
	}
	sizes := make([]int, len(sides))
	if c.grouping {
		target, step := c.target(combinations)
		steps = append(append(steps, step), c.group(sides, target, sizes)...)
	} else {
		for axis, s := range sides {
			sizes[axis] = s.tasks()
		}
		steps = append(steps, why.Step{
			Rule: "no-grouping", Text: "Grouping is off, so the output of each source task is a chunk by itself.",
			Setting: settings.CartesianGrouping.Name, Upstream: tryReconfigure,
		})
	}
	for axis, s := range sides {
		if err := s.checkChunks(sizes[axis], c.partitions); err != nil {
			return cartesian.Grid{}, nil, err
		}
	}
	g, err := cartesian.New(sizes, nil, codeProduct)
	return g, append(steps, parallelismStep("grid", tryReconfigure, g.Cells,
		fmt.Sprintf("Each combination of chunks gets a task: %s = %s.", g, humanize.Count(g.Cells, "task")))), err
}

// target returns the task count to aim for.
func (c productConfig) target(combinations int64) (int, why.Step) {
	tasks, key := strictmath.CeilDiv(combinations, c.minOps), settings.CartesianMinOps
	total := humanize.Count(combinations, "combination") + " of records"
	if combinations == math.MaxInt64 {
		total = "at least " + total + ", where Tez stops counting"
	}
	text := fmt.Sprintf("Multiplied, that is %s. At %s for each task, rounded up, the target is %s",
		total, humanize.Number(c.minOps), humanize.Count(tasks, "task"))
	if tasks > int64(c.maxTasks) {
		tasks, key = int64(c.maxTasks), settings.CartesianMaxTasks
		text += ", capped at " + humanize.Number(tasks)
	}
	return int(tasks), why.Step{
		Rule: "target", Text: text + ".", Values: []why.Value{{Name: "target", Value: tasks}}, Setting: key.Name, Upstream: tryReconfigure,
	}
}

// group fills in sizes so that they multiply to about target, with as many records in the chunks
// of one factor as in those of another. A factor too small for two such chunks stays whole.
func (c productConfig) group(sides []side, target int, sizes []int) (steps why.Steps) {
	var large []side
	first := chunksPerRecord(sides, target)
	whole := func(s side) bool { return float64(float64(s.expected())*first) < 2 }
	for _, s := range sides {
		if !whole(s) {
			large = append(large, s)
		}
	}
	k := chunksPerRecord(large, target)
	for axis, s := range sides {
		sizes[axis] = 1
		text := s.name + " is too small to be worth cutting, so it is 1 chunk."
		if !whole(s) {
			share := float64(float64(s.expected()) * k)
			most := min(c.maxTasks, s.tasks()*c.partitions)
			sizes[axis] = int(max(1, min(share, float64(most))))
			limit := "Rounded down"
			if share >= float64(most+1) {
				limit = fmt.Sprintf("With no more chunks than its %s or than max-parallelism", humanize.Count(s.tasks()*c.partitions, "output"))
			}
			text = fmt.Sprintf("The target is reached with chunks of about %s, and %s fills %s of them. %s, that is %s.",
				humanize.Count(int64(min(1/k+0.5, 1<<62)), "record"), s.name, decimal(share), limit, humanize.Count(sizes[axis], "chunk"))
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
func chunksPerRecord(sides []side, target int) float64 {
	log := strictmath.Log10(float64(target))
	for _, s := range sides {
		log -= strictmath.Log10(float64(s.expected()))
	}
	return strictmath.Pow(10, log/float64(max(1, len(sides))))
}
