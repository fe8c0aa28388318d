package core_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/biplane-dag/biplane/core"
)

func pairToExport(sources, destinations int) core.Document {
	return core.Text(fmt.Sprintf(`{vertices: [{name: A, parallelism: %d}, {name: B, parallelism: %d}],
  edges: [{from: A, to: B, movement: scatter-gather}]}`, sources, destinations))
}

func exported(t *testing.T, d core.Document, to string) string {
	t.Helper()
	export, err := core.New(core.Options{}).Export(t.Context(), core.ExportRequest{Document: d, To: to})
	require.NoError(t, err)
	return export.Text
}

func TestExportDrawsConnectionsUpToItsLimit(t *testing.T) {
	for _, c := range []struct{ sources, destinations, drawn int }{{20, 20, 400}, {3, 134, 0}, {199, 1, 199}, {200, 1, 0}} {
		dot := exported(t, pairToExport(c.sources, c.destinations), "dot")
		assert.Equal(t, 1+c.drawn, strings.Count(dot, " -> "), c)
		assert.Equal(t, c.drawn == 0, strings.Contains(dot, "left out"), c)
	}
}

func TestExportKeepsAMask(t *testing.T) {
	d := pairToExport(7, 11)
	d.Mask = core.Mask{Edges: []core.MaskedEdge{{From: "A", To: "B"}}}
	for _, to := range []string{"dot", "mermaid", "text", "json"} {
		assert.NotRegexp(t, `77 connections|"connections": 77|A\.0`, exported(t, d, to), to)
	}
}

func TestExportAsJSONIsThePlan(t *testing.T) {
	plan, err := core.New(core.Options{}).Plan(t.Context(), pairToExport(3, 2))
	require.NoError(t, err)
	want, err := json.Marshal(plan)
	require.NoError(t, err)
	assert.JSONEq(t, string(want), exported(t, pairToExport(3, 2), "json"))
}

func TestExportRefusesAnUnknownFormat(t *testing.T) {
	_, err := core.New(core.Options{}).Export(t.Context(), core.ExportRequest{Document: pairToExport(1, 1), To: "png"})
	assert.ErrorContains(t, err, `not "png"`)
}
