package route

import (
	"cmp"
	"fmt"
	"slices"
	"sort"

	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/why"
)

// A Table is the Router that Enumerate returns. It stores every result of a Rule.
type Table struct {
	edge            Edge
	outputs, inputs []int
	writers         []int     // the source tasks that have at least one output
	links           [][]link  // by destination task, sorted by source and output
	readers         [][]Range // by source task: the destination tasks that read from it
	blame           [][]int32 // by destination task and input: the source task to blame
	unfed           []int     // by destination: the first input that nothing feeds, or none
	totals          Totals
	flaws           []Flaw
	calls           int
}

// Calls returns how many calls counted against the limit of Enumerate.
func (t *Table) Calls() int { return t.calls }

type link struct{ source, output, input int32 }

// Class implements Router. It is the class that a plugin extends in Tez.
func (*Table) Class() string { return "EdgeManagerPluginOnDemand" }

// Outputs implements Router.
func (t *Table) Outputs(source int) int { return t.outputs[source] }

// Inputs implements Router.
func (t *Table) Inputs(destination int) int { return t.inputs[destination] }

// Totals implements Router. Connections equals the sum of the inputs only if each input is fed exactly once.
func (t *Table) Totals() Totals { return t.totals }

// Destinations implements Router.
func (t *Table) Destinations(source int) []Range { return slices.Clone(t.readers[source]) }

// RouteInputError implements Router.
func (t *Table) RouteInputError(destination, input int) int { return int(t.blame[destination][input]) }

// Consumers implements Router.
func (t *Table) Consumers(source int) (tasks int) {
	for _, r := range t.readers[source] {
		tasks += r.Count
	}
	return tasks
}

// from returns the links into destination, starting at the given source and output.
func (t *Table) from(source, output, destination int) []link {
	links := t.links[destination]
	return links[sort.Search(len(links), func(i int) bool {
		return cmp.Or(int(links[i].source)-source, int(links[i].output)-output) >= 0
	}):]
}

func (t *Table) between(source, destination int) []link {
	links := t.from(source, 0, destination)
	return links[:len(links)-len(t.from(source+1, 0, destination))]
}

// Route implements Router.
func (t *Table) Route(source, output, destination int) (input int, ok bool) {
	links := t.from(source, output, destination)
	if len(links) == 0 || int(links[0].source) != source || int(links[0].output) != output {
		return 0, false
	}
	return int(links[0].input), true
}

// RouteComposite implements Router. A Composite can only express consecutive outputs and inputs. If
// the Rule's are not consecutive, it returns only the first consecutive run.
func (t *Table) RouteComposite(source, destination int) (c Composite) {
	for i, l := range t.between(source, destination) {
		if i == 0 {
			c.FirstOutput, c.FirstInput = int(l.output), int(l.input)
		}
		if int(l.output) != c.FirstOutput+i || int(l.input) != c.FirstInput+i {
			break
		}
		c.Count++
	}
	return c
}

// RouteSourceFailed implements Router.
func (t *Table) RouteSourceFailed(source, destination int) (ranges []Range) {
	var inputs []int
	for _, l := range t.between(source, destination) {
		inputs = append(inputs, int(l.input))
	}
	slices.Sort(inputs)
	for _, input := range inputs {
		ranges = appendIndex(ranges, input)
	}
	return ranges
}

// Reads implements Router. Adjacent source tasks that supply the same outputs share a Block.
func (t *Table) Reads(destination int) (blocks []Block) {
	for links := t.links[destination]; len(links) > 0; {
		first, n := links[0], 1
		for n < len(links) && links[n].source == first.source && int(links[n].output-first.output) == n {
			n++
		}
		b := Block{Sources: Range{int(first.source), 1}, Outputs: Range{int(first.output), n}}
		if last := len(blocks) - 1; last >= 0 && blocks[last].Outputs == b.Outputs && blocks[last].Sources.End() == b.Sources.First {
			blocks[last].Sources.Count++
		} else {
			blocks = append(blocks, b)
		}
		links = links[n:]
	}
	return blocks
}

// Explain implements Router.
func (t *Table) Explain(from, to string) why.Steps {
	return explain(t,
		fmt.Sprintf("The custom router sets the number of outputs of the %s tasks: %s.", from, formatCounts(t.outputs)),
		fmt.Sprintf("The custom router sets the number of inputs of the %s tasks: %s.", to, formatCounts(t.inputs)),
		fmt.Sprintf("Checking every output against every %s task gives %s.", to, humanize.Count(t.totals.Connections, "connection")))
}

func formatCounts(counts []int) string {
	const maxListed = 12
	switch b := boundsOf(counts); {
	case len(counts) > 1 && b.Min == b.Max:
		return humanize.Number(b.Max) + " each"
	case len(counts) > maxListed:
		return fmt.Sprintf("from %s to %s each", humanize.Number(b.Min), humanize.Number(b.Max))
	}
	words := make([]string, len(counts))
	for i, n := range counts {
		words[i] = humanize.Number(n)
	}
	return cmp.Or(humanize.List("and", words...), "none")
}
