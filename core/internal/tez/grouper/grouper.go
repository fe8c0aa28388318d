// Package grouper models Tez's TezSplitGrouper. Package group is its public form: it describes the
// algorithm, has the tests, and leaves out the observer that the split view needs.
package grouper

import (
	"fmt"
	"math"
	"slices"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/settings"
	"github.com/biplane-dag/biplane/core/why"
)

// A Split is a raw split: a part of a file that the grouper never divides.
type Split struct {
	// Length is in bytes.
	Length int64 `json:"length"`
	// Hosts store a replica of the split. Their names are case-sensitive.
	Hosts []string `json:"hosts,omitempty"`
}

// A Group is the work of one task, with its location hint.
type Group struct {
	// Splits are indexes into the input, ascending.
	Splits []int
	// Hosts are sorted. They are one host for a node-local group, all the hosts of its splits for a
	// rack-local one, and a split's own hosts if nothing was grouped.
	Hosts []string
	// RackLocal is true if the group was made from the splits of Rack. The rack "/" has an empty name.
	RackLocal bool
	Rack      string
	// Length is the sum of the splits' lengths.
	Length int64
}

// A Result is the groups in the order in which they were made, with their explanation.
type Result struct {
	Groups []Group
	// Log has the lines that Tez writes at level INFO.
	Log []string
	// Why ends with the values "desired", the final desired split count, and "groups".
	Why why.Steps
}

// Run is group.Splits with an observer, which may be nil.
//
// It calls observe for each turn. There are none if each split is a group of its own. A location that makes no
// group cannot make one until RackLocal or SmallGroups changes, so the turns that Tez gives it until then are left out.
func Run(splits []Split, desired int, racks, values map[string]string, observe func(Turn)) (*Result, error) {
	total, err := totalLength(splits)
	if err != nil {
		return nil, err
	}
	g := &grouper{
		totals: Totals{Splits: len(splits), Bytes: total, Localhost: allOnLocalhost(splits)},
		splits: splits, desired: int64(desired), racks: racks, settings: settings.NewReader(values), observe: observe,
	}
	g.logf("Grouping splits in Tez")
	if err := g.computeDesired(); err != nil {
		return nil, err
	}
	if !g.packs() {
		g.leaveUngrouped()
	} else if err := g.pack(); err != nil {
		return nil, err
	}
	return &g.Result, nil
}

// A grouper is one call of Run.
type grouper struct {
	Result
	totals   Totals
	splits   []Split
	racks    map[string]string
	settings *settings.Reader
	// desired is the desired split count. It is negative only if Tez's 32-bit int overflowed.
	desired int64
	// observe may be nil.
	observe func(Turn)
}

func (g *grouper) count() int64 { return int64(g.totals.Splits) }

func (g *grouper) packs() bool { return g.count() > 0 && g.desired != 0 && g.desired < g.count() }

func (g *grouper) logf(format string, args ...any) {
	g.Log = append(g.Log, fmt.Sprintf(format, args...))
}

func totalLength(splits []Split) (total int64, err error) {
	if len(splits) > math.MaxInt32 {
		return 0, diag.Refuse(diag.CodeLimit, "Tez groups at most %s.", humanize.Count(math.MaxInt32, "split"))
	}
	for i, s := range splits {
		if s.Length < 0 {
			return 0, diag.Refuse("negative-split-length", "Split %d has the length %s, but a length cannot be negative.", i, humanize.Number(s.Length))
		}
		if total += s.Length; total < 0 {
			return 0, diag.Refuse(diag.CodeLimit, "The splits may hold at most %s in all.", humanize.Bytes(int64(math.MaxInt64)))
		}
	}
	return total, nil
}

// leaveUngrouped makes each split a group of its own.
func (g *grouper) leaveUngrouped() {
	g.logf("Using original number of splits: %d desired splits: %d", g.count(), g.desired)
	g.Groups = make([]Group, len(g.splits))
	indexes := make([]int, len(g.splits))
	for i, s := range g.splits {
		indexes[i] = i
		hosts := slices.Clone(s.Hosts)
		slices.SortFunc(hosts, compareUTF16)
		g.Groups[i] = Group{Splits: indexes[i : i+1 : i+1], Hosts: hosts, Length: s.Length}
	}
	g.explainUngrouped()
}
