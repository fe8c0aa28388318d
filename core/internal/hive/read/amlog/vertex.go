package amlog

import (
	"bytes"
	"math"
	"slices"
)

// takeVertex reads a line of a vertex or of its manager.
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
		z := r.decline(labelled(r.rest, "current parallelism of"))
		z.Wanted = max(0, r.numbers[0])
	case notReducedHalf:
		z := r.decline(Unknown)
		z.TaskSize = max(z.TaskSize, labelled(r.rest, "input size of"))
	case parallelismChanged:
		v := r.identified(r.texts[0], r.texts[1])
		if v.Tasks = max(0, r.count(0)); v.Resize == nil && r.count(1) >= 0 {
			v.Resize = &Resize{Line: r.line, From: r.count(1), To: v.Tasks, Wanted: Unknown, TaskSize: Unknown}
		}
	case parallelismSet, creatingTasks:
		r.identified(r.texts[0], r.texts[1]).Tasks = max(0, r.count(0))
	default:
		r.takeFinish()
	}
}

// takeSettings gives the settings to the vertex whose manager the same thread has just set.
func (r *Reader) takeSettings() {
	m := &Manager{MinFraction: r.text(0), MaxFraction: r.text(1), Auto: r.flag(2), TaskSize: r.numbers[0], MinTasks: Unknown}
	if least := max(labelled(r.rest, "minTasks:"), int64(r.minTasks)); least > 0 {
		m.MinTasks = int(min(least, math.MaxInt32))
	}
	switch {
	case r.managed != nil:
		r.managed.Manager = m
	case m.Auto:
		r.stray, r.strayDiffers = m, r.strayDiffers || r.stray != nil && *r.stray != *m
	}
	r.managed, r.minTasks = nil, 0
}

// takeSource learns an edge. A shuffle manager prints its running total of shuffled source tasks,
// so a source is shuffled if that grows.
func (r *Reader) takeSource() {
	name, _, _ := bytes.Cut(r.rest, []byte(" numBipartiteSourceTasks"))
	name, _, _ = bytes.Cut(name, []byte(" numjourceTasks")) // as RootInputVertexManager spells it
	if len(name) == 0 || len(name) > longestField || len(r.texts[1]) == 0 {
		return
	}
	source, v := r.vertex(r.texts[1]), r.vertex(name)
	if source == v || slices.ContainsFunc(v.Sources, func(s Source) bool { return s.Name == source.Name }) {
		return
	}
	// Tez 0.7.0 prints no total, so there any source of a shuffle manager counts as shuffled.
	shuffled := len(name) == len(r.rest) && v.Manager != nil
	if total := int(min(labelled(r.rest, "numBipartiteSourceTasks:"), math.MaxInt32)); total != Unknown {
		shuffled, v.SourceTasks = total > max(0, v.SourceTasks), total
	}
	v.Sources, r.facts = append(v.Sources, Source{Name: source.Name, Shuffled: shuffled}), r.facts+1
}

func (r *Reader) takeSample() {
	t := r.thread()
	t.sample, t.taskSize = &Sample{Expected: max(0, r.numbers[0]), Actual: max(0, r.numbers[1]), Reports: r.count(2)}, r.numbers[3]
}

// decide notes a decision of ShuffleVertexManager. It makes one for each vertex, so a second is
// another DAG's.
func (r *Reader) decide(name []byte, from, to int) *Resize {
	t := r.thread()
	z := &Resize{Line: r.line, From: max(Unknown, from), To: max(Unknown, to), Shuffle: true, Wanted: Unknown, TaskSize: Unknown}
	if t.sample != nil {
		z.Sample, z.TaskSize, t.sample = t.sample, t.taskSize, nil
	}
	if v := r.dag.byName[string(name)]; v != nil && v.Resize != nil && v.Resize.Shuffle {
		r.begin()
	}
	v := r.vertex(name)
	if v.Manager == nil && !r.strayDiffers {
		v.Manager = r.stray
	}
	if z.TaskSize == Unknown && v.Manager != nil {
		z.TaskSize = v.Manager.TaskSize
	}
	if z.From == Unknown {
		z.From, z.To = v.Tasks, v.Tasks
	}
	v.Resize, v.Tasks = z, z.To
	return z
}

func (r *Reader) decline(tasks int64) *Resize {
	n := int(min(tasks, math.MaxInt32))
	z := r.decide(r.texts[0], n, n)
	z.Declined = true
	return z
}

// takeFinish reads the counters that a vertex ends with.
func (r *Reader) takeFinish() {
	id, _, _ := bytes.Cut(r.rest, []byte(","))
	if v := r.identified(id, r.texts[1]); bytes.Contains(r.rest, []byte("status=SUCCEEDED")) {
		v.OutputBytes = labelled(r.rest, " OUTPUT_BYTES=")
	}
}
