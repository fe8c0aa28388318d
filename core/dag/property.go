package dag

// Movement is Tez's DataMovementType: which destination tasks read which outputs.
type Movement string

// The movements.
const (
	OneToOne      Movement = "ONE_TO_ONE"     // task i reads the output of source task i
	Broadcast     Movement = "BROADCAST"      // every task reads the output of every source task
	ScatterGather Movement = "SCATTER_GATHER" // task i reads partition i of every source task
	Custom        Movement = "CUSTOM"         // an edge manager plugin decides
)

// Choices lists the values that a Movement may have.
func (Movement) Choices() []string { return names(OneToOne, Broadcast, ScatterGather, Custom) }

// Durability is Tez's DataSourceType: how long an output stays available.
type Durability string

// The durabilities.
const (
	Persisted         Durability = "PERSISTED"          // it outlives its task, but may be lost
	PersistedReliable Durability = "PERSISTED_RELIABLE" // it survives the loss of its node; needs Documented rules
	Ephemeral         Durability = "EPHEMERAL"          // under Documented rules, it exists only while its task runs
)

// Choices lists the values that a Durability may have.
func (Durability) Choices() []string { return names(Persisted, PersistedReliable, Ephemeral) }

// Scheduling is Tez's SchedulingType: whether the destination runs after its source or alongside it.
type Scheduling string

// The scheduling types.
const (
	Sequential Scheduling = "SEQUENTIAL"
	Concurrent Scheduling = "CONCURRENT"
)

// Choices lists the values that a Scheduling may have.
func (Scheduling) Choices() []string { return names(Sequential, Concurrent) }

// Events says which kind of event a source task sends for its physical outputs.
type Events string

// The kinds of event.
const (
	Composite Events = "COMPOSITE" // one CompositeDataMovementEvent for all of them
	Plain     Events = "PLAIN"     // one DataMovementEvent for each
)

// Choices lists the values that an Events may have.
func (Events) Choices() []string { return names(Composite, Plain) }

// Rules selects how durability and scheduling behave.
type Rules string

// The sets of rules.
const (
	Released   Rules = "0.10.5"     // as in Tez 0.10.5
	Documented Rules = "documented" // as Tez's API documentation describes them
)

// Choices lists the values that a Rules may have.
func (Rules) Choices() []string { return names(Released, Documented) }

func names[T ~string](values ...T) []string {
	all := make([]string, len(values))
	for i, v := range values {
		all[i] = string(v)
	}
	return all
}
