package grade

import (
	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/course/mask"
)

// A Sheet is one variant of an exercise as a learner meets it. Its prose is Markdown.
type Sheet struct {
	Title  string `json:"title"`
	Seed   int    `json:"seed"`
	Prompt string `json:"prompt"`
	// Scenario is a DAG file or a Pipeline. Until a pass, every request about it should carry Mask.
	Scenario string    `json:"scenario"`
	Mask     mask.Mask `json:"mask"`
	// Varies is false if every seed gives the same sheet.
	Varies bool    `json:"varies"`
	Fields []Field `json:"fields"`
	// Hints are the rungs that were asked for: where to look, the rule, the worked solution.
	Hints []string `json:"hints"`
	// Mended comes with the last rung: the DAG file that the last edit's worked solution gives.
	Mended string `json:"mended,omitempty"`
}

// A Field takes the answer to one question.
type Field struct {
	ID     string  `json:"id"`
	Kind   string  `json:"kind"`
	Ask    string  `json:"ask"`
	Source *Source `json:"source,omitempty"`
	// Goals are an edit's conditions, and Lock says what may change. Both are Markdown.
	Goals []string `json:"goals,omitempty"`
	Lock  string   `json:"lock,omitempty"`
	// Unit is what a number counts, Names are those that a formula may use, and Options are a choice's.
	Unit    string   `json:"unit,omitempty"`
	Names   []string `json:"names,omitempty"`
	Options []Option `json:"options,omitempty"`
	// Columns and Rows are a table's.
	Columns []string `json:"columns,omitempty"`
	Rows    []Row    `json:"rows,omitempty"`
	// Items are to be put in order, or sorted into the groups that Options lists. They come shuffled.
	Items     []Option   `json:"items,omitempty"`
	Pickables []Pickable `json:"pickables,omitempty"`
	// Model is a paragraph's model answer. It comes with the last hint, as it gives as much away.
	Model string `json:"model,omitempty"`
}

// Rungs is how many hints an exercise has.
const Rungs = 3

// Deal returns the variant with that seed, and its first hints. Seed 0 has the file's own numbers.
func (x *Exercise) Deal(seed, hints int) (*Sheet, error) {
	sheet := x.variant(seed).sheet(hints)
	if err := x.err(); err != nil {
		return nil, err
	}
	return sheet, nil
}

func (v *variant) sheet(hints int) *Sheet {
	file := &v.file
	sheet := &Sheet{
		Title:    curled(file.Title),
		Seed:     v.seed,
		Prompt:   v.prose(diag.At("prompt"), file.Prompt),
		Scenario: v.scenario,
		Mask:     file.Mask,
		Varies:   len(file.Parameters) > 0,
		Hints:    []string{},
	}
	for i, q := range file.Questions {
		at := diag.At("questions", i)
		key, kind := q.kind()
		field := Field{ID: q.ID, Kind: key, Ask: v.prose(at.At("ask"), q.Ask), Source: q.Source}
		kind.describe(v, at.At(key), &field)
		if hints < Rungs {
			field.Model = ""
		}
		sheet.Fields = append(sheet.Fields, field)
	}
	keys := [Rungs]string{"look", "rule", "solution"}
	for i, hint := range []template{file.Hints.Look, file.Hints.Rule, file.Hints.Solution}[:hints] {
		sheet.Hints = append(sheet.Hints, v.prose(diag.At("hints", keys[i]), hint))
	}
	if hints == Rungs {
		sheet.Hints[Rungs-1] += v.patches()
		for i, q := range file.Questions {
			if q.Edit != nil {
				sheet.Mended = v.answer(diag.At("questions", i, "worked"), q.Worked)
			}
		}
	}
	return sheet
}
