package am

import (
	"context"
	"errors"
	"slices"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
)

// fail marks v as failed and locates err in the DAG file. The code is used if err has none of its
// own. A nil error and a cancellation are returned unchanged.
func (v *vertex) fail(err error, code string) error {
	if err == nil || errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	v.failed = true
	return v.run.plan.Blame(v.index, err, code).Err()
}

// failDAG records the cause of the failure and kills every attempt that has not ended.
func (r *Run) failDAG(cause diag.List) {
	r.failed = true
	r.problems = append(cause, r.problems...)
	event := Event{Kind: DAGFailed, Text: "The DAG fails. " + cause.Err().Error(), Upstream: "DAGImpl", Decision: true}
	for _, v := range r.vertices {
		if v.failed {
			event.Vertex = v.name
		}
	}
	r.record(event)
	const reason = "the DAG failed"
	killed := &failure{reason: reason, cause: &Cause{Kind: CauseDAGFailed, Time: r.now, Text: reason}, time: r.now}
	for _, a := range r.attempts {
		if a.phase != ended {
			r.end(a, Killed)
			a.failure = killed
		}
	}
}

// warnOfLostPartitions finds source tasks that were scheduled with more physical outputs than the
// edge manager ended up routing. Tez silently drops the rest.
func (r *Run) warnOfLostPartitions() {
	for _, e := range r.edges {
		if !e.routing || e.router == nil {
			continue
		}
		lost, first := 0, 0
		for s, t := range slices.Backward(e.source.tasks) {
			if surplus := int(e.sources[s].count) - e.router.Outputs(s); t.attempt != nil && surplus > 0 {
				lost += surplus
				first = s
			}
		}
		if lost == 0 {
			continue
		}
		r.problems = append(r.problems, diag.Warningf("lost-partitions", e.Path,
			"%s from %s reached no task of %s. %s was scheduled with %s, then %s changed size and kept this edge's manager, "+
				"which routes only %s. Tez silently loses that data.",
			humanize.Count(lost, "partition"), e.From, e.To, humanize.Task(e.From, first),
			humanize.Count(e.sources[first].count, "output"), e.To, humanize.Number(e.router.Outputs(first))))
	}
}
