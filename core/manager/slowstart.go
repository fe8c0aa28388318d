package manager

import (
	"math"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/settings"
)

// slowStart holds the slow-start fractions. No task is scheduled until source progress passes
// minFraction, all are by maxFraction, and the count is linear in between. The zero value never waits.
type slowStart struct{ minFraction, maxFraction float32 }

func readSlowStart(r *settings.Reader, minKey, maxKey settings.Key) (slowStart, error) {
	lo := r.Float(minKey)
	hi := max(lo, 0.75)
	if r.IsSet(maxKey) {
		hi = r.Float(maxKey)
	}
	if r.Err() != nil {
		return slowStart{}, r.Err()
	}
	if lo < 0 || hi > 1 || hi < lo {
		blamed := minKey
		if hi > 1 && r.IsSet(maxKey) || !r.IsSet(minKey) {
			blamed = maxKey
		}
		return slowStart{}, blamed.Blame(diag.Errorf("bad-setting", "",
			"Slow start needs 0 ≤ min-src-fraction ≤ max-src-fraction ≤ 1, and has %v and %v.", lo, hi).
			WithUpstream("Invalid values for slowStartMinFraction/slowStartMaxFraction.").Err())
	}
	return slowStart{lo, hi}, nil
}

// due returns how many tasks should be scheduled at progress p. It rounds to float32 wherever Tez does.
func (s slowStart) due(p progress, tasks int) int {
	var share float32
	switch span := s.maxFraction - s.minFraction; {
	case !p.unfinished:
		return tasks
	case span > 0:
		share = min(max(float32(p.share-s.minFraction)/span, 0), 1)
	case !(p.share < s.minFraction):
		share = 1
	}
	return min(tasks, int(math.Ceil(float64(float32(share*float32(tasks))))))
}

// progress describes the source that is furthest behind.
type progress struct {
	share      float32 // the fraction of its tasks that have completed
	unfinished bool    // false once all sources have completed
}

// with returns p updated for one more source.
func (p progress) with(completed, tasks int) progress {
	if completed >= tasks {
		return p
	}
	return progress{min(p.share, float32(completed)/float32(tasks)), true}
}
