package advice

import (
	"slices"
	"strconv"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/hive/estimate"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/settings"
	"github.com/biplane-dag/biplane/core/internal/tez/plan"
)

const (
	codeEmptyFiles = "empty-files"
	codeHeadroom   = "headroom"
)

// sized is false for an input whose size an import had to make up.
func sized(in *plan.Input) bool { return in.Scan.Input.Assumed == "" || in.Scan.Input.Files != nil }

// scans returns the first vertex of each distinct grouping.
func (a *adviser) scans() (first []int) {
	seen := map[string]bool{}
	for i, v := range a.Vertices {
		if v.Input != nil && !seen[v.Input.Key] {
			first, seen[v.Input.Key] = append(first, i), true
		}
	}
	return first
}

// regroup returns the mappers of a changed scan. It gives up well past the splits that the plan had.
func (a *adviser) regroup(in *plan.Input, scan estimate.Scan) (mappers int, ok bool) {
	m, err := estimate.NewMappers(scan, func(splits int64) error {
		if splits > 4*int64(in.RawSplits)+1000 {
			return diag.Refuse(diag.CodeLimit, "Too many splits.")
		}
		return a.ctx.Err()
	})
	if err != nil {
		return 0, false
	}
	return len(m.Groups), true
}

// emptyFiles adds to the planner's warning what the files cost, and what to do.
func (a *adviser) emptyFiles() {
	for _, i := range a.scans() {
		v := a.Vertices[i]
		at := slices.IndexFunc(a.Diagnostics, func(d diag.Diagnostic) bool { return d.Code == codeEmptyFiles && d.Path == v.Input.Path })
		if _, inflated := v.Why.Lookup("emptyFiles"); !inflated || at < 0 {
			continue
		}
		d := a.Diagnostics[at]
		scan, tidy := v.Input.Scan, *v.Input.Scan.Input
		tidy.Files = slices.DeleteFunc(slices.Clone(tidy.Files), func(f dag.File) bool { return f.Size == 0 })
		scan.Input = &tidy
		if mappers, ok := a.regroup(v.Input, scan); ok && mappers != v.Input.Groups {
			d.Message += " " + v.Name + " gets " + humanize.Count(v.Input.Groups, "mapper") + ", and without them would get " + humanize.Number(mappers) + "."
		}
		d.Message += " Delete the empty files, and keep the job that writes them from leaving more."
		a.give(v.Input.Name, d)
	}
}

// headroom looks for mapper counts that the queue's free slots sway by more than a quarter.
func (a *adviser) headroom() {
	scans := a.scans()
	for _, i := range scans {
		v := a.Vertices[i]
		if !sized(v.Input) || v.Input.Table != nil || a.subjects[codeHeadroom] >= mostSpelt {
			continue
		}
		with := func(slots int) int {
			scan, cluster := v.Input.Scan, dag.Cluster{}
			if scan.Cluster != nil {
				cluster = *scan.Cluster
			}
			cluster.Slots, scan.Cluster = slots, &cluster
			if mappers, ok := a.regroup(v.Input, scan); ok {
				return mappers
			}
			return v.Input.Groups
		}
		slots := v.Input.Scan.Slots()
		busy, idle := with(max(1, slots/2)), with(2*slots)
		if idle-busy <= max(2, v.Input.Groups/4) {
			continue
		}
		d := diag.Warningf(codeHeadroom, v.Path,
			"The mapper count of %s hangs on how much of the queue is free when the session starts: about %s with the %s here, %s with half as many and %s with twice as many. "+
				"So one query on the same data can get different counts. To pin it, set %s, or set %s and %s to the size that a mapper should read.",
			v.Name, humanize.Number(v.Input.Groups), humanize.Count(slots, "slot"), humanize.Number(busy), humanize.Number(idle),
			settings.GroupingSplitCount.Name, settings.GroupingMinSize.Name, settings.GroupingMaxSize.Name)
		// One split-count serves all inputs and each of their source groups, so it is a fix for just one.
		if aim, _ := v.Why.Lookup("desired"); len(scans) == 1 && v.Input.Buckets == 0 && last(v.Why, "sourceGroups").Text == "" {
			d = a.withSetting(d, i, settings.GroupingSplitCount, strconv.FormatInt(aim, 10))
		}
		a.give(v.Name, d)
	}
}
