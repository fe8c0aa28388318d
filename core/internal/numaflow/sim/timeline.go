package sim

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/numaflow/pipeline"
	"github.com/biplane-dag/biplane/core/internal/script"
	"github.com/biplane-dag/biplane/core/internal/yamldoc"
)

// mostScripted bounds the messages of all of a pipeline's timelines.
const mostScripted = 100_000

// An entry of a timeline is one message, or with Every and Until a row of them.
type entry struct {
	At        milliseconds  `json:"at"`
	EventTime *milliseconds `json:"eventTime,omitempty"`
	Key       *string       `json:"key,omitempty"`
	Keys      []string      `json:"keys,omitempty"`
	Tags      []string      `json:"tags,omitempty"`
	Value     *string       `json:"value,omitempty"`
	Every     milliseconds  `json:"every,omitempty"`
	Until     milliseconds  `json:"until,omitempty"`
}

// An arrival is a message that reaches a source at a time.
type arrival struct {
	at int64
	script.Message
}

// readTimeline reads the YAML list inside an annotation. It never returns nil.
func (p *Program) readTimeline(a pipeline.Annotation) []arrival {
	timeline := []arrival{}
	if isBlank(a.Value) {
		return timeline
	}
	report := func(problems ...diag.Diagnostic) {
		for _, d := range problems {
			message := strings.Replace(d.Message, "The file", "The timeline", 1)
			p.problems = append(p.problems, diag.Diagnostic{Severity: d.Severity, Code: d.Code, Message: message, Path: a.Path, Within: d.Range.Start})
		}
	}
	var entries []entry
	doc, err := yamldoc.Parse(a.Value, yamldoc.Limits{})
	if err == nil {
		var warnings diag.List
		warnings, err = doc.Decode(&entries, yamldoc.Options{Hooks: []yamldoc.Hook{yamldoc.NewHook("a time such as 5s", parseTime)}})
		report(warnings...)
	}
	if err != nil {
		report(diag.From(err, CodeAnnotation, "")...)
		return timeline
	}
	for i, e := range entries {
		if problems := e.check(diag.At(i), mostScripted-p.scripted); problems != nil {
			report(doc.Place(problems)...)
			break
		}
		p.scripted += int(e.count())
		timeline = e.appendTo(timeline)
	}
	slices.SortStableFunc(timeline, func(a, b arrival) int { return cmp.Compare(a.at, b.at) })
	for i := range timeline {
		if timeline[i].Value == nil {
			timeline[i].Value = int64(i + 1)
		}
	}
	return timeline
}

// isBlank reports whether a timeline has nothing but comments, as when its messages are switched off.
func isBlank(text string) bool {
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			return false
		}
	}
	return true
}

func (e entry) check(path diag.Path, room int) diag.List {
	switch {
	case e.Key != nil && e.Keys != nil:
		return diag.List{diag.Errorf(CodeAnnotation, path.At("key"), "Give a message either key or keys.")}
	case e.Every == 0 && e.Until > 0, e.Every > 0 && e.Until < max(e.At, 1):
		return diag.List{diag.Errorf(CodeAnnotation, path, "To repeat a message, give both every and an until that is not before its at.")}
	case e.count() > int64(room):
		return diag.List{diag.Errorf(diag.CodeLimit, path, "A pipeline's timelines have at most %s. Use a generator for more.", humanize.Count(mostScripted, "message"))}
	}
	return nil
}

func (e entry) count() int64 {
	if e.Every == 0 {
		return 1
	}
	return int64((e.Until-e.At)/e.Every) + 1
}

func (e entry) appendTo(timeline []arrival) []arrival {
	next := arrival{int64(e.At), script.Message{Keys: e.Keys, Tags: e.Tags, EventTime: int64(e.At)}}
	if e.Key != nil {
		next.Keys = []string{*e.Key}
	}
	if e.EventTime != nil {
		next.EventTime = int64(*e.EventTime)
	}
	if e.Value != nil {
		next.Value = valueOf(*e.Value)
	}
	for range e.count() {
		timeline = append(timeline, next)
		next.at += int64(e.Every)
		next.EventTime += int64(e.Every)
	}
	return timeline
}

// valueOf makes a number of a text that is one as it would be printed. So "007" stays a text.
func valueOf(text string) any {
	if n, err := strconv.ParseInt(text, 10, 64); err == nil && strconv.FormatInt(n, 10) == text {
		return n
	}
	return text
}
