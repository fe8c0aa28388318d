package main

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/biplane-dag/biplane/cmd/biplane/internal/term"
	"github.com/biplane-dag/biplane/core"
	"github.com/biplane-dag/biplane/core/diag"
)

// maxPlansShown keeps a session's log of a thousand queries from filling the screen.
const maxPlansShown = 20

// printImport summarises what was found in each file.
func printImport(p *term.Printer, job *core.Import, why bool) {
	p.Paragraph("", job.Summary)
	for _, paste := range job.Pastes {
		p.Paragraph("  ", paste.Name+": "+paste.Summary)
	}
	plans := term.NewTable(term.Right("PLAN"), term.Left("FOUND AT"), term.Left("DESCRIPTION"))
	for _, plan := range job.Plans {
		number := strconv.Itoa(plan.Number)
		if plan.Chosen {
			number = "* " + number
		}
		if len(job.Plans) > 1 && (plan.Chosen || plan.Number <= maxPlansShown) {
			plans.Add(number, fmt.Sprintf("%s:%d", plan.Paste, plan.Line), plan.Label)
		}
	}
	p.Tables(plans)
	if len(job.Plans) > 1 {
		p.Line("Found %s plans, and used the one marked *. Choose another with --plan N.", count(len(job.Plans)))
	}
	if len(job.Listings) > 0 {
		scans := term.NewTable(term.Left("VERTEX"), term.Left("TABLE"), term.Left("LISTING"), term.Left("WHY"))
		for _, s := range job.Scans {
			scans.Add(s.Vertex, cmp.Or(s.Table, "?"), cmp.Or(s.Listing, "none"), s.Reason)
		}
		p.Tables(scans)
		if slices.ContainsFunc(job.Scans, func(s core.ImportedScan) bool { return s.Listing == "" }) {
			p.Line("To assign a listing to a table or a vertex, add --bind TABLE=LISTING.")
		}
	}
	printDecisions(p, job.Decisions, why)
}

func printDecisions(p *term.Printer, decisions []core.ImportedDecision, why bool) {
	for _, d := range decisions {
		p.Blank()
		p.Line("%s, line %d", d.Paste, d.Line)
		p.Paragraph("  ", d.Summary)
		if why {
			printSteps(p, "  ", d.Why)
		}
		if d.Verdict != "" {
			p.Paragraph("  ", d.Verdict)
		}
	}
	if len(decisions) > 0 && !why {
		p.Line("Add --why to see the steps behind each decision.")
	}
}

func hasWarnings(job *core.Import) bool {
	return len(job.Diagnostics) > 0 || slices.ContainsFunc(job.Pastes, func(p core.ImportedPaste) bool { return len(p.Diagnostics) > 0 })
}

// reportImport prints the warnings about each file, and then those about the job.
func (a *app) reportImport(job *core.Import) {
	var all diag.List
	for _, paste := range job.Pastes {
		for _, d := range paste.Diagnostics {
			d.Data = &diag.Location{File: paste.Name, Position: d.Range.Start}
			all = append(all, d)
		}
	}
	a.report(source{name: "biplane"}, append(all, job.Diagnostics...))
}
