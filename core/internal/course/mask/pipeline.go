package mask

import (
	"slices"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/numaflow/pipeline"
	"github.com/biplane-dag/biplane/core/why"
)

// Pipeline applies m to p. A hidden buffer or bucket is removed, since even a blank one could be
// counted. The plan's list of buffer or bucket names is empty if any of them is hidden.
func Pipeline(m Mask, p *pipeline.Plan) *pipeline.Plan {
	if m.IsZero() || !p.Valid {
		return p
	}
	shown := *p
	shown.Summary, shown.SummaryParts, shown.Diagnostics = predictFirst, nil, diag.List{}
	shown.Vertices, shown.Edges = slices.Clone(p.Vertices), slices.Clone(p.Edges)
	for i := range shown.Vertices {
		v := &shown.Vertices[i]
		if m.Buffers || m.HidesVertex(v.Name) {
			v.Partitions, v.Replicas, v.Why = hidden, hidden, why.Steps{}
			v.Buffers, shown.Buffers = []pipeline.Buffer{}, []string{}
		}
		if v.Bucket != nil && (m.Buckets || m.HidesVertex(v.Name)) {
			v.Bucket, shown.Buckets = nil, []string{}
		}
	}
	for i := range shown.Edges {
		e := &shown.Edges[i]
		// An edge's name is the end of its bucket's, and its steps count its reader's buffers.
		if m.Buckets || m.HidesEdge(e.From, e.To) {
			e.Name, e.Bucket, shown.Buckets = "", nil, []string{}
		}
		if m.Buffers || e.Bucket == nil {
			e.Summary, e.Why = withheld, why.Steps{}
		}
	}
	// The edge total goes with the buckets, since it is part of their count.
	shown.Why = nil
	for _, step := range p.Why {
		names := shown.Buckets
		if step.Rule == pipeline.RuleBuffers {
			names = shown.Buffers
		}
		if len(names) > 0 {
			shown.Why = append(shown.Why, step)
		}
	}
	return &shown
}
