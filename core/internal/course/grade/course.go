package grade

import (
	"cmp"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/biplane-dag/biplane/core/diag"
)

// unitFile gives a folder its title.
const unitFile = "unit.yaml"

var (
	orderPrefix = regexp.MustCompile(`^\d+-`)
	frontMatter = regexp.MustCompile(`(?s)^(\x{feff}?---[ \t]*\n.*?\n)---[ \t]*(?:\n|$)(.*)`)
	lineEnds    = strings.NewReplacer("\r\n", "\n", "\r", "\n")
)

// A Course is a folder of units, in the form that the site fetches.
type Course struct {
	Version int    `json:"version"`
	Units   []Unit `json:"units"`
	// Problems are by file, in the order of their names. A course that has any is incomplete.
	Problems []Problem `json:"problems,omitempty"`
}

// A Unit is a folder of pages.
type Unit struct {
	ID      string `json:"id"`
	Title   string `json:"title"`
	Summary string `json:"summary"`
	Pages   []Page `json:"pages"`
}

// A Page is a lesson or an exercise.
type Page struct {
	// ID is the file's name without its number and extension, so reordering keeps links and progress.
	ID    string   `json:"id"`
	Kind  PageKind `json:"kind"`
	File  string   `json:"file"`
	Title string   `json:"title"`
	// Covers and Needs are an exercise's: the reading's questions that it grades, and its lessons.
	Covers []string `json:"covers"`
	Needs  []string `json:"needs"`
	// Symptom is an exercise's entry in the symptom index, as one line of Markdown.
	Symptom string `json:"symptom,omitempty"`
	// Varies holds for an exercise that has fresh numbers to deal.
	Varies bool `json:"varies,omitempty"`
	// Text is a lesson's Markdown, or an exercise's whole file.
	Text string `json:"text"`
	// Scenario is the DAG file or the Pipeline beside a lesson.
	Scenario string `json:"scenario,omitempty"`
}

// A PageKind tells lessons from exercises.
type PageKind string

// The kinds of page.
const (
	LessonPage   PageKind = "lesson"
	ExercisePage PageKind = "exercise"
)

// A Problem is what is wrong with one file of a course.
type Problem struct {
	File        string    `json:"file"`
	Diagnostics diag.List `json:"diagnostics"`
}

type unitHead struct {
	Version int    `json:"version"`
	Title   string `json:"title"`
	Summary string `json:"summary"`
}

type lessonHead struct {
	Version  int    `json:"version"`
	Title    string `json:"title"`
	Scenario string `json:"scenario"`
	// Broken says that the scenario is meant to be refused.
	Broken bool `json:"broken,omitempty"`
}

// Assemble makes a course of texts that are keyed by "unit/file". There is no index to keep:
// units and pages stand in the order of their names' numbers.
func Assemble(files map[string]string, engine Engine) *Course {
	a := &assembler{course: &Course{Version: FormatVersion, Units: []Unit{}}, engine: engine, pages: map[string]Page{}}
	folders := map[string][]string{}
	for _, name := range slices.SortedFunc(maps.Keys(files), byNumber) {
		folders[path.Dir(name)] = append(folders[path.Dir(name)], name)
	}
	for _, folder := range slices.SortedFunc(maps.Keys(folders), byNumber) {
		unit := a.unit(folder, files)
		for _, name := range folders[folder] {
			if path.Base(name) == unitFile {
				continue
			}
			page, err := a.page(name, files[name])
			a.report(name, err)
			a.pages[page.ID] = page
			unit.Pages = append(unit.Pages, page)
		}
		a.course.Units = append(a.course.Units, unit)
	}
	return a.course
}

// byNumber puts 9-a before 10-b.
func byNumber(a, b string) int {
	digits := func(name string) string { return strings.TrimLeft(orderPrefix.FindString(path.Base(name)), "0") }
	return cmp.Or(cmp.Compare(len(digits(a)), len(digits(b))), cmp.Compare(digits(a), digits(b)), cmp.Compare(a, b))
}

func idOf(name string) string {
	return orderPrefix.ReplaceAllString(strings.TrimSuffix(path.Base(name), path.Ext(name)), "")
}

type assembler struct {
	course *Course
	engine Engine
	// pages are those met so far, by ID.
	pages map[string]Page
}

func (a *assembler) report(file string, err error) {
	if err != nil {
		a.course.Problems = append(a.course.Problems, Problem{file, diag.From(err, codeExercise, "")})
	}
}

func (a *assembler) unit(folder string, files map[string]string) Unit {
	var head unitHead
	name := path.Join(folder, unitFile)
	if text, ok := files[name]; ok {
		_, err := decode(text, &head)
		a.report(name, err)
	} else {
		a.report(name, diag.Refuse(codeExercise, "This file is missing. It gives the unit its version, title and summary."))
	}
	return Unit{ID: idOf(folder), Title: curled(head.Title), Summary: curled(head.Summary), Pages: []Page{}}
}

func (a *assembler) page(name, text string) (Page, error) {
	page := Page{ID: idOf(name), Kind: ExercisePage, File: name, Text: text, Covers: []string{}, Needs: []string{}}
	if !idPattern.MatchString(page.ID) {
		return page, diag.Refuse(codeExercise, "After its number, a file's name is %s.", idRule)
	}
	if other, taken := a.pages[page.ID]; taken {
		return other, diag.Refuse(codeExercise, "%s has the same name, %s, and a link can lead to only one.", other.File, page.ID)
	}
	read := a.exercise
	if strings.EqualFold(path.Ext(name), ".md") {
		read = a.lesson
	}
	err := read(&page)
	page.Title = curled(page.Title)
	return page, err
}

var apostrophe = regexp.MustCompile(`(\w)'(\w)`)

// curled gives a title, which is plain text, the apostrophes that Markdown gives the prose below it.
func curled(title string) string { return apostrophe.ReplaceAllString(title, "$1’$2") }

func (a *assembler) exercise(page *Page) error {
	x, err := Read(page.Text, a.engine)
	if err != nil {
		return err
	}
	page.Title, page.Symptom, page.Varies = x.file.Title, x.file.Symptom, len(x.file.Parameters) > 0
	page.Covers = append(page.Covers, x.file.Covers...)
	page.Needs = append(page.Needs, x.file.Needs...)
	for i, id := range page.Needs {
		if a.pages[id].Kind != LessonPage {
			x.refuse(diag.At("needs", i), "No lesson called %s comes before this exercise.", id)
		}
	}
	return x.err()
}

func (a *assembler) lesson(page *Page) error {
	page.Kind = LessonPage
	parts := frontMatter.FindStringSubmatch(lineEnds.Replace(page.Text))
	if parts == nil {
		return diag.Refuse(codeExercise, "A lesson starts with its version, title and scenario, between two lines of ---.")
	}
	var head lessonHead
	doc, err := decode(parts[1], &head)
	if err != nil {
		return err
	}
	page.Title, page.Scenario = head.Title, head.Scenario
	page.Text = strings.TrimSpace(parts[2])
	if err := a.engine.refusal(head.Scenario); err != nil && !head.Broken {
		var faults diag.List
		for _, d := range diag.From(err, codeExercise, "") {
			fault := diag.Errorf(d.Code, diag.At("scenario"), "%s", d.Message)
			fault.Range = doc.Within(fault.Path, d.Range.Start)
			faults = append(faults, fault)
		}
		return faults.Err()
	}
	return nil
}
