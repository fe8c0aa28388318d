package sim

import (
	"container/heap"
	"fmt"
	"slices"
	"sort"
	"strings"

	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/numaflow/pipeline"
	"github.com/biplane-dag/biplane/core/internal/sandbox"
	"github.com/biplane-dag/biplane/core/internal/script"
)

// nonKeyed is the key that a non-keyed reduce gives every message.
const nonKeyed = "NON_KEYED_STREAM"

// paneWeight is what an open window counts towards Limits.Held.
const paneWeight = 2

// A pane is one key's open window, from start up to but not including end.
type pane struct {
	key        string // keys, joined by NUL
	keys       []string
	start, end int64
	count, sum int64
	values     []any // kept only for a script
	// owned counts the messages whose last window this is, so that overlapping windows count a message once.
	owned  int64
	weight int64 // what the pane counts towards Limits.Held
	index  int   // in windows.open
}

// windows are the open windows of one partition.
type windows struct {
	byKey    map[string][]*pane // each key's panes, sorted by start and therefore by end
	open     []*pane            // a heap, with the pane that closes first on top
	nonKeyed []string           // the keys of every message in a non-keyed reduce, allocated once
}

func (ws *windows) Len() int { return len(ws.open) }

func (ws *windows) Less(i, j int) bool {
	p, q := ws.open[i], ws.open[j]
	return p.end < q.end || p.end == q.end && p.key < q.key
}

func (ws *windows) Swap(i, j int) {
	ws.open[i], ws.open[j] = ws.open[j], ws.open[i]
	ws.open[i].index, ws.open[j].index = i, j
}

func (ws *windows) Push(p any) {
	p.(*pane).index = len(ws.open)
	ws.open = append(ws.open, p.(*pane))
}

func (ws *windows) Pop() any {
	last := len(ws.open) - 1
	p := ws.open[last]
	ws.open[last], ws.open = nil, ws.open[:last]
	return p
}

// cutoff is the watermark minus allowedLateness. A window that ends at or before it can close.
func (w *worker) cutoff() int64 {
	if w.watermark == none {
		return none
	}
	return w.watermark - w.GroupBy.AllowedLateness
}

// reduce processes one message. The worker must already have fetched its watermark.
func (s *simulation) reduce(w *worker, m *message) {
	// The release compares with the watermark itself, so allowedLateness does not prevent this drop.
	oldest := w.watermark
	if s.plan.Rules == pipeline.Documented {
		oldest = w.cutoff()
	}
	switch {
	case m.late && w.watermark == none:
		s.drop(w, m, LateWithoutWatermark)
	case m.late && m.eventTime < w.cutoff():
		s.drop(w, m, Late)
	case m.eventTime < oldest:
		s.drop(w, m, Old)
	default: // only a message that is kept closes windows
		s.closeWindows(w)
		s.assign(w, m)
	}
}

// assign adds a message to each window that contains its event time.
func (s *simulation) assign(w *worker, m *message) {
	n, isNumber := number(m.value)
	if !isNumber && w.function == sum {
		s.drop(w, m, NotANumber)
		return
	}
	g, t := w.GroupBy, m.eventTime
	if !g.Keyed {
		m.keys = w.windows.nonKeyed
	}
	key := strings.Join(m.keys, "\x00")
	add := func(p *pane) *pane {
		p.count++
		p.sum += n
		s.countSteps(1)
		if w.reducer != nil {
			p.values = append(p.values, m.value)
			p.weight += m.weight()
			s.countHeld(m.weight())
		}
		return p
	}
	if g.Window == pipeline.Session {
		add(s.session(&w.windows, key, m, t+g.Timeout)).owned++
		w.stats.Held++
		return
	}
	slide := g.Length
	if g.Window == pipeline.Sliding {
		slide = g.Slide
	}
	var last *pane
	for start := roundDown(t-g.Length, slide) + slide; start <= t && (last == nil || s.stop == nil); start += slide {
		last = add(s.aligned(&w.windows, key, m, start, start+g.Length))
	}
	if last == nil {
		s.drop(w, m, NoWindow)
		return
	}
	last.owned++
	w.stats.Held++
}

func roundDown(t, step int64) int64 { return t - (t%step+step)%step }

