package pipeline

import (
	"math/bits"
	"slices"
	"strings"
)

// DropTag makes a vertex discard the message that has it. These are its literal characters.
const DropTag = "U+005C__DROP__"

// Operator is how a condition compares its tags with a message's.
type Operator string

// The operators. Any other passes no message.
const (
	Or  Operator = "or"
	And Operator = "and"
	Not Operator = "not"
)

// A Condition lets only some messages onto an edge. It has at least one tag.
type Condition struct {
	Operator Operator `json:"operator"`
	Tags     []string `json:"tags"`
}

// Holds reports whether a message with these tags passes. A nil Condition passes every message.
func (c *Condition) Holds(tags []string) bool {
	if c == nil {
		return true
	}
	present := 0
	for _, tag := range c.Tags {
		if slices.Contains(tags, tag) {
			present++
		}
	}
	switch c.Operator {
	case And:
		return present == len(c.Tags)
	case Not:
		return present == 0
	case Or:
		return present > 0
	default:
		return false
	}
}

// KeyText returns the text that is hashed for a message's keys.
func KeyText(keys []string) string { return strings.Join(keys, ":") }

// Partition returns the partition, of at least one, that a message's keys lead to.
func Partition(keys []string, partitions int) int {
	return int(Hash(KeyText(keys)) % uint64(partitions))
}

// Hash is SipHash-1-3 with a key of zeros, which is what Rust's DefaultHasher computes.
func Hash(text string) uint64 {
	s := sip{0x736f6d6570736575, 0x646f72616e646f6d, 0x6c7967656e657261, 0x7465646279746573}
	var word uint64
	for i := range len(text) {
		if word |= uint64(text[i]) << (i % 8 * 8); i%8 == 7 {
			s.absorb(word)
			word = 0
		}
	}
	s.absorb(word | uint64(len(text))<<56)
	s.v2 ^= 0xff
	for range 3 {
		s.round()
	}
	return s.v0 ^ s.v1 ^ s.v2 ^ s.v3
}

type sip struct{ v0, v1, v2, v3 uint64 }

func (s *sip) absorb(word uint64) {
	s.v3 ^= word
	s.round()
	s.v0 ^= word
}

func (s *sip) round() {
	s.v0 += s.v1
	s.v2 += s.v3
	s.v1 = bits.RotateLeft64(s.v1, 13) ^ s.v0
	s.v3 = bits.RotateLeft64(s.v3, 16) ^ s.v2
	s.v0 = bits.RotateLeft64(s.v0, 32) + s.v3
	s.v2 += s.v1
	s.v1 = bits.RotateLeft64(s.v1, 17) ^ s.v2
	s.v3 = bits.RotateLeft64(s.v3, 21) ^ s.v0
	s.v2 = bits.RotateLeft64(s.v2, 32)
}
