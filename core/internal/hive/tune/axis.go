package tune

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/settings"
	"github.com/biplane-dag/biplane/core/internal/strictmath"
)

// axis returns the values to plot a key at: the current one, and up to most that span what the key
// can do to the vertex.
func axis(v vertex, key settings.Key, current string, most int) []string {
	now := number(current)
	var values []string
	switch key.Type {
	case settings.Switch:
		values = []string{"false", "true"}
	case settings.Choice:
		values = slices.Clone(key.Choices)
	case settings.Fraction:
		if values = strings.Fields("0.05 0.1 0.25 0.5 0.75 1"); !strings.HasSuffix(key.Name, "fraction") {
			values = append(values, "1.5", "2", "3", "4", "6", "8")
		}
	case settings.Count:
		top := max(v.mostTasks(), whole(now))
		values = ladder(1, min(2*top, 1<<30), 10, 1, 2, 3, 5)
	case settings.Size:
		least, top := v.sizedBy()/v.mostTasks()/2, strictmath.Mul(v.sizedBy(), 2)
		if shuffled, known := v.shuffled(); known && v.merges() {
			least = min(least, shuffled/v.mostTasks()/2)
		}
		if size := whole(now); size > 1<<10 {
			least, top = min(least, size/4), max(min(top, strictmath.Mul(size, 1<<16)), strictmath.Mul(size, 2))
		}
		if key.Name == settings.BytesPerReducer.Name { // its default is decimal
			values = ladder(least, max(top, 1000), 10, 1, 2, 5)
		} else {
			values = ladder(least, max(top, 1<<10), 4, 1, 2)
		}
	}
	values = thin(values, most)
	if key.Type == settings.Switch || key.Type == settings.Choice {
		if at := slices.IndexFunc(values, func(s string) bool { return strings.EqualFold(s, current) }); at >= 0 {
			values[at] = current
			return values
		}
		return append(values, current)
	}
	values = append(slices.DeleteFunc(values, func(s string) bool { return number(s) == now }), current)
	slices.SortStableFunc(values, func(a, b string) int { return cmp.Compare(number(a), number(b)) })
	return values
}

// mostTasks is about the most that the vertex can have without a change of its data.
func (v vertex) mostTasks() int64 {
	switch v.role() {
	case Mapper:
		return int64(max(1, v.Input.RawSplits))
	case Reducer:
		return int64(max(1, v.Parallelism, settings.NewReader(v.Settings).Int(settings.MaxReducers)))
	default:
		return int64(max(1, v.Parallelism))
	}
}

// ladder returns the round numbers from least to top: the rungs, times each power of base.
func ladder(least, top, base int64, rungs ...int64) (values []string) {
	for unit := int64(1); unit <= min(top, 1<<58); unit *= base {
		for _, rung := range rungs {
			if n := rung * unit; least <= n && n <= top {
				values = append(values, strconv.FormatInt(n, 10))
			}
		}
	}
	return values
}

// thin keeps at most so many values, evenly spread, with both ends.
func thin(values []string, most int) []string {
	if len(values) <= most {
		return values
	}
	kept := make([]string, most)
	for i := range kept {
		kept[i] = values[i*(len(values)-1)/(most-1)]
	}
	return kept
}

// number gives 0 for what is no number.
func number(value string) float64 {
	n, _ := strconv.ParseFloat(strings.TrimSpace(value), 64)
	if n > 0 {
		return n
	}
	return 0
}

func tick(key settings.Key, value string) string {
	n, err := strconv.ParseInt(value, 10, 64)
	switch {
	case value == "" || err == nil && value == key.Default && (n <= 0 || n == 1 && key.Type == settings.Size):
		return "not set"
	case err != nil || key.Type != settings.Size && key.Type != settings.Count:
		return value
	case key.Type == settings.Count:
		return humanize.Number(n)
	case n < 1000 || n%1000 != 0 || n%(1<<20) == 0 && key.Name != settings.BytesPerReducer.Name:
		return humanize.Size(n)
	}
	unit := 0
	for ; n%1000 == 0; n /= 1000 {
		unit++
	}
	return humanize.Number(n) + " " + "KMGTPE"[unit-1:unit] + "B"
}
