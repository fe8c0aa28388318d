package sim

import (
	"fmt"

	"github.com/biplane-dag/biplane/core/internal/humanize"
)

// A tracer follows a late watermark upstream to find what holds it back.
type tracer struct {
	*simulation
	// found caches the result for each worker. It is nil while the worker is being traced, which detects cycles.
	found map[*worker]*Holdback
}

// holdback explains why a reduce has not closed the windows that end at end.
func (s *simulation) holdback(w *worker, end int64) *Holdback {
	needs := end + w.GroupBy.AllowedLateness
	if s.plan.Watermark.Disabled {
		return &Holdback{Needs: needs, Cause: Disabled, Never: true, Text: "Watermarks are disabled, so no window closes."}
	}
	h := *tracer{s, map[*worker]*Holdback{}}.trace(w, needs)
	h.Needs = needs
	has := fmt.Sprintf("It needs a watermark of %s, and has %s", formatTime(needs), formatTime(w.watermark))
	if h.Input != "" {
		has += ". The input from " + h.Input + " holds it back"
	}
	h.Text = has + ": " + h.Text + "."
	return &h
}

func newHoldback(cause Cause, origin *worker, format string, args ...any) *Holdback {
	permanent := cause == NeverEmitted || cause == DataStopped || cause == Cycle
	return &Holdback{Origin: origin.Name, Cause: cause, Never: permanent, Text: fmt.Sprintf(format, args...)}
}

// trace explains why a worker has not acted on the watermark needs.
func (t tracer) trace(w *worker, needs int64) *Holdback {
	h, visited := t.found[w]
	if h != nil {
		return h
	}
	if visited {
		return newHoldback(Cycle, w, "%s is on a cycle, and waits for its own watermark", w.Name)
	}
	t.found[w] = nil
	if w.feed != nil {
		t.found[w] = t.traceSource(w, needs)
	} else {
		t.found[w] = t.traceInputs(w, needs)
	}
	return t.found[w]
}

// traceInputs picks an input that will never reach the watermark, or else the one furthest behind.
func (t tracer) traceInputs(w *worker, needs int64) *Holdback {
	var worst *Holdback
	var lowest int64
	for _, b := range w.reads {
		for _, in := range b.inlets {
			if in.fetched >= needs {
				continue
			}
			for _, l := range in.links {
				h := *t.traceLink(l, needs)
				if at := l.newest(); worst == nil || h.Never && !worst.Never || h.Never == worst.Never && at < lowest {
					h.Input = in.edge.From
					worst, lowest = &h, at
				}
			}
		}
	}
	switch {
	case worst != nil:
		return worst
	case len(w.windows.open) > 0 && w.windows.open[0].end <= w.cutoff():
		h := newHoldback(AfterDrop, w, "the watermark reached %s with a message that it dropped, and only the next message or a higher watermark closes windows", w.Name)
		_, more := t.queue.Peek()
		h.Never = !more
		return h
	}
	return newHoldback(UnderWay, w, "%s has yet to publish its watermark", w.Name)
}

func (t tracer) traceLink(l *link, needs int64) *Holdback {
	b, writer := l.buffer, l.writer
	if l.newest() < needs {
		// Until its oldest window closes, a reduce publishes at most that window's end minus 1.
		if open := writer.windows.open; len(open) > 0 && open[0].end <= needs {
			needs = max(needs, open[0].end+writer.GroupBy.AllowedLateness)
		}
		if h := t.trace(writer, needs); h.Never || b.fill() < b.capacity {
			return h
		}
	}
	if b.unread() > 0 {
		return newHoldback(Backlog, b.reader, "%s has yet to read %s from %s", b.reader.Name, humanize.Count(b.unread(), "message"), b.name)
	}
	return newHoldback(UnderWay, writer, "the watermark is on its way from %s", writer.Name)
}

func (t tracer) traceSource(w *worker, needs int64) *Holdback {
	switch {
	case w.watermark >= needs:
		return newHoldback(UnderWay, w, "the watermark is on its way from %s", w.Name)
	case w.stalledOn != nil:
		return newHoldback(Stalled, w, "the source %s reads nothing while %s is full", w.Name, w.stalledOn.name)
	case w.nextArrival() != never:
		return newHoldback(NotYet, w, "the source %s has not reached that time yet", w.Name)
	case t.canIdle(w):
		return newHoldback(NotYet, w, "the source %s is idle, and idleSource has not advanced its watermark that far yet", w.Name)
	case w.watermark == none:
		return newHoldback(NeverEmitted, w, "the source %s never emits, so it has no watermark. Only watermark.idleSource with initSourceDelay gives it one", w.Name)
	}
	delay := ""
	if t.plan.Watermark.MaxDelay > 0 {
		delay = ", which is maxDelay behind its data"
	}
	return newHoldback(DataStopped, w, "the source %s has read nothing since %s, so its watermark stays at %s%s. Only a later message or watermark.idleSource moves it",
		w.Name, formatTime(w.feed.lastRead), formatTime(w.watermark), delay)
}
