// Package cluster names the nodes and racks of a cluster, and maps nodes to racks.
package cluster

import (
	"cmp"
	"strconv"
	"strings"
)

// A Layout has the nodes n1, n2, …, assigned round-robin to the racks /r1, /r2, ….
// Node and rack indexes count from 0.
type Layout struct{ Nodes, Racks int }

// New returns a Layout. A count of 0 means 1.
func New(nodes, racks int) Layout { return Layout{cmp.Or(nodes, 1), cmp.Or(racks, 1)} }

// ForInput returns the layout of an input stored on the given hosts and racks. A count of 0 defaults to l's.
func (l Layout) ForInput(hosts, racks int) Layout {
	hosts = cmp.Or(hosts, l.Nodes)
	return Layout{hosts, cmp.Or(racks, min(hosts, l.Racks))}
}

// NodeName returns the name of a node.
func NodeName(node int) string { return "n" + strconv.Itoa(node+1) }

// RackName returns the name of a rack.
func RackName(rack int) string { return "/r" + strconv.Itoa(rack+1) }

// RackOf returns the rack of a node.
func (l Layout) RackOf(node int) int { return node % l.Racks }

// Node returns the index of the named node.
func (l Layout) Node(name string) (int, bool) { return numbered(name, "n", l.Nodes) }

// Rack returns the index of the named rack.
func (l Layout) Rack(name string) (int, bool) { return numbered(name, "/r", l.Racks) }

func numbered(name, prefix string, count int) (int, bool) {
	digits, ok := strings.CutPrefix(name, prefix)
	n, err := strconv.Atoi(digits)
	return n - 1, ok && err == nil && digits[0] >= '1' && n <= count
}
