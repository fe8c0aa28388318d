package grouper

import (
	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/settings"
	"github.com/biplane-dag/biplane/core/why"
)

// Totals are all that the grouper knows of its input before it looks at single splits.
type Totals struct {
	Splits int
	Bytes  int64
	// Localhost is true if every split is on localhost, and nowhere else.
	Localhost bool
}

// A Limit is the maximum size of one group.
type Limit struct {
	Bytes, Splits int64
}

// A Target is what the grouper computes before its first round.
type Target struct {
	// Desired is the desired split count, after split-count, min-size and max-size are applied.
	Desired int
	// Packs is false if each split becomes a group of its own. Node and Rack are then zero.
	Packs bool
	// Node limits a node-local group, and Rack a rack-local one.
	Node, Rack Limit
	// Why has the first steps of Result.Why, or all of them if Packs is false.
	Why why.Steps
}

// ComputeTarget is group.Aim: the part of Run that needs only the totals.
func ComputeTarget(input Totals, desired int, values map[string]string) (Target, error) {
	if input.Splits < 0 || input.Bytes < 0 {
		return Target{}, diag.Refuse("negative-split-length", "An input cannot have a negative size.")
	}
	g := &grouper{totals: input, desired: int64(desired), settings: settings.NewReader(values)}
	if err := g.computeDesired(); err != nil {
		return Target{}, err
	}
	if !g.packs() {
		g.explainUngrouped()
		return Target{Desired: int(g.desired), Why: g.Why}, nil
	}
	node, err := g.groupLimits()
	if err != nil {
		return Target{}, err
	}
	g.explainLimits(node)
	rack := node.reduced(g.settings.Float(settings.GroupingRackReduction))
	return Target{
		Desired: int(g.desired), Packs: true, Node: Limit{node.length, node.count}, Rack: Limit{rack.length, rack.count}, Why: g.Why,
	}, g.settings.Err()
}
