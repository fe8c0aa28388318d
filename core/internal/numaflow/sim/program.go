// Package sim simulates Numaflow's data plane on a virtual clock. It moves messages through buffers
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
	durationKey       = "duration"
	seedKey           = "seed"
	functionKey       = "function"
	scriptKey         = "script"
	messagesKey       = "messages"
	timePerMessageKey = "time-per-message"
)

// By default a run lasts defaultDuration, or until afterLastArrival after the last timeline message if that is later.
const defaultDuration, afterLastArrival = 180_000, 60_000

// Limits bound a run.
type Limits struct {
	Time int64 // simulated milliseconds
	// Steps bounds the work. A step is one message read, emitted or added to a window, or one
	// watermark record examined.
	Steps int64
	// Held bounds what is in memory at once: messages, open windows and watermark records.
	Held int64
}

// A Program is a plan plus the settings from its annotations. It is immutable, so every run of it is the same.
type Program struct {
	plan             *pipeline.Plan
	limits           Limits
	duration         int64
	seed             uint64
	behaviors        []behavior // by vertex
	problems         diag.List
	timelineMessages int // the number of messages in all timelines
}

// A behavior is how the container or connector of a vertex is simulated.
type behavior struct {
	function       builtin
	script         *script.Source // overrides function if set
	timeline       []arrival      // in order of arrival; nil without the annotation, empty if that lists nothing
	timePerMessage int64
	assumed        bool // the file does not say how to simulate the vertex, so a default is used
}

// HasScript reports whether a run of the plan would run Starlark.
func HasScript(plan *pipeline.Plan) bool {
	return slices.ContainsFunc(plan.Vertices, func(v pipeline.Vertex) bool {
		_, ok := v.Annotations.Get(scriptKey)
		return ok
	})
}

// Compile reads the annotations of a valid plan. Its error lists every problem that prevents a run.
func Compile(plan *pipeline.Plan, limits Limits) (*Program, error) {
	p := &Program{plan: plan, limits: limits, duration: defaultDuration, behaviors: make([]behavior, len(plan.Vertices))}
	for i := range plan.Vertices {
		p.checkTimes(&plan.Vertices[i])
		p.behaviors[i] = p.readBehavior(&plan.Vertices[i])
		if timeline := p.behaviors[i].timeline; len(timeline) > 0 {
			p.duration = max(p.duration, timeline[len(timeline)-1].at+afterLastArrival)
		}
	}
	p.duration = min(p.duration, limits.Time)
	for _, a := range p.known(plan.Annotations, "a pipeline", pipeline.TitleAnnotation, pipeline.RulesAnnotation, durationKey, seedKey) {
		switch a.Name {
		case durationKey:
			p.duration = p.readTime(a)
			if p.duration > limits.Time {
				p.errorf(diag.CodeLimit, a.Path, "A run lasts at most %s.", formatTime(limits.Time))
			}
		case seedKey:
			seed, err := humanize.ParseInteger(a.Value)
			p.seed = uint64(seed)
			if err != nil {
				p.errorf(CodeAnnotation, a.Path, "%v.", err)
			}
		}
	}
	p.checkSize()
	return p, p.problems.Err()
}

func (p *Program) errorf(code string, path diag.Path, format string, args ...any) {
	p.problems = append(p.problems, diag.Errorf(code, path, format, args...))
}

// known returns the annotations that have one of the names, and warns about the others.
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
			"The annotation %q has no effect on %s. %s", pipeline.AnnotationPrefix+a.Name, owner, advice))
	}
	return known
}

func (p *Program) readBehavior(v *pipeline.Vertex) behavior {
	r := behavior{function: passThrough}
	names := []string{functionKey, scriptKey, timePerMessageKey}
	functions := []string{string(passThrough), string(evenOdd), string(flatMap)}
	switch v.Kind {
	case pipeline.Source:
		names = []string{messagesKey, functionKey, scriptKey}
	case pipeline.Reduce:
		r.function, functions = count, []string{string(count), string(sum)}
	case pipeline.Sink:
		names = []string{timePerMessageKey}
	}
	chosen := false
	for _, a := range p.known(v.Annotations, "a "+string(v.Kind), names...) {
		switch a.Name {
		case messagesKey:
			r.timeline = p.readTimeline(a)
			continue
		case timePerMessageKey:
			r.timePerMessage = p.readTime(a)
			continue
		case scriptKey:
			r.script = &script.Source{Text: a.Value, Path: a.Path}
		case functionKey:
			if i := slices.IndexFunc(functions, func(f string) bool { return spell.Fold(f) == spell.Fold(strings.TrimSpace(a.Value)) }); i >= 0 {
				r.function = builtin(functions[i])
			} else {
				p.errorf(CodeAnnotation, a.Path, "A %s has no built-in function %q. Choose %s, or write a script.", v.Kind, a.Value, humanize.List("or", functions...))
			}
		}
		if chosen {
			p.errorf(CodeAnnotation, a.Path, "%s has both a function and a script. Keep one.", v.Name)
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
		p.errorf(CodeAnnotation, a.Path, "%v.", err)
	}
	return int64(t)
}

// milliseconds is a duration read from an annotation.
type milliseconds int64

// leadingTerm matches the 1m of 1m30s, so that annotations accept the durations that Numaflow's own fields do.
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
	return milliseconds(min(math.Round((total+seconds)*1000), script.MaxEventTime)), err
}

// checkTimes rejects windows and generators that Numaflow's controller accepts but that cannot run.
func (p *Program) checkTimes(v *pipeline.Vertex) {
	positive := func(t int64, path diag.Path, what string) {
		if t <= 0 {
			p.errorf(CodeBadTime, path, "The %s of %s must be at least 1ms to run.", what, v.Name)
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
		p.errorf(CodeNotModelled, window, "Biplane plans an accumulator, but running one is not modelled: its function decides when %s emits.", v.Name)
	case pipeline.Session:
		positive(g.Timeout, window.At("timeout"), "timeout")
	case pipeline.Sliding:
		positive(g.Slide, window.At("slide"), "slide")
		fallthrough
	default:
		positive(g.Length, window.At("length"), "window length")
	}
	if g.AllowedLateness < 0 {
		p.errorf(CodeBadTime, v.Path.At("udf", "groupBy", "allowedLateness"), "The allowedLateness of %s must not be negative to run.", v.Name)
	}
}

// checkSize rejects a plan whose watermark records alone would exceed Limits.Held.
func (p *Program) checkSize() {
	var records int64
	for _, e := range p.plan.Edges {
		records += int64(workersOf(&p.plan.Vertices[e.Writer])) * int64(p.plan.Vertices[e.Reader].Partitions) * keptRecords
		if records > p.limits.Held {
			p.errorf(diag.CodeLimit, e.Path, "A run has at most %s between a writer and a buffer.", humanize.Count(p.limits.Held/keptRecords, "link"))
			return
		}
	}
}

func formatTime(t int64) string {
	if t == none {
		return "none"
	}
	return humanize.Seconds(t)
}
