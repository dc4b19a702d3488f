package ir

import (
	"fmt"
	"strings"
	"unicode"
)

// Error is a fault in a module, with its place.
type Error struct {
	Pos     Pos
	Message string
}

// Error returns the place and the message, then the offending line with a caret under it.
func (e *Error) Error() string {
	if e.Pos.Text == nil {
		return e.Message
	}
	const reach = 100 // of a very long line, in bytes each side of the caret
	line := e.Pos.LineText()
	at := min(max(int(e.Pos.Col)-1, 0), len(line))
	before, after := line[:at], line[at:]
	if len(before) > reach {
		before = "..." + before[len(before)-reach:]
	}
	if len(after) > reach {
		after = after[:reach] + "..."
	}
	indent := strings.Map(func(r rune) rune {
		if r == '\t' {
			return r
		}
		return ' '
	}, before)
	return fmt.Sprintf("%s: %s\n%5d | %s\n      | %s^", e.Pos, printable(e.Message), e.Pos.Line, printable(before+after), indent)
}

// printable keeps the control characters of a damaged file away from the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if r != '\t' && unicode.IsControl(r) {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}
