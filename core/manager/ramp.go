package manager

import (
	"math"

	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/settings"
)

// A ramp is the rule of slow start: no task is due until the sources' progress passes minFraction,
// all are at maxFraction, and in between their number grows evenly. The zero ramp waits for nothing.
type ramp struct{ minFraction, maxFraction float32 }

func readRamp(r *settings.Reader, minKey, maxKey settings.Key) (ramp, error) {
	lo := r.Float(minKey)
	hi := max(lo, 0.75)
	if r.IsSet(maxKey) {
		hi = r.Float(maxKey)
	}
	if r.Err() != nil {
		return ramp{}, r.Err()
	}
	if lo < 0 || hi > 1 || hi < lo {
		blamed := minKey
		if hi > 1 && r.IsSet(maxKey) || !r.IsSet(minKey) {
			blamed = maxKey
		}
		return ramp{}, blamed.Blame(diag.Errorf("bad-setting", "",
			"Slow start needs 0 ≤ min-src-fraction ≤ max-src-fraction ≤ 1, and has %v and %v.", lo, hi).
			WithUpstream("Invalid values for slowStartMinFraction/slowStartMaxFraction.").Err())
	}
	return ramp{lo, hi}, nil
}

// due returns how many tasks may be scheduled by now. It rounds to float32 wherever Tez does.
func (r ramp) due(p progress, tasks int) int {
	var share float32
	switch span := r.maxFraction - r.minFraction; {
	case !p.unfinished:
		return tasks
	case span > 0:
		share = min(max(float32(p.share-r.minFraction)/span, 0), 1)
	case !(p.share < r.minFraction):
		share = 1
	}
	return min(tasks, int(math.Ceil(float64(float32(share*float32(tasks))))))
}

// progress is the completed share of the source that is furthest behind.
type progress struct {
	share      float32
	unfinished bool
}

// with takes one more source into account.
func (p progress) with(completed, tasks int) progress {
	if completed >= tasks {
		return p
	}
	return progress{min(p.share, float32(completed)/float32(tasks)), true}
}
