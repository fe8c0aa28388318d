// Package sim is Numaflow's data plane on a virtual clock: it moves messages through buffers
// and watermarks through buckets, and closes windows.
//
// All times are in milliseconds. A run starts at 0, which is also the epoch of event time.
package sim

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/numaflow/pipeline"
	"github.com/biplane-dag/biplane/core/internal/script"
	"github.com/biplane-dag/biplane/core/internal/spell"
)

// The codes of a run's diagnostics.
const (
	CodeAnnotation  = "bad-annotation"
	CodeNotModelled = "not-modelled"
	CodeBadTime     = "bad-time"
	CodeNeverCloses = "window-never-closes"
)

// The names of the annotations, without their prefix.
const (
	durationKey = "duration"
	seedKey     = "seed"
	functionKey = "function"
	scriptKey   = "script"
	messagesKey = "messages"
	costKey     = "time-per-message"
)

// Without a duration, a run lasts usualDuration, or until afterLastArrival past its timelines.
const usualDuration, afterLastArrival = 180_000, 60_000

// Limits bound a run.
type Limits struct {
	Time int64
	// Steps bounds the work. A step is a message read, emitted or put into a window, or a
	// watermark record looked at.
	Steps int64
	// Held bounds what is in memory at once: messages, open windows and writers' watermark records.
	Held int64
}

// A Program is a plan with what its annotations add. It never changes, so each run of it is the same.
type Program struct {
	plan     *pipeline.Plan
	limits   Limits
	duration int64
	seed     uint64
	roles    []role // by vertex
	problems diag.List
	scripted int // the messages of all timelines
}

// A role is what stands in for the container or connector of a vertex.
type role struct {
	function builtin
	script   *script.Source
	// timeline is in the order of arrival. It is nil for a source that has none, but may be empty.
	timeline []arrival
	// cost is the time that one message takes.
	cost    int64
	assumed bool
}

// HoldsScript reports whether a run of the plan would run Starlark.
func HoldsScript(plan *pipeline.Plan) bool {
	for i := range plan.Vertices {
		if _, ok := plan.Vertices[i].Annotations.Get(scriptKey); ok {
			return true
		}
	}
	return false
}

// Compile reads the annotations of a valid plan. Its error lists all that keeps it from running.
func Compile(plan *pipeline.Plan, limits Limits) (*Program, error) {
	p := &Program{plan: plan, limits: limits, duration: usualDuration, roles: make([]role, len(plan.Vertices))}
	for i := range plan.Vertices {
		p.checkTimes(&plan.Vertices[i])
		p.roles[i] = p.readRole(&plan.Vertices[i])
		if timeline := p.roles[i].timeline; len(timeline) > 0 {
			p.duration = max(p.duration, timeline[len(timeline)-1].at+afterLastArrival)
		}
	}
	p.duration = min(p.duration, limits.Time)
	for _, a := range p.known(plan.Annotations, "a pipeline", pipeline.TitleAnnotation, pipeline.RulesAnnotation, durationKey, seedKey) {
		switch a.Name {
		case durationKey:
			if p.duration = p.readTime(a); p.duration > limits.Time {
				p.refuse(diag.CodeLimit, a.Path, "A run lasts at most %s.", sayTime(limits.Time))
			}
		case seedKey:
			seed, err := humanize.ParseInteger(a.Value)
			if p.seed = uint64(seed); err != nil {
				p.refuse(CodeAnnotation, a.Path, "%v.", err)
			}
		}
	}
	p.checkSize()
	return p, p.problems.Err()
}

func (p *Program) refuse(code string, path diag.Path, format string, args ...any) {
	p.problems = append(p.problems, diag.Errorf(code, path, format, args...))
}

// known returns the annotations with one of the names, and warns of the others.
func (p *Program) known(all pipeline.Annotations, owner string, names ...string) (known pipeline.Annotations) {
	for _, a := range all {
		if slices.Contains(names, a.Name) {
			known = append(known, a)
			continue
		}
		advice := "It takes " + humanize.List("and", names...) + "."
		if meant, ok := spell.Nearest(a.Name, names); ok {
			advice = "Did you mean " + pipeline.AnnotationPrefix + meant + "?"
		}
		p.problems = append(p.problems, diag.Warningf(CodeAnnotation, a.Path,
			"The annotation %q means nothing on %s. %s", pipeline.AnnotationPrefix+a.Name, owner, advice))
	}
	return known
}

