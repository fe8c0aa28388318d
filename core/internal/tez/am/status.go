package am

// A Stage is one entry in the history of an attempt.
type Stage struct {
	// Phase is what the attempt is doing from Time, in simulated milliseconds, until its next Stage.
	Phase Phase `json:"phase"`
	Time  int64 `json:"time"`
}

// Phase says what an attempt is doing at some time, as in "working".
type Phase string

// The phases, in order.
const (
	PhaseQueued     Phase = "queued"      // it waits for a container
	PhaseWaiting    Phase = "waiting"     // it waits for its inputs
	PhaseWorking    Phase = "working"     // it has a container and all its inputs
	PhaseSucceeded  Phase = "succeeded"   // it has succeeded
	PhaseOutputLost Phase = "output-lost" // it had succeeded, and was then failed because of read errors
	PhaseFailed     Phase = "failed"      // it has failed
	PhaseKilled     Phase = "killed"      // it was killed
)

// A Status is the state of a run at one time, after all the events of that time.
type Status struct {
	// Time is in simulated milliseconds.
	Time int64 `json:"time"`
	// Vertices has the same indexes as the plan's.
	Vertices []VertexStatus `json:"vertices"`
}

// A VertexStatus is the state of a vertex at one time.
type VertexStatus struct {
	// Name is the vertex's name. State is NOT_STARTED, RUNNING or a final state. A vertex that has
	// SUCCEEDED is RUNNING again while one of its tasks is rerun.
	Name  string `json:"name"`
	State State  `json:"state"`
	// Parallelism is its task count at that time, or -1 if it has none yet.
	Parallelism int `json:"parallelism"`
	// Waiting counts the tasks that wait for a container or an input, Working those that have both,
	// and Completed those that have succeeded and have not been failed since.
	Waiting   int `json:"waiting"`
	Working   int `json:"working"`
	Completed int `json:"completed"`
	// FailedAttempts and KilledAttempts count the attempts that have failed or been killed so far.
	FailedAttempts int `json:"failedAttempts"`
	KilledAttempts int `json:"killedAttempts"`
	// Read and Written are totals over its completed tasks.
	Read    Volume `json:"read"`
	Written Volume `json:"written"`
}

// appendHistory appends the stages of an attempt that has ended, except those that took no time.
func (a *attempt) appendHistory(history []Stage) []Stage {
	enter := func(phase Phase, time int64) {
		if n := len(history); n > 0 && history[n-1].Time == time {
			history = history[:n-1]
		}
		history = append(history, Stage{phase, time})
	}
	enter(PhaseQueued, a.scheduled)
	enter(PhaseWaiting, a.launched)
	enter(PhaseWorking, a.ready)
	switch {
	case a.state == Succeeded:
		enter(PhaseSucceeded, a.ended)
	case a.state == Killed:
		enter(PhaseKilled, a.ended)
	case a.failedAfterSuccess > 0:
		enter(PhaseSucceeded, a.ended)
		enter(PhaseOutputLost, a.failedAfterSuccess)
	default:
		enter(PhaseFailed, a.ended)
	}
	return history
}

// addHistory fills in the fields of result that a replay needs.
func (a *attempt) addHistory(result *Attempt) {
	result.History = a.appendHistory(nil)
	result.FirstCause, result.RerunCause = a.firstCause, a.rerunCause
	if a.firstCause != nil {
		result.Explanation = a.explanation()
	}
	if result.WaitedFor != "" {
		result.WaitedSince = a.waitedSince
	}
}

// StatusAt returns the state of the run at a time. It costs O(attempts).
func (r *Run) StatusAt(time int64) *Status {
	vertices := make([]VertexStatus, len(r.vertices))
	for i, v := range r.vertices {
		vertices[i] = VertexStatus{Name: v.name, State: NotStarted, Parallelism: v.planned.Submitted}
	}
	for i, change := range r.reconfigurations {
		if r.reconfiguredAt[i] <= time {
			vertices[change.Vertex].Parallelism = change.Parallelism
		}
	}
	var history []Stage
	for _, a := range r.attempts {
		if a.scheduled > time {
			break
		}
		history = a.appendHistory(history[:0])
		vertices[a.vertex.index].count(a, phaseAt(history, time))
	}
	r.setStates(vertices, time)
	return &Status{Time: time, Vertices: vertices}
}

// setStates sets the State of each vertex, once its counts are known.
func (r *Run) setStates(vertices []VertexStatus, time int64) {
	if time >= r.now {
		for i, v := range r.vertices {
			vertices[i].State = v.finalState()
		}
		return
	}
	for _, n := range r.journal {
		if n.time > time {
			return
		}
		if n.kind != eventEntry || r.events[n.index].Kind != VertexStarted {
			continue
		}
		i, _ := r.plan.Graph.Lookup(r.events[n.index].Vertex)
		vertices[i].State = Running
		if vertices[i].Completed == vertices[i].Parallelism {
			vertices[i].State = Succeeded
		}
	}
}

func phaseAt(history []Stage, time int64) (phase Phase) {
	for _, stage := range history {
		if stage.Time <= time {
			phase = stage.Phase
		}
	}
	return phase
}

func (s *VertexStatus) count(a *attempt, phase Phase) {
	switch phase {
	case PhaseQueued, PhaseWaiting:
		s.Waiting++
	case PhaseWorking:
		s.Working++
	case PhaseSucceeded:
		s.Completed++
		s.Read, s.Written = s.Read.plus(a.taskState().read), s.Written.plus(a.taskState().written)
	case PhaseFailed, PhaseOutputLost:
		s.FailedAttempts++
	case PhaseKilled:
		s.KilledAttempts++
	}
}
