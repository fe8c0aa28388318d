// Package strictmath does arithmetic that gives the same result on every platform: powers and
// logarithms, saturating operations on non-negative integers, even splits and seeded random numbers.
//
// The last bit of math.Pow and math.Log10 differs between platforms, and from Java's. That bit
// decides task counts: the truncated cube root of 8 must be 2 everywhere. So Pow and Log10 work with
// far more bits than a float64 has, in integer arithmetic, and round to nearest.
package strictmath

import "math/big"

const (
	// workingBits keeps the error of a whole computation far below the last of the trustedBits.
	workingBits = 256
	trustedBits = 192
)

// Pow returns x to the power y. x must be positive and finite, and |y × log₂ x| below 2³⁰.
func Pow(x, y float64) float64 {
	power := ln(number(x))
	return rounded(exp(power.Mul(power, number(y))))
}

// Log10 returns the decimal logarithm of x, which must be positive and finite.
func Log10(x float64) float64 {
	log := ln(number(x))
	return rounded(log.Quo(log, ln(number(10))))
}

func number(x float64) *big.Float { return new(big.Float).SetPrec(workingBits).SetFloat64(x) }

// rounded drops the untrusted bits first, so that a result exactly between two floats is seen as a tie.
func rounded(x *big.Float) float64 {
	f, _ := x.SetPrec(trustedBits).Float64()
	return f
}

// ln writes x as m × 2ᵉ with m in [1, 2), and returns ln m + e × ln 2.
func ln(x *big.Float) *big.Float {
	m := number(0)
	e := x.MantExp(m) - 1
	sum := ln2()
	sum.Mul(sum, number(float64(e)))
	return sum.Add(sum, lnNearOne(m.SetMantExp(m, 1)))
}

func ln2() *big.Float { return lnNearOne(number(2)) }

// lnNearOne sums 2 × (z + z³/3 + z⁵/5 + …) for z = (x − 1) ÷ (x + 1). With x in [1, 2], each term
// is at most a ninth of the one before.
func lnNearOne(x *big.Float) *big.Float {
	z := number(0).Sub(x, number(1))
	z.Quo(z, number(0).Add(x, number(1)))
	square, sum := number(0).Mul(z, z), number(0)
	for n := range workingBits / 3 {
		sum.Add(sum, number(0).Quo(z, number(float64(2*n+1))))
		z.Mul(z, square)
	}
	return sum.SetMantExp(sum, 1)
}

// exp writes x as k × ln 2 + r with |r| < ln 2, and sums the Taylor series of eʳ.
func exp(x *big.Float) *big.Float {
	unit := ln2()
	k, _ := number(0).Quo(x, unit).Int64()
	r := number(0).Sub(x, unit.Mul(unit, number(float64(k))))
	sum, term := number(1), number(1)
	for n := 1; n <= workingBits/4; n++ {
		sum.Add(sum, term.Quo(term.Mul(term, r), number(float64(n))))
	}
	return sum.SetMantExp(sum, int(k))
}