func (p *Program) readRole(v *pipeline.Vertex) (r role) {
	names, functions := []string{functionKey, scriptKey, costKey}, []string{string(passThrough), string(evenOdd), string(flatMap)}
	switch r.function = passThrough; v.Kind {
	case pipeline.Source:
		names = []string{messagesKey, functionKey, scriptKey}
	case pipeline.Reduce:
		r.function, functions = count, []string{string(count), string(sum)}
	case pipeline.Sink:
		names = []string{costKey}
	}
	chosen := false
	for _, a := range p.known(v.Annotations, "a "+string(v.Kind), names...) {
		switch a.Name {
		case messagesKey:
			r.timeline = p.readTimeline(a)
			continue
		case costKey:
			r.cost = p.readTime(a)
			continue
		case scriptKey:
			r.script = &script.Source{Text: a.Value, Path: a.Path}
		case functionKey:
			if i := slices.IndexFunc(functions, func(f string) bool { return spell.Fold(f) == spell.Fold(strings.TrimSpace(a.Value)) }); i >= 0 {
				r.function = builtin(functions[i])
			} else {
				p.refuse(CodeAnnotation, a.Path, "A %s has no stand-in %q. Choose %s, or write a script.", v.Kind, a.Value, humanize.List("or", functions...))
			}
		}
		if chosen {
			p.refuse(CodeAnnotation, a.Path, "%s has both a function and a script. Keep one.", v.Name)
		}
		chosen = true
	}
	r.assumed = !chosen && (v.Kind == pipeline.Map || v.Kind == pipeline.Reduce || v.Transformer) ||
		v.Kind == pipeline.Source && v.Generator == nil && r.timeline == nil
	return r
}

func (p *Program) readTime(a pipeline.Annotation) int64 {
	t, err := parseTime(a.Value)
	if err != nil {
		p.refuse(CodeAnnotation, a.Path, "%v.", err)
	}
	return int64(t)
}

// milliseconds is a time that a person wrote.
type milliseconds int64

// leadingTerm is the 1m of 1m30s, which is how the rest of a pipeline's file writes times.
var leadingTerm = regexp.MustCompile(`^(\d+[hms])(\d.*[a-z])$`)

func parseTime(text string) (milliseconds, error) {
	var total float64
	for range 3 {
		if m := leadingTerm.FindStringSubmatch(text); m != nil {
			seconds, err := humanize.ParseSeconds(m[1])
			if err != nil {
				return 0, err
			}
			total, text = total+seconds, m[2]
		}
	}
	seconds, err := humanize.ParseSeconds(text)
	return milliseconds(min(math.Round((total+seconds)*1000), script.LatestTime)), err
}

// checkTimes refuses the windows and generators that Numaflow's controller lets through, but that cannot run.
func (p *Program) checkTimes(v *pipeline.Vertex) {
	positive := func(t int64, path diag.Path, what string) {
		if t <= 0 {
			p.refuse(CodeBadTime, path, "The %s of %s must be at least 1ms to run.", what, v.Name)
		}
	}
	if v.Generator != nil {
		positive(v.Generator.Duration, v.Path.At("source", "generator", "duration"), "generator's duration")
	}
	g := v.GroupBy
	if g == nil {
		return
	}
	window := v.Path.At("udf", "groupBy", "window", string(g.Window))
	switch g.Window {
	case pipeline.Accumulator:
		p.refuse(CodeNotModelled, window, "Biplane plans an accumulator, but running one is not modelled: its function decides when %s emits.", v.Name)
	case pipeline.Session:
		positive(g.Timeout, window.At("timeout"), "timeout")
	case pipeline.Sliding:
		positive(g.Slide, window.At("slide"), "slide")
		fallthrough
	default:
		positive(g.Length, window.At("length"), "window length")
	}
	if g.AllowedLateness < 0 {
		p.refuse(CodeBadTime, v.Path.At("udf", "groupBy", "allowedLateness"), "The allowedLateness of %s must not be negative to run.", v.Name)
	}
}

// checkSize refuses a plan whose watermark records alone would pass the limit.
func (p *Program) checkSize() {
	var records int64
	for i := range p.plan.Edges {
		e := &p.plan.Edges[i]
		if records += int64(workersOf(&p.plan.Vertices[e.Writer])) * int64(p.plan.Vertices[e.Reader].Partitions) * keptRecords; records > p.limits.Held {
			p.refuse(diag.CodeLimit, e.Path, "A run has at most %s between a writer and a buffer.", humanize.Count(p.limits.Held/keptRecords, "link"))
			return
		}
	}
}

func sayTime(t int64) string {
	if t == none {
		return "none"
	}
	return humanize.Seconds(t)
}
