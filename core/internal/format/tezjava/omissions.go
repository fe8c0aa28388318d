package tezjava

import (
	"slices"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
)

// The codes of an omission.
const (
	// codeLeftOut is for one that keeps the counts of a run.
	codeLeftOut = "left-out"
	// codeDiffers is for one after which Tez's counts are not those of the file.
	codeDiffers = "counts-differ"
)

// An omission is a kind of thing that a project cannot carry over.
type omission int

const (
	replacedRouters omission = iota
	undecidedCounts
	documentedRules
	nodeFaults
	foreignManagers
	tabledRouters
	splitGroups
	inputs
	records
	cluster
	foreignSettings
	sessionSettings
)

// omissions has the words for each, around the list of what it concerns.
var omissions = [...]struct{ code, before, after string }{
	replacedRouters: {codeDiffers, "The router of ", ". Scatter-gather stands in, so the counts differ."},
	undecidedCounts: {codeDiffers, "The task count of ", ", which Biplane's run never settled. One task stands in."},
	documentedRules: {codeDiffers, "The rules ", ". Tez treats durability and scheduling as its release does, and rejects PERSISTED_RELIABLE."},
	nodeFaults:      {codeDiffers, "The faults of ", ". Only those of tasks go along."},
	foreignManagers: {codeLeftOut, "The manager of ", ". Tez lacks a script's and Hive's, so the task count and routers that Biplane's run ended with are declared."},
	tabledRouters:   {codeLeftOut, "The router of ", ". FairShuffleEdgeManager stands in, with the connections that Biplane's run ended with."},
	splitGroups:     {codeLeftOut, "The merged input of ", ". Its members need different edge managers, so each has its own edge."},
	inputs:          {codeLeftOut, "The data of ", ", and Hive's split generator. Tez is told how many groups Biplane made."},
	records:         {codeLeftOut, "The ", ", with their operators, keys and outputs. Each task reports the mean size that its vertex's tasks wrote in Biplane's run."},
	cluster:         {codeLeftOut, "The ", ". Slots and nodes are those of wherever Tez runs."},
	foreignSettings: {codeLeftOut, "Settings that are not Tez's: ", ". What Biplane makes of them is already in the task counts."},
	sessionSettings: {codeLeftOut, "Settings that a DAG may not make: ", ". They belong in a tez-site.xml."},
}

// A gap is all that one omission concerns, and the place of the first.
type gap struct {
	names []string
	more  bool
	path  diag.Path
}

const mostNames = 10

func (j *job) omit(kind omission, path diag.Path, name string) {
	switch g := &j.gaps[kind]; {
	case g.names == nil:
		g.names, g.path = []string{name}, path
	case slices.Contains(g.names, name):
	case len(g.names) == mostNames:
		g.more = true
	default:
		g.names = append(g.names, name)
	}
}

// omissions lists what the project lacks, the gravest first.
func (j *job) omissions() diag.List {
	d := j.plan.Graph.DAG
	if d.Rules == dag.Documented {
		j.omit(documentedRules, diag.At("rules"), "as documented")
	}
	for i, f := range d.Faults {
		if f.Node != "" {
			j.omit(nodeFaults, diag.At("faults", i), f.Node)
		}
	}
	if j.plan.Records {
		j.omit(records, diag.At("inputs"), "records")
	}
	if d.Cluster != nil {
		j.omit(cluster, diag.At("cluster"), "cluster")
	}
	var all diag.List
	for kind, g := range j.gaps {
		if g.more {
			g.names = append(g.names, "more")
		}
		if words := omissions[kind]; g.names != nil {
			all = append(all, diag.Warningf(words.code, g.path, "%s%s%s", words.before, humanize.List("and", g.names...), words.after))
		}
	}
	return all
}
