package core_test

import (
	"context"
	"fmt"

	"github.com/biplane-dag/biplane/core"
	"github.com/biplane-dag/biplane/core/route"
)

// roundRobin assigns source tasks to destination tasks round-robin.
type roundRobin struct{ route.Edge }

func (roundRobin) Outputs(int) (int, error) { return 1, nil }

func (r roundRobin) Inputs(destination int) (int, error) {
	return (r.Sources - destination + r.Destinations - 1) / r.Destinations, nil
}

func (r roundRobin) Route(source, _, destination int) (input int, ok bool, err error) {
	return source / r.Destinations, source%r.Destinations == destination, nil
}

func ExampleOptions_router() {
	engine := core.New(core.Options{Routers: map[string]route.Plugin{
		"round-robin": func(e route.Edge) (route.Rule, error) { return roundRobin{e}, nil },
	}})
	file := core.Text(`
vertices: [{name: A, parallelism: 5}, {name: B, parallelism: 2}]
edges: [{from: A, to: B, movement: custom, router: {plugin: round-robin}}]`)

	task, err := engine.Task(context.Background(), core.TaskRequest{Document: file, Vertex: "B", Task: 1})
	if err != nil {
		panic(err)
	}
	fmt.Println(task.Inputs[0].Summary)

	check, err := engine.Check(context.Background(), core.CheckRequest{Document: file})
	if err != nil {
		panic(err)
	}
	fmt.Println("sound in", check.Cases, "cases:", check.Sound)
	// Output:
	// B.1 reads output 0 of A.1 and output 0 of A.3
	// sound in 64 cases: true
}
