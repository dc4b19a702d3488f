package ir

import (
	"fmt"

	"github.com/oclsim/oclsim/internal/base/usertext"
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
	shown, indent := usertext.Excerpt(e.Pos.LineText(), max(int(e.Pos.Col), 1))
	return fmt.Sprintf("%s: %s\n%5d | %s\n      | %s^", e.Pos, usertext.Escape(e.Message), e.Pos.Line, shown, indent)
}
