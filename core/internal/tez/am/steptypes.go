package am

// An EventStep is one event of a run, with the calls between Tez's classes that carry it.
type EventStep struct {
	// Index counts the steps that pass the filter, from 0.
	Index int64 `json:"index"`
	// Position orders steps under any filter. The deliveries that one send or one start causes share it.
	Position int `json:"position"`
	// Time is in simulated milliseconds. Many steps can have the same one.
	Time int64         `json:"time"`
	Kind EventStepKind `json:"kind"`
	// Text describes it in one sentence.
	Text string `json:"text"`
	// Decision is as in Event.
	Decision bool `json:"decision,omitempty"`
	// Reconfigurations counts the calls to reconfigureVertex that have taken effect, this one included.
	Reconfigurations int `json:"reconfigurations"`
	// Edge is the index in the plan of the edge that it concerns, if any.
	Edge *int `json:"edge,omitempty"`
	// From is where it comes from, and To where it goes. A step may have either, both or neither.
	From *EventEnd  `json:"from,omitempty"`
	To   *EventEnd  `json:"to,omitempty"`
	Hops []EventHop `json:"hops"`
}

// An EventEnd is one end of an EventStep. Without a Task, it is the vertex in the application master.
type EventEnd struct {
	Vertex  string `json:"vertex"`
	Task    *int   `json:"task,omitempty"`
	Attempt *int   `json:"attempt,omitempty"`
	// Output and Input are the indexes of a physical output and a physical input.
	Output *int `json:"output,omitempty"`
	Input  *int `json:"input,omitempty"`
}

// An EventHop is one arrow of a sequence diagram. If From and To are equal, it is a change of state.
// Its names are those of Tez 0.10.5.
type EventHop struct {
	From Participant `json:"from"`
	To   Participant `json:"to"`
	// Name is the method that is called, the event that is sent or the state that is entered.
	Name string `json:"name"`
	// IsCall marks a method. Arguments are its arguments, or the fields of an event.
	IsCall    bool       `json:"isCall,omitempty"`
	Arguments []Argument `json:"arguments,omitempty"`
	// Result is what the method returns or throws. It is empty for void.
	Result string `json:"result,omitempty"`
	// Via lists the classes in between that have no lifeline.
	Via []string `json:"via,omitempty"`
	// Earlier marks a hop that happened before this step, and is repeated to show the event's whole path.
	Earlier bool `json:"earlier,omitempty"`
}

// An Argument is a named value, formatted for people.
type Argument struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// A Participant is one object on a Lifeline.
type Participant struct {
	Lifeline Lifeline `json:"lifeline"`
	// Class is its own class, and Owner the task, vertex or edge that it belongs to.
	Class string `json:"class"`
	Owner string `json:"owner"`
}

// A Lifeline is a Tez class or interface that has a column in a sequence diagram.
type Lifeline string

const (
	outputLifeline         Lifeline = "LogicalOutput"
	attemptLifeline        Lifeline = "TaskAttemptImpl"
	vertexManagerLifeline  Lifeline = "VertexManagerPlugin"
	managerContextLifeline Lifeline = "VertexManagerPluginContext"
	vertexLifeline         Lifeline = "VertexImpl"
	edgeLifeline           Lifeline = "Edge"
	edgeManagerLifeline    Lifeline = "EdgeManagerPlugin"
	inputLifeline          Lifeline = "LogicalInput"
)

// Choices lists the values that a Lifeline may have.
func (Lifeline) Choices() []string {
	return stringsOf([]Lifeline{
		outputLifeline, attemptLifeline, vertexManagerLifeline, managerContextLifeline,
		vertexLifeline, edgeLifeline, edgeManagerLifeline, inputLifeline,
	})
}

// An EventStepKind identifies the type of an EventStep.
type EventStepKind string

