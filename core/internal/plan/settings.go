package plan

import (
	"errors"
	"maps"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/settings"
)

// settingsOf lays a vertex's settings over the DAG's. The result is shared and must not be changed.
func (p *Plan) settingsOf(node dag.Node) dag.Settings {
	if len(node.Settings) == 0 {
		return p.Graph.DAG.Settings
	}
	merged := dag.Settings{}
	maps.Copy(merged, p.Graph.DAG.Settings)
	maps.Copy(merged, node.Settings)
	return merged
}

// Blame places an error that arose in a vertex: at the setting that caused it if there is one,
// else at the vertex. An error without a code gets the given one.
func (p *Plan) Blame(vertex int, err error, code string) diag.List {
	node := p.Graph.Nodes[vertex]
	path := node.Path
	if setting, ok := errors.AsType[*settings.Error](err); ok {
		if _, own := node.Settings[setting.Key]; own {
			path = node.Path.At("settings", setting.Key)
		} else if _, shared := p.Graph.DAG.Settings[setting.Key]; shared {
			path = diag.At("settings", setting.Key)
		}
	}
	return diag.From(err, code, path)
}
