// Package settings holds each modelled configuration key once, and reads values as Hadoop does.
// Its table feeds the checks on a file, the editor's completion and the reference page.
package settings

import (
	"slices"
	"strings"
)

// A Key is a setting that the engine models.
type Key struct {
	Name string `json:"name"`
	Type Type   `json:"type"`
	// Default is empty if the key has none, or if the code that reads it works one out.
	Default string `json:"default,omitempty"`
	// Old are deprecated names that still set the key.
	Old []string `json:"old,omitempty"`
	// Choices are the usual values of a Choice.
	Choices []string `json:"choices,omitempty"`
	Meaning string   `json:"meaning"`
}

// Type says how a value is written.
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
