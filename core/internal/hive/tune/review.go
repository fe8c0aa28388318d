package tune

import (
	"fmt"
	"math"
	"slices"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/hive/estimate"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/settings"
	"github.com/biplane-dag/biplane/core/why"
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
	// Observed is the file's. Agrees says whether the count allows it, unless a what-if has changed the count,
	// or the count is only a copy of it.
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
	} else if seen := row.Observed; seen != nil && c.Basis != Unknown && !v.copied() {
		agrees := c.Low <= *seen && *seen <= c.High && (!v.open() || slices.Contains(v.ends(), *seen))
		if row.Agrees = &agrees; !agrees {
			row.Caveats = append(row.Caveats, "The run had "+humanize.Number(*seen)+". "+v.origin().explainObserved(*seen))
		}
	}
	return row
}

// copied reports whether the vertex is merely assumed to have the count that it was observed with.
func (v vertex) copied() bool {
	n := v.node()
	return v.role() == Other && n.Assumed != "" && !v.Dynamic && n.Observed != nil && n.Declared() == *n.Observed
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
		// An import may have made the size up, and then it is not the optimizer's.
		source := "the optimizer's statistics, by which "
		if v.node().Assumed != "" {
			source = "what was assumed, and on a guess that "
		}
		caveats = append(caveats, "It rests on "+source+humanize.Size(size)+" will arrive.")
	}
	// The cap's step names its setting only if it decided, and follows the estimate's.
	if at := slices.IndexFunc(v.Why, func(s why.Step) bool { return s.Rule == "cap" && s.Setting != "" }); at > 0 {
		wanted, _ := v.Why[:at].Lookup("estimate")
		most, _ := v.Why.Lookup("cap")
		calls := humanize.Count(wanted, "reducer")
		if wanted == math.MaxInt32 { // where Java's int saturates
			calls = "at least " + calls
		}
		caveats = append(caveats, "That size calls for "+calls+", but "+v.Why[at].Setting+" caps the estimate at "+humanize.Number(most)+".")
	}
	if v.open() {
		caveats = append(caveats, v.sayEnds()+" Which it will be depends on what the sources really write: give them outputBytes to find out.")
		if v.Forecast != nil && v.unmeasured() {
			caveats = append(caveats, "If the statistics are right, it ends with "+humanize.Number(v.planned())+".")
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
		humanize.List("or", varied...), humanize.Count(c.simulated, "simulated placement"))
}

// explainObserved says what may lie behind an observed count that is not the expected one.
func (v vertex) explainObserved(seen int) string {
	_, guessed := v.Why.Lookup("dataSize")
	r := settings.NewReader(v.Settings)
	switch {
	case v.role() == Mapper && v.Input.Scan.Input.Assumed != "" && v.Input.Scan.Input.Files == nil:
		return "The size of its input is only assumed, so start with a listing of its files, or the application master's log."
	case v.role() == Mapper && seen < v.Parallelism && len(estimate.Gaps(v.Input.Scan.Input)) > 0:
		return "It may have read fewer columns or partitions than these files hold. The application master's log tells what it read."
	case v.role() == Mapper && seen > v.Input.RawSplits:
		return "That is more than the " + humanize.Count(v.Input.RawSplits, "raw split") + " here, so it read other files or cut them smaller."
	case v.role() == Mapper && v.Input.Scan.Input.Placement != dag.PlacementUnknown:
		return "This count is for one placement of the blocks. Give the input \"placement: unknown\" for a range."
	case v.role() == Mapper:
		return "Its queue may have had room for other than " + humanize.Count(v.Input.Scan.Slots(), "task") +
			", or it had other grouping settings. The application master's log tells both."
	case v.merges() && slices.Contains(v.ends(), seen):
		return "Merging can end there, so its sources wrote another amount than the file says."
	case v.merges():
		return "Merging cannot end there from this start, so it had other statistics or settings."
	case guessed && seen > 0 && seen < r.Int(settings.MaxReducers) && !r.Bool(settings.AutoReduce):
		each := float64(r.Int64(settings.BytesPerReducer))
		return fmt.Sprintf("With these settings that takes a data size of %s to %s. Or auto-reduce was on.",
			humanize.Size(whole(float64(seen-1)*each)), humanize.Size(whole(float64(seen)*each)))
	}
	return "It had another plan or other settings than this file."
}

func (r *Review) summary(whatIf bool) string {
	var changed, compared, observed int
	var differ []string
	for _, v := range r.Vertices {
		if v.Observed != nil {
			observed++
		}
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
		return "These settings change " + humanize.Count(changed, "task count") + " of " + humanize.Number(len(r.Vertices)) + "."
	case observed == 0:
		return "No count of a real run is at hand to compare with."
	case compared == 0:
		return "Nothing here predicts the observed counts, so they are not checked."
	case len(differ) > 0:
		return "The real run differs at " + names(differ) + "."
	case compared < observed:
		return "As expected: " + humanize.Number(compared) + " of " + humanize.Count(observed, "observed count") + ". Nothing here predicts the rest."
	case compared == 1:
		return "The one observed count is as expected."
	}
	return "All " + humanize.Number(compared) + " observed counts are as expected."
}

// names lists the first few of some vertices.
func names(all []string) string {
	const most = 5
	if len(all) > most {
		all = append(all[:most-1:most-1], humanize.Number(len(all)-most+1)+" more")
	}
	return humanize.List("and", all...)
}
