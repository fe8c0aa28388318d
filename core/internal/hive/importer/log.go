package importer

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/hive/crosscheck"
	"github.com/biplane-dag/biplane/core/internal/hive/facts"
	"github.com/biplane-dag/biplane/core/internal/humanize"
)

// maxChecked is how many DAGs a log may have for all of them to be cross-checked.
const maxChecked = 20

// chooseLog returns the logged run to merge, or nil. It prefers one with the DAG's vertices and no others.
func (b *builder) chooseLog() *facts.Run {
	inDAG := map[string]bool{}
	for _, v := range b.dag.Vertices {
		inDAG[v.Name] = true
	}
	log, candidates := b.bestMatch(facts.RankLog, func(run *facts.Run) (score int) {
		for _, v := range run.Vertices {
			if inDAG[v.Name] {
				score += 2
			}
		}
		return score - len(run.Vertices)
	})
	if candidates > 1 {
		b.warn("several-runs", "The pastes log %s. The job takes its facts from the one at line %s of %s.",
			humanize.Count(candidates, "DAG"), humanize.Number(log.Line), log.Paste)
	}
	return log
}

// crossCheck adds the decisions in one paste to the result.
func (b *builder) crossCheck(p *Parsed, merged *facts.Run) {
	logs := p.RunsOf(facts.RankLog)
	if len(logs) > maxChecked {
		b.warn("several-runs", "%s logs %s, so only the decisions of the imported one are checked.", p.Name, humanize.Count(len(logs), "DAG"))
		logs = slices.DeleteFunc(logs, func(log *facts.Run) bool { return log != merged })
	}
	for _, d := range crosscheck.Decisions(logs) {
		b.Decisions = append(b.Decisions, Decision{p.Name, d})
	}
}

func (b *builder) applyLog(log *facts.Run) {
	if log == nil {
		return
	}
	joined, p := b.joinFragments(log), b.pastes[log.Paste]
	for _, d := range ApplyLog(b.dag, joined) {
		if len(joined.Vertices) == len(log.Vertices) {
			p.Diagnostics = append(p.Diagnostics, d)
		} else {
			d.Range = diag.Range{} // the line may be in any of the pastes
			b.Diagnostics = append(b.Diagnostics, d)
		}
	}
	b.updateScans(joined)
}

// joinFragments returns a copy of a logged run with the vertices that other pastes give it, as when
// one log was filtered by grep twice.
func (b *builder) joinFragments(log *facts.Run) *facts.Run {
	joined := *log
	isKnown := func(v *facts.Vertex) bool {
		return slices.ContainsFunc(joined.Vertices, func(known *facts.Vertex) bool { return known.Name == v.Name })
	}
	logsIn := map[string]int{}
	for _, run := range b.facts.RunsOf(facts.RankLog) {
		logsIn[run.Paste]++
	}
	for _, other := range b.runsOf(facts.RankLog) {
		sameID := other.ID == log.ID || other.ID == "" || log.ID == ""
		if sameID && other.Paste != log.Paste && logsIn[other.Paste] == 1 && !slices.ContainsFunc(other.Vertices, isKnown) {
			joined.Vertices = slices.Concat(joined.Vertices, other.Vertices)
			joined.Edges = slices.Concat(joined.Edges, other.Edges)
		}
	}
	return &joined
}

// updateScans updates the scans with the inputs and the vertices that a log has added.
func (b *builder) updateScans(log *facts.Run) {
	for _, v := range b.dag.Vertices {
		at := slices.IndexFunc(b.Scans, func(s Scan) bool { return s.Vertex == v.Name })
		if at < 0 {
			if v.Input == "" && !facts.IsMapper(v.Name) {
				continue
			}
			at = len(b.Scans)
			b.Scans = append(b.Scans, Scan{Vertex: v.Name, identity: v.Name})
		}
		scan := &b.Scans[at]
		scan.Input = v.Input
		// Until the listings are bound, only an input from a log has files.
		if v.Input == "" || len(b.input(v.Input).Files) == 0 {
			continue
		}
		scan.logged, scan.measured = true, true
		for _, logged := range log.Vertices {
			if logged.Name == v.Name && len(logged.Groupings) > 0 {
				g := logged.Groupings[0]
				scan.Table = cmp.Or(scan.Table, g.Input)
				scan.measured = len(g.Calls) > 0 && !slices.ContainsFunc(g.Calls, func(c *facts.GrouperCall) bool { return c.Bytes == unknown })
			}
		}
		if b.rank() == facts.RankLog && scan.measured {
			scan.identity = strconv.FormatInt(b.loggedBytes(*scan), 10)
		}
	}
}
