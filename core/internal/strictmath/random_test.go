package strictmath_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/biplane-dag/biplane/core/internal/strictmath"
)

// These are the first outputs of the reference SplitMix64 from the state 0.
func TestRandomIsSplitMix64(t *testing.T) {
	var r strictmath.Random
	assert.Equal(t, []uint64{0xe220a8397b1dcdaf, 0x6e789e6aa1b965f4, 0x06c45d188009454f}, []uint64{r.Next(), r.Next(), r.Next()})
}
