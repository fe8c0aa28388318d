package crosscheck

import (
	"fmt"

	"github.com/biplane-dag/biplane/core/internal/hive/read/amlog"
	"github.com/biplane-dag/biplane/core/internal/humanize"
)

func retellFailure(f *amlog.Failure) Decision {
	t := teller{Decision: Decision{Vertex: f.Destination, Kind: Failure, Line: f.Line}}
	switch f.Kind {
	case amlog.OneToOneMismatch:
		t.Summary = fmt.Sprintf("The one-to-one edge from %s to %s failed: they have %s and %s.",
			f.Source, f.Destination, humanize.Number(f.SourceTasks), humanize.Count(f.DestinationTasks, "task"))
		t.tell("one-to-one", "Each task reads the source task of its own index, so the counts must be equal.").Upstream = "OneToOneEdgeManager"
		t.tell("cause", "Tez checks that when the DAG is submitted, so one count changed later, as by auto-parallelism or grouping. "+
			"Turn auto-parallelism off for the two, or fix both counts.")
	case amlog.ReadError:
		t.Summary = fmt.Sprintf("A task of %s could not fetch the output of a task of %s.", f.Destination, f.Source)
		where := "the node that wrote it"
		if f.Host != "" {
			where = f.Host
		}
		t.tell("read-error", "The reader blames %s. An output lies on the disk of %s, and is lost with that disk or its shuffle service.",
			f.Attempt, where).Upstream = "TaskAttemptImpl"
		t.tell("cause", "Once enough of its readers have reported it, or one keeps failing, Tez runs the source task again, and the readers wait for it.")
	case amlog.FetchFailures:
		t.Summary = "A task gave up its shuffle after too many failed fetches."
		if f.Failing != unknown && f.Pending != unknown {
			t.tell("fetch-failures", "Fetches were failing for %s, and %s had yet to arrive.", humanize.Count(f.Failing, "input"), humanize.Number(f.Pending))
		}
		t.tell("cause", "With so many failures and so little progress the reader takes the fault for its own, and fails. Tez retries it, "+
			"up to tez.am.task.max.failed.attempts times. If the retries fail too, look at the nodes that ran its sources.").Upstream = "ShuffleScheduler"
	}
	if f.Times > 1 {
		t.tell("repeats", "The log has %s like this one.", humanize.Count(f.Times, "line"))
	}
	return t.Decision
}
