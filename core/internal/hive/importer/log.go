package importer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/hive/crosscheck"
	"github.com/biplane-dag/biplane/core/internal/hive/read/amlog"
	"github.com/biplane-dag/biplane/core/internal/humanize"
)

// mostRetold is how many DAGs a log may have for all of them to be retold.
const mostRetold = 20

// logs lists the logged DAGs that have vertices.
func (b *builder) logs() (all []candidate) {
	for _, s := range b.sources {
		for _, log := range s.logs {
			var counts []string
			for _, v := range log.Vertices {
				counts = append(counts, withTasks(cmp.Or(v.Name, "a vertex"), loggedTasks(v)))
			}
			if counts != nil {
				all = append(all, candidate{Plan: Plan{Label: cmp.Or(log.ID, "A DAG") + ": " + few("and", counts), Line: log.Line}, source: s, log: log})
			}
		}
	}
	return all
}

func loggedTasks(v *amlog.Vertex) int {
	if v.Tasks == amlog.Unknown && len(v.Scans) == 1 {
		return v.Scans[0].Tasks()
	}
	return v.Tasks
}

func withTasks(vertex string, tasks int) string {
	if tasks < 0 {
		return vertex
	}
	return vertex + " with " + humanize.Count(tasks, "task")
}

// applyLogs puts one logged run into the job: the chosen one, or else the last that fits the plan best.
func (b *builder) applyLogs(chosen candidate) {
	logs := b.logs()
	if chosen.log == nil && logs != nil {
		chosen = logs[0]
		for _, c := range logs {
			if b.logFit(c.log) >= b.logFit(chosen.log) {
				chosen = c
			}
		}
		if len(logs) > 1 {
			b.warn("several-runs", "The pastes log %s. The job takes its facts from the one at line %s of %s.",
				humanize.Count(len(logs), "DAG"), humanize.Number(chosen.log.Line), chosen.source.Name)
		}
	}
	if b.retell(chosen.log); chosen.log == nil {
		return
	}
	log, whole := piece(chosen, logs)
	problems := crosscheck.Apply(b.dag, log)
	if whole {
		chosen.source.Diagnostics = append(chosen.source.Diagnostics, problems...)
	} else {
		for _, d := range problems {
			d.Range = diag.Range{} // the line may be in any of the pastes
			b.Diagnostics = append(b.Diagnostics, d)
		}
	}
	b.rescan(log)
}

func (b *builder) logFit(log *amlog.DAG) int {
	return 2*crosscheck.Matches(b.dag, log) - len(log.Vertices)
}

// piece adds to a logged DAG the vertices that other pastes tell of, as when one log went through
// grep twice. It reports whether there were none.
func piece(chosen candidate, all []candidate) (log *amlog.DAG, whole bool) {
	log = new(*chosen.log)
	for _, c := range all {
		overlaps := slices.ContainsFunc(c.log.Vertices, func(v *amlog.Vertex) bool {
			return c.source == chosen.source || len(c.source.logs) > 1 ||
				slices.ContainsFunc(log.Vertices, func(known *amlog.Vertex) bool { return known.Name == v.Name })
		})
		if !overlaps && (c.log.ID == log.ID || c.log.ID == "" || log.ID == "") {
			log.Vertices = slices.Concat(log.Vertices, c.log.Vertices)
		}
	}
	return log, len(log.Vertices) == len(chosen.log.Vertices)
}

func (b *builder) retell(chosen *amlog.DAG) {
	for _, s := range b.sources {
		logs := s.logs
		if len(logs) > mostRetold {
			logs = slices.DeleteFunc(slices.Clone(logs), func(log *amlog.DAG) bool { return log != chosen })
			b.warn("several-runs", "%s logs %s, so only the decisions of the job's own are retold.", s.Name, humanize.Count(len(s.logs), "DAG"))
		}
		for _, d := range crosscheck.Decisions(logs) {
			b.Decisions = append(b.Decisions, Decision{s.Name, d})
		}
	}
}

// rescan brings the scans up to date with the inputs and the vertices that a log has given.
func (b *builder) rescan(log *amlog.DAG) {
	for _, v := range b.dag.Vertices {
		at := slices.IndexFunc(b.Scans, func(s Scan) bool { return s.Vertex == v.Name })
		if at < 0 {
			if v.Input == "" && !strings.HasPrefix(v.Name, "Map ") {
				continue
			}
			at, b.Scans = len(b.Scans), append(b.Scans, Scan{Vertex: v.Name, identity: v.Name})
		}
		scan := &b.Scans[at]
		// Only a log lists files before the listings are bound.
		if scan.Input = v.Input; v.Input == "" || len(b.input(v.Input).Files) == 0 {
			continue
		}
		scan.logged, scan.measured = true, true
		for _, logged := range log.Vertices {
			if logged.Name == v.Name && len(logged.Scans) > 0 {
				s := logged.Scans[0]
				scan.Table = cmp.Or(scan.Table, s.Input)
				scan.measured = len(s.Calls) > 0 && !slices.ContainsFunc(s.Calls, func(c *amlog.Call) bool { return c.Bytes == amlog.Unknown })
			}
		}
		if b.Kind == KindLog && scan.measured {
			scan.identity = fmt.Sprint(b.loggedBytes(*scan))
		}
	}
}
