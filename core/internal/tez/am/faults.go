package am

import (
	"fmt"
	"math"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/route"
)

// A taskFault is what is still to go wrong with one task.
type taskFault struct {
	failures   int
	loseOutput bool
}

func (r *Run) plantFaults() {
	for _, f := range r.plan.Graph.DAG.Faults {
		if f.Node != "" {
			r.plantNodeFault(f)
			continue
		}
		index, _ := r.plan.Graph.Lookup(f.Vertex)
		v := r.vertices[index]
		if v.faults == nil {
			v.faults = map[int]*taskFault{}
		}
		if v.faults[f.Task] == nil {
			v.faults[f.Task] = &taskFault{}
		}
		fault := v.faults[f.Task]
		fault.failures, fault.loseOutput = max(fault.failures, f.Fail), fault.loseOutput || f.LoseOutput
	}
}

func (r *Run) plantNodeFault(f dag.Fault) {
	index, _ := r.cluster.layout.Node(f.Node)
	node := &r.cluster.nodes[index]
	node.slowdown = max(node.slowdown, f.Slow)
	if f.LostAt != nil {
		r.timers.At(int64(math.Round(float64(*f.LostAt)*1000)), timer{node: index})
	}
}

// doomed reports whether a fault will fail this attempt, halfway through its work.
func (v *vertex) doomed(a *attempt) bool {
	fault := v.faults[int(a.task)]
	return fault != nil && fault.failures > 0
}

// spoil loses the outputs that an attempt has just announced, if a fault says so.
func (r *Run) spoil(a *attempt) {
	if fault := a.vertex.faults[int(a.task)]; fault != nil && fault.loseOutput {
		fault.loseOutput = false
		for _, e := range a.vertex.out {
			e.lost.Add(int(a.task))
		}
	}
}

// loseNode kills what runs on a node. As in Tez by default, the outputs that lay there stay
// announced until a consumer fails to fetch one.
func (r *Run) loseNode(index int) error {
	node := &r.cluster.nodes[index]
	if node.lost {
		return nil
	}
	r.cluster.lose(node)
	r.record(Event{Kind: NodeLost, Text: fmt.Sprintf("Node %s is lost.", node.name), Upstream: "AMNodeImpl", Decision: true})
	for _, a := range node.hosted {
		if a.phase != ended {
			if err := r.kill(a, "its node was lost"); err != nil {
				return err
			}
		} else if a.state == Succeeded {
			for _, e := range a.vertex.out {
				if !e.promises(dag.PersistedReliable) {
					e.lost.Add(int(a.task))
				}
			}
		}
	}
	return nil
}

// withdraw sends InputFailedEvent for the outputs of an attempt.
func (r *Run) withdraw(a *attempt) {
	v := a.vertex
	r.withdrawals++
	v.written.Remove(int(a.task))
	delete(r.complaints, a)
	for _, e := range v.out {
		e.withdraw(int(a.task))
		r.record(a.event(Event{
			Kind: InputFailed, Upstream: "TaskAttemptImpl.sendInputFailedToConsumers",
			Text: fmt.Sprintf("The tasks of %s that read from %s are told to drop that output and wait for a new one.", e.To, a.name()),
		}))
	}
}

// fetch reports whether a can read all its inputs. For each that it cannot, it sends
// InputReadErrorEvent, and it comes back for another try.
func (r *Run) fetch(a *attempt, feeds []Feed) (bool, error) {
	fetched, withdrawals := true, r.withdrawals
	for _, feed := range feeds {
		e := r.edges[feed.Edge]
		for _, b := range feed.Blocks {
			for from := b.Sources.First; e.lost.Len() > 0; {
				source, lost := e.lost.FirstIn(from, b.Sources.End())
				if !lost {
					break
				}
				fetched, from = false, source+1
				if err := r.reportReadError(a, e, source, b.Outputs.First); err != nil {
					return false, err
				}
			}
		}
	}
	switch {
	case fetched:
	case r.withdrawals != withdrawals:
		r.timers.At(r.now(), timer{attempt: a})
	default:
		r.timers.At(later(r.now(), refetchTime), timer{attempt: a})
	}
	return fetched, nil
}

// complaints are the read errors that blame one source attempt.
type complaints struct {
	since map[*attempt]int64 // when each consumer first reported
	nodes map[*node]bool
}

// The thresholds of TaskAttemptImpl.OutputReportedFailedTransition, at Tez's defaults.
const (
	reporterShare = 0.1
	mostReporters = 10
	patience      = 300_000 // ms
	nodeShare     = 0.2
)

func (r *Run) reportReadError(a *attempt, e *edge, source, output int) error {
	input, _ := e.router.Route(source, output, int(a.task))
	blamed := e.router.RouteInputError(int(a.task), input)
	e.calls[routeInputError]++
	e.calls[numConsumers]++
	if !(route.Range{Count: len(e.source.tasks)}).Contains(blamed) || !e.source.written.Has(blamed) {
		if r.now()-a.launched < patience {
			return nil
		}
		return a.vertex.fail(refuse("read-error", "Shuffle failed with too many fetch failures",
			"%s cannot read from %s, and the router blames %s, which has no output to give up.",
			a.name(), humanize.Task(e.From, source), humanize.Task(e.From, blamed)), "")
	}
	culprit := e.source.tasks[blamed].attempt
	c := r.complaints[culprit]
	if c == nil {
		c = &complaints{since: map[*attempt]int64{}, nodes: map[*node]bool{}}
		r.complaints[culprit] = c
	}
	if _, again := c.since[a]; !again {
		c.since[a], c.nodes[a.slot.node] = r.now(), true
		r.record(a.event(Event{
			Kind: ReadError, Source: e.From, Upstream: "Edge.sendTezEventToSourceTasks",
			Text: fmt.Sprintf("%s cannot read its input %d, and the edge manager blames %s.", a.name(), input, culprit.name()),
		}))
	}
	if verdict := r.judge(c, a, culprit); verdict != "" {
		return r.giveUp(culprit, "its output was reported unreadable by "+verdict)
	}
	return nil
}

// judge names the reporters whose complaints are enough to fail the culprit, if they are yet.
func (r *Run) judge(c *complaints, reporter, culprit *attempt) string {
	reporters, running, clustered := len(c.since), reporter.vertex.running, r.cluster.limited
	switch {
	case float32(reporters)/float32(running) > reporterShare:
		return fmt.Sprintf("%s of %s of %s", humanize.Number(reporters), humanize.Count(running, "running task"), reporter.vertex.name)
	case reporters >= mostReporters:
		return humanize.Count(reporters, "task")
	case clustered && reporter.slot.node == culprit.slot.node:
		return reporter.name() + " on the same node"
	case clustered && float32(len(c.nodes))/float32(len(r.cluster.nodes)) > nodeShare:
		return fmt.Sprintf("tasks on %s of %s", humanize.Number(len(c.nodes)), humanize.Count(len(r.cluster.nodes), "node"))
	case r.now()-c.since[reporter] >= patience:
		return reporter.name() + " for " + humanize.Seconds(patience)
	}
	return ""
}

// giveUp fails an attempt after it has written, so that its task runs again.
func (r *Run) giveUp(a *attempt, why string) error {
	v := a.vertex
	if a.phase == ended {
		a.state, a.why = Failed, why
		v.completed--
		r.completed--
		v.settle()
	} else {
		r.end(a, Failed, why)
	}
	err := r.retry(a)
	r.withdraw(a)
	return err
}
