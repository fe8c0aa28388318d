package dag

// Movement is Tez's DataMovementType.
type Movement string

// The movements.
const (
	OneToOne      Movement = "ONE_TO_ONE"
	Broadcast     Movement = "BROADCAST"
	ScatterGather Movement = "SCATTER_GATHER"
	Custom        Movement = "CUSTOM"
)

// Choices lists the values that a Movement may have.
func (Movement) Choices() []string { return names(OneToOne, Broadcast, ScatterGather, Custom) }

// Durability is Tez's DataSourceType.
type Durability string

// The durabilities.
const (
	Persisted         Durability = "PERSISTED"
	PersistedReliable Durability = "PERSISTED_RELIABLE"
	Ephemeral         Durability = "EPHEMERAL"
)

// Choices lists the values that a Durability may have.
func (Durability) Choices() []string { return names(Persisted, PersistedReliable, Ephemeral) }

// Scheduling is Tez's SchedulingType.
type Scheduling string

// The scheduling types.
const (
	Sequential Scheduling = "SEQUENTIAL"
	Concurrent Scheduling = "CONCURRENT"
)

// Choices lists the values that a Scheduling may have.
func (Scheduling) Choices() []string { return names(Sequential, Concurrent) }

// Events says how a source task announces its outputs.
type Events string

// The ways to announce outputs.
const (
	Composite Events = "COMPOSITE" // one CompositeDataMovementEvent for all of them
	Plain     Events = "PLAIN"     // one DataMovementEvent for each
)

// Choices lists the values that an Events may have.
func (Events) Choices() []string { return names(Composite, Plain) }

// Rules picks between what Tez does with durability and scheduling and what its API promises.
type Rules string

// The sets of rules.
const (
	Released   Rules = "0.10.5"
	Documented Rules = "documented"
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
