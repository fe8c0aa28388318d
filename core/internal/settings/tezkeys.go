package settings

import (
	_ "embed" // for tezKeys
	"strings"
)

//go:embed tez-keys.txt
var tezKeys string

// scopeOf returns the narrowest scope that may set a key, or nothing if Tez does not know the key.
func scopeOf(key string) string {
	_, rest, _ := strings.Cut(tezKeys, "\n"+key+" ")
	scope, _, _ := strings.Cut(rest, "\n")
	return scope
}

// WiderScope returns "AM" or "DAG" if Tez forbids a vertex to set key, because only that scope may.
func WiderScope(key string) (scope string, ok bool) {
	scope = scopeOf(key)
	return scope, scope == "AM" || scope == "DAG"
}

// knownNames lists the keys that are modelled, and then the others that Tez knows.
func knownNames() []string {
	var names []string
	for _, k := range table {
		names = append(append(names, k.Name), k.Old...)
	}
	for line := range strings.Lines(tezKeys) {
		if name, _, _ := strings.Cut(line, " "); name != "#" {
			names = append(names, name)
		}
	}
	return names
}
