package dryrun

import (
	"slices"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/manager"
	"github.com/biplane-dag/biplane/core/why"
)

// Merge returns the task count that ShuffleVertexManager's auto-parallelism leaves a vertex with,
// if its sources write that many bytes in all. The steps start from that total.
func Merge(tasks int, bytes int64, values dag.Settings) (int, why.Steps, error) {
	m, err := manager.New(dag.Manager{Type: dag.ShuffleManager})
	if err != nil {
		return 0, nil, err
	}
	if err := m.Initialize(New("", tasks, []manager.Source{{Tasks: 1, Movement: dag.ScatterGather}}, values)); err != nil {
		return 0, nil, err
	}
	shape, err := m.(Forecaster).Forecast([]int{1}, []manager.Report{{Bytes: bytes}})
	return shape.Parallelism, slices.DeleteFunc(shape.Why, func(s why.Step) bool { return s.Rule == "expected-size" }), err
}
