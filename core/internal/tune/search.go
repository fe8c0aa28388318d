package tune

import (
	"cmp"
	"math"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/internal/plan"
)

const (
	// budget bounds the work of a search or a sweep, but for the few tries that any answer needs.
	budget                 = 1_500_000
	fewestPulls, mostPulls = 3, 20
)

// A trial is a change of settings that has been planned.
type trial struct {
	lever  lever
	change dag.Settings
	// count is that of the vertex that the search steers.
	count TaskCount
}

// A search looks for the settings that give one vertex a wanted count.
type search struct {
	*Job
	lead vertex
	want int
	// below and above are the nearest trials on each side of want, over all levers so far.
	below, above *trial
	// refusal is the first error that a trial met, and cutShort holds once the budget has ended the search.
	refusal  error
	cutShort bool
}

// pull returns the trial of a lever that comes nearest, or nil if none can be planned. It guesses in
// proportion until it has an aim on each side, and then halves the gap.
func (s *search) pull(l lever) (best *trial) {
	var low, high int64 // aims that gave too few and too many; 0 until there is one
	aim, last, stalls := int64(s.want), dag.Unknown, 0
	for pulls := 0; pulls < mostPulls; pulls++ {
		if pulls >= fewestPulls && s.work > budget {
			s.cutShort = true
			break
		}
		t := s.attempt(l, aim)
		got := math.MaxInt32 // a refusal is most often of too many splits
		if t != nil {
			if got = t.count.typical; best == nil || t.count.miss(s.want) < best.count.miss(s.want) {
				best = t
			}
		}
		if got < s.want {
			low = aim
		} else {
			high = aim
		}
		if stalls++; got != last {
			last, stalls = got, 0
		}
		bracketed := low > 0 && high > 0
		if got == s.want || high == low+1 || low == math.MaxInt32 || !bracketed && stalls == 3 {
			break
		}
		if bracketed {
			aim = low + (high-low)/2
			continue
		}
		// Each try that moved nothing makes the next stride longer.
		guess := aim * int64(s.want) / int64(max(1, got))
		if high == 0 {
			aim = min(math.MaxInt32, max(aim+1, min(guess, math.MaxInt32)<<stalls))
		} else {
			aim = max(1, min(aim-1, guess>>stalls))
		}
	}
	return best
}

func (s *search) attempt(l lever, aim int64) *trial {
	t := &trial{lever: l, change: s.news(l.pull(aim))}
	s.work += s.cost(s.lead.origin().role() == Mapper)
	p, err := s.try(t.change)
	if err != nil {
		if s.refusal == nil {
			s.refusal = err
		}
		return nil
	}
	if t.count = s.steered(p, quick); t.count.Basis == Unknown {
		return nil
	}
	s.keep(t)
	return t
}

// keep remembers a trial if it is the nearest on its side, or as near with fewer keys.
func (s *search) keep(t *trial) {
	side := &s.below
	if t.count.typical > s.want {
		side = &s.above
	}
	if old := *side; old == nil || cmp.Or(t.count.miss(s.want)-old.count.miss(s.want), len(t.change)-len(old.change)) < 0 {
		*side = t
	}
}

func (s *search) steered(p *plan.Plan, effort int) TaskCount {
	return s.count(vertexOf(p, s.lead.index), effort)
}
