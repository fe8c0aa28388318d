package core

import (
	"context"
	"math"
	"strconv"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/numaflow/pipeline"
	"github.com/biplane-dag/biplane/core/why"
)

// A PartitionRequest asks where a message goes in a vertex that is partitioned by key.
type PartitionRequest struct {
	Keys       []string `json:"keys"`       // the message's keys
	Partitions int      `json:"partitions"` // the vertex's partition count, at least 1
}

// A KeyPartition is the partition for a message's keys.
type KeyPartition struct {
	Partition int       `json:"partition"` // counted from 0
	Hash      string    `json:"hash"`      // the keys' unsigned 64-bit hash, in decimal
	Why       why.Steps `json:"why"`       // explains Partition
}

// Partition returns the partition of a Numaflow reduce, or of an ordered vertex, that gets a message.
func (e *Engine) Partition(_ context.Context, r PartitionRequest) (*KeyPartition, error) {
	if r.Partitions < 1 || r.Partitions > math.MaxInt32 {
		return nil, diag.Refuse(diag.CodeBadRequest, "The partitions must be from 1 to %s.", humanize.Number(math.MaxInt32))
	}
	partition, steps := pipeline.ExplainPartition(r.Keys, r.Partitions)
	return &KeyPartition{Partition: partition, Hash: strconv.FormatUint(pipeline.Hash(pipeline.KeyText(r.Keys)), 10), Why: steps}, nil
}
