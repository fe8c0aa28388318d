package main

import (
	"context"
	"encoding/csv"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/biplane-dag/biplane/cmd/biplane/internal/isolate"
	"github.com/biplane-dag/biplane/cmd/biplane/internal/term"
	"github.com/biplane-dag/biplane/core"
	"github.com/biplane-dag/biplane/core/diag"
)

// standings are the columns of the class table.
var standings = []core.Standing{core.StandingSolved, core.StandingSeen, core.StandingFailed, core.StandingUntried}

// A learner is one progress file, graded.
type learner struct {
	File string `json:"file"`
	Name string `json:"name,omitempty"`
	// Exercises are by ID. One that could not be graded is left out, and Problem says why.
	Exercises map[string]core.Standing `json:"exercises"`
	Totals    map[core.Standing]int    `json:"totals,omitempty"`
	Problem   string                   `json:"problem,omitempty"`
}

func (a *app) gradeCommand() *cobra.Command {
	var folder string
	var asCSV, asJSON bool
	cmd := &cobra.Command{
		Use:   "grade FILE...",
		Short: "Grade the progress files that learners exported",
		Long: `Grade the answers in progress files that learners exported from the site. Saved verdicts
are ignored. Each exercise is solved, seen (its solution was opened), failed or untried.
The exit status is 1 if an exercise is failed or a file cannot be read.`,
		Example: `  biplane grade biplane-progress.json
  biplane grade --exercises my-course --csv class/*.json > marks.csv`,
		Args: someFiles,
		RunE: func(cmd *cobra.Command, args []string) error {
			c, err := a.readCourse(cmd.Context(), folder, asJSON)
			if err != nil {
				return err
			}
			class := make([]learner, len(args))
			for i, path := range args {
				class[i] = a.gradeFile(cmd.Context(), c, path)
			}
			switch {
			case asJSON:
				err = a.stdout.JSON(class)
			case asCSV:
				err = a.printClassCSV(c, class)
			default:
				a.printClass(c, class)
			}
			if err == nil && slices.ContainsFunc(class, func(l learner) bool { return l.Problem != "" || l.Totals[core.StandingFailed] > 0 }) {
				return errReported
			}
			return err
		},
	}
	cmd.Flags().StringVar(&folder, "exercises", "", "grade against the course in this `folder`, not the built-in one")
	cmd.Flags().BoolVar(&asCSV, "csv", false, "print CSV, with a column for each exercise")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	cmd.MarkFlagsMutuallyExclusive("csv", "json")
	return cmd
}

// gradeFile reports a file's problems itself, so that they do not stop the rest of the class.
func (a *app) gradeFile(ctx context.Context, c *course, path string) learner {
	var progress *core.Progress
	src, err := a.read(path)
	if err == nil {
		progress, err = isolate.Do(ctx, a.engine, (*core.Engine).Progress, core.ProgressRequest{Text: src.text})
	}
	l := learner{File: src.name, Exercises: map[string]core.Standing{}}
	if err != nil {
		problems := diag.From(err, diag.CodeInternal, "")
		a.report(src, problems)
		l.Problem = problems[0].Message
		return l
	}
	l.Name, l.Totals = progress.Name, map[core.Standing]int{}
	for _, standing := range standings {
		l.Totals[standing] = 0
	}
	for _, page := range c.exercises() {
		mark, err := isolate.Do(ctx, a.engine, (*core.Engine).Regrade, core.RegradeRequest{Text: page.Text, Record: progress.Pages[page.ID]})
		delete(progress.Pages, page.ID)
		if err != nil {
			l.Problem = "The answers to " + page.ID + " cannot be graded. " + diag.From(err, diag.CodeInternal, "")[0].Message
			a.report(src, diag.List{diag.Errorf(diag.CodeInternal, "", "%s", l.Problem)})
			continue
		}
		l.Exercises[page.ID] = mark.Standing
		l.Totals[mark.Standing]++
	}
	maps.DeleteFunc(progress.Pages, func(_ string, r core.ProgressRecord) bool { return len(r.Attempts) == 0 })
	if len(progress.Pages) > 0 {
		a.report(src, diag.List{diag.Warningf("unknown-exercise", "",
			"This course lacks exercises that the file answers: %s. Name their course with --exercises.",
			strings.Join(slices.Sorted(maps.Keys(progress.Pages)), ", "))})
	}
	return l
}

// summary returns the first cells of a learner's row. A file that could not be read has no totals.
func (l learner) summary() []string {
	row := []string{l.File, l.Name}
	for _, standing := range standings {
		cell := ""
		if l.Totals != nil {
			cell = strconv.Itoa(l.Totals[standing])
		}
		row = append(row, cell)
	}
	return row
}

// printClass prints a row for each learner. For a single learner it also lists the exercises tried.
func (a *app) printClass(c *course, class []learner) {
	if len(class) == 1 {
		l := class[0]
		if l.Totals == nil {
			return
		}
		tried := term.NewTable(term.Left("EXERCISE"), term.Left("STANDING"))
		for _, page := range c.exercises() {
			if standing := l.Exercises[page.ID]; standing != core.StandingUntried {
				tried.Add(page.ID, string(standing))
			}
		}
		if l.Totals[core.StandingUntried] < len(c.exercises()) {
			a.stdout.Tables(tried)
		}
	}
	columns := []term.Column{term.Left("FILE"), term.Left("NAME")}
	for _, standing := range standings {
		columns = append(columns, term.Right(strings.ToUpper(string(standing))))
	}
	table := term.NewTable(columns...)
	for _, l := range class {
		if l.Totals == nil {
			l.Name = "(not read)"
		}
		table.Add(l.summary()...)
	}
	a.stdout.Tables(table)
}

func (a *app) printClassCSV(c *course, class []learner) error {
	header, pages := []string{"file", "name"}, c.exercises()
	for _, standing := range standings {
		header = append(header, string(standing))
	}
	for _, page := range pages {
		header = append(header, page.ID)
	}
	rows := [][]string{append(header, "problem")}
	for _, l := range class {
		row := l.summary()
		for _, page := range pages {
			row = append(row, string(l.Exercises[page.ID]))
		}
		row = append(row, l.Problem)
		for i := range row {
			row[i] = term.Cell(row[i])
		}
		rows = append(rows, row)
	}
	return csv.NewWriter(a.stdout).WriteAll(rows)
}
