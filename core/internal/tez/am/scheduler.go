package am

import (
	"cmp"
	"container/list"
	"slices"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/internal/bitset"
)

// scheduler gives free slots to the shallowest vertex first, and within a vertex by locality.
type scheduler struct {
	// hungry holds the vertices with pending attempts, the shallowest first.
	hungry []*vertex
	// idle counts the attempts that hold a slot while they wait for inputs.
	idle int
}

// requests are the attempts of one vertex that the scheduler has yet to deal with.
type requests struct {
	pending int
	// queues holds, for each place, the attempts that would run there, in order. An attempt stands
	// in several, and is skipped once it is no longer pending.
	queues map[*place][]*attempt
	// idlers are its waiting attempts, the newest last.
	idlers list.List
	// downstream holds the indexes of the vertices that depend on this one, once it was asked for.
	downstream *bitset.Set
}

func (r *Run) request(a *attempt) {
	v := a.vertex
	if v.pending++; v.pending == 1 {
		at, _ := slices.BinarySearchFunc(r.hungry, v, func(a, b *vertex) int { return cmp.Or(a.depth-b.depth, a.index-b.index) })
		r.hungry, v.queues = slices.Insert(r.hungry, at, v), map[*place][]*attempt{}
	}
	for _, places := range r.wishes(a) {
		for _, p := range places {
			v.queues[p] = append(v.queues[p], a)
		}
	}
}

// wishes returns the places where a would run, by locality: those of its location hint, or else the
// node of its one-to-one source.
func (r *Run) wishes(a *attempt) (wishes [indifferent][]*place) {
	c, v := r.cluster, a.vertex
	if wishes[anywhere] = []*place{&c.place}; !c.limited {
		return wishes
	}
	near := func(n *node) {
		wishes[nodeLocal], wishes[rackLocal] = append(wishes[nodeLocal], &n.place), append(wishes[rackLocal], n.rack)
	}
	if v.hints != nil {
		hint := v.hints[a.task]
		// A group that was made for a rack names the hosts of its splits, but asks only for the rack.
		if rack, ok := c.layout.Rack(hint.Rack); ok {
			wishes[rackLocal] = []*place{&c.racks[rack]}
			return wishes
		}
		for _, host := range hint.Hosts {
			if n, ok := c.layout.Node(host); ok {
				near(&c.nodes[n])
			}
		}
		return wishes
	}
	for _, e := range v.in {
		if e.Movement == dag.OneToOne && e.source.written.Has(int(a.task)) {
			near(e.source.tasks[a.task].attempt.slot.node)
		}
	}
	return wishes
}

// dispatch fills the free slots, and makes room for a source whose own consumers hold them all.
func (r *Run) dispatch() error {
	for len(r.hungry) > 0 {
		switch v, room := r.hungry[0], r.cluster.room(r.hungry[0].pending); {
		case room >= v.pending:
			r.placeAttempts(v)
		case room > 0:
			r.fillSlots(v)
		default:
			victim, starved := r.victim()
			if victim == nil {
				return nil
			}
			if err := r.kill(victim, "it waited in a slot that "+starved.name+" needs"); err != nil {
				return err
			}
			continue
		}
		if r.hungry[0].pending == 0 {
			r.hungry[0].queues, r.hungry = nil, r.hungry[1:]
		}
	}
	return nil
}

// placeAttempts finds a slot for each pending attempt of v, when there are enough for all.
func (r *Run) placeAttempts(v *vertex) {
	for level := nodeLocal; level <= anywhere; level++ {
		if level < anywhere && len(v.queues) == 1 {
			continue // none of them has a wish
		}
		for _, a := range v.queues[&r.cluster.place] {
			if a.phase != pending {
				continue
			}
			for _, p := range r.wishes(a)[level] {
				if s := p.first(); s != nil {
					r.assign(a, s, level)
					break
				}
			}
		}
	}
}

// fillSlots finds a pending attempt of v for each free slot, when there are more than enough.
func (r *Run) fillSlots(v *vertex) {
	for level := nodeLocal; level <= anywhere; level++ {
		for link := r.cluster.free.Front(); link != nil; {
			s := link.Value.(*slot)
			link = link.Next()
			queue := v.queues[s.places[level]]
			for len(queue) > 0 && queue[0].phase != pending {
				queue = queue[1:]
			}
			if queue != nil {
				v.queues[s.places[level]] = queue
			}
			if len(queue) > 0 {
				r.assign(queue[0], s, level)
			}
		}
	}
}

func (r *Run) assign(a *attempt, s *slot, level locality) {
	if level == anywhere && r.wishes(a)[rackLocal] == nil {
		level = indifferent
	}
	if r.now() > a.scheduled && s.last != nil {
		a.after = s.last
	}
	delay := int64(0)
	if s.container == 0 {
		r.cluster.containers++
		s.container, delay = r.cluster.containers, launchTime
	}
	s.occupy()
	s.last, s.node.hosted = a, append(s.node.hosted, a)
	a.phase, a.slot, a.container, a.locality = launching, s, s.container, level
	a.vertex.pending--
	a.vertex.running++
	r.timers.At(later(r.now(), delay), timer{attempt: a})
}

// victim returns an attempt that waits, in a slot, downstream of a vertex that lacks one. It takes
// the deepest and newest, which has the longest wait before it.
func (r *Run) victim() (victim *attempt, starved *vertex) {
	if r.idle == 0 {
		return nil, nil
	}
	for _, v := range r.hungry {
		downstream := v.descendants()
		for i, ok := downstream.FirstIn(0, len(r.vertices)); ok; i, ok = downstream.FirstIn(i+1, len(r.vertices)) {
			if consumer := r.vertices[i]; consumer.idlers.Len() > 0 && (victim == nil || consumer.depth > victim.vertex.depth) {
				victim = consumer.idlers.Back().Value.(*attempt)
			}
		}
		if victim != nil {
			return victim, v
		}
	}
	return nil, nil
}

func (v *vertex) descendants() *bitset.Set {
	if v.downstream == nil {
		v.downstream = &bitset.Set{}
		for next := []*vertex{v}; len(next) > 0; next = next[1:] {
			for _, e := range next[0].out {
				if v.downstream.Add(e.destination.index) {
					next = append(next, e.destination)
				}
			}
		}
	}
	return v.downstream
}
