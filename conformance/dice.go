package main

import "math/rand/v2"

// dice draw one case. Each case has its own, so that it does not depend on how many others there are.
type dice struct{ *rand.Rand }

func newDice(seed uint64, index int) dice { return dice{rand.New(rand.NewPCG(seed, uint64(index)))} }

// between includes both ends.
func (d dice) between(least, most int) int { return least + d.IntN(most-least+1) }

func (d dice) oneIn(n int) bool { return d.IntN(n) == 0 }

func pick[T any](d dice, choices ...T) T { return choices[d.IntN(len(choices))] }
