package tune

import (
	"maps"
	"math"
	"strconv"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/internal/settings"
	"github.com/biplane-dag/biplane/core/internal/strictmath"
)

// A lever is one way to move a task count.
type lever struct {
	title string
	// tradeoff says what becomes of the count when the queue or the data changes.
	tradeoff string
	// pull returns the settings that aim for n tasks. The count tends to grow with n, and nothing
	// more is assumed of it.
	pull func(n int64) dag.Settings
}

// levers returns the ways to move a vertex's count, the least surprising first.
func (j *Job) levers(v vertex) []lever {
	switch {
	case v.role() == Mapper:
		return j.mapperLevers(v)
	case v.role() == Reducer && !v.fixed():
		return j.reducerLevers(v)
	case v.merges() && !v.mergeUnknown():
		return []lever{{
			"Size each task's input", "The count follows what the sources really write.",
			func(n int64) dag.Settings { return set(settings.ShuffleTaskSize, share(v.dataSize(), n, 2)) },
		}}
	}
	return nil
}

func (j *Job) mapperLevers(v vertex) []lever {
	bySize := func(change dag.Settings) dag.Settings { return j.unset(change, settings.GroupingSplitCount) }
	slots := int64(v.Input.Scan.Slots())
	waves := func(n int64) dag.Settings {
		// Thousandths of a wave, or finer where one of those would be several tasks.
		unit := int64(1000)
		for unit < 10*slots {
			unit *= 10
		}
		value := roundest((n*unit+slots-1)/slots, ((n+1)*unit-1)/slots, 10)
		return dag.Settings{settings.GroupingWaves.Name: strconv.FormatFloat(float64(value)/float64(unit), 'f', -1, 32)}
	}
	return []lever{
		{
			"Bound the size of a group", "The count grows with the data. It can still move with the queue's headroom, in one direction.",
			func(n int64) dag.Settings {
				// Neither bound may pass the other.
				least, most, size := settings.GroupingMinSize, settings.GroupingMaxSize, groupSize(v, n)
				if size > v.dataSize()/int64(max(1, v.Input.Desired)) {
					return bySize(set(least, min(size, j.shared.Int64(most))))
				}
				return bySize(set(most, max(size, j.shared.Int64(least))))
			},
		},
		{
			"Ask for a count", "The count holds whatever the queue's headroom, and as the data grows. Every table in the query gets the same aim, however small.",
			func(n int64) dag.Settings { return set(settings.GroupingSplitCount, n) },
		},
		{
			"Pin the size of a group", "The count holds whatever the queue's headroom, and grows with the data.",
			func(n int64) dag.Settings {
				size := groupSize(v, n)
				return bySize(join(set(settings.GroupingMinSize, size), set(settings.GroupingMaxSize, size)))
			},
		},
		{
			"Change the waves", "More waves also cut files into smaller splits. The count moves with the queue's headroom.",
			func(n int64) dag.Settings {
				change := bySize(waves(n))
				if size := max(1, v.dataSize()/n); size < j.shared.Int64(settings.GroupingMinSize) {
					change = join(change, set(settings.GroupingMinSize, roundest(size-size/2, size, 2)))
				}
				return j.unset(change, settings.SplitMinSize)
			},
		},
		{
			"Ask for a count, and fill every group", "Groups that read from other hosts are no longer kept smaller, so they may finish last.",
			func(n int64) dag.Settings {
				return join(set(settings.GroupingSplitCount, n), set(settings.GroupingRackReduction, 1))
			},
		},
	}
}

func (j *Job) reducerLevers(v vertex) []lever {
	bySize := func(n int64) dag.Settings {
		return j.unset(set(settings.BytesPerReducer, share(v.sizedBy(), n, 10)), settings.JobReduces)
	}
	uncapped := func(n int64) dag.Settings {
		return join(bySize(n), set(settings.MaxReducers, max(n, j.shared.Int64(settings.MaxReducers))))
	}
	levers := []lever{
		{"Size each reducer's share", "The count grows with the data, and every estimated reducer keeps its proportion.", bySize},
		{
			"Move the cap", "Reducers below the cap stay as they are. One at the cap no longer grows with the data.",
			func(n int64) dag.Settings { return j.unset(set(settings.MaxReducers, n), settings.JobReduces) },
		},
		{
			"Fix the count", "Every reducer that the query does not fix gets this count, whatever the data, and auto-reduce is off.",
			func(n int64) dag.Settings { return set(settings.JobReduces, n) },
		},
		{"Size each reducer's share, and raise the cap", "The count is at the cap, so it shrinks with the data but does not grow.", uncapped},
	}
	if j.shared.Bool(settings.AutoReduce) {
		levers = append(levers, lever{
			"Turn auto-reduce off", "The count follows the optimizer's statistics alone, right or wrong.",
			func(n int64) dag.Settings {
				change := join(uncapped(n), set(settings.BytesPerReducer, share(v.dataSize(), n, 10)))
				return join(change, dag.Settings{settings.AutoReduce.Name: "false"})
			},
		})
	}
	return levers
}

// sizedBy is about the size that a setting divides into tasks. Under auto-reduce, statistics count
// only while they are near the real size: beyond that they only hold the estimate at its cap.
func (v vertex) sizedBy() int64 {
	if shuffled, _ := v.shuffled(); v.merges() && !v.mergeUnknown() {
		return max(shuffled, min(v.dataSize(), strictmath.Mul(shuffled, 16)))
	}
	return v.dataSize()
}

// groupSize returns a size bound that makes the grouper aim for n groups: total ÷ size, plus 1.
func groupSize(v vertex, n int64) int64 {
	return share(v.dataSize()/int64(max(1, v.Input.Buckets))+1, n, 2)
}

// unset adds to a change the default of a key that would override it.
func (j *Job) unset(change dag.Settings, key settings.Key) dag.Settings {
	if off, _ := strconv.ParseInt(key.Default, 10, 64); j.shared.Int64(key) > max(0, off) {
		change[key.Name] = key.Default
	}
	return change
}

// news drops from a change what the job has already.
func (j *Job) news(change dag.Settings) dag.Settings {
	maps.DeleteFunc(change, func(name, value string) bool {
		key, _ := settings.Lookup(name)
		return j.shared.Text(key) == value
	})
	return change
}

func set(key settings.Key, value int64) dag.Settings {
	return dag.Settings{key.Name: strconv.FormatInt(value, 10)}
}

func join(a, b dag.Settings) dag.Settings {
	maps.Copy(a, b)
	return a
}

// share returns a round size of which n, and no fewer, hold a total.
func share(total, n, base int64) int64 {
	least := max(1, (total-1)/n+1)
	if n == 1 {
		return roundest(least, strictmath.Mul(least, 2), base)
	}
	return roundest(least, (total-1)/(n-1), base)
}

// roundest returns the number from least to most that ends in the most zeros, or least if there is none.
func roundest(least, most, base int64) int64 {
	best := least
	for unit := base; most/unit*unit >= max(1, least); unit *= base {
		if best = ((least-1)/unit + 1) * unit; unit > math.MaxInt64/base {
			break
		}
	}
	return best
}

// whole rounds a size that may pass 64 bits.
func whole(size float64) int64 { return int64(min(size, 1<<62)) }
