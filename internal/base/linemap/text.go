package linemap

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/oclsim/oclsim/internal/base/usertext"
)

type text struct {
	name, content string
	lines         []string
	code          []string // lines, with spaces for comments, for the insides of literals and for directives
	hasDirectives bool     // that renumber
	gives         map[string]bool
}

var patterns = sync.OnceValue(func() (p struct{ renumbers, include, directive, operands, skipped *regexp.Regexp }) {
	p.renumbers = regexp.MustCompile(`^\s*(l|[0-9]|\\|/\*)`)
	p.include = regexp.MustCompile(`^[ \t]*include[ \t]*["<]([^">\n]+)`)
	p.directive = regexp.MustCompile(`^\s*(?:#|%:)\s*([a-z]*)`)
	p.operands = regexp.MustCompile(`^\s*([^\s"]*)\s*("[^"]*")?`)
	p.skipped = regexp.MustCompile(`(?s)//(?:\\\r?\n|[^\n])*|/\*.*?\*/|\bR"\w*\(.*?\)\w*"|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'`)
	return p
})

// afterHashes returns what follows each # of a text.
func afterHashes(content string) []string {
	return strings.Split(strings.ReplaceAll(content, "%:", "#"), "#")[1:]
}

// MayRenumber is a quick test, which a text that has a #line directive always passes.
func MayRenumber(content string) bool {
	return slices.ContainsFunc(afterHashes(content), patterns().renumbers.MatchString)
}

// Includes returns the names of the files that a text may include.
func Includes(content string) (names []string) {
	for _, rest := range afterHashes(content) {
		if match := patterns().include.FindStringSubmatch(rest); match != nil {
			names = append(names, match[1])
		}
	}
	return names
}

// blank puts spaces for a comment, or for the inside of a literal.
func blank(skipped string) string {
	spaces := []byte(skipped)
	for i, c := range spaces {
		isQuote := skipped[0] != '/' && (i == 0 || i == len(spaces)-1)
		if c != '\n' && !isQuote {
			spaces[i] = ' '
		}
	}
	return string(spaces)
}

// maxNumberings bounds the cases that directives under #if are followed through.
const maxNumberings = 16

// A cutter walks through a text's directives.
type cutter struct {
	*text
	rename     func(string) string
	done       []*stretch
	open       []*stretch // one for each numbering that may be in force
	conditions []condition
}

// A condition is an #if that has not ended.
type condition struct {
	before, after []numbering // at its start, and at the ends of its branches so far
	hasElse       bool
}

