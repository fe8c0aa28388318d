package grouper

import (
	"cmp"
	"slices"
	"strings"

	"github.com/biplane-dag/biplane/core/diag"
)

const (
	// EmptyLocation is Tez's name for the queue of the splits that have no hosts.
	EmptyLocation = "EmptyLocation"
	defaultRack   = "/default-rack"
)

// A queue is the splits stored on one host or rack.
type queue struct {
	name string
	// splits are ascending indexes. A split that another queue has grouped stays here until a turn
	// skips it.
	splits []int32
}

// add appends a split, unless it is the last one already.
func (q *queue) add(split int32) {
	n := len(q.splits)
	if n > 0 && q.splits[n-1] == split {
		return
	}
	if n == cap(q.splits) {
		// Double the capacity: append would grow a long slice by only a quarter.
		q.splits = slices.Grow(q.splits, n)
	}
	q.splits = append(q.splits, split)
}

// A queueSet is the queues of all hosts, or of all racks.
type queueSet struct {
	byName map[string]*queue
	// turns is in order of first appearance until it is sorted.
	turns []*queue
}

// named returns the queue of that name, and creates it if necessary.
func (s *queueSet) named(name string) *queue {
	q := s.byName[name]
	if q == nil {
		q = &queue{name: name}
		s.byName[name] = q
		s.turns = append(s.turns, q)
	}
	return q
}

// sort puts the turns in the order of Tez's TreeMap or, if not repeatable, of its HashMap. A bucket
// of more than 8 names, which Java rearranges, is left in order of first appearance.
func (s *queueSet) sort(repeatable bool) {
	if repeatable {
		slices.SortFunc(s.turns, func(a, b *queue) int { return compareUTF16(a.name, b.name) })
		return
	}
	size := hashMapSize(len(s.turns))
	buckets := make([][]*queue, size)
	for _, q := range s.turns {
		i := hashMapBucket(q.name, size)
		buckets[i] = append(buckets[i], q)
	}
	s.turns = slices.Concat(buckets...)
}

// locations are the names of the host queues that a split joins.
func (s *Split) locations() []string {
	if len(s.Hosts) == 0 {
		return []string{EmptyLocation}
	}
	return s.Hosts
}

// hostQueues returns a queue for each host, in the order of their turns.
func hostQueues(splits []Split, repeatable bool) []*queue {
	hosts := queueSet{byName: map[string]*queue{}}
	for i := range splits {
		for _, host := range splits[i].locations() {
			hosts.named(host).add(int32(i))
		}
	}
	hosts.sort(repeatable)
	return hosts.turns
}

// rackQueues merges the ungrouped splits of the hosts by rack, and returns the racks in the order of
// their turns. A rack with nothing left is included, since it affects a HashMap's size.
func (p *packer) rackQueues(hosts []*queue) ([]*queue, error) {
	racks := queueSet{byName: map[string]*queue{}}
	for _, host := range hosts {
		name, err := rackOf(host.name, p.racks)
		if err != nil {
			return nil, err
		}
		rack := racks.named(name)
		rack.splits = append(rack.splits, slices.DeleteFunc(host.splits, p.isGrouped)...)
	}
	for _, rack := range racks.turns {
		slices.Sort(rack.splits)
		rack.splits = slices.Compact(rack.splits)
	}
	racks.sort(p.repeatable)
	return racks.turns, nil
}

// rackOf names a host's rack as Hadoop's NodeBase.normalize does.
func rackOf(host string, racks map[string]string) (string, error) {
	rack, listed := racks[host]
	switch {
	case host == EmptyLocation:
		return EmptyLocation, nil
	case !listed:
		return defaultRack, nil
	case !strings.HasPrefix(rack, "/"):
		return "", diag.Refuse("bad-rack-name", "The rack of host %q is %q, but a rack's name begins with a slash, as in %q.",
			host, rack, "/"+cmp.Or(rack, "r1"))
	}
	return strings.TrimSuffix(rack, "/"), nil
}
