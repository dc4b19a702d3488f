package repl

import (
	"errors"
	"strings"

	"github.com/oclsim/oclsim/internal/debug/debugger"
)

// The commands that show values.

// maxRepeated is how many scalars are shown of an array that was asked for with @.
const maxRepeated = 1 << 16

// parseStyle reads the /FORMAT that expressions may start with.
func parseStyle(arguments string) (debugger.Style, string, error) {
	var style debugger.Style
	if rest, given := strings.CutPrefix(arguments, "/"); given {
		letter, expressions := splitCommand(rest)
		if len(letter) != 1 || !strings.Contains("xduotc", letter) {
			return style, "", errors.New("the formats are /x, /d, /u, /o, /t and /c")
		}
		style.Base, arguments = letter[0], expressions
	}
	if arguments == "" {
		return style, "", errUsage
	}
	return style, arguments, nil
}

func (r *REPL) print(arguments string) error {
	style, text, err := parseStyle(arguments)
	if err != nil {
		return err
	}
	if strings.Contains(text[1:], "@") {
		style.Most = maxRepeated
	}
	values, err := r.selected().EvaluateAll(text)
	for _, v := range values {
		if problem := v.Problem(); problem != nil {
			r.say("error: %s: %v", v.Name, problem)
		} else {
			r.say("%s = %s", v.Name, v.Format(style))
		}
	}
	return err
}

func (r *REPL) whatis(expression string) error {
	if expression == "" {
		return errUsage
	}
	v := r.selected().Evaluate(expression)
	if v.Err() != nil && v.Type.Size == 0 {
		return v.Err()
	}
	r.say("%v", v.Type)
	for _, field := range v.Type.Fields {
		r.say("  %s", field.Type.Declare(field.Name))
	}
	return nil
}
