package dag

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/say"
)

// A Cluster is the machines of a run. Its nodes are named n1, n2, … and its racks /r1, /r2, ….
// Slots are dealt out to the nodes in turn, and so are the nodes to the racks.
type Cluster struct {
	Slots int `json:"slots" doc:"How many tasks can run at once, on all nodes together."`
	Nodes int `json:"nodes,omitempty" doc:"How many machines share the slots. They are named n1, n2 and so on. 1 if left out."`
	Racks int `json:"racks,omitempty" doc:"How many racks the nodes stand in, in turn. 1 if left out."`
}

// The largest cluster.
const (
	maxNodes = 100_000
	maxSlots = 1_000_000
)

// NodeCount returns Nodes, or its default.
func (c Cluster) NodeCount() int { return cmp.Or(c.Nodes, 1) }

// RackCount returns Racks, or its default.
func (c Cluster) RackCount() int { return cmp.Or(c.Racks, 1) }

// NodeName returns the name of a node, given its index from 0.
func (Cluster) NodeName(node int) string { return "n" + strconv.Itoa(node+1) }

// RackName returns the name of a rack, given its index from 0.
func (Cluster) RackName(rack int) string { return "/r" + strconv.Itoa(rack+1) }

// RackOf returns the index of a node's rack.
func (c Cluster) RackOf(node int) int { return node % c.RackCount() }

// Node returns the index of the named node.
func (c Cluster) Node(name string) (int, bool) { return numbered(name, "n", c.NodeCount()) }

// Rack returns the index of the named rack.
func (c Cluster) Rack(name string) (int, bool) { return numbered(name, "/r", c.RackCount()) }

func numbered(name, prefix string, count int) (int, bool) {
	digits, ok := strings.CutPrefix(name, prefix)
	n, err := strconv.Atoi(digits)
	return n - 1, ok && err == nil && digits[0] >= '1' && n <= count
}

func (v *verifier) checkCluster() {
	c, path := v.DAG.Cluster, diag.At("cluster")
	switch {
	case c == nil:
	case c.Slots < 1:
		v.report(diag.Errorf("bad-cluster", path.At("slots"), "A cluster needs at least 1 slot."))
	case c.Slots > maxSlots:
		v.report(diag.Errorf(diag.CodeLimit, path.At("slots"), "A cluster has at most %s.", say.Count(maxSlots, "slot")))
	case c.Nodes < 0:
		v.report(diag.Errorf("bad-cluster", path.At("nodes"), "A cluster needs at least 1 node."))
	case c.Nodes > maxNodes:
		v.report(diag.Errorf(diag.CodeLimit, path.At("nodes"), "A cluster has at most %s.", say.Count(maxNodes, "node")))
	case c.Racks < 0 || c.RackCount() > c.NodeCount():
		v.report(diag.Errorf("bad-cluster", path.At("racks"), "%s cannot fill %s.", say.Count(c.NodeCount(), "node"), say.Count(c.Racks, "rack")))
	}
}
