package advice

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/settings"
	"github.com/biplane-dag/biplane/core/internal/tez/plan"
)

const (
	codeWrongUnit = "wrong-unit"
	codeIdle      = "idle-setting"

	mebibyte = 1 << 20
	// A size up to this was probably meant in MB, if the job's data is as many times larger again.
	tinySize = 1 << 16
	// A task's memory in MB is above the first of these and below the second.
	fewMegabytes, manyMegabytes = 64, mebibyte
)

func inMegabytes(key string) bool {
	return slices.Contains([]string{
		"hive.tez.container.size", "mapreduce.map.memory.mb", "mapreduce.reduce.memory.mb", "tez.task.resource.memory.mb", "tez.am.resource.memory.mb",
	}, key)
}

// memoryIn returns the MB that a size with a unit, such as 4g or 4096MB, stands for, or else 0.
// Memory is counted in powers of 1,024, however it is spelt.
func memoryIn(text string) int64 {
	digits := strings.TrimRight(strings.ToLower(text), "ib")
	shift := 0
	if strings.HasSuffix(digits, "g") {
		shift = 10
	} else if !strings.HasSuffix(digits, "m") {
		return 0
	}
	n, _ := strconv.ParseFloat(strings.TrimSpace(digits[:len(digits)-1]), 64)
	if !(0 < n && n < manyMegabytes) {
		return 0
	}
	return int64(n * float64(int64(1)<<shift))
}

func (a *adviser) units() {
	var data int64
	for _, v := range a.Vertices {
		if size, _ := v.Why.Lookup("dataSize"); v.Input == nil {
			data = max(data, size)
		} else {
			data = max(data, v.Input.Bytes)
		}
	}
	for arc := range a.Edges {
		data = max(data, a.bytesOn(arc))
	}
	a.unitsAt(diag.At("settings"), a.Graph.DAG.Settings, data)
	for _, node := range a.Graph.Nodes {
		if len(a.settings) < mostListed {
			a.unitsAt(node.Path.At("settings"), node.Settings, data)
		}
	}
}

func (a *adviser) unitsAt(at diag.Path, written dag.Settings, data int64) {
	for _, name := range slices.Sorted(maps.Keys(written)) {
		key, _ := settings.Lookup(name)
		if key.Type != settings.Size && !inMegabytes(name) {
			continue
		}
		text, path := strings.TrimSpace(written[name]), at.At(name)
		advise := func(meant int64, format string, args ...any) {
			value := strconv.FormatInt(meant, 10)
			a.giveOnSetting(diag.Warningf(codeWrongUnit, path, format, args...).WithFix("Change to "+value, path, value))
		}
		if inMegabytes(name) {
			if n, _ := strconv.ParseInt(text, 10, 64); n >= manyMegabytes*fewMegabytes {
				advise(n/mebibyte, "%s is in MB, so %s asks for %s of memory. For %s, write %d.", name, text, humanize.Size(min(n, 1<<42)*mebibyte), humanize.Size(n), n/mebibyte)
			} else if 0 < n && n <= fewMegabytes {
				advise(n<<10, "%s is in MB, so %s is too little to start a JVM in. For %[2]s GiB, write %d.", name, text, n<<10)
			} else if size := memoryIn(text); size > 0 {
				advise(size, "%s takes a plain number of MB, and fails on %s. Write %d.", name, text, size)
			}
			continue
		}
		layer, _ := settings.Normalize(dag.Settings{name: text}, at)
		r := settings.NewReader(layer.Values)
		switch n := r.Int64(key); {
		case r.Err() != nil: // the planner says what is wrong with it
		case layer.Values[key.Name] != text:
			advise(n, "Biplane reads %s as %s, but Hive and Tez take only plain bytes for %s, and fail on anything else. Write %d.", text, humanize.Bytes(n), name, n)
		case 1 < n && n <= tinySize && data/n >= tinySize:
			advise(n*mebibyte, "%s is in bytes, so %s means %s, in a job that moves %s. For %[2]s MiB, write %[5]d.",
				name, text, humanize.Count(n, "byte"), humanize.Size(data), n*mebibyte)
		}
	}
}

// idleSettings takes over the settings that nothing reads, and adds those that are read but lose.
func (a *adviser) idleSettings() {
	for _, d := range a.Diagnostics {
		if d.Code == codeIdle || d.Code == "unknown-setting" {
			a.giveOnSetting(d)
		}
	}
	all := a.Graph.DAG.Settings
	for _, name := range slices.Sorted(maps.Keys(all)) {
		key, _ := settings.Lookup(name)
		path := diag.At("settings", name)
		if reason := a.overruled(key); reason != "" && !a.covers(path) && a.ctx.Err() == nil {
			without := maps.Clone(all)
			delete(without, name)
			if other, err := a.Replan(without); err == nil && slices.EqualFunc(a.Vertices, other.Vertices, sameCount) {
				a.giveOnSetting(diag.Warningf(codeIdle, path, "%s changes no task count here: without it they are all the same. %s", name, reason))
			}
		}
	}
}

// overruled quotes the step that decides in place of a key, for the first vertex that reads it.
// It says nothing of other keys, of one at its default, or while some count rests on a made-up size.
func (a *adviser) overruled(key settings.Key) (reason string) {
	for i := range a.Vertices {
		v, text := &a.Vertices[i], ""
		switch key.Name {
		case settings.GroupingMinSize.Name, settings.GroupingMaxSize.Name, settings.GroupingWaves.Name, settings.GroupingSplitCount.Name:
			if v.Input != nil && !sized(v.Input) {
				return ""
			} else if v.Input != nil {
				text = groupingReason(v)
			}
		case settings.MaxReducers.Name, settings.BytesPerReducer.Name:
			if v.Dynamic && v.Forecast == nil && key.Name == settings.BytesPerReducer.Name {
				return "" // it may yet decide the merging
			}
			text = strings.TrimSpace(last(v.Why, "estimate").Text + " " + last(v.Why, "cap").Text)
		default:
			return ""
		}
		if reason == "" && text != "" && settings.NewReader(v.Settings).Text(key) != key.Default {
			reason = "For " + v.Name + ": " + text
		}
	}
	return reason
}

func groupingReason(v *plan.Vertex) string {
	if v.Input.Groups == v.Input.RawSplits {
		return last(v.Why, "groups").Text
	} else if bounds := last(v.Why, "size-bounds"); bounds.Text != "" {
		return bounds.Text
	}
	return last(v.Why, "desired").Text
}

// sameCount also compares the grouper's aim, since one placement may give equal counts by chance.
func sameCount(a, b plan.Vertex) bool {
	if a.Input != nil && a.Input.Groups < a.Input.RawSplits {
		ours, _ := a.Why.Lookup("desired")
		if theirs, _ := b.Why.Lookup("desired"); ours != theirs || a.Input.RawSplits != b.Input.RawSplits {
			return false
		}
	}
	return a.Parallelism == b.Parallelism && a.Dynamic == b.Dynamic && tasksOf(&a) == tasksOf(&b)
}
