package strictmath_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/biplane-dag/biplane/core/internal/strictmath"
)

func TestSaturatesInPlaceOfWrapping(t *testing.T) {
	const most = int64(math.MaxInt64)
	assert.Equal(t, most, strictmath.Add(most-1, 2))
	assert.Equal(t, most, strictmath.Mul(1<<32, 1<<31))
	assert.Equal(t, most, strictmath.Mul(most, most))
	assert.Equal(t, most-1, strictmath.MulDiv(most-1, most, most), "the product may pass 64 bits")
	assert.Equal(t, most/2+1, strictmath.CeilDiv(most, 2))
	assert.Equal(t, 2, strictmath.CeilDiv(6, 3))
}
