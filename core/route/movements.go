package route

import (
	"fmt"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/why"
)

// oneToOne feeds task i from task i.
//
// Its RouteSourceFailed follows OneToOneEdgeManager, Tez's default. OneToOneEdgeManagerOnDemand returns
// input 0 for every destination, which only makes tasks discard an event that they never received.
type oneToOne struct {
	ends
	blockFunc
}

func newOneToOne(_ dag.Router, e ends) (Router, error) {
	if e.sources != e.destinations {
		return nil, diag.Errorf("one-to-one-mismatch", "",
			"One-to-one needs equal task counts. The source has %s, the destination %s.",
			humanize.Number(e.sources), humanize.Number(e.destinations)).
			WithUpstream("1-1 source and destination task counts must match.").Err()
	}
	return oneToOne{e, func(task int) Block { return Block{Range{task, 1}, Range{0, 1}} }}, nil
}

func (oneToOne) Class() string                   { return "OneToOneEdgeManager" }
func (oneToOne) Outputs(int) int                 { return 1 }
func (oneToOne) Consumers(int) int               { return 1 }
func (oneToOne) Destinations(source int) []Range { return []Range{{source, 1}} }
func (r oneToOne) Totals() Totals                { return r.totals(1, 1) }

func (r oneToOne) Explain(from, to string) why.Steps {
	return explain(r,
		fmt.Sprintf("Each %s task writes 1 output, for the %s task with the same index.", from, to),
		fmt.Sprintf("Each %s task has 1 input, from the %s task with the same index.", to, from),
		r.describeConnections(1))
}

// broadcast gives the one output of every source to every destination.
type broadcast struct{ allToAll }

func newBroadcast(_ dag.Router, e ends) (Router, error) {
	return broadcast{allToAll{e, 1, func(int) Block { return e.fromAll(0) }}}, nil
}

func (broadcast) Class() string { return "BroadcastEdgeManager" }

func (r broadcast) Explain(from, to string) why.Steps {
	return append(explain(r,
		fmt.Sprintf("Each %s task writes 1 output, however many tasks read it.", from),
		r.describeInputs(from, to), r.describeConnections(r.sources)),
		why.Step{
			Rule:     "amplification",
			Text:     fmt.Sprintf("Every %s task reads all of it, so each byte is delivered %s.", to, humanize.Count(r.destinations, "time")),
			Values:   []why.Value{{Name: "amplification", Value: int64(r.destinations)}},
			Upstream: r.Class() + ".getNumDestinationConsumerTasks",
		})
}

// scatterGather gives output d of every source to destination d.
type scatterGather struct{ allToAll }

func newScatterGather(_ dag.Router, e ends) (Router, error) {
	return scatterGather{allToAll{e, e.destinations, e.fromAll}}, nil
}

func (scatterGather) Class() string { return "ScatterGatherEdgeManager" }

func (r scatterGather) Explain(from, to string) why.Steps {
	return explain(r,
		fmt.Sprintf("Each %s task writes one output, a partition, for each %s task: %s.", from, to, humanize.Count(r.destinations, "output")),
		r.describeInputs(from, to), r.describeConnections(r.sources))
}

func (r allToAll) describeInputs(from, to string) string {
	return fmt.Sprintf("Each %s task has one input from each %s task: %s.", to, from, humanize.Count(r.sources, "input"))
}
