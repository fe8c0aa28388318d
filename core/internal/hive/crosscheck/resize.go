package crosscheck

import (
	"math"

	"github.com/biplane-dag/biplane/core/internal/hive/facts"
	"github.com/biplane-dag/biplane/core/internal/hive/infer"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/settings"
	"github.com/biplane-dag/biplane/core/why"
)

func explainResize(v *facts.Vertex) Decision {
	resize := v.Resize
	e := &explanation{Decision: Decision{Vertex: v.Name, Kind: AutoParallelism, Line: resize.Line}}
	if resize.From < 1 {
		e.step("missing", "Tez merges tasks only if that at least halves their number. The log does not say how many there were.")
		return e.finish(resize.To, "%s kept its task count.", v.Name)
	}
	e.explainStart(v)
	switch {
	case !resize.Shuffle && (resize.To >= resize.From || infer.Estimates(resize.From, resize.To).Empty()):
		e.step("missing", "The count became %s. ShuffleVertexManager cannot give that, so another manager decided, and its lines are not here.", humanize.Number(resize.To))
	case resize.Sample != nil && resize.TaskSize > 0:
		e.explainSample(v)
	default:
		e.explainBackwards(v)
	}
	if resize.To == resize.From {
		return e.finish(resize.To, "%s kept its %s: too much data was coming to merge any.", v.Name, humanize.Count(resize.To, "task"))
	}
	return e.finish(resize.To, "%s went from %s to %s during the run.", v.Name, humanize.Count(resize.From, "task"), humanize.Number(resize.To))
}

func (e *explanation) explainStart(v *facts.Vertex) {
	text := v.Name + " starts with " + humanize.Count(v.Resize.From, "task") + ", so its sources write that many partitions."
	if estimate, minTasks, ok := infer.HiveMinTasks(v); ok && infer.AllowsMinTasks(v, minTasks) {
		text += " With its default factors, that is where Hive starts from an estimate of " + humanize.Number(estimate)
		if v.Resize.From == settings.NewReader(nil).Int(settings.MaxReducers) {
			text += " or more."
		} else {
			text += ", and it sets min-task-parallelism to " + humanize.Number(minTasks) + "."
		}
	}
	e.step("start", "%s", text).Values = []why.Value{{Name: "start", Value: int64(v.Resize.From)}}
	if v.Deferred > 0 {
		e.step("deferred", "Tez deferred the decision while the sources had written less than one task's worth (line %s).", humanize.Number(v.Deferred))
	}
}

func (e *explanation) explainSample(v *facts.Vertex) {
	resize, minTasks := v.Resize, infer.LoggedMinTasks(v)
	step := e.step("expected-size", "Tez waits for the first source tasks to end. %s reported %s, which projects to %s for all of them.",
		humanize.Count(resize.Sample.Reports, "task"), humanize.Bytes(resize.Sample.Actual), humanize.Bytes(resize.Sample.Expected))
	step.Values = []why.Value{{Name: "expectedBytes", Value: resize.Sample.Expected}}
	tasks, steps := infer.MergedCount(resize.From, resize.Sample.Expected, resize.TaskSize, max(1, minTasks))
	if implied := infer.ImpliedMinTasks(v); implied != minTasks {
		minTasks = implied
		e.step("inferred", "That alone would give %s, so min-task-parallelism must have raised the count. "+
			"The log lacks its line, and %s fits.", humanize.Count(tasks, "task"), humanize.Number(minTasks)).Setting = settings.ShuffleMinTasks.Name
		tasks, steps = infer.MergedCount(resize.From, resize.Sample.Expected, resize.TaskSize, minTasks)
	}
	e.addSteps(steps...)
	if estimate, _ := steps.Lookup("estimate"); resize.Estimate != unknown && resize.Estimate < math.MaxInt32 && (minTasks != unknown || resize.Estimate < estimate) {
		e.check("the estimate", resize.Estimate, estimate)
	}
	e.check("the task count", int64(resize.To), int64(tasks))
}

// explainBackwards has only the two counts, so it looks for the estimates that lead from one to the other.
func (e *explanation) explainBackwards(v *facts.Vertex) {
	resize := v.Resize
	fitting := infer.Estimates(resize.From, resize.To)
	if fitting.Empty() {
		nearest, _ := infer.MergedCount(resize.From, int64(fitting.Low), 1, 1)
		e.step("range", "Tez gives every task but the last the same whole number of partitions, and no such number makes %s of %s.",
			humanize.Number(resize.To), humanize.Number(resize.From))
		e.check("the task count", int64(resize.To), int64(nearest))
		return
	}
	estimate, must := fitting.High, fitting.String()
	if resize.To == resize.From {
		estimate, must = fitting.Low, humanize.Number(fitting.Low)+" or more"
	}
	const how = "Tez then projects the output of the first source tasks over all of them, and divides it by the size that a task should read. "
	if resize.Estimate != unknown {
		estimate = int(min(resize.Estimate, math.MaxInt32))
		e.step("estimate", how+"That gave an estimate of %s.", humanize.Count(resize.Estimate, "task"))
	} else {
		text := how + "The log lacks the line \"Expected output\", but only an estimate of " + must + " leads to " + humanize.Number(resize.To) + "."
		if _, minTasks, ok := infer.HiveMinTasks(v); ok && resize.To < resize.From && fitting.Distance(minTasks) == 0 {
			text += " min-task-parallelism gives that count however little is written, so the sources wrote at most " + humanize.Bytes(infer.BytesFor(fitting.High, resize))
			if resize.TaskSize < 1 {
				text += ", at the default size for a reducer"
			}
			text += "."
		}
		e.step("estimate", "%s", text).Values = []why.Value{{Name: "estimate", Value: int64(estimate)}}
	}
	tasks, steps := infer.MergedCount(resize.From, int64(estimate), 1, 1)
	e.addSteps(steps[1:]...)
	e.check("the task count", int64(resize.To), int64(tasks))
}
