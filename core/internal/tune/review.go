package tune

import (
	"fmt"
	"slices"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/say"
	"github.com/biplane-dag/biplane/core/internal/settings"
)

// A Review sets the count that Biplane expects of each vertex beside the one that a real run had.
type Review struct {
	Summary string `json:"summary"`
	// Vertices keep the file's order.
	Vertices []ReviewVertex `json:"vertices"`
	// Assumptions are the file's, each once.
	Assumptions []Assumption `json:"assumptions"`
	// Advice is about the job's settings and sizes, and Diagnostics are the plan's other warnings.
	Advice      diag.List `json:"advice"`
	Diagnostics diag.List `json:"diagnostics"`
	// Changes write a what-if into the file.
	Changes []Change `json:"changes"`
}

// A ReviewVertex is one row of a Review.
type ReviewVertex struct {
	Name string `json:"name"`
	Role Role   `json:"role"`
	TaskCount
	// Tunable holds if the role's settings can change the count.
	Tunable bool `json:"tunable"`
	// Before is the count without the what-if, if that changes it.
	Before *TaskCount `json:"before,omitempty"`
	// Observed is the file's. Agrees says whether the count allows it, unless a what-if has changed the count.
	Observed *int  `json:"observed,omitempty"`
	Agrees   *bool `json:"agrees,omitempty"`
	// Caveats say what the count rests on, and what may explain an observed count that differs.
	Caveats []string   `json:"caveats"`
	Path    diag.Path  `json:"path"`
	Range   diag.Range `json:"range,omitzero"`
}

// An Assumption is the assumed key of a vertex or an input.
type Assumption struct {
	// Subject is the name of that vertex or input.
	Subject string     `json:"subject"`
	Text    string     `json:"text"`
	Path    diag.Path  `json:"path"`
	Range   diag.Range `json:"range,omitzero"`
}

// Review leaves the advice, the diagnostics and all ranges of text to its caller.
func (j *Job) Review() (*Review, error) {
	r := &Review{Assumptions: []Assumption{}, Changes: j.changes(j.Plan)}
	for i, in := range j.Plan.Graph.DAG.Inputs {
		r.assume(in.Name, in.Assumed, diag.At("inputs", i))
	}
	for i, node := range j.Plan.Graph.Nodes {
		r.assume(node.Name, node.Assumed, node.Path)
		r.Vertices = append(r.Vertices, j.reviewVertex(vertexOf(j.Plan, i)))
	}
	r.Summary = r.summary(j.Plan != j.file)
	return r, j.ctx.Err()
}

func (r *Review) assume(subject, text string, path diag.Path) {
	if text != "" {
		r.Assumptions = append(r.Assumptions, Assumption{Subject: subject, Text: text, Path: path.At("assumed")})
	}
}

func (j *Job) reviewVertex(v vertex) ReviewVertex {
	c := j.count(v, thorough)
	row := ReviewVertex{
		Name: v.Name, Role: v.role(), TaskCount: c, Tunable: len(j.levers(v.origin())) > 0,
		Observed: v.node().Observed, Caveats: v.caveats(c), Path: v.Path,
	}
	if before := j.count(vertexOf(j.file, v.index), thorough); before.Text != c.Text {
		row.Before = &before
	} else if seen := row.Observed; seen != nil && c.Basis != Unknown {
		agrees := c.Low <= *seen && *seen <= c.High && (!v.open() || slices.Contains(v.ends(), *seen))
		if row.Agrees = &agrees; !agrees {
			row.Caveats = append(row.Caveats, "The run had "+say.Number(*seen)+". "+v.origin().explainObserved(*seen))
		}
	}
	return row
}

