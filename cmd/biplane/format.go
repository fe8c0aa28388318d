package main

import (
	"fmt"
	"strings"

	"github.com/biplane-dag/biplane/cmd/biplane/internal/term"
	"github.com/biplane-dag/biplane/core/route"
)

// count formats one of the engine's counts, where -1 means unknown.
func count[N int | int64](n N) string {
	if n < 0 {
		return "?"
	}
	return term.Number(int64(n))
}

func bounds(b route.Bounds) string {
	if b.Min == b.Max {
		return count(b.Min)
	}
	return count(b.Min) + "–" + count(b.Max)
}

func seconds(milliseconds int64) string {
	return fmt.Sprintf("%s.%03d s", term.Number(milliseconds/1000), milliseconds%1000)
}

// simpleName drops the package from the name of a Java class.
func simpleName(class string) string { return class[strings.LastIndex(class, ".")+1:] }

func arrow(from, to string) string { return from + " → " + to }
