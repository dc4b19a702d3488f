// Package spell suggests what a mistyped name was meant to be.
package spell

import (
	"fmt"
	"strings"
)

// Nearest returns the first of the candidates that is fewest edits from word, ignoring letter
// case, or "" if none is close enough to be a likely slip.
func Nearest(word string, candidates []string) string {
	typed := []rune(strings.ToLower(word))
	best := ""
	limit := min((len(typed)+1)/2, 2+len(typed)/4)
	for _, candidate := range candidates {
		other := []rune(strings.ToLower(candidate))
		if max(len(other)-len(typed), len(typed)-len(other)) > limit {
			continue
		}
		if d := distance(typed, other); d <= limit && d < max(len(typed), len(other)) {
			best = candidate
			limit = d - 1
		}
	}
	return best
}

// Hint returns a remark to follow a mistyped word, ` (did you mean "scan"?)`, or "" if there is none.
func Hint(word string, candidates []string) string {
	if nearest := Nearest(word, candidates); nearest != "" && nearest != word {
		return fmt.Sprintf(" (did you mean %q?)", nearest)
	}
	return ""
}

// distance counts the insertions, deletions, replacements and swaps of neighbours from a to b.
func distance(a, b []rune) int {
	// The table's last three rows: row[j] is the distance from a[:i+1] to b[:j].
	older := make([]int, len(b)+1)
	last := make([]int, len(b)+1)
	row := make([]int, len(b)+1)
	for j := range last {
		last[j] = j
	}
	for i := range a {
		row[0] = i + 1
		for j := range b {
			replace := last[j]
			if a[i] != b[j] {
				replace++
			}
			row[j+1] = min(replace, last[j+1]+1, row[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
		older, last = last, older
		last, row = row, last
	}
	return last[len(b)]
}
