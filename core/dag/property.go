package dag

// Movement is Tez's DataMovementType.
type Movement string

// The movements.
const (
	OneToOne      Movement = "ONE_TO_ONE"
	Broadcast     Movement = "BROADCAST"
	ScatterGather Movement = "SCATTER_GATHER"
)

// Choices lists the values that a Movement may have.
func (Movement) Choices() []string { return names(OneToOne, Broadcast, ScatterGather) }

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

func names[T ~string](values ...T) []string {
	all := make([]string, len(values))
	for i, v := range values {
		all[i] = string(v)
	}
	return all
}
