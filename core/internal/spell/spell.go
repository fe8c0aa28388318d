// Package spell finds the name that a misspelt one was meant to be.
package spell

import "strings"

// longest bounds the work of one comparison; nobody mistypes a name longer than this by hand.
const longest = 100

// Nearest returns the first of the candidates closest to name, if any is close enough to be a slip
// of the hand. Letter case and the separators "-", "_" and " " make no difference.
func Nearest(name string, candidates []string) (string, bool) {
	return Within(name, candidates, (len([]rune(Fold(name)))+1)/3)
}

// Within is Nearest with a limit on the edits that may lie between the two names.
func Within(name string, candidates []string, edits int) (string, bool) {
	typed := []rune(Fold(name))
	if len(typed) > longest {
		return "", false
	}
	best, bound := "", edits+1 // a distance must stay below bound
	for _, candidate := range candidates {
		known := []rune(Fold(candidate))
		if max(len(known)-len(typed), len(typed)-len(known)) >= bound {
			continue
		}
		if d := distance(typed, known); d < bound {
			best, bound = candidate, d
		}
	}
	return best, best != ""
}

// Fold drops the letter case and the separators of a name.
func Fold(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '-' || r == '_' || r == ' ' {
			return -1
		}
		return r
	}, strings.ToLower(name))
}

// distance counts the insertions, deletions, substitutions and swaps of neighbours from a to b.
func distance(a, b []rune) int {
	older, previous, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range a {
		older, previous, row = previous, row, older
		row[0] = i + 1
		for j := range b {
			substitute := previous[j]
			if a[i] != b[j] {
				substitute++
			}
			row[j+1] = min(substitute, previous[j+1]+1, row[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
	}
	return row[len(b)]
}
