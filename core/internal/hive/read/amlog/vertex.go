package amlog

import (
	"bytes"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/internal/hive/facts"
)

// takeVertex reads a message from a vertex or from its manager.
func (r *Reader) takeVertex(k kind) {
	switch k {
	case settingManager:
		r.managed, r.minTasks = r.identified(r.texts[1], r.texts[2]), 0
	case minTasks:
		r.minTasks = r.count(0)
	case managerSettings:
		r.takeSettings()
	case configured:
		r.takeSource()
	case vertexStarted:
		v := r.vertex(r.texts[0])
		v.SourceTasks, v.Tasks = max(0, r.count(0)), max(0, r.count(1))
	case deferring:
		v := r.vertex(r.texts[0])
		v.SourceTasks, v.Deferred = max(0, r.count(0)), r.line
	case expectedOutput:
		r.takeSample()
	case reducedOld:
		name, from, to := r.texts[0], r.count(1), r.count(0)
		if at := bytes.Index(r.rest, []byte("Expected output")); at >= 0 {
			if ok, _ := r.match(expectedPattern, r.rest[at:]); ok {
				r.takeSample()
			}
		}
		r.decide(name, from, to)
	case reduced:
		r.decide(r.texts[0], r.count(0), r.count(1))
	case notReducedEstimate:
		resize := r.decline(labelledCount(r.rest, "current parallelism of"))
		resize.Estimate = max(0, r.numbers[0])
	case notReducedHalf:
		resize := r.decline(unknown)
		resize.TaskSize = max(resize.TaskSize, labelled(r.rest, "input size of"))
	case parallelismChanged:
		v := r.identified(r.texts[0], r.texts[1])
		v.Tasks = max(0, r.count(0))
		if v.Resize == nil && r.count(1) >= 0 {
			v.Resize = &facts.Resize{Source: facts.At(r.line), From: r.count(1), To: v.Tasks, Estimate: unknown, TaskSize: unknown}
		}
	case parallelismSet, creatingTasks:
		r.identified(r.texts[0], r.texts[1]).Tasks = max(0, r.count(0))
	default:
		r.takeFinish()
	}
}

// takeSettings gives the settings to the vertex whose manager the same thread has just set.
func (r *Reader) takeSettings() {
	m := &facts.Manager{MinFraction: r.text(0), MaxFraction: r.text(1), Auto: r.flag(2), TaskSize: r.numbers[0], MinTasks: unknown}
	if n := max(labelledCount(r.rest, "minTasks:"), r.minTasks); n > 0 {
		m.MinTasks = n
	}
	switch {
	case r.managed != nil:
		r.managed.Manager = m
	case m.Auto:
		r.strayDiffers = r.strayDiffers || r.stray != nil && *r.stray != *m
		r.stray = m
	}
	r.managed, r.minTasks = nil, 0
}

// takeSource adds an edge. A shuffle manager logs its running total of scatter-gather source tasks,
// so the edge is scatter-gather if that total grows.
func (r *Reader) takeSource() {
	name, _, _ := bytes.Cut(r.rest, []byte(" numBipartiteSourceTasks"))
	name, _, _ = bytes.Cut(name, []byte(" numjourceTasks")) // as RootInputVertexManager spells it
	if len(name) == 0 || len(name) > maxField || len(r.texts[1]) == 0 {
		return
	}
	source, v := r.vertex(r.texts[1]), r.vertex(name)
	ends := [2]*facts.Vertex{source, v}
	if source == v || r.dag.joined[ends] {
		return
	}
	// Tez 0.7.0 prints no total, so there any source of a shuffle manager counts as shuffled.
	shuffled := len(name) == len(r.rest) && v.Manager != nil
	if total := labelledCount(r.rest, "numBipartiteSourceTasks:"); total != unknown {
		shuffled, v.SourceTasks = total > max(0, v.SourceTasks), total
	}
	edge := &facts.Edge{Source: facts.At(r.line), Edge: dag.Edge{From: source.Name, To: v.Name}}
	if shuffled {
		edge.Movement = dag.ScatterGather
	}
	r.dag.Edges = append(r.dag.Edges, edge)
	r.dag.joined[ends] = true
	r.kept++
}

func (r *Reader) takeSample() {
	t := r.thread()
	t.sample, t.taskSize = &facts.Sample{Expected: max(0, r.numbers[0]), Actual: max(0, r.numbers[1]), Reports: r.count(2)}, r.numbers[3]
}

// decide records a decision of ShuffleVertexManager. It decides once for each vertex, so a second
// decision starts a new DAG.
func (r *Reader) decide(name []byte, from, to int) *facts.Resize {
	t := r.thread()
	resize := &facts.Resize{Source: facts.At(r.line), From: max(unknown, from), To: max(unknown, to), Shuffle: true, Estimate: unknown, TaskSize: unknown}
	if t.sample != nil {
		resize.Sample, resize.TaskSize, t.sample = t.sample, t.taskSize, nil
	}
	if v := r.dag.byName[string(name)]; v != nil && v.Resize != nil && v.Resize.Shuffle {
		r.begin()
	}
	v := r.vertex(name)
	if v.Manager == nil && !r.strayDiffers {
		v.Manager = r.stray
	}
	if resize.TaskSize == unknown && v.Manager != nil {
		resize.TaskSize = v.Manager.TaskSize
	}
	if resize.From == unknown {
		resize.From, resize.To = v.Tasks, v.Tasks
	}
	v.Resize, v.Tasks = resize, resize.To
	return resize
}

func (r *Reader) decline(tasks int) *facts.Resize {
	resize := r.decide(r.texts[0], tasks, tasks)
	resize.Declined = true
	return resize
}

// takeFinish reads a vertex's final counters.
func (r *Reader) takeFinish() {
	id, _, _ := bytes.Cut(r.rest, []byte(","))
	v := r.identified(id, r.texts[1])
	if bytes.Contains(r.rest, []byte("status=SUCCEEDED")) {
		v.OutputBytes = labelled(r.rest, " OUTPUT_BYTES=")
	}
}
