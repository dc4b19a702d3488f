package repl

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/oclsim/oclsim/internal/base/usertext"
	"github.com/oclsim/oclsim/internal/debug/debugger"
	"github.com/oclsim/oclsim/workitem"
)

// count reads a number from 1 up, which may be left out.
func count(text string) (int, error) {
	if text == "" {
		return 1, nil
	}
	n, err := strconv.Atoi(text)
	if err != nil || n < 1 {
		return 0, errUsage
	}
	return n, nil
}

// integer reads a number of any sign, which may be left out.
func integer(text string, otherwise int) (int, error) {
	if text == "" {
		return otherwise, nil
	}
	n, err := strconv.ParseInt(text, 10, 32)
	if err != nil {
		return 0, errUsage
	}
	return int(n), nil
}

// parseTarget evaluates something to watch. A bare address stands for what is there.
func (r *REPL) parseTarget(expression string) (*debugger.Target, error) {
	if expression == "" {
		return nil, errUsage
	}
	if _, err := strconv.ParseUint(expression, 0, 64); err == nil {
		expression = "*" + expression
	}
	return r.selected().Evaluate(expression).Target()
}

// parseItem reads a global id, or a local id and a group's: "3 1 group 2".
func (r *REPL) parseItem(text string) (workitem.ID, error) {
	local, group, grouped := cutKeyword(text, "of group", "of block", "group", "block")
	id, err := parseID(local)
	if !grouped || err != nil {
		return id, err
	}
	whole := r.run.Launch().Range
	at, err := parseID(group)
	for d := range id {
		if id[d] >= whole.Local[d] || at[d] >= whole.Groups()[d] {
			return id, fmt.Errorf("the launch has only %s", r.extent())
		}
		id[d] += whole.Offset[d] + at[d]*whole.Local[d]
	}
	return id, err
}

// parseID reads up to three numbers, also as the debugger prints them: (1,2,0).
func parseID(text string) (id workitem.ID, err error) {
	numbers := strings.FieldsFunc(text, func(c rune) bool { return strings.ContainsRune(" \t,()", c) })
	if len(numbers) == 0 || len(numbers) > len(id) {
		return id, errUsage
	}
	for d, number := range numbers {
		id[d], err = strconv.ParseUint(number, 10, 64)
		if err != nil {
			return id, errUsage
		}
	}
	return id, nil
}

// cutKeyword parts text at the first of some words that stands alone.
func cutKeyword(text string, keywords ...string) (before, after string, found bool) {
	padded := " " + strings.ReplaceAll(text, "\t", " ") + " "
	for _, keyword := range keywords {
		for _, next := range [...]string{" ", "("} {
			if i := strings.Index(padded, " "+keyword+next); i >= 0 {
				return strings.TrimSpace(padded[:i]), strings.TrimSpace(padded[i+1+len(keyword):]), true
			}
		}
	}
	return text, "", false
}

// parseLimits reads the work-item and the condition that end a command, and returns what is before them.
func (r *REPL) parseLimits(arguments string, b *debugger.Breakpoint) (string, error) {
	rest, condition, conditional := cutKeyword(arguments, "if")
	rest, item, single := cutKeyword(rest, "workitem", "wi", "thread")
	if !single { // after a condition, the other two words may be variables
		condition, item, single = cutKeyword(condition, "workitem")
	}
	if conditional && condition == "" {
		return "", errUsage
	}
	b.Condition = condition
	if !single {
		return rest, nil
	}
	id, err := r.parseItem(item)
	b.Item = &id
	return rest, err
}

// parseLocation reads LINE, FILE:LINE or FUNCTION. The empty text is the selected frame's line.
func (r *REPL) parseLocation(text string) (debugger.Location, error) {
	here := r.selected().Place
	if text == "" {
		return debugger.Location{File: here.File, Line: here.Line}, nil
	}
	colon := strings.LastIndexByte(text, ':')
	line, err := strconv.Atoi(text[colon+1:])
	switch {
	case err != nil && colon >= 0 && !strings.Contains(text, "::"), err == nil && line < 1:
		return debugger.Location{}, fmt.Errorf("%s is not a line", usertext.Quote(text[colon+1:]))
	case err != nil:
		return debugger.Location{Function: strings.TrimPrefix(text, "@")}, nil
	case colon < 0:
		return debugger.Location{File: here.File, Line: line}, nil
	}
	return debugger.Location{File: strings.Trim(text[:colon], `"'`), Line: line}, nil
}