// aligned returns a key's fixed or sliding window, opening it if necessary.
func (s *simulation) aligned(ws *windows, key string, m *message, start, end int64) *pane {
	panes := ws.byKey[key]
	i := sort.Search(len(panes), func(i int) bool { return panes[i].start >= start })
	if i < len(panes) && panes[i].start == start {
		return panes[i]
	}
	return s.openPane(ws, i, key, m, start, end)
}

// session returns a key's session from the message's event time to end, merged with any session
// that it overlaps. Sessions that only touch are not merged.
func (s *simulation) session(ws *windows, key string, m *message, end int64) *pane {
	panes, start := ws.byKey[key], m.eventTime
	i := sort.Search(len(panes), func(i int) bool { return panes[i].end > start })
	if i == len(panes) || panes[i].start >= end {
		return s.openPane(ws, i, key, m, start, end)
	}
	p := panes[i]
	// A session is at least a timeout long, so a message bridges no more than two.
	if i+1 < len(panes) && panes[i+1].start < end {
		next := heap.Remove(ws, panes[i+1].index).(*pane)
		ws.byKey[key] = slices.Delete(panes, i+1, i+2)
		end = next.end
		p.count += next.count
		p.sum += next.sum
		p.owned += next.owned
		p.weight += next.weight
		p.values = append(p.values, next.values...)
		s.countSteps(len(next.values) / 16)
	}
	p.start, p.end = min(p.start, start), max(p.end, end)
	heap.Fix(ws, p.index)
	return p
}

// openPane inserts a new window at index at among the key's panes.
func (s *simulation) openPane(ws *windows, at int, key string, m *message, start, end int64) *pane {
	p := &pane{key: key, keys: m.keys, start: start, end: end, weight: paneWeight * m.weight()}
	s.countHeld(p.weight)
	s.countSteps((len(ws.byKey[key]) - at) / 64) // the cost of shifting the later panes
	ws.byKey[key] = slices.Insert(ws.byKey[key], at, p)
	heap.Push(ws, p)
	return p
}

// closeWindows emits the results of the windows that the watermark has passed, earliest end first.
func (s *simulation) closeWindows(w *worker) {
	for ws := &w.windows; len(ws.open) > 0 && ws.open[0].end <= w.cutoff() && s.stop == nil; {
		p := ws.open[0]
		outputs, err := s.resultsOf(w, p)
		if err != nil {
			s.stop = err
			return
		}
		heap.Pop(ws)
		panes := ws.byKey[p.key]
		panes[0] = nil
		ws.byKey[p.key] = panes[1:]
		if len(panes) == 1 {
			delete(ws.byKey, p.key)
		}
		s.countHeld(-p.weight)
		w.stats.Held -= p.owned
		w.stats.Processed += p.owned
		s.logClosed(w, p, outputs)
		for _, out := range outputs {
			s.emit(w, message{}, out, offset{pipeline.Reduce, p.start, p.end})
		}
		s.publishSoon(w)
	}
}

func (s *simulation) resultsOf(w *worker, p *pane) ([]script.Message, error) {
	if w.reducer != nil {
		s.countSteps(scriptSteps)
		return w.reducer(p.keys, p.values, p.start, p.end, nil)
	}
	value := p.count
	if w.function == sum {
		value = p.sum
	}
	return []script.Message{{Keys: p.keys, Value: value, EventTime: p.end - 1}}, nil
}

func (s *simulation) logClosed(w *worker, p *pane, outputs []script.Message) {
	const maxValues = 20
	s.logEvent(Event{Kind: EventClose, Partition: &w.partition}, w, nil, "closes %v with %s, at the watermark %s", p, humanize.Count(p.count, "message"), formatTime(w.watermark))
	if len(s.closed) == maxWindows {
		s.moreWindows++
		return
	}
	window := w.window(p)
	window.Closed = s.now
	for _, out := range outputs[:min(len(outputs), maxValues)] {
		window.Values = append(window.Values, sandbox.Truncate(fmt.Sprint(out.Value)))
	}
	s.closed = append(s.closed, window)
}

func (w *worker) window(p *pane) Window {
	return Window{Vertex: w.Name, Partition: w.partition, Keys: append([]string{}, p.keys...), Start: p.start, End: p.end, Messages: p.count}
}

func (p *pane) String() string {
	text := "the window from " + formatTime(p.start) + " to " + formatTime(p.end)
	if p.key != "" && p.key != nonKeyed {
		text += fmt.Sprintf(" of %.80q", pipeline.KeyText(p.keys))
	}
	return text
}
