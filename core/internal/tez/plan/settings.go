package plan

import (
	"errors"
	"maps"
	"slices"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/settings"
)

// layers are the settings of a file, as Tez would take them.
type layers struct {
	shared settings.Layer
	own    []settings.Layer // by vertex
	// doubts are the warnings about them, which come after all others.
	doubts diag.List
}

const mostDoubts = 100

func (p *Plan) readSettings() {
	var file settings.Normalizer
	p.layers.shared, p.layers.doubts = file.Normalize(p.Graph.DAG.Settings, diag.At("settings"))
	p.layers.own = make([]settings.Layer, len(p.Graph.Nodes))
	for i, node := range p.Graph.Nodes {
		if len(node.Settings) == 0 {
			continue
		}
		var doubts diag.List
		if p.layers.own[i], doubts = file.Normalize(node.Settings, node.Path.At("settings")); len(p.layers.doubts) < mostDoubts {
			p.layers.doubts = append(p.layers.doubts, doubts...)
		}
	}
}

// settingsOf lays a vertex's settings over the DAG's. The result is shared and must not be changed.
func (p *Plan) settingsOf(vertex int) dag.Settings {
	own := p.layers.own[vertex].Values
	if len(own) == 0 {
		return p.layers.shared.Values
	}
	merged := dag.Settings{}
	maps.Copy(merged, p.layers.shared.Values)
	maps.Copy(merged, own)
	return merged
}

// SettingPath returns where the value that a vertex has for a key is written.
func (p *Plan) SettingPath(vertex int, key string) (diag.Path, bool) {
	if path, own := p.layers.own[vertex].Paths[key]; own {
		return path, true
	}
	path, shared := p.layers.shared.Paths[key]
	return path, shared
}

// Blame places an error that arose in a vertex: at the setting that caused it if there is one,
// else at the vertex. An error without a code gets the given one.
func (p *Plan) Blame(vertex int, err error, code string) diag.List {
	if setting, ok := errors.AsType[*settings.Error](err); ok {
		if path, written := p.SettingPath(vertex, setting.Key); written {
			return diag.From(err, code, path)
		}
	}
	return diag.From(err, code, p.Graph.Nodes[vertex].Path)
}

// doubtSettings adds the warnings about settings that no other problem has pointed at.
func (p *Plan) doubtSettings(doubts diag.List) {
	for _, doubt := range doubts[:min(len(doubts), mostDoubts)] {
		if !slices.ContainsFunc(p.Diagnostics, func(d diag.Diagnostic) bool { return d.Path == doubt.Path }) {
			p.report(doubt)
		}
	}
}
