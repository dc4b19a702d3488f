package report

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/oclsim/oclsim/internal/base/usertext"
	"github.com/oclsim/oclsim/plugins"
)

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
	shown, indent := usertext.Excerpt(line, l.Column)
	fmt.Fprintf(out, "%s %s\n", gutter(number), shown)
	if l.Column > 0 || l.Label != "" {
		fmt.Fprintf(out, "%s %s%s\n", gutter(""), indent, t.paint(color, strings.TrimSpace("^ "+l.Label)))
	}
}
