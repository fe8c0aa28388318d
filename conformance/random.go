package main

import "math/rand/v2"

// A generator makes the random choices for one case. Each case has its own, so that it does not
// depend on how many other cases there are.
type generator struct{ *rand.Rand }

func newGenerator(seed uint64, index int) generator {
	return generator{rand.New(rand.NewPCG(seed, uint64(index)))}
}

// between includes both ends.
func (g generator) between(low, high int) int { return low + g.IntN(high-low+1) }

func (g generator) oneIn(n int) bool { return g.IntN(n) == 0 }

func pick[T any](g generator, choices ...T) T { return choices[g.IntN(len(choices))] }
