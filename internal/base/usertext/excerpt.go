package usertext

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// maxContext is how many bytes of a long line are shown on each side of the caret.
const maxContext = 160

// Excerpt returns a line as it is safe to show, and the white space that puts a caret under a column.
func Excerpt(line string, column int) (shown, indent string) {
	before, after := splitAtColumn(line, column)
	before = Escape(clipStart(before))
	return before + Escape(Shorten(after, maxContext)), blanks(before)
}

// splitAtColumn cuts a line at a compiler's column, which counts bytes from 1. Column 0 stands
// for the line's first word.
func splitAtColumn(line string, column int) (before, after string) {
	at := min(column-1, len(line))
	if column <= 0 {
		at = len(line) - len(strings.TrimLeft(line, " \t"))
	}
	at = runeStart(line, at)
	return line[:at], line[at:]
}

func runeStart(text string, at int) int {
	for at > 0 && at < len(text) && !utf8.RuneStart(text[at]) {
		at--
	}
	return at
}

func clipStart(text string) string {
	if len(text) <= maxContext {
		return text
	}
	return "..." + text[runeStart(text, len(text)-maxContext):]
}

// blanks returns white space as wide as text. Tabs stay, so that any tab width lines up.
func blanks(text string) string {
	var out strings.Builder
	for _, r := range text {
		switch kind := width.LookupRune(r).Kind(); {
		case r == '\t':
			out.WriteByte('\t')
		case unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf):
		case kind == width.EastAsianWide, kind == width.EastAsianFullwidth:
			out.WriteString("  ")
		default:
			out.WriteByte(' ')
		}
	}
	return out.String()
}
