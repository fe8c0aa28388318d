package group

import (
	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/settings"
	"github.com/biplane-dag/biplane/core/why"
)

// Totals are all that the grouper knows of its input before it looks at single splits.
type Totals struct {
	Splits int
	Bytes  int64
	// Localhost says that every split is on localhost, and nowhere else.
	Localhost bool
}

// A Limit is the most that one group may hold.
type Limit struct {
	Bytes, Splits int64
}

// A Target is what the grouper settles before its first round.
type Target struct {
	// Desired is the count aimed for, after split-count and the size bounds.
	Desired int
	// Packs is false if each split stays a group of its own. Node and Rack are then zero.
	Packs      bool
	Node, Rack Limit
	// Why are the first steps of Result.Why, and all of them unless it Packs.
	Why why.Steps
}

// Aim is the part of Splits that does not depend on the sizes and hosts of single splits, and so
// can be worked out from a log. It takes constant time.
func Aim(input Totals, desired int, values map[string]string) (Target, error) {
	if input.Splits < 0 || input.Bytes < 0 {
		return Target{}, diag.Refuse("negative-split-length", "An input cannot have a negative size.")
	}
	g := &grouper{totals: input, desired: int64(desired), settings: settings.NewReader(values)}
	if err := g.aim(); err != nil {
		return Target{}, err
	}
	if !g.packs() {
		g.explainUngrouped()
		return Target{Desired: int(g.desired), Why: g.Why}, nil
	}
	node, err := g.shares()
	if err != nil {
		return Target{}, err
	}
	g.explainLimits(node)
	rack := node.reduced(g.settings.Float(settings.GroupingRackReduction))
	return Target{
		Desired: int(g.desired), Packs: true, Node: Limit{node.length, node.count}, Rack: Limit{rack.length, rack.count}, Why: g.Why,
	}, g.settings.Err()
}
