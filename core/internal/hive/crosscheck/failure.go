package crosscheck

import (
	"fmt"

	"github.com/biplane-dag/biplane/core/internal/hive/facts"
	"github.com/biplane-dag/biplane/core/internal/humanize"
)

func explainFailure(f *facts.Failure) Decision {
	e := explanation{Decision: Decision{Vertex: f.To, Kind: Failure, Line: f.Line}}
	switch f.Kind {
	case facts.OneToOneMismatch:
		e.Summary = fmt.Sprintf("The one-to-one edge from %s to %s failed: they have %s and %s.",
			f.From, f.To, humanize.Number(f.FromTasks), humanize.Count(f.ToTasks, "task"))
		e.step("one-to-one", "Each task reads the source task of its own index, so the counts must be equal.").Upstream = "OneToOneEdgeManager"
		e.step("cause", "Tez checks that when the DAG is submitted, so one count changed later, as by auto-parallelism or grouping. "+
			"Turn auto-parallelism off for the two, or fix both counts.")
	case facts.ReadError:
		e.Summary = fmt.Sprintf("A task of %s could not fetch the output of a task of %s.", f.To, f.From)
		where := "the node that wrote it"
		if f.Attempt.Host != "" {
			where = f.Attempt.Host
		}
		e.step("read-error", "The reader blames %s. An output is stored on the disk of %s, and is lost with that disk or its shuffle service.",
			f.Attempt.ID, where).Upstream = "TaskAttemptImpl"
		e.step("cause", "Once enough of its readers have reported it, or one keeps failing, Tez runs the source task again, and the readers wait for it.")
	case facts.FetchFailures:
		e.Summary = "A task gave up its shuffle after too many failed fetches."
		if f.Failing != unknown && f.Pending != unknown {
			e.step("fetch-failures", "Fetches were failing for %s, and %s had yet to arrive.", humanize.Count(f.Failing, "input"), humanize.Number(f.Pending))
		}
		e.step("cause", "With so many failures and so little progress the reading task assumes that it is at fault, and fails. Tez retries it, "+
			"up to tez.am.task.max.failed.attempts times. If the retries fail too, look at the nodes that ran its sources.").Upstream = "ShuffleScheduler"
	}
	if f.Times > 1 {
		e.step("repeats", "The log has %s like this one.", humanize.Count(f.Times, "line"))
	}
	return e.Decision
}
