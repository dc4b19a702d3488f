package report

import (
	"slices"
	"strings"

	"github.com/oclsim/oclsim/plugins"
)

// silencedByComment reports whether a line that takes part in f says "// oclsim: ignore".
func silencedByComment(f plugins.Finding) bool {
	return slices.ContainsFunc(f.Locations, func(l plugins.Location) bool {
		kinds, ok := ignoredKinds(l.Source)
		return ok && (len(kinds) == 0 || slices.Contains(kinds, string(f.Kind)))
	})
}

// ignoredKinds reads "oclsim: ignore KIND, KIND -- reason" from a line's comment.
func ignoredKinds(line string) (kinds []string, ok bool) {
	before, after, found := strings.Cut(strings.ToLower(line), "oclsim:")
	opener := strings.TrimSpace(before)
	inComment := strings.Contains(opener, "//") || strings.Contains(opener, "/*") || strings.HasSuffix(opener, ";")
	if !found || !inComment {
		return nil, false
	}
	for _, end := range []string{"--", "*/", "//", "("} {
		after, _, _ = strings.Cut(after, end)
	}
	words := strings.Fields(strings.ReplaceAll(after, ",", " "))
	if len(words) == 0 || words[0] != "ignore" {
		return nil, false
	}
	return words[1:], true
}
