package estimate

import (
	"math"
	"slices"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/internal/strictmath"
	"github.com/biplane-dag/biplane/core/internal/tez/cluster"
)

const defaultReplication = 3

// A placement puts the replicas of blocks on hosts, as HDFS does: the first anywhere, the second on
// another rack, the third on the second's rack, and the rest anywhere. It keeps no state, so that the
// hosts of a block depend on nothing but the seed, the file's index and the block's.
type placement struct {
	layout   cluster.Layout
	replicas int
	seed     int64
}

// Layout returns the hosts and racks that hold an input. The cluster may be nil.
func Layout(in *dag.Input, c *dag.Cluster) cluster.Layout {
	if c == nil {
		c = &dag.Cluster{}
	}
	return cluster.New(c.Nodes, c.Racks).ForInput(in.Hosts, in.Racks)
}

func newPlacement(in *dag.Input, cluster *dag.Cluster) placement {
	p := placement{layout: Layout(in, cluster), replicas: defaultReplication, seed: in.Seed}
	if in.Replication != nil {
		p.replicas = *in.Replication
	}
	p.replicas = min(p.replicas, p.layout.Nodes)
	return p
}

// nodes returns the nodes that store a block. It reuses buffer.
func (p placement) nodes(buffer []int, file int, block int64) []int {
	d := strictmath.Random(p.seed)
	d = strictmath.Random(d.Next() + uint64(file))
	d = strictmath.Random(d.Next() + uint64(block))
	nodes, racks := buffer[:0], p.layout.Racks
	for len(nodes) < p.replicas {
		first, stride := 0, 1 // the candidates: all nodes, or those of one rack
		switch {
		case len(nodes) == 1 && racks > 1:
			first, stride = (p.layout.RackOf(nodes[0])+1+pick(&d, racks-1))%racks, racks
		case len(nodes) == 2 && racks > 1 && p.layout.RackOf(nodes[1])+racks < p.layout.Nodes:
			first, stride = p.layout.RackOf(nodes[1]), racks
		}
		candidates := (p.layout.Nodes-1-first)/stride + 1
		node := first + stride*pick(&d, candidates)
		for slices.Contains(nodes, node) {
			node = first + stride*pick(&d, candidates)
		}
		nodes = append(nodes, node)
	}
	return nodes
}

// rack returns the rack of a host. That of a host without a node's name is known only if there is one rack.
func (p placement) rack(host string) (string, bool) {
	node, known := cluster.Layout{Nodes: math.MaxInt32}.Node(host)
	if !known {
		return cluster.RackName(0), p.layout.Racks == 1
	}
	return cluster.RackName(p.layout.RackOf(node)), true
}

func pick(d *strictmath.Random, n int) int { return int(d.Below(uint64(n))) }
