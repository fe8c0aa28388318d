package amlog

import (
	"math"
	"strconv"
	"strings"
)

// mostFailures is how many different failures of one DAG are kept.
const mostFailures = 50

// takeFailure counts a failure once for each pair of vertices, since one fault is logged many times.
func (r *Reader) takeFailure(k kind) {
	f := Failure{Line: r.line, Times: 1}
	switch k {
	case oneToOneMismatch:
		f.Kind, f.Destination, f.DestinationTasks, f.Source, f.SourceTasks = OneToOneMismatch, r.text(0), r.count(0), r.text(1), r.count(1)
	case fetchFailures:
		f.Kind = FetchFailures
		f.Failing = int(min(labelled(r.rest, "failureCounts="), math.MaxInt32))
		f.Pending = int(min(labelled(r.rest, "pendingInputs="), math.MaxInt32))
	default:
		reader := r.texts[1]
		if k == blamedOnHost {
			f.Host, reader = r.text(1), r.texts[2]
		}
		dag, source := splitID(r.texts[0])
		_, destination := splitID(reader)
		r.enter(dag, true)
		f.Kind, f.Attempt = ReadError, "attempt_"+r.text(0)
		f.Source, f.Destination = numbered(source), numbered(destination)
	}
	for _, seen := range r.dag.Failures {
		if seen.Kind == f.Kind && seen.Source == f.Source && seen.Destination == f.Destination {
			seen.Times++
			return
		}
	}
	if len(r.dag.Failures) < mostFailures {
		r.dag.Failures, r.facts = append(r.dag.Failures, new(f)), r.facts+1
	}
}

const byNumber = "vertex number "

func numbered(vertex int) string { return byNumber + strconv.Itoa(vertex) }

// nameFailures puts names in place of numbers, where some line gives both.
func (d *DAG) nameFailures() {
	for _, f := range d.Failures {
		for _, end := range []*string{&f.Source, &f.Destination} {
			digits, ok := strings.CutPrefix(*end, byNumber)
			n, _ := strconv.Atoi(digits)
			for _, v := range d.Vertices {
				if ok && v.number == n && n != Unknown {
					*end = v.Name
				}
			}
		}
	}
}
