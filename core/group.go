package core

import (
	"context"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/group"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/why"
)

// A GroupRequest is what Tez's split grouper is given.
type GroupRequest struct {
	Splits []group.Split `json:"splits"`
	// Desired is the desired split count, before split-count, min-size and max-size are applied.
	Desired int `json:"desired"`
	// Racks gives the rack of each host, such as "/r1".
	Racks map[string]string `json:"racks,omitempty"`
	// Settings are parsed as strictly as Tez parses them: a size is a plain number of bytes.
	Settings map[string]string `json:"settings,omitempty"`
}

// A Grouping is the split grouper's result.
type Grouping struct {
	Count int `json:"count"`
	// Groups are in the order in which they were made.
	Groups []SplitGroup `json:"groups"`
	// Log has the lines that Tez would write.
	Log []string  `json:"log"`
	Why why.Steps `json:"why"`
}

// A SplitGroup is the splits of one task, by index, with its location hint.
type SplitGroup struct {
	Splits []int    `json:"splits"`
	Hosts  []string `json:"hosts"`
	// Rack is nil unless the group is rack-local.
	Rack   *string `json:"rack"`
	Length int64   `json:"length"`
}

// Group packs splits into groups, one for each task.
func (e *Engine) Group(_ context.Context, r GroupRequest) (*Grouping, error) {
	if r.Splits == nil {
		return nil, diag.Refuse(diag.CodeBadRequest, `Give "splits", an array of objects with a "length" and "hosts".`)
	}
	if len(r.Splits) > e.limits.Splits {
		return nil, diag.Refuse(diag.CodeLimit, "The grouper takes at most %s, not %s.",
			humanize.Count(e.limits.Splits, "split"), humanize.Number(len(r.Splits)))
	}
	result, err := group.Splits(r.Splits, r.Desired, r.Racks, r.Settings)
	if err != nil {
		return nil, err
	}
	groups := make([]SplitGroup, len(result.Groups))
	for i := range groups {
		g := &result.Groups[i]
		groups[i] = SplitGroup{Splits: g.Splits, Hosts: g.Hosts, Length: g.Length}
		if g.Hosts == nil {
			groups[i].Hosts = []string{}
		}
		if g.RackLocal {
			groups[i].Rack = &g.Rack
		}
	}
	return &Grouping{Count: len(groups), Groups: groups, Log: result.Log, Why: result.Why}, nil
}
