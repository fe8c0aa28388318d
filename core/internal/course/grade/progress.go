package grade

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/yamldoc"
)

const (
	progressFormat  = "biplane-progress"
	progressVersion = 1
	codeProgress    = "bad-progress"
)

var seedPattern = regexp.MustCompile(`^(0|[1-9]\d{0,8})$`)

// Progress is a learner's work, as the site exports it.
type Progress struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
	// Name is what the learner chose to be called.
	Name string `json:"name,omitempty"`
	// Pages are by ID. They may include pages of another course.
	Pages map[string]Record `json:"pages"`
}

// A Record is the work on one page.
type Record struct {
	// Read holds if a lesson was opened.
	Read bool `json:"read,omitempty"`
	// Seed is the variant that was last worked on.
	Seed int `json:"seed,omitempty"`
	// Attempts are by seed.
	Attempts map[string]Attempt `json:"attempts"`
}

// An Attempt is the work on one variant, as it stands and as it stood at the first pass.
type Attempt struct {
	Answers map[string]string `json:"answers"`
	Hints   int               `json:"hints"`
	Pass    *Work             `json:"pass,omitempty"`
}

// Work is the answers by question, and how many hints were open.
type Work struct {
	Answers map[string]string `json:"answers"`
	Hints   int               `json:"hints"`
}

// works returns all that can be graded of an attempt.
func (a Attempt) works() []Work {
	if a.Pass == nil {
		return []Work{{a.Answers, a.Hints}}
	}
	return []Work{*a.Pass, {a.Answers, a.Hints}}
}

// ReadProgress reads an exported file of up to that many bytes.
func ReadProgress(text string, bytes int) (*Progress, error) {
	doc, err := yamldoc.Parse(text, yamldoc.Limits{Bytes: bytes})
	if err != nil {
		return nil, err
	}
	if format, ok := doc.Find(diag.At("format")); !ok || format.Text != progressFormat {
		return nil, diag.Refuse(codeProgress, "This is not a progress file. The course's Progress page exports one.")
	}
	if err := checkVersion(doc, progressVersion); err != nil {
		return nil, err
	}
	progress := &Progress{}
	if _, err := doc.Decode(progress, yamldoc.Options{}); err != nil {
		return nil, err
	}
	progress.Name = strings.TrimSpace(progress.Name)
	for _, id := range slices.Sorted(maps.Keys(progress.Pages)) {
		if err := doc.Place(progress.Pages[id].faults(diag.At("pages", id), id)).Err(); err != nil {
			return nil, err
		}
	}
	return progress, nil
}

// faults returns the first thing that is wrong with the record of a page.
func (r Record) faults(at diag.Path, id string) diag.List {
	if !idPattern.MatchString(id) {
		return diag.List{diag.Errorf(codeProgress, at, "A page's id is %s.", idRule)}
	}
	if r.Seed < 0 || r.Seed > MostSeed {
		return diag.List{diag.Errorf(codeProgress, at.At("seed"), seedRule)}
	}
	for _, seed := range slices.Sorted(maps.Keys(r.Attempts)) {
		if !seedPattern.MatchString(seed) {
			return diag.List{diag.Errorf(codeProgress, at.At("attempts", seed), seedRule)}
		}
		for _, work := range r.Attempts[seed].works() {
			if work.Hints < 0 || work.Hints > Rungs {
				return diag.List{diag.Errorf(codeProgress, at.At("attempts", seed), "An attempt has from 0 to %d hints open.", Rungs)}
			}
		}
	}
	return nil
}

// MostSeed fits a link, a JavaScript number and an int on any platform.
const MostSeed = 999_999_999

const seedRule = "A seed is a whole number from 0 to 999999999."
