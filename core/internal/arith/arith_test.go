package arith_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/biplane-dag/biplane/core/internal/arith"
)

func TestSaturatesInPlaceOfWrapping(t *testing.T) {
	const most = int64(math.MaxInt64)
	assert.Equal(t, most, arith.Add(most-1, 2))
	assert.Equal(t, most, arith.Mul(1<<32, 1<<31))
	assert.Equal(t, most, arith.Mul(most, most))
	assert.Equal(t, most-1, arith.MulDiv(most-1, most, most), "the product may pass 64 bits")
	assert.Equal(t, most/2+1, arith.CeilDiv(most, 2))
	assert.Equal(t, 2, arith.CeilDiv(6, 3))
}
