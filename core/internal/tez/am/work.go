package am

import (
	"context"
	"math"

	"github.com/biplane-dag/biplane/core/internal/strictmath"
	"github.com/biplane-dag/biplane/core/route"
)

// A Processor does the work of tasks. The application master decides only who reads what, and when.
//
// Process is called when all of a task's sources have been processed, once for each attempt that
// gets that far. It must give the same result each time. An error fails the vertex and the DAG.
type Processor interface {
	Process(context.Context, Task) (Work, error)
}

// A Task is the work of one attempt. Vertices and edges are given by their indexes in the plan.
type Task struct {
	Vertex, Index int
	// Splits are the grouped splits of the vertex's root input that it reads.
	Splits route.Range
	// Inputs has one entry for each in-edge, and Outputs one for each out-edge.
	Inputs  []Feed
	Outputs []Port
}

// A Port is a task's end of an out-edge.
type Port struct {
	// Outputs is the physicalEdgeCount in its TaskSpec.
	Outputs int
	// Sources and Destinations are the task counts at the edge's ends, as they are now.
	Sources, Destinations int
}

// A Feed is what the edge's router sends to a task.
type Feed struct {
	Edge   int
	Blocks []route.Block
}

// Work is the data that a task moved.
type Work struct {
	// Input came from the root input, and Output left the DAG.
	Input, Output Volume
	// Read has one entry for each in-edge, and Written one for each out-edge.
	Read    []Volume
	Written []Written
}

// Written is what a task wrote to one edge.
type Written struct {
	Volume
	// Partitions has the bytes of each physical output, or is nil if they are not known.
	Partitions []int64
}

// The model of time, in milliseconds. It is kept simple enough to check by hand, and predicts no
// real run.
const (
	launchTime  = 1000 // to start a container; one that is reused costs nothing
	taskTime    = 500  // for any task, before its bytes
	refetchTime = 5000 // until a consumer reports an unreadable input again

	bytesPerMillisecond = 100_000 // 100 MB/s, read or written
	horizon             = 1 << 52 // the clock stops here, where JavaScript still counts exactly
)

// inputRates are the bytes a millisecond at which a root input is read.
var inputRates = [...]int64{nodeLocal: bytesPerMillisecond, rackLocal: 80_000, anywhere: 50_000, indifferent: bytesPerMillisecond}

func workTime(w Work, l locality, slowdown float64) int64 {
	moved := w.Output
	for _, read := range w.Read {
		moved = moved.plus(read)
	}
	for _, written := range w.Written {
		moved = moved.plus(written.Volume)
	}
	time := taskTime + strictmath.CeilDiv(w.Input.Bytes, inputRates[l]) + strictmath.CeilDiv(moved.Bytes, bytesPerMillisecond)
	return int64(math.Ceil(min(float64(time)*slowdown, horizon)))
}

func later(now, delay int64) int64 { return min(now+delay, horizon) }
