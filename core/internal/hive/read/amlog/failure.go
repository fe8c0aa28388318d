package amlog

import (
	"strconv"

	"github.com/biplane-dag/biplane/core/internal/hive/facts"
)

// maxFailures is how many different failures of one DAG are kept.
const maxFailures = 50

// takeFailure keeps one failure for each pair of vertices, since one fault is logged many times.
func (r *Reader) takeFailure(k kind) {
	f := facts.Failure{Source: facts.At(r.line), Times: 1}
	var attempt facts.Attempt
	var from, to int
	switch k {
	case oneToOneMismatch:
		f.Kind = facts.OneToOneMismatch
		f.To, f.ToTasks = r.text(0), r.count(0)
		f.From, f.FromTasks = r.text(1), r.count(1)
	case fetchFailures:
		f.Kind = facts.FetchFailures
		f.Failing = labelledCount(r.rest, "failureCounts=")
		f.Pending = labelledCount(r.rest, "pendingInputs=")
	default:
		attempt = facts.Attempt{Source: f.Source, ID: "attempt_" + r.text(0)}
		reader := r.texts[1]
		if k == blamedOnHost {
			attempt.Host, reader = r.text(1), r.texts[2]
		}
		var dag []byte
		dag, from = splitID(r.texts[0])
		_, to = splitID(reader)
		r.enter(dag, true)
		f.Kind = facts.ReadError
		f.From, f.To = "vertex number "+strconv.Itoa(from), "vertex number "+strconv.Itoa(to)
	}
	d := r.dag
	for _, seen := range d.Failures {
		if seen.Kind == f.Kind && seen.From == f.From && seen.To == f.To {
			seen.Times++
			return
		}
	}
	if len(d.Failures) == maxFailures {
		return
	}
	if f.Kind == facts.ReadError {
		f.Attempt = &attempt
		d.Attempts = append(d.Attempts, f.Attempt)
		d.indexed[&f.From], d.indexed[&f.To] = from, to
	}
	d.Failures = append(d.Failures, &f)
	r.kept++
}

// nameFailures replaces vertex indexes with names, where some line gives both.
func (d *run) nameFailures() {
	for end, index := range d.indexed {
		for _, v := range d.Vertices {
			if v.Index == index && index != unknown {
				*end = v.Name
			}
		}
	}
}
