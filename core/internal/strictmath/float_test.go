package strictmath_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"pgregory.net/rapid"

	"github.com/biplane-dag/biplane/core/internal/strictmath"
)

// Bits are compared, since the last one is what this package is for.
func same(t assert.TestingT, want, got float64) {
	assert.Equal(t, math.Float64bits(want), math.Float64bits(got), "want %v, got %v", want, got)
}

func TestTruncatedCubeRootsAreJavas(t *testing.T) {
	for cube, root := range map[float64]int{1: 1, 8: 2, 27: 3, 125: 4, 1000: 9} {
		assert.Equal(t, root, int(strictmath.Pow(cube, 1.0/3)), cube)
	}
}

// The expected values come from Python's decimal module, at 80 digits.
func TestAgainstDecimalArithmetic(t *testing.T) {
	for _, c := range []struct{ x, y, pow, log float64 }{
		{636343334.0, -2.4692492964485773, 1.825958740148194e-22, 8.803691499027938},
		{1153545976063.0, -1.7328056383280774, 1.2555612412796552e-21, 12.0620349085689},
		{7.937642987762643e+16, -6.1880284674396435, 2.6559966642433e-105, 16.899691561699967},
		{6.864973312272815e+16, -4.234385075652469, 5.095510673757653e-72, 16.836638853247184},
		{243189.0, -1.3816721005777381, 3.617358408967554e-08, 5.385943926902745},
		{8.546052111840636e+17, -8.81823915200727, 7.471418776775863e-159, 17.93176553671612},
		{2613.0, 0.09876295544180813, 2.175137857804004, 3.4171394097273255},
		{310.0, 0.36091786900267664, 7.928243012449723, 2.4913616938342726},
		{8069439546.0, -0.43044619666556905, 5.4404766340951766e-05, 9.906843372326534},
		{819794989044309.0, 0.6109052518227394, 1290805677.949378, 14.91370525938539},
	} {
		same(t, c.pow, strictmath.Pow(c.x, c.y))
		same(t, c.log, strictmath.Log10(c.x))
	}
}

func TestPowersOfTenAreExact(t *testing.T) {
	for n := range 23 {
		same(t, math.Pow10(n), strictmath.Pow(10, float64(n)))
		same(t, float64(n), strictmath.Log10(math.Pow10(n)))
	}
}

// IEEE 754 rounds these three correctly on every platform. Squares of 27 bits include exact ties.
func TestPowAgreesWithTheCorrectlyRoundedOperations(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		x := float64(rapid.IntRange(1<<26, 1<<27).Draw(t, "x"))
		same(t, math.Sqrt(x), strictmath.Pow(x, 0.5))
		same(t, x*x, strictmath.Pow(x, 2))
		same(t, 1/x, strictmath.Pow(x, -1))
	})
}
