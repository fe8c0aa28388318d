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

// maxTimelineMessages limits the total number of messages in a pipeline's timelines.
const maxTimelineMessages = 100_000

// An entry of a timeline is one message, or a repeating one if Every and Until are set.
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

// An arrival is a message with the time when it reaches its source.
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
	report := func(problems diag.List) {
		for _, d := range problems {
			p.problems = append(p.problems, diag.Diagnostic{Severity: d.Severity, Code: d.Code, Message: d.Message, Path: a.Path, Within: d.Range.Start})
		}
	}
	doc, entries, problems := decodeTimeline(a.Value)
	report(problems)
	for i, e := range entries {
		if problems := e.check(diag.At(i), maxTimelineMessages-p.timelineMessages); problems != nil {
			report(doc.Place(problems))
			break
		}
		p.timelineMessages += int(e.count())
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

// decodeTimeline returns no entries if there is an error. yamldoc's messages call the whole text
// "the file", so the errors about the whole timeline get other words.
func decodeTimeline(text string) (doc *yamldoc.Document, entries []entry, problems diag.List) {
	doc, err := yamldoc.Parse(text, yamldoc.Limits{})
	if err != nil {
		problems = diag.From(err, CodeAnnotation, "")
		problems[0].Message += " A timeline is read as a YAML file of its own."
		return nil, nil, problems
	}
	warnings, err := doc.Decode(&entries, yamldoc.Options{Hooks: []yamldoc.Hook{yamldoc.NewHook("a time such as 5s", parseTime)}})
	if err == nil {
		return doc, entries, warnings
	}
	problems = diag.From(err, CodeAnnotation, "")
	if doc.Root.Kind != yamldoc.List {
		problems[0].Message = "The timeline must be a list: in [ ], or with a dash and a space before each item."
	}
	return doc, nil, problems
}

// isBlank reports whether a timeline has only comments, as when its messages are commented out.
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
		return diag.List{diag.Errorf(diag.CodeLimit, path, "A pipeline's timelines have at most %s. Use a generator for more.", humanize.Count(maxTimelineMessages, "message"))}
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

// valueOf returns text as an int64 if it is exactly how that number prints. So "007" stays a string.
func valueOf(text string) any {
	if n, err := strconv.ParseInt(text, 10, 64); err == nil && strconv.FormatInt(n, 10) == text {
		return n
	}
	return text
}
