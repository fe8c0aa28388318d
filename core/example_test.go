package core_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/biplane-dag/biplane/core"
	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/diag"
)

func Example() {
	plan, err := core.New(core.Options{}).Plan(context.Background(), core.Text(`
vertices: [{name: A, parallelism: 3}, {name: B, parallelism: 2}]
edges: [{from: A, to: B, movement: scatter-gather}]`))
	if err != nil {
		panic(err)
	}
	fmt.Println(plan.Tasks, "tasks and", plan.Connections, "connections")
	// Output: 5 tasks and 6 connections
}

// A DAG that is built in Go needs no file.
func ExampleFromDAG() {
	job := &dag.DAG{
		Vertices: []dag.Vertex{{Name: "Map", Parallelism: new(3)}, {Name: "Reduce", Parallelism: new(2)}},
		Edges:    []dag.Edge{{From: "Map", To: "Reduce", Movement: dag.ScatterGather}},
	}
	ctx, engine := context.Background(), core.New(core.Options{})
	plan, err := engine.Plan(ctx, core.FromDAG(job))
	if err != nil {
		panic(err)
	}
	run, err := engine.Run(ctx, core.RunRequest{Document: core.FromDAG(job)})
	if err != nil {
		panic(err)
	}
	fmt.Println(plan.Connections, "connections;", run.State)
	// Output: 6 connections; SUCCEEDED
}

// An invalid file is an error that says where each problem is.
func ExampleEngine_Plan_invalid() {
	_, err := core.New(core.Options{}).Plan(context.Background(), core.Text(`
vertices: [{name: A, parallelism: 3}, {name: B, parallelism: 2}]
edges: [{from: A, to: B, movement: one-to-one}]`))
	if refusal, ok := errors.AsType[*diag.Error](err); ok {
		for _, problem := range refusal.Diagnostics {
			fmt.Printf("line %d: %s (%s)\n", problem.Range.Start.Line, problem.Message, problem.Code)
		}
	}
	// Output: line 3: One-to-one needs equal task counts. A has 3, B has 2. (one-to-one-mismatch)
}

// A run that fails is a result, not an error.
func ExampleEngine_Run() {
	engine := core.New(core.Options{})
	for _, failures := range []int{3, 4} {
		file := core.Text(fmt.Sprintf("vertices: [{name: A, parallelism: 2}]\nfaults: [{vertex: A, task: 1, fail: %d}]", failures))
		run, err := engine.Run(context.Background(), core.RunRequest{Document: file})
		if err != nil {
			panic(err)
		}
		fmt.Println(failures, "failed attempts:", run.State)
	}
	// Output:
	// 3 failed attempts: SUCCEEDED
	// 4 failed attempts: FAILED
}

// Load binds a reader to an input, and WriteOutput runs the DAG and writes an output.
func ExampleEngine_WriteOutput() {
	ctx, engine := context.Background(), core.New(core.Options{})
	book, err := engine.Load(ctx, core.LoadRequest{Name: "book.txt", Reader: strings.NewReader("map reduce map")})
	if err != nil {
		panic(err)
	}
	file := core.Text(`
inputs: [{name: lines}]
vertices:
  - {name: Split, input: lines, operators: [{splitWords: line}]}
  - {name: Count, parallelism: 1, operators: [{aggregate: {by: [word], compute: [count]}}], output: counts}
edges: [{from: Split, to: Count, movement: scatter-gather, key: [word]}]`)
	file.Inputs = map[string]core.Binding{"lines": *book}
	_, err = engine.WriteOutput(ctx, os.Stdout, core.OutputRequest{Document: file, Name: "counts"})
	if err != nil {
		panic(err)
	}
	// Unordered output:
	// word,count
	// map,2
	// reduce,1
}

func ExampleEngine_Call() {
	request := `{"op": "route", "input": {"router": {"type": "BROADCAST"}, "sources": 1, "destinations": 2}}`
	fmt.Printf("%s\n", core.New(core.Options{}).Call(context.Background(), []byte(request)))
	// Output: {"result":{"outputs":[1],"inputs":[1,1],"consumers":[2],"links":[[0,0,0,0],[0,0,1,0]],"blame":[[0],[0]]}}
}
