package importer

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/hive/read/amlog"
	"github.com/biplane-dag/biplane/core/internal/hive/read/explain"
	"github.com/biplane-dag/biplane/core/internal/hive/read/status"
	"github.com/biplane-dag/biplane/core/internal/humanize"
)

// A candidate is one job that the pastes hold. It has one of plan, log and run.
type candidate struct {
	Plan
	source *Source
	plan   *explain.Plan
	log    *amlog.DAG
	run    *status.Table
}

// shape starts the DAG. A log or a run adds its vertices later, as it would add facts to a plan's.
func (b *builder) shape(listings shelf, number int) (chosen candidate, err error) {
	all := b.plans()
	if b.Kind = KindExplain; all == nil {
		b.Kind, all = KindLog, b.logs()
	}
	if all == nil {
		b.Kind, all = KindProgress, b.runs()
	}
	if number < 0 || number > max(1, len(all)) {
		return chosen, diag.Refuse("no-such-plan", "There is no plan %d: the text holds %s.", number, humanize.Count(max(1, len(all)), "plan"))
	}
	if number == 0 && b.Kind == KindExplain {
		number = 1
	}
	number = cmp.Or(number, len(all))
	for i, c := range all {
		if c.Number, c.Paste, c.Chosen = i+1, c.source.Name, i+1 == number; c.Chosen {
			chosen = c
		}
		b.Plans = append(b.Plans, c.Plan)
	}
	switch {
	case chosen.plan != nil:
		b.fromPlan(chosen.plan)
	case chosen.log != nil:
		b.dag = &dag.DAG{Name: cmp.Or(chosen.log.ID, "A logged run")}
	case chosen.run != nil:
		b.dag = &dag.DAG{Name: "A run's progress"}
		b.warn("missing-paste", "A progress table has no edges and no sizes, so the counts are only copied. "+
			"To see why they are what they are, add the query's EXPLAIN, or the AM log.")
	case listings != nil:
		b.Kind = KindListing
		b.fromListings(listings)
	default:
		b.Kind = KindSettings
		b.fromSettings()
	}
	return chosen, nil
}

func (b *builder) plans() (all []candidate) {
	for _, s := range b.sources {
		for i, p := range s.plans {
			label := cmp.Or(p.Stage, "A stage")
			if s.plans[len(s.plans)-1].Query > 1 {
				label += " of query " + humanize.Number(p.Query)
			}
			if tables := scanNames(scansOf(p)); tables != nil {
				label += ", reading " + few("and", tables)
			}
			all = append(all, candidate{Plan: Plan{Label: label, Line: p.Line}, source: s, plan: &s.plans[i]})
		}
	}
	return all
}

func scansOf(p explain.Plan) (scans []Scan) {
	for _, s := range p.Scans {
		identity := cmp.Or(s.Table, s.Input)
		// A self-join has two aliases. Hive counts 1 row in a table of which it knows nothing.
		if s.Table == "" && s.Rows > 1 {
			identity = humanize.Count(s.Rows, "row")
		}
		scans = append(scans, Scan{Vertex: s.Vertex, Table: cmp.Or(s.Table, s.Alias), Input: s.Input, identity: identity})
	}
	return scans
}

func (b *builder) fromPlan(p *explain.Plan) {
	b.dag, b.Scans = p.DAG(), append(b.Scans, scansOf(*p)...)
	for i, s := range b.Scans {
		b.Scans[i].planned = *b.input(s.Input)
	}
	for key := range b.dag.Settings {
		b.remarks[diag.At("settings", key)] = "guessed from the plan"
	}
}

// mostMappers bounds the job that a listing of a whole warehouse gives.
const mostMappers = 50

func (b *builder) fromListings(listings shelf) {
	b.dag = &dag.DAG{Name: "The mappers of a listing"}
	var tables shelf
	for _, l := range listings {
		// Several pastes may each list a part of one table.
		if l.Folder == "" || !slices.ContainsFunc(tables, func(t *shelved) bool { return t.Folder == l.Folder }) {
			if tables = append(tables, l); len(tables) > mostMappers {
				tables = tables[:mostMappers]
				b.warn("many-tables", "The listing has more than %d tables, and only the first get a mapper. Add the query's EXPLAIN, "+
					"or list only the tables that it reads.", mostMappers)
				break
			}
		}
	}
	for i, l := range tables {
		name := "Map " + strconv.Itoa(i+1)
		b.dag.Vertices = append(b.dag.Vertices, dag.Vertex{Name: name})
		b.Scans = append(b.Scans, Scan{Vertex: name, Table: l.files.Name(), Listing: l.Name, identity: name})
	}
	b.warn("missing-paste", "A listing gives only the mappers that read all of it. For the rest of the job, add the query's EXPLAIN.")
}

// fromSettings makes up a job, so that the settings have something to act on.
func (b *builder) fromSettings() {
	const size = dag.Bytes(10e9)
	b.dag = &dag.DAG{
		Name:   "Settings, on a made-up job",
		Inputs: []dag.Input{{Name: "table", Size: new(size), FileCount: 100, Assumed: "The table is made up. A listing of its files would settle it."}},
		Vertices: []dag.Vertex{
			{Name: "Map 1", Input: "table"},
			{Name: "Reducer 2", Reducer: &dag.Reducer{DataSize: new(size)}, Assumed: "The data size is made up. The query's EXPLAIN would settle it."},
		},
		Edges: []dag.Edge{{From: "Map 1", To: "Reducer 2", Movement: dag.ScatterGather}},
	}
	b.warn("missing-paste", "Nothing here describes a job, so the settings are shown on a made-up one. "+
		"Add the query's EXPLAIN, a listing of its table, or its AM log.")
}
