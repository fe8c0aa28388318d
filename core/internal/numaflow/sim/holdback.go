package sim

import (
	"fmt"

	"github.com/biplane-dag/biplane/core/internal/humanize"
)

// An inquiry follows a missing watermark upstream, to where it is held.
type inquiry struct {
	*simulation
	// found has the answer for each worker that was asked, and nil while it is being asked.
	found map[*worker]*Holdback
}

// holdback says why a reduce has not closed the windows with an end.
func (s *simulation) holdback(w *worker, end int64) *Holdback {
	needs := end + w.GroupBy.AllowedLateness
	if s.plan.Watermark.Disabled {
		return &Holdback{Needs: needs, Cause: Disabled, Never: true, Text: "Watermarks are disabled, so no window closes."}
	}
	h := *inquiry{s, map[*worker]*Holdback{}}.ask(w, needs)
	h.Needs = needs
	has := fmt.Sprintf("It needs the watermark %s, and has %s", sayTime(needs), sayTime(w.watermark))
	if h.Input != "" {
		has += ", held back by the input from " + h.Input
	}
	h.Text = has + ": " + h.Text + "."
	return &h
}

func because(cause Cause, origin *worker, format string, args ...any) *Holdback {
	lasting := cause == NeverEmitted || cause == DataStopped || cause == Cycle
	return &Holdback{Origin: origin.Name, Cause: cause, Never: lasting, Text: fmt.Sprintf(format, args...)}
}

// ask says why a worker has not acted on a watermark.
func (q inquiry) ask(w *worker, needs int64) *Holdback {
	if h, asked := q.found[w]; h != nil {
		return h
	} else if asked {
		return because(Cycle, w, "%s is on a cycle, and waits for its own watermark", w.Name)
	}
	q.found[w] = nil
	if w.feed != nil {
		q.found[w] = q.askSource(w, needs)
	} else {
		q.found[w] = q.askInputs(w, needs)
	}
	return q.found[w]
}

// askInputs blames an input that will never get there, or else the one that is furthest behind.
func (q inquiry) askInputs(w *worker, needs int64) *Holdback {
	var worst *Holdback
	var lowest int64
	for _, b := range w.reads {
		for _, in := range b.inlets {
			if in.fetched >= needs {
				continue
			}
			for _, l := range in.links {
				h := *q.askLink(l, needs)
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
	case w.windows != nil && len(w.windows.open) > 0 && w.windows.open[0].end <= w.cutoff():
		h := because(AfterDrop, w, "the watermark reached %s with a message that it dropped, and only the next message or a higher watermark closes windows", w.Name)
		_, more := q.queue.Peek()
		h.Never = !more
		return h
	}
	return because(UnderWay, w, "%s has yet to publish its watermark", w.Name)
}

func (q inquiry) askLink(l *link, needs int64) *Holdback {
	b, writer := l.buffer, l.writer
	if l.newest() < needs {
		// A reduce publishes no more than the end of its oldest window, less 1, until that closes.
		if ws := writer.windows; ws != nil && len(ws.open) > 0 && ws.open[0].end <= needs {
			needs = max(needs, ws.open[0].end+writer.GroupBy.AllowedLateness)
		}
		if h := q.ask(writer, needs); h.Never || b.fill() < b.capacity {
			return h
		}
	}
	if b.unread() > 0 {
		return because(Backlog, b.reader, "%s has yet to read %s from %s", b.reader.Name, humanize.Count(b.unread(), "message"), b.name)
	}
	return because(UnderWay, writer, "the watermark is on its way from %s", writer.Name)
}

func (q inquiry) askSource(w *worker, needs int64) *Holdback {
	switch {
	case w.watermark >= needs:
		return because(UnderWay, w, "the watermark is on its way from %s", w.Name)
	case w.stalledOn != nil:
		return because(Stalled, w, "the source %s reads nothing while %s is full", w.Name, w.stalledOn.name)
	case w.nextArrival() != never:
		return because(NotYet, w, "the source %s has not got that far yet", w.Name)
	case q.idles(w):
		return because(NotYet, w, "the source %s is silent, and idleSource has not moved it that far yet", w.Name)
	case w.watermark == none:
		return because(NeverEmitted, w, "the source %s never emits, so it has no watermark. Only watermark.idleSource with initSourceDelay gives it one", w.Name)
	}
	delay := ""
	if d := q.plan.Watermark.MaxDelay; d > 0 {
		delay = ", which is maxDelay behind its data"
	}
	return because(DataStopped, w, "the source %s has read nothing since %s, so its watermark stays at %s%s. Only a later message or watermark.idleSource moves it",
		w.Name, sayTime(w.feed.lastRead), sayTime(w.watermark), delay)
}
