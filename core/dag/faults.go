package dag

import (
	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/say"
)

// checkFaults has no counterpart in Tez, whose faults are not written down beforehand.
func (v *verifier) checkFaults() {
	for i, fault := range v.DAG.Faults {
		path := diag.At("faults", i)
		index, known := v.byName[fault.Vertex]
		switch {
		case !known:
			v.report(v.unknownVertex(fault.Vertex, path.At("vertex")))
		case fault.Task < 0:
			v.report(diag.Errorf("bad-fault", path.At("task"), "Tasks are numbered from 0."))
		case fault.Fail < 0:
			v.report(diag.Errorf("bad-fault", path.At("fail"), "A task cannot fail %d times.", fault.Fail))
		case v.Nodes[index].Tasks != Unknown && fault.Task >= v.Nodes[index].Tasks:
			v.report(diag.Warningf("idle-fault", path.At("task"), "%s has %s, numbered from 0, so there is no %s to strike.",
				fault.Vertex, say.Count(v.Nodes[index].Tasks, "task"), say.Task(fault.Vertex, fault.Task)))
		}
	}
}