func (v vertex) caveats(c TaskCount) []string {
	caveats := []string{}
	switch from := v.origin(); {
	case from.index != v.index:
		return append(caveats, "It takes the count of "+from.Name+", over a one-to-one edge.")
	case c.Basis == Estimate:
		caveats = append(caveats, v.sayEstimate(c))
	case c.Basis == Unknown:
		caveats = append(caveats, "Its manager decides during the run.")
	case v.multiplies():
		caveats = append(caveats, "It is a product of mapper counts, worked out for just one placement of their blocks.")
	}
	if size, guessed := v.Why.Lookup("dataSize"); guessed {
		caveats = append(caveats, "It rests on the optimizer's statistics, by which "+say.Size(size)+" will arrive.")
	}
	if v.open() {
		caveats = append(caveats, v.sayEnds()+" Which it will be depends on what the sources really write: give them outputBytes to find out.")
		if v.Forecast != nil && v.unmeasured() {
			caveats = append(caveats, "If the statistics are right, it ends with "+say.Number(v.planned())+".")
		}
	}
	for _, doubt := range v.doubts() {
		// An assumption is listed once for the whole job.
		if doubt != v.node().Assumed && doubt != v.Input.Scan.Input.Assumed {
			caveats = append(caveats, doubt)
		}
	}
	return caveats
}

func (v vertex) sayEstimate(c TaskCount) string {
	scan := v.Input.Scan
	varied := []string{"the places of the blocks"}
	if hosts := hostChoices(scan); len(hosts) > 1 {
		varied = append(varied, "the hosts ("+TaskCount{Low: slices.Min(hosts), High: slices.Max(hosts)}.span()+")")
	}
	if racksUnknown(scan) {
		varied = append(varied, "the racks")
	}
	if sizesUnknown(v.Input) {
		varied = append(varied, "the size of each file")
	}
	return fmt.Sprintf("The file does not give %s, so this is the range over %s, with a margin for those not tried.",
		say.List("or", varied...), say.Count(c.simulated, "simulated placement"))
}

// explainObserved says what may lie behind an observed count that is not the expected one.
func (v vertex) explainObserved(seen int) string {
	_, guessed := v.Why.Lookup("dataSize")
	r := settings.NewReader(v.Settings)
	switch {
	case v.role() == Mapper && seen > v.Input.RawSplits:
		return "That is more than the " + say.Count(v.Input.RawSplits, "raw split") + " here, so it read other files or cut them smaller."
	case v.role() == Mapper && v.Input.Scan.Input.Placement != dag.PlacementUnknown:
		return "This count is for one placement of the blocks. Give the input \"placement: unknown\" for a range."
	case v.role() == Mapper:
		return "Its queue may have had room for other than " + say.Count(v.Input.Scan.Slots(), "task") +
			", or it had other grouping settings. The application master's log tells both."
	case v.merges() && slices.Contains(v.ends(), seen):
		return "Merging can end there, so its sources wrote another amount than the file says."
	case v.merges():
		return "Merging cannot end there from this start, so it had other statistics or settings."
	case guessed && seen > 0 && seen < r.Int(settings.MaxReducers) && !r.Bool(settings.AutoReduce):
		each := float64(r.Int64(settings.BytesPerReducer))
		return fmt.Sprintf("With these settings that takes a data size of %s to %s. Or auto-reduce was on.",
			say.Size(whole(float64(seen-1)*each)), say.Size(whole(float64(seen)*each)))
	}
	return "It had another plan or other settings than this file."
}

func (r *Review) summary(whatIf bool) string {
	var changed, compared int
	var differ []string
	for _, v := range r.Vertices {
		if v.Before != nil {
			changed++
		} else if v.Agrees != nil {
			if compared++; !*v.Agrees {
				differ = append(differ, v.Name)
			}
		}
	}
	switch {
	case whatIf && changed == 0:
		return "These settings change no task count."
	case whatIf:
		return "These settings change " + say.Count(changed, "task count") + " of " + say.Number(len(r.Vertices)) + "."
	case compared == 0:
		return "No count of a real run is at hand to compare with."
	case len(differ) > 0:
		return "The real run differs at " + names(differ) + "."
	case compared == 1:
		return "The one observed count is as expected."
	}
	return "All " + say.Number(compared) + " observed counts are as expected."
}

// names lists the first few of some vertices.
func names(all []string) string {
	const most = 5
	if len(all) > most {
		all = append(all[:most-1:most-1], say.Number(len(all)-most+1)+" more")
	}
	return say.List("and", all...)
}
