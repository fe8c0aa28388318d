package main

import (
	"fmt"
	"strconv"

	"github.com/biplane-dag/biplane/core"
	"github.com/biplane-dag/biplane/core/group"
)

// randomGrouping generates a table on a cluster, with settings close enough to its sizes to have an effect.
func randomGrouping(g generator) core.GroupRequest {
	r := core.GroupRequest{Racks: map[string]string{}, Settings: map[string]string{}}
	hosts, racks := make([]string, g.between(1, pick(g, 3, 12, 40))), g.between(0, 4)
	for i := range hosts {
		hosts[i] = fmt.Sprint(pick(g, "n", "N", "worker-"), i)
		if racks > 0 && !g.oneIn(10) {
			r.Racks[hosts[i]] = fmt.Sprint("/r", g.IntN(racks))
		}
	}
	if g.oneIn(25) {
		hosts = []string{"localhost"}
	}

	block, replicas, isEven := pick(g, 1000, 1<<20, 128<<20, 256_000_000, 3<<30), g.between(1, 3), g.oneIn(3)
	hostless := pick(g, 0, 0, 0, 0.1, 1)
	r.Splits = make([]group.Split, g.between(0, pick(g, 10, 100, 1000)))
	for i := range r.Splits {
		split := &r.Splits[i]
		split.Length = int64(block)
		if !isEven {
			split.Length = int64(pick(g, block, g.between(0, block), g.between(0, block/50)))
		}
		if g.Float64() >= hostless {
			for range replicas {
				split.Hosts = append(split.Hosts, pick(g, hosts...))
			}
		}
	}
	r.Desired = g.between(0, 1+len(r.Splits)/pick(g, 1, 4, 20))

	sometimes := func(oneIn int, key, value string) {
		if g.oneIn(oneIn) {
			r.Settings["tez.grouping."+key] = value
		}
	}
	sometimes(2, "min-size", strconv.Itoa(g.between(1, 3*block)))
	sometimes(2, "max-size", strconv.Itoa(g.between(2*block, 40*block)))
	sometimes(8, "split-count", strconv.Itoa(g.between(0, 50)))
	sometimes(5, "by-count", "true")
	sometimes(12, "by-length", "false")
	sometimes(6, "node.local.only", "true")
	sometimes(4, "rack-split-reduction", pick(g, "0", "0.1", "0.33", "1", "1.5"))
	sometimes(6, "repeatable", "false")
	return r
}