const (
	stepEdgeManagerCall EventStepKind = "edge-manager-call"      // an edge manager is initialized or prepared
	stepCallback        EventStepKind = "vertex-manager-call"    // a call to a vertex manager, other than with a report
	stepReport          EventStepKind = "vertex-manager-event"   // a size report reaches a vertex manager
	stepContextCall     EventStepKind = "context-call"           // a vertex manager reconfigures or schedules
	stepScheduled       EventStepKind = "attempt-scheduled"      // an attempt is created
	stepLaunched        EventStepKind = "attempt-launched"       // an attempt starts in its container
	stepInputsReceived  EventStepKind = "inputs-received"        // an attempt has an event for every physical input
	stepSucceeded       EventStepKind = "attempt-succeeded"      // an attempt succeeds
	stepAnnounced       EventStepKind = "outputs-announced"      // an attempt sends its DataMovementEvents on one edge
	stepDataMovement    EventStepKind = "data-movement-event"    // one DataMovementEvent reaches a physical input
	stepReadError       EventStepKind = "input-read-error-event" // an InputReadErrorEvent is routed to a source task
	stepOutputFailed    EventStepKind = "output-failed"          // an attempt's InputFailedEvent is sent on one edge
	stepInputFailed     EventStepKind = "input-failed-event"     // one InputFailedEvent reaches a physical input
	stepFailure         EventStepKind = "failure"                // an attempt fails or is killed, a node is lost, or the DAG fails
)

func stepKinds() []EventStepKind {
	return []EventStepKind{
		stepEdgeManagerCall, stepCallback, stepReport, stepContextCall, stepScheduled, stepLaunched, stepInputsReceived,
		stepSucceeded, stepAnnounced, stepDataMovement, stepReadError, stepOutputFailed, stepInputFailed, stepFailure,
	}
}

// Choices lists the values that an EventStepKind may have.
func (EventStepKind) Choices() []string { return stringsOf(stepKinds()) }

func stringsOf[T ~string](values []T) (texts []string) {
	for _, value := range values {
		texts = append(texts, string(value))
	}
	return texts
}

// An EventStepFilter keeps the steps that match all the fields that are set.
type EventStepFilter struct {
	// Vertex and Task match either end of a step.
	Vertex string          `json:"vertex,omitempty"`
	Task   *int            `json:"task,omitempty"`
	Edge   *int            `json:"edge,omitempty"`
	Kinds  []EventStepKind `json:"kinds,omitempty"`
}

// An EventStepWindow picks one step, and asks for it and its neighbours.
type EventStepWindow struct {
	EventStepFilter
	// Index picks a step, or the last if there are fewer. Time or Position overrides it.
	Index int64 `json:"index,omitempty"`
	// Time picks the first step at that time, or else the last one before it.
	Time *int64 `json:"time,omitempty"`
	// Position picks the first step at or after that EventStep.Position.
	Position *int `json:"position,omitempty"`
	// NextKind and NextDecision move on from there to the first step that is one. They stay if it is one itself.
	NextKind     EventStepKind `json:"nextKind,omitempty"`
	NextDecision bool          `json:"nextDecision,omitempty"`
	// Before and After are the numbers of steps to return on each side of it.
	Before int `json:"before,omitempty"`
	After  int `json:"after,omitempty"`
	// ChangesOf asks for the Changes of each vertex's last task, and of this many of its first.
	ChangesOf int `json:"changesOf,omitempty"`
}

// EventSteps are the steps that an EventStepWindow selects.
type EventSteps struct {
	// Total counts the run's steps that pass the filter.
	Total int64 `json:"total"`
	// Index is the step that was picked. It is -1, and Steps is empty, if there is none.
	Index int64       `json:"index"`
	Steps []EventStep `json:"steps"`
	// LastDecision is the index of the last decision that passes the filter, or -1.
	LastDecision int64 `json:"lastDecision"`
	// Changes cover the times of the Steps, whatever the filter. They say which tasks have yet to change
	// within a millisecond. Only the first few thousand are listed.
	Changes []TaskChange `json:"changes,omitempty"`
}

// A TaskChange is a Stage of an attempt, with its place among the steps.
type TaskChange struct {
	Vertex  string `json:"vertex"`
	Task    int    `json:"task"`
	Attempt int    `json:"attempt"`
	Stage
	// Position is as in EventStep. The changes of one attempt are in its order.
	Position int `json:"position"`
}
