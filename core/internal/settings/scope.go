package settings

import (
	_ "embed" // for scopes
	"strings"
)

//go:embed scopes.txt
var scopes string

// WiderScope returns "AM" or "DAG" if Tez forbids a vertex to set key, because only that scope may.
func WiderScope(key string) (scope string, ok bool) {
	_, rest, _ := strings.Cut(scopes, "\n"+key+" ")
	scope, _, _ = strings.Cut(rest, "\n")
	return scope, scope == "AM" || scope == "DAG"
}
