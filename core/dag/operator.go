package dag

// An Operator is one step of a task's processor. Exactly one field is set, except that Columns may
// accompany Map or FlatMap.
type Operator struct {
	SplitWords   string     `json:"splitWords,omitempty" doc:"Makes a record with the column word for each word in this column."`
	Select       []string   `json:"select,omitempty" doc:"Keeps these columns, in this order. \"a as b\" renames one."`
	Filter       string     `json:"filter,omitempty" doc:"Keeps the records r for which this Starlark expression, or def filter(r), is true."`
	Map          string     `json:"map,omitempty" doc:"Replaces each record r by the dict that this Starlark expression, or def map(r), gives."`
	FlatMap      string     `json:"flatMap,omitempty" doc:"Replaces each record r by the list of dicts that this Starlark expression, or def flat_map(r), gives."`
	Columns      []string   `json:"columns,omitempty" doc:"The columns that map or flatMap gives. Left out, they are those that it gets."`
	Aggregate    *Aggregate `json:"aggregate,omitempty" doc:"Makes one record of all those with the same key."`
	Sort         []string   `json:"sort,omitempty" doc:"Sorts the task's records by these columns. \"count desc\" puts the largest first."`
	Limit        *int       `json:"limit,omitempty" doc:"Keeps at most this many of the task's records."`
	HashJoin     *Join      `json:"hashJoin,omitempty" doc:"Joins with another input, which is held in a hash table."`
	MergeJoin    *Join      `json:"mergeJoin,omitempty" doc:"Joins with another input. Both must arrive sorted by the key."`
	CrossProduct string     `json:"crossProduct,omitempty" doc:"Pairs each record with every record of the input of this name."`
}

// An Aggregate groups records by key.
type Aggregate struct {
	By       []string `json:"by,omitempty" doc:"The columns of the key. Left out, all records form one group."`
	Compute  []string `json:"compute,omitempty" doc:"What to work out for each group: count, or sum, min, max or average of a column, as in \"sum(price) as total\"."`
	Combiner bool     `json:"combiner,omitempty" doc:"Whether to give partial results, for the same aggregate in a later vertex to finish."`
}

// A Join is an inner join on equal keys.
type Join struct {
	With string   `json:"with" doc:"The other input: a source vertex, a group, or the vertex's root input."`
	On   []string `json:"on" doc:"The columns of the key. \"a = b\" matches our a with the other input's b."`
}

// A Partitioner picks the physical output of each record on an edge.
type Partitioner struct {
	By     Partitioning `json:"by,omitempty" shorthand:"true" doc:"HASH spreads the keys. RANGE keeps them in order, in ranges of about equal size."`
	Script string       `json:"script,omitempty" doc:"Your own rule in Starlark: def partition(r, source, outputs), which may also read sources and destinations."`
}

// Partitioning names a built-in partitioner.
type Partitioning string

// The built-in partitioners.
const (
	ByHash  Partitioning = "HASH"
	ByRange Partitioning = "RANGE"
)

// Choices lists the values that a Partitioning may have.
func (Partitioning) Choices() []string { return names(ByHash, ByRange) }
