package report

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"github.com/oclsim/oclsim/internal/usertext"
	"github.com/oclsim/oclsim/plugins"
)

// maxContext is how many bytes of a long line are shown on each side of the caret.
const maxContext = 160

// excerpt writes a location's line, and under it a caret with the location's label.
func (t Text) excerpt(out *strings.Builder, l plugins.Location, color string) {
	number := ""
	if l.Line > 0 {
		number = strconv.Itoa(l.Line)
	}
	margin := max(len(number), 5)
	gutter := func(text string) string { return t.paint(faint, fmt.Sprintf("%*s |", margin, text)) }
	line := strings.TrimRight(cmp.Or(l.Source, l.Instruction), " \t\r")
	if line == "" {
		if l.Label != "" {
			fmt.Fprintf(out, "%s %s\n", gutter(""), t.paint(color, l.Label))
		}
		return
	}
	before, after := splitAtColumn(line, l.Column)
	before, after = usertext.Escape(clipStart(before)), usertext.Escape(usertext.Shorten(after, maxContext))
	fmt.Fprintf(out, "%s %s%s\n", gutter(number), before, after)
	if l.Column > 0 || l.Label != "" {
		fmt.Fprintf(out, "%s %s%s\n", gutter(""), blanks(before), t.paint(color, strings.TrimSpace("^ "+l.Label)))
	}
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
