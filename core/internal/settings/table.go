// Package settings defines each modelled configuration key once, and parses values as Hadoop does.
// Its table is the source for the checks on a file, the editor's completion and the reference page.
package settings

import (
	"slices"
	"strings"
)

// A Key is a setting that the engine models.
type Key struct {
	// Name is the full key, such as "tez.grouping.min-size".
	Name string `json:"name"`
	// Type is the syntax of its values.
	Type Type `json:"type"`
	// Default is empty if the key has none, or if the code that reads it computes one.
	Default string `json:"default,omitempty"`
	// Old are deprecated names that still set the key.
	Old []string `json:"old,omitempty"`
	// Choices are the usual values of a Choice.
	Choices []string `json:"choices,omitempty"`
	// Meaning describes the key in a sentence or two.
	Meaning string `json:"meaning"`
}

// A Type is the syntax of a setting's values.
type Type string

// The types.
const (
	Size     Type = "size"     // bytes, in 64 bits
	Count    Type = "count"    // a whole number
	Fraction Type = "fraction" // a float32
	Switch   Type = "switch"   // true or false
	Choice   Type = "choice"   // one of a few words
)

// table is complete once the package is initialized, and never changes after that.
var table []Key

func define(k Key) Key {
	table = append(table, k)
	return k
}

// Table returns every modelled key, sorted by name.
func Table() []Key {
	keys := slices.Clone(table)
	slices.SortStableFunc(keys, func(a, b Key) int { return strings.Compare(a.Name, b.Name) })
	return keys
}

// Lookup finds a key by its name or by an old one.
func Lookup(name string) (Key, bool) {
	for _, k := range table {
		if k.Name == name || slices.Contains(k.Old, name) {
			return k, true
		}
	}
	return Key{}, false
}
