// Package amlog reads the log of a Tez application master, from Tez 0.7 to 0.10.5, for what it says
// about task counts. It only gathers the facts: package retell explains and checks them.
//
// A log may have been through grep, may have lost its prefixes, and may stop anywhere. So any part
// of the types here can be missing, which a nil pointer or Unknown says.
package amlog

// Unknown stands for a number that the log does not give.
const Unknown = -1

// A DAG is one job's part of a log. A session's log has one for each query.
type DAG struct {
	// ID is as in "dag_1475192050844_0026_1". It and Name may be empty.
	ID, Name string
	// Line is the first that says something about the DAG.
	Line int
	// Vertices are in the order of their first mention.
	Vertices []*Vertex
	Failures []*Failure

	byName map[string]*Vertex
}

// A Vertex is all that the log says of one vertex.
type Vertex struct {
	// Name is empty if the prefix that held it was cut off.
	Name string
	Line int
	// Tasks is the last count that the log gives, and OutputBytes what all tasks wrote together.
	Tasks       int
	OutputBytes int64
	// Scans has one entry for each input that the vertex reads.
	Scans   []*Scan
	Sources []Source
	// SourceTasks counts the tasks of all shuffled sources.
	SourceTasks int
	Manager     *Manager
	Resize      *Resize
	// Deferred is the line at which auto-parallelism last put its decision off, or 0.
	Deferred int

	// number is the last part of the vertex's ID, by which task attempts name it.
	number int
}

// A Source is a vertex that feeds another. The log tells only whether its edge is scatter-gather.
type Source struct {
	Name     string
	Shuffled bool
}

// A Scan is one run of an input initializer: the way from an input's splits to a vertex's tasks.
type Scan struct {
	Line int
	// Input is the input's name, which in Hive is the table's alias.
	Input string
	// Headroom is the memory, in MB, that YARN had to spare, and TaskMemory that of one task.
	Headroom, TaskMemory int64
	// SplitSize is the least that Hive lets a file be cut into.
	SplitSize int64
	// Splits, Slots and Waves are what Hive's split generator starts from. Waves is 0 if unknown.
	Splits, Slots int
	Waves         float32
	// Asked is the count that Tez's own split generator asks for, in a job that is not Hive's.
	Asked int
	// Calls has one entry for each source group.
	Calls []*Call
	// Groups is Hive's total over all calls.
	Groups int
	// Presumed holds if only their nearness in the log says that the Calls belong together.
	Presumed bool
}

// A Call is one call of TezSplitGrouper.
type Call struct {
	Line int
	// Whole holds if the log has the call's first line, so that no line of it is cut off above.
	Whole bool
	// Asked is Hive's estimate for this source group, and SplitCount the setting that overrode it, or 0.
	Asked, SplitCount int
	Bounds            *Bounds
	// Localhost holds if min-size was ignored because all splits are on localhost.
	Localhost bool
	// Splits hold Bytes, by the grouper's estimate. Aim is the count that it settled on.
	Splits, Aim int
	Bytes       int64
	// Packing is nil if the grouper left the splits as they were, which Ungrouped then says.
	Packing   *Packing
	Ungrouped bool
	// Rack and Small are the moments at which the grouper relaxed its rules.
	Rack, Small *Turn
	// Created groups hold Processed splits. Returned is the count of groups by Hive's word.
	Created, Processed, Returned int

	// at is the time of day, in seconds, of the first line and the last.
	at struct{ first, last int }
}

// Bounds is the line that says that the average group would have been too large or too small.
type Bounds struct {
	// Desired is the count as printed. From Tez 0.8.4 to 0.10.4 it may be the corrected one.
	Desired, Revised int
	// Before 0.10.5 only one of Min and Max is printed.
	Average, Min, Max int64
}

// Packing is what the grouper states before its first round.
type Packing struct {
	Limit
	Locations                        int
	ByLength, ByCount, NodeLocalOnly bool
}

// A Limit is the most that a group may hold.
type Limit struct {
	Bytes  int64
	Splits int
}

// A Turn is the end of the round after which the rules changed. Groups then held Splits.
type Turn struct {
	Round, Groups, Splits int
	// Limit is set at the change to racks.
	Limit Limit
}

// A Manager is the settings of a ShuffleVertexManager.
type Manager struct {
	MinFraction, MaxFraction string
	Auto                     bool
	TaskSize                 int64
	MinTasks                 int
}

// A Resize is the decision of auto-parallelism, or of another manager that changed a count.
type Resize struct {
	Line     int
	From, To int
	// Shuffle holds if ShuffleVertexManager says that it decided, and Declined if it kept the count.
	Shuffle, Declined bool
	// Wanted is the estimate that a refusal names, and TaskSize the aim for each task.
	Wanted, TaskSize int64
	Sample           *Sample
}

// A Sample is the sizes that a Resize went by.
type Sample struct {
	// Reports told of Actual bytes, which project to Expected.
	Expected, Actual int64
	Reports          int
}

// A FailureKind tells the failures apart.
type FailureKind int

// The kinds of failure.
const (
	OneToOneMismatch FailureKind = iota
	ReadError
	FetchFailures
)

// A Failure is a line that says what went wrong, and how often the like came again.
type Failure struct {
	Kind        FailureKind
	Line, Times int
	// Source wrote and Destination read. They are vertex names, if the log has them, or else IDs.
	Source, Destination string
	// SourceTasks and DestinationTasks are set for a OneToOneMismatch.
	SourceTasks, DestinationTasks int
	// Attempt wrote the output that could not be read, on Host. They are set for a ReadError.
	Attempt, Host string
	// Failing inputs, and Pending ones, are set for FetchFailures.
	Failing, Pending int
}

// Tasks returns the number of groups that the call made.
func (c *Call) Tasks() int {
	if c.Created != Unknown {
		return c.Created
	}
	return c.Returned
}

// Tasks returns the number of groups that the scan made.
func (s *Scan) Tasks() int {
	if s.Groups != Unknown || len(s.Calls) == 0 {
		return s.Groups
	}
	tasks, splits := 0, 0
	for _, c := range s.Calls {
		if c.Tasks() == Unknown {
			return Unknown
		}
		tasks, splits = tasks+c.Tasks(), splits+c.Splits
	}
	if splits < s.Splits {
		return Unknown // more calls were to come
	}
	return tasks
}
