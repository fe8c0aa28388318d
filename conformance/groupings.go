package main

import (
	"fmt"
	"strconv"

	"github.com/biplane-dag/biplane/core"
	"github.com/biplane-dag/biplane/core/group"
)

// randomGrouping generates a table on a cluster, with settings close enough to its sizes to have an effect.
func randomGrouping(d generator) core.GroupRequest {
	r := core.GroupRequest{Racks: map[string]string{}, Settings: map[string]string{}}
	hosts, racks := make([]string, d.between(1, pick(d, 3, 12, 40))), d.between(0, 4)
	for i := range hosts {
		hosts[i] = fmt.Sprint(pick(d, "n", "N", "worker-"), i)
		if racks > 0 && !d.oneIn(10) {
			r.Racks[hosts[i]] = fmt.Sprint("/r", d.IntN(racks))
		}
	}
	if d.oneIn(25) {
		hosts = []string{"localhost"}
	}

	block, replicas, isEven := pick(d, 1000, 1<<20, 128<<20, 256_000_000, 3<<30), d.between(1, 3), d.oneIn(3)
	hostless := pick(d, 0, 0, 0, 0.1, 1)
	r.Splits = make([]group.Split, d.between(0, pick(d, 10, 100, 1000)))
	for i := range r.Splits {
		split := &r.Splits[i]
		split.Length = int64(block)
		if !isEven {
			split.Length = int64(pick(d, block, d.between(0, block), d.between(0, block/50)))
		}
		if d.Float64() >= hostless {
			for range replicas {
				split.Hosts = append(split.Hosts, pick(d, hosts...))
			}
		}
	}
	r.Desired = d.between(0, 1+len(r.Splits)/pick(d, 1, 4, 20))

	sometimes := func(oneIn int, key, value string) {
		if d.oneIn(oneIn) {
			r.Settings["tez.grouping."+key] = value
		}
	}
	sometimes(2, "min-size", strconv.Itoa(d.between(1, 3*block)))
	sometimes(2, "max-size", strconv.Itoa(d.between(2*block, 40*block)))
	sometimes(8, "split-count", strconv.Itoa(d.between(0, 50)))
	sometimes(5, "by-count", "true")
	sometimes(12, "by-length", "false")
	sometimes(6, "node.local.only", "true")
	sometimes(4, "rack-split-reduction", pick(d, "0", "0.1", "0.33", "1", "1.5"))
	sometimes(6, "repeatable", "false")
	return r
}
