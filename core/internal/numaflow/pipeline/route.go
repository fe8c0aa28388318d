package pipeline

import (
	"math/bits"
	"slices"
	"strings"
)

// DropTag makes a vertex drop the message that carries it. "U+005C" is literal text, not an escape.
const DropTag = "U+005C__DROP__"

// Operator is how a condition compares its tags with a message's.
type Operator string

// The operators. With any other value, no message is forwarded.
const (
	Or  Operator = "or"  // the message has at least one of the tags
	And Operator = "and" // it has all of them
	Not Operator = "not" // it has none of them
)

// A Condition is the conditional forwarding rule of an edge.
type Condition struct {
	Operator Operator `json:"operator"` // how Tags are compared with a message's tags
	Tags     []string `json:"tags"`     // never empty
}

// Holds reports whether a message with these tags is forwarded. A nil Condition forwards every message.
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
	}
	return false
}

// KeyText returns the text that is hashed for a message's keys.
func KeyText(keys []string) string { return strings.Join(keys, ":") }

// Partition returns the partition for a message's keys. partitions must be at least 1.
func Partition(keys []string, partitions int) int {
	return int(Hash(KeyText(keys)) % uint64(partitions))
}

// Hash is SipHash-1-3 with a key of zeros, which is what Rust's DefaultHasher computes.
func Hash(text string) uint64 {
	s := sip{0x736f6d6570736575, 0x646f72616e646f6d, 0x6c7967656e657261, 0x7465646279746573}
	var word uint64
	for i := range len(text) {
		word |= uint64(text[i]) << (i % 8 * 8)
		if i%8 == 7 {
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
