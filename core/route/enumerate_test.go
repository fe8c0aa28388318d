package route_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/biplane-dag/biplane/core/route"
)

// A listedRule is a Rule defined by lists. It counts its calls.
type listedRule struct {
	outputs, inputs []int
	links           []route.Link
	calls           int
}

func (r *listedRule) Outputs(s int) (int, error) { r.calls++; return r.outputs[s], nil }
func (r *listedRule) Inputs(d int) (int, error)  { r.calls++; return r.inputs[d], nil }

func (r *listedRule) Route(s, o, d int) (int, bool, error) {
	r.calls++
	for _, l := range r.links {
		if l[0] == s && l[1] == o && l[2] == d {
			return l[3], true, nil
		}
	}
	return 0, false, nil
}

// where returns one field of each link that matches wanted, in which -1 matches anything.
func (r *listedRule) where(wanted route.Link, index int) (found []int) {
	for _, l := range r.links {
		matches := true
		for i := range l {
			matches = matches && (wanted[i] < 0 || wanted[i] == l[i])
		}
		if matches {
			found = append(found, l[index])
		}
	}
	return found
}

func drawListedRule(t *rapid.T) *listedRule {
	counts := rapid.SliceOfN(rapid.IntRange(0, 3), 0, 4)
	r := &listedRule{outputs: counts.Draw(t, "outputs"), inputs: counts.Draw(t, "inputs")}
	for s, outputs := range r.outputs {
		for o := range outputs {
			for d, inputs := range r.inputs {
				if input := rapid.IntRange(-1, inputs-1).Draw(t, "input"); input >= 0 {
					r.links = append(r.links, route.Link{s, o, d, input})
				}
			}
		}
	}
	return r
}

func TestATableAgreesWithItsRule(t *testing.T) {
	distinct := func(indexes []int) []int { return slices.Compact(slices.Sorted(slices.Values(indexes))) }
	rapid.Check(t, func(t *rapid.T) {
		rule := drawListedRule(t)
		sources, destinations := route.Range{Count: len(rule.outputs)}, route.Range{Count: len(rule.inputs)}
		table, err := route.Enumerate(rule, route.Edge{Sources: sources.Count, Destinations: destinations.Count}, 1000)
		require.NoError(t, err)
		assert.ElementsMatch(t, rule.links, slices.Collect(route.Links(table, sources, destinations)))
		assert.EqualValues(t, len(rule.links), table.Totals().Connections)

		want, got := map[string]bool{}, map[string]bool{}
		for s, outputs := range rule.outputs {
			assert.Equal(t, distinct(rule.where(route.Link{s, -1, -1, -1}, 2)), indexes(table.Destinations(s)...))
			for d := range rule.inputs {
				assert.Equal(t, distinct(rule.where(route.Link{s, -1, d, -1}, 3)), indexes(table.RouteSourceFailed(s, d)...))
				c := table.RouteComposite(s, d)
				assert.Equal(t, rule.where(route.Link{s, -1, d, -1}, 0) != nil, c.Count > 0)
				for i := range c.Count {
					assert.Contains(t, rule.links, route.Link{s, c.FirstOutput + i, d, c.FirstInput + i})
				}
			}
			for o := range outputs {
				if rule.where(route.Link{s, o, -1, -1}, 0) == nil {
					want[route.Unread] = true
				}
			}
		}
		for d, inputs := range rule.inputs {
			for i := range inputs {
				switch feeders := rule.where(route.Link{-1, -1, d, i}, 0); len(feeders) {
				case 0:
					want[route.NeverFed] = true
				case 1:
					assert.Equal(t, feeders[0], table.RouteInputError(d, i))
				default:
					want[route.FedTwice] = true
				}
			}
		}
		for _, f := range table.Flaws() {
			got[f.Code] = true
		}
		assert.Equal(t, want, got)
	})
}

func TestCallLimitIsCheckedBeforeRouting(t *testing.T) {
	const needed = 2 + 3 + (4+1)*3 + 3 // the counts, the routes and the blame
	for limit, refused := range map[int]bool{needed: false, needed - 1: true} {
		rule := &listedRule{outputs: []int{4, 1}, inputs: []int{1, 1, 1}}
		_, err := route.Enumerate(rule, route.Edge{Sources: 2, Destinations: 3}, limit)
		assert.Equal(t, refused, err != nil)
		assert.Equal(t, refused, rule.calls == 2+3)
	}
}
