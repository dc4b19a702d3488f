package capture

import (
	"regexp"
	"sync"
)

const (
	// A gap is what may stand between the tokens of a directive.
	gap = `(?:[ \t]|/\*.*?\*/)*`
	// inclusion matches a directive, an operator or a build option that reads another file.
	inclusion = `(?m)^\x{FEFF}?` + gap + `(?:#|%:)` + gap + `(?:include|include_next|import|embed)\b|\b__has_include|` +
		`(?:^|\s)--?(?:include|imacros)`
)

var (
	inclusionPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(inclusion) })
	splicePattern    = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\\\r?\n`) })
)

// StandsAlone reports whether C source, built with some options, needs no other file. If so it can
// be saved as it is, for the user to edit.
func StandsAlone(text []byte, options string) bool {
	text = splicePattern().ReplaceAll(text, nil)
	return !inclusionPattern().Match(text) && !inclusionPattern().MatchString(options)
}
