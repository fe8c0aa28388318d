package am

import (
	"container/list"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/internal/tez/cluster"
)

// A locality says how near an attempt runs to where it asked to. The three that can be asked for
// also index a slot's places.
type locality uint8

const (
	nodeLocal locality = iota
	rackLocal
	anywhere
	indifferent // it asked for no place
)

// A place is a node, a rack or the whole cluster.
type place struct {
	// free holds its free slots. Those with a container that can be reused stand in front.
	free list.List
}

type node struct {
	place
	name     string
	rack     *place
	slowdown float64
	lost     bool
	slots    []*slot
	// hosted holds every attempt that was ever given one of its slots.
	hosted []*attempt
}

// A slot is room for one container.
type slot struct {
	node   *node
	places [indifferent]*place
	links  [indifferent]*list.Element // into its places' free lists, while it is free
	// container is the number of the one that it holds, or 0.
	container int32
	// last is the attempt that had it last.
	last *attempt
}

// A containerPool keeps track of the free slots. Without a layout it is one node that never runs out.
type containerPool struct {
	place
	layout     cluster.Layout
	limited    bool
	nodes      []node
	racks      []place
	containers int32 // launched so far
}

func newCluster(declared *dag.Cluster) *containerPool {
	c := &containerPool{limited: declared != nil}
	if !c.limited {
		declared = &dag.Cluster{}
	}
	c.layout = cluster.New(declared.Nodes, declared.Racks)
	c.nodes, c.racks = make([]node, c.layout.Nodes), make([]place, c.layout.Racks)
	for i := range c.nodes {
		c.nodes[i].rack, c.nodes[i].slowdown = &c.racks[c.layout.RackOf(i)], 1
		if c.limited {
			c.nodes[i].name = cluster.NodeName(i)
		}
	}
	for i := range declared.Slots {
		c.addSlot(&c.nodes[i%len(c.nodes)])
	}
	return c
}

func (c *containerPool) addSlot(n *node) {
	s := &slot{node: n, places: [...]*place{nodeLocal: &n.place, rackLocal: n.rack, anywhere: &c.place}}
	n.slots = append(n.slots, s)
	c.release(s, false)
}

// room returns how many slots are free, after making as many as are wanted if there is no limit.
func (c *containerPool) room(wanted int) int {
	for !c.limited && c.free.Len() < wanted {
		c.addSlot(&c.nodes[0])
	}
	return c.free.Len()
}

// first returns the best free slot of a place, or nil.
func (p *place) first() *slot {
	if front := p.free.Front(); front != nil {
		return front.Value.(*slot)
	}
	return nil
}

// occupy takes a slot off the free lists.
func (s *slot) occupy() {
	for i, link := range s.links {
		if link != nil {
			s.places[i].free.Remove(link)
			s.links[i] = nil
		}
	}
}

// release frees a slot. Tez reuses a container only after a task that succeeded.
func (c *containerPool) release(s *slot, reuse bool) {
	if s.node.lost {
		return
	}
	if !reuse {
		s.container = 0
	}
	for i, p := range s.places {
		if reuse {
			s.links[i] = p.free.PushFront(s)
		} else {
			s.links[i] = p.free.PushBack(s)
		}
	}
}

func (c *containerPool) lose(n *node) {
	n.lost = true
	for _, s := range n.slots {
		s.occupy()
	}
}
