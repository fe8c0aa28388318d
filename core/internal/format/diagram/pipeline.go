package diagram

import (
	"fmt"

	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/numaflow/pipeline"
)

// OfPipeline draws a valid pipeline, and its buffers and buckets.
func OfPipeline(p *pipeline.Plan) *Diagram {
	d := &Diagram{caption: []string{p.Name, p.Summary}}
	logical := d.add(nil, "Pipeline")
	known, buffers := true, 0
	for _, v := range p.Vertices {
		b := d.add(logical, v.Name, string(v.Kind))
		if len(v.Buffers) > 0 {
			b.label = append(b.label, humanize.Count(len(v.Buffers), "buffer"))
		}
		known = known && v.Partitions > 0
		buffers += len(v.Buffers)
	}
	arrows := buffers
	for _, e := range p.Edges {
		logical.arrows = append(logical.arrows, arrow{from: logical.boxes[e.Writer], to: logical.boxes[e.Reader], label: []string{e.Summary}})
		arrows += len(p.Vertices[e.Reader].Buffers)
	}
	switch {
	case !known:
		d.caption = append(d.caption, leftOut+"not all its counts are known.")
	case buffers > maxBoxes || arrows > maxArrows:
		d.caption = append(d.caption, fmt.Sprintf(leftOut+"it has more than %d buffers or %d arrows.", maxBoxes, maxArrows))
	default:
		d.addBuffers(p)
	}
	return d
}

func (d *Diagram) addBuffers(p *pipeline.Plan) {
	physical := d.add(nil, "Buffers and buckets")
	vertices, buffers := make([]*box, len(p.Vertices)), make([][]*box, len(p.Vertices))
	for i, v := range p.Vertices {
		vertices[i] = d.add(physical, v.Name, bucketName(v.Bucket))
		for _, buffer := range v.Buffers {
			b := d.add(physical, buffer.Name, "buffer")
			buffers[i] = append(buffers[i], b)
			physical.arrows = append(physical.arrows, arrow{from: b, to: vertices[i]})
		}
	}
	for _, e := range p.Edges {
		// An edge has one bucket, so only its first arrow names it.
		label := []string{bucketName(e.Bucket)}
		for _, buffer := range buffers[e.Reader] {
			physical.arrows = append(physical.arrows, arrow{from: vertices[e.Writer], to: buffer, label: label})
			label = nil
		}
	}
}

func bucketName(b *pipeline.Bucket) string {
	if b == nil {
		return ""
	}
	return "bucket " + b.Name
}
