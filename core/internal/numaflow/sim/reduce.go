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

// nonKeyed is the key that a reduce without keyed gives every message.
const nonKeyed = "NON_KEYED_STREAM"

// paneWeight is what an open window counts towards Limits.Held.
const paneWeight = 2

// A pane is one key's open window, from start up to but not including end.
type pane struct {
	key        string
	keys       []string
	start, end int64
	count, sum int64
	values     []any // kept only for a script
	// owned counts the messages for which this is the last window to close.
	owned  int64
	weight int64
	index  int // in windows.open
}

// windows are the open windows of one partition.
type windows struct {
	// byKey has each key's panes in order, of their starts and so of their ends too.
	byKey map[string][]*pane
	// open is a heap, with the pane that closes first on top.
	open []*pane
	// nonKeyed is shared by the messages of a reduce that ignores their keys.
	nonKeyed []string
}

func (ws *windows) Len() int           { return len(ws.open) }
func (ws *windows) Less(i, j int) bool { return ws.open[i].before(ws.open[j]) }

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

func (p *pane) before(q *pane) bool { return p.end < q.end || p.end == q.end && p.key < q.key }

// cutoff is the time up to which a reduce closes windows.
func (w *worker) cutoff() int64 {
	if w.watermark == none {
		return none
	}
	return w.watermark - w.GroupBy.AllowedLateness
}

// reduce takes one message, whose watermark the worker has fetched.
func (s *simulation) reduce(w *worker, m *message) {
	// The release compares with the watermark itself, so its allowedLateness rescues no message.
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

// assign adds a message to each window that holds its event time.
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
		if s.spend(1); w.reducer != nil {
			p.values = append(p.values, m.value)
			p.weight += m.weight()
			s.hold(m.weight())
		}
		return p
	}
	if g.Window == pipeline.Session {
		add(s.session(w.windows, key, m, t+g.Timeout)).owned++
		w.tally.Held++
		return
	}
	slide := g.Length
	if g.Window == pipeline.Sliding {
		slide = g.Slide
	}
	var last *pane
	for start := roundDown(t-g.Length, slide) + slide; start <= t && (last == nil || s.stop == nil); start += slide {
		last = add(s.aligned(w.windows, key, m, start, start+g.Length))
	}
	if last == nil {
		s.drop(w, m, NoWindow)
		return
	}
	last.owned++
	w.tally.Held++
}

func roundDown(t, step int64) int64 { return t - (t%step+step)%step }

// aligned returns a key's fixed or sliding window.
func (s *simulation) aligned(ws *windows, key string, m *message, start, end int64) *pane {
	panes := ws.byKey[key]
	i := sort.Search(len(panes), func(i int) bool { return panes[i].start >= start })
	if i < len(panes) && panes[i].start == start {
		return panes[i]
	}
	return s.openPane(ws, i, &pane{key: key, keys: m.keys, start: start, end: end, weight: paneWeight * m.weight()})
}

// session returns a key's session from a message's event time to end, merged with all that it
// overlaps. Those that it merely touches stay apart.
func (s *simulation) session(ws *windows, key string, m *message, end int64) *pane {
	panes, start := ws.byKey[key], m.eventTime
	i := sort.Search(len(panes), func(i int) bool { return panes[i].end > start })
	if i == len(panes) || panes[i].start >= end {
		return s.openPane(ws, i, &pane{key: key, keys: m.keys, start: start, end: end, weight: paneWeight * m.weight()})
	}
	p := panes[i]
	// A session is at least a timeout long, so a message bridges no more than two.
	if i+1 < len(panes) && panes[i+1].start < end {
		next := heap.Remove(ws, panes[i+1].index).(*pane)
		ws.byKey[key], end = slices.Delete(panes, i+1, i+2), next.end
		p.count, p.sum, p.owned, p.weight = p.count+next.count, p.sum+next.sum, p.owned+next.owned, p.weight+next.weight
		p.values = append(p.values, next.values...)
		s.spend(len(next.values) / 16)
	}
	p.start, p.end = min(p.start, start), max(p.end, end)
	heap.Fix(ws, p.index)
	return p
}

func (s *simulation) openPane(ws *windows, at int, p *pane) *pane {
	s.hold(p.weight)
	s.spend((len(ws.byKey[p.key]) - at) / 64) // for the panes that move up
	ws.byKey[p.key] = slices.Insert(ws.byKey[p.key], at, p)
	heap.Push(ws, p)
	return p
}

// closeWindows emits the results of the windows that the watermark has passed, in order of end.
func (s *simulation) closeWindows(w *worker) {
	for ws := w.windows; len(ws.open) > 0 && ws.open[0].end <= w.cutoff() && s.stop == nil; {
		p := ws.open[0]
		outputs, err := s.resultsOf(w, p)
		if err != nil {
			s.stop = err
			return
		}
		heap.Pop(ws)
		panes := ws.byKey[p.key]
		if panes[0], ws.byKey[p.key] = nil, panes[1:]; len(panes) == 1 {
			delete(ws.byKey, p.key)
		}
		s.hold(-p.weight)
		w.tally.Held -= p.owned
		w.tally.Processed += p.owned
		s.noteClosed(w, p, outputs)
		for _, out := range outputs {
			s.emit(w, message{}, out, offset{pipeline.Reduce, p.start, p.end})
		}
		s.publishSoon(w)
	}
}

func (s *simulation) resultsOf(w *worker, p *pane) ([]script.Message, error) {
	if w.reducer != nil {
		s.spend(scriptSteps)
		return w.reducer(p.keys, p.values, p.start, p.end, nil)
	}
	value := p.count
	if w.function == sum {
		value = p.sum
	}
	return []script.Message{{Keys: p.keys, Value: value, EventTime: p.end - 1}}, nil
}

func (s *simulation) noteClosed(w *worker, p *pane, outputs []script.Message) {
	const mostValues = 20
	s.note(Event{Kind: EventClose, Partition: &w.partition}, w, nil, "closes %v with %s, at the watermark %s", p, humanize.Count(p.count, "message"), sayTime(w.watermark))
	if len(s.closed) == mostWindows {
		s.moreWindows++
		return
	}
	window := w.window(p)
	window.Closed = s.now
	for _, out := range outputs[:min(len(outputs), mostValues)] {
		window.Values = append(window.Values, sandbox.Clip(fmt.Sprint(out.Value)))
	}
	s.closed = append(s.closed, window)
}

func (w *worker) window(p *pane) Window {
	return Window{Vertex: w.Name, Partition: w.partition, Keys: append([]string{}, p.keys...), Start: p.start, End: p.end, Messages: p.count}
}

func (p *pane) String() string {
	text := "the window from " + sayTime(p.start) + " to " + sayTime(p.end)
	if p.key != "" && p.key != nonKeyed {
		text += fmt.Sprintf(" of %.80q", pipeline.KeyText(p.keys))
	}
	return text
}