// cut returns a text's stretches.
func cut(t Text, rename func(string) string) []*stretch {
	c := cutter{rename: rename, text: &text{
		name: t.Name, content: t.Content, gives: map[string]bool{},
		lines: usertext.Lines(t.Content),
		code:  usertext.Lines(patterns().skipped.ReplaceAllStringFunc(t.Content, blank)),
	}}
	c.change(0, 0, []numbering{{name: t.Name, shift: 1}})
	for first := 0; first < len(c.lines); {
		end := first + 1
		for end < len(c.lines) && strings.HasSuffix(c.lines[end-1], `\`) {
			end++
		}
		c.read(first, end)
		first = end
	}
	c.change(len(c.lines), len(c.lines), nil)
	return c.done
}

// read takes the lines that backslashes join into one.
func (c *cutter) read(first, end int) {
	var raw, code string
	for i := first; i < end; i++ {
		part := strings.TrimSuffix(c.lines[i], `\`)
		raw += part
		code += c.code[i][:len(part)]
	}
	match := patterns().directive.FindStringSubmatch(code)
	if match == nil {
		return
	}
	clear(c.code[first:end])
	keyword, operands := match[1], len(match[0])
	isMarker := keyword == "" && strings.IndexAny(code[operands:], "0123456789") == 0
	if keyword == "line" || isMarker {
		c.change(first, end, c.renumbered(raw[operands:], code[operands:], end))
	} else {
		c.branch(keyword, end)
	}
}

// renumbered returns the numberings after a directive, given the index of the line that follows it.
func (c *cutter) renumbered(raw, code string, next int) []numbering {
	c.hasDirectives = true
	at := patterns().operands.FindStringSubmatchIndex(code)
	digits := code[at[2]:at[3]]
	nameStart, nameEnd := at[4], at[5]
	number, err := strconv.ParseUint(digits, 10, 31)
	numberings := c.numberings()
	for i, old := range numberings {
		n := numbering{name: old.name, shift: int(number) - next, directed: true, unknown: err != nil}
		if digits == "__LINE__" {
			n.shift, n.unknown = old.shift-1, old.unknown
		}
		if nameStart >= 0 {
			n.name = c.rename(unquote(raw[nameStart:nameEnd]))
			c.gives[n.name] = true
		} else if rest := strings.TrimSpace(code[at[1]:]); rest != "" && rest != "__FILE__" {
			n.unknown = true // a macro gives the name
		}
		numberings[i] = n
	}
	return numberings
}

func unquote(literal string) string {
	if name, err := strconv.Unquote(literal); err == nil {
		return name
	}
	return strings.Trim(literal, `"`)
}

// branch follows a conditional directive.
func (c *cutter) branch(keyword string, next int) {
	if strings.HasPrefix(keyword, "if") {
		c.conditions = append(c.conditions, condition{before: c.numberings()})
		return
	}
	if len(c.conditions) == 0 {
		return
	}
	inner := &c.conditions[len(c.conditions)-1]
	switch keyword {
	case "else", "elif", "elifdef", "elifndef":
		inner.after = append(inner.after, c.numberings()...)
		inner.hasElse = keyword == "else"
		c.change(next, next, inner.before)
	case "endif":
		after := slices.Concat(inner.after, c.numberings())
		if !inner.hasElse {
			after = append(after, inner.before...)
		}
		c.change(next, next, after)
		c.conditions = c.conditions[:len(c.conditions)-1]
	}
}

func (c *cutter) numberings() (list []numbering) {
	for _, s := range c.open {
		list = append(list, s.numbering)
	}
	return list
}

// change ends the open stretches at one index, and starts those of some numberings at another.
func (c *cutter) change(end, first int, numberings []numbering) {
	old := c.open
	c.open = nil
	for _, s := range old {
		if slices.Contains(numberings, s.numbering) {
			c.open = append(c.open, s)
			continue
		}
		s.end = end
		c.done = append(c.done, s)
	}
	for _, n := range numberings {
		if len(c.open) >= maxNumberings {
			n = numbering{name: c.name, directed: true, unknown: true}
		}
		if !slices.Contains(c.numberings(), n) {
			c.open = append(c.open, &stretch{numbering: n, text: c.text, first: first})
		}
	}
}

// hasToken reports whether a token starts at a column of a line or, for column 0, anywhere on it.
func (t *text) hasToken(index, column int) bool {
	code := t.code[index]
	if column <= 0 {
		return strings.TrimSpace(code) != ""
	}
	if column > len(code) || code[column-1] == ' ' || code[column-1] == '\t' {
		return false
	}
	return column == 1 || !isWordByte(code[column-1]) || !isWordByte(code[column-2])
}

func isWordByte(c byte) bool {
	return c == '_' || c >= 0x80 || '0' <= c && c <= '9' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z'
}

// definitionEnd returns the last line of the function whose name is on a line, if a body follows that name.
func (t *text) definitionEnd(index int, name string) (last int, ok bool) {
	start := wordIndex(t.code[index], name)
	if start < 0 {
		return 0, false
	}
	depth := 0
	for last = index; last < len(t.code); last++ {
		for _, c := range []byte(t.code[last][start:]) {
			switch {
			case c == '{':
				depth++
			case c == '}' && depth == 1:
				return last, true
			case c == '}' && depth > 1:
				depth--
			case depth == 0 && (c == ';' || c == '}'):
				return 0, false
			}
		}
		start = 0
	}
	return last - 1, depth > 0 // the branches of an #if may leave braces unmatched
}

// wordIndex returns where an identifier first stands in a line, or -1.
func wordIndex(line, word string) int {
	for i := 0; word != "" && i+len(word) <= len(line); i++ {
		end := i + len(word)
		isWhole := (i == 0 || !isWordByte(line[i-1])) && (end == len(line) || !isWordByte(line[end]))
		if isWhole && line[i:end] == word {
			return i
		}
	}
	return -1
}
