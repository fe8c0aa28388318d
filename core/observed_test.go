package core_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/biplane-dag/biplane/core"
)

func TestPlanOfImportedJobHasObservedCounts(t *testing.T) {
	text := `
vertices: [{name: A, parallelism: 3, observed: 9}, {name: B, parallelism: 2}]
edges: [{from: A, to: B, movement: broadcast}]`
	plan, err := core.New(core.Options{}).Plan(t.Context(), core.Document{Text: &text})
	require.NoError(t, err)
	require.Equal(t, "The job has one edge. Tez makes 6 connections.", plan.Summary)
	require.Equal(t, 9, *plan.Vertices[0].Observed)
	require.Nil(t, plan.Vertices[1].Observed)
}

func TestMaskHidesObservedCount(t *testing.T) {
	text := `vertices: [{name: A, parallelism: 3, observed: 3}, {name: B, parallelism: 2, observed: 2}]`
	document := core.Document{Text: &text, Mask: core.Mask{Vertices: []string{"A"}}}
	plan, err := core.New(core.Options{}).Plan(t.Context(), document)
	require.NoError(t, err)
	require.Nil(t, plan.Vertices[0].Observed)
	require.Equal(t, 2, *plan.Vertices[1].Observed)
}
