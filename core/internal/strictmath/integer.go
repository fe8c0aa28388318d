package strictmath

import (
	"math"
	"math/bits"
)

// Add returns a + b, saturating at math.MaxInt64.
func Add(a, b int64) int64 { return a + min(b, math.MaxInt64-a) }

// Mul returns a × b, saturating at math.MaxInt64.
func Mul(a, b int64) int64 { return MulDiv(a, b, 1) }

// MulDiv returns a × b ÷ c, rounded down and saturating at math.MaxInt64.
func MulDiv(a, b, c int64) int64 {
	hi, lo := bits.Mul64(uint64(a), uint64(b))
	if hi >= uint64(c) {
		return math.MaxInt64
	}
	quotient, _ := bits.Div64(hi, lo, uint64(c))
	return int64(min(quotient, math.MaxInt64))
}

// CeilDiv returns a ÷ b, rounded up.
func CeilDiv[N ~int | ~int64](a, b N) N {
	if a%b == 0 {
		return a / b
	}
	return a/b + 1
}
