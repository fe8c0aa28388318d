package am

import (
	"fmt"
	"slices"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
)

const codeStalled = "stalled"

// stalled explains a run that can make no more progress, where Tez would hang. The message is about
// the first unfinished vertex, and the notes are about the next few.
func (r *Run) stalled() error {
	const maxNotes = 5
	var d diag.Diagnostic
	for _, i := range r.plan.Graph.Order {
		switch v := r.vertices[i]; {
		case v.succeeded || len(d.Notes) == maxNotes:
		case d.Code == "":
			d = diag.Errorf(codeStalled, v.planned.Path, "The run cannot go on, and Tez would hang here. %s", v.describeWait())
		default:
			d = d.WithNote(v.planned.Path, "%s", v.describeWait())
		}
	}
	return d.Err()
}

// describeWait says what an unfinished vertex is waiting for.
func (v *vertex) describeWait() string {
	if v.parallelism == dag.Unknown {
		return fmt.Sprintf("%s waits for a task count, which its manager, %s, has not set.%s", v.name, v.planned.Manager, v.unconfiguredSource())
	}
	for _, e := range slices.Concat(v.in, v.out) {
		if e.descriptor.Type == "" {
			return fmt.Sprintf("%s waits for the manager of %s to give the edge %s → %s a router.", v.name, e.To, e.From, e.To)
		}
	}
	for _, e := range v.in {
		if !e.source.started {
			return fmt.Sprintf("%s waits for %s to start.", v.name, e.From)
		}
	}
	for _, stuck := range []phase{lingering, waiting, pending} {
		for _, t := range v.tasks {
			if t.attempt != nil && t.attempt.phase == stuck {
				return t.attempt.describeWait()
			}
		}
	}
	task := slices.IndexFunc(v.tasks, func(t task) bool { return t.attempt == nil })
	return fmt.Sprintf("%s waits to be scheduled by its manager, %s.%s", humanize.Task(v.name, task), v.planned.Manager, v.unconfiguredSource())
}

func (v *vertex) unconfiguredSource() string {
	for _, e := range v.in {
		if e.source.announced {
			return fmt.Sprintf(" Its source %s is not CONFIGURED, because the manager of %s announced a reconfiguration and never said that it was done.", e.From, e.From)
		}
	}
	return ""
}

func (a *attempt) describeWait() string {
	v := a.vertex
	switch a.phase {
	case pending:
		if !slices.ContainsFunc(v.run.attempts, func(other *attempt) bool { return other.phase > pending && other.phase < ended }) {
			return a.name() + " waits for a slot, and every node that had one is lost."
		}
		return a.name() + " waits for a slot, and all slots are held by tasks that are also waiting."
	case lingering:
		e := v.out[a.edge]
		text := fmt.Sprintf("%s must stay alive until %s has read its EPHEMERAL output.", a.name(), e.To)
		if e.Scheduling != dag.Concurrent {
			text += " Such an edge needs CONCURRENT scheduling."
		}
		return text
	default:
		e := v.in[a.edge]
		source := int(a.task)
		if e.router != nil {
			for _, b := range e.router.Reads(int(a.task)) {
				if missing, ok := e.source.written.LastMissing(b.Sources.First, b.Sources.End()); ok {
					source = missing
				}
			}
		}
		return fmt.Sprintf("%s waits for the output of %s.", a.name(), humanize.Task(e.From, source))
	}
}
