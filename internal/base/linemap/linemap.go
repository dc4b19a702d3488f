// Package linemap finds the line that a compiler means by a file and a number, in source that has
// #line directives.
//
// Debug information gives only the presumed name and number, which several lines may share: a
// preamble's second line, and the second after "#line 1". So each text is cut into stretches of
// consecutive numbers, and every stretch with the name and number offers a candidate. A directive
// under #if may or may not have counted, so the lines after it are in a stretch for each case. The
// candidate that is meant lies in the body of the place's function, and has a token at its column.
// If that leaves several, or none, the line is not known.
package linemap

import (
	"slices"
	"strings"
)

// Text is a file as the compiler read it.
type Text struct{ Name, Content string }

// Place is a position as the compiler gave it. Column and Function may be unknown.
type Place struct {
	File         string
	Line, Column int
	Function     string
}

// Map is the numbering of a program's texts. Goroutines may not share it.
type Map struct {
	stretches map[string][]*stretch // by presumed name
	affected  map[string]bool       // the names that have a directive, or that one gives
	// incomplete says that some directive's number is a macro, so that lines are in no stretch.
	incomplete bool
	functions  map[string][]Place // by identifier
	bodies     map[string][]body  // by identifier, once asked for
}

// A stretch is lines of a text that the compiler numbers consecutively.
type stretch struct {
	numbering
	text       *text
	first, end int // indices in text.lines
	view       *view
}

// A numbering gives the line of index i the number i+shift, in the file of the given name.
type numbering struct {
	name     string
	shift    int
	directed bool // by a directive
	unknown  bool // shift is not known
}

func (s *stretch) index(number int) (i int, ok bool) {
	i = number - s.shift
	return i, s.first <= i && i < s.end
}

// New maps some texts, given where each function is declared. Rename turns the name in a directive
// into the one that places have.
func New(texts []Text, functions []Place, rename func(string) string) *Map {
	m := &Map{
		stretches: map[string][]*stretch{}, affected: map[string]bool{},
		functions: map[string][]Place{}, bodies: map[string][]body{},
	}
	for _, f := range functions {
		m.functions[identifier(f.Function)] = append(m.functions[identifier(f.Function)], f)
	}
	// Clang embeds a text again under each name that the text's directives give.
	mapped := map[string]bool{}
	var again []Text
	for _, t := range texts {
		stretches := cut(t, rename)
		if slices.ContainsFunc(stretches, func(s *stretch) bool { return s.named(t.Name) }) {
			again = append(again, t)
			continue
		}
		mapped[t.Content] = true
		m.add(t.Name, stretches)
	}
	for _, t := range again {
		if !mapped[t.Content] {
			m.add(t.Name, cut(t, rename))
		}
	}
	return m
}

// named reports whether a directive of the stretch's text gives a name.
func (s *stretch) named(name string) bool { return s.name == name && s.text.gives[name] }

func (m *Map) add(name string, stretches []*stretch) {
	for _, s := range stretches {
		if s.directed {
			m.affected[name] = true
			m.affected[s.name] = true
		}
		if s.unknown {
			m.incomplete = true
		} else {
			m.stretches[s.name] = append(m.stretches[s.name], s)
		}
	}
}

// Affects reports whether a file's numbers may be other than those of its own lines.
func (m *Map) Affects(file string) bool { return m.affected[file] }

// A candidate is a line that has a place's name and number.
type candidate struct {
	*stretch
	index int
}

func (c candidate) line() string { return c.text.lines[c.index] }

// Line returns the text of a place's line, or "" if that is not known.
func (m *Map) Line(p Place) string {
	if c, ok := m.find(p); ok {
		return c.line()
	}
	return ""
}

func (m *Map) candidates(p Place) (list []candidate) {
	for _, s := range m.stretches[p.File] {
		if i, ok := s.index(p.Line); ok {
			list = append(list, candidate{s, i})
		}
	}
	return list
}

func (m *Map) find(p Place) (found candidate, ok bool) {
	list := m.candidates(p)
	bodies := m.bodiesOf(p.Function)
	inside := slices.DeleteFunc(slices.Clone(list), func(c candidate) bool {
		return !slices.ContainsFunc(bodies, func(b body) bool { return b.holds(c) })
	})
	if len(inside) > 0 {
		list = inside
	} else if m.incomplete {
		return found, false
	}
	// A file that has the function just where the generated text says is the one that the author wrote.
	if i := slices.IndexFunc(inside, func(c candidate) bool { return !c.text.hasDirectives }); i >= 0 {
		return inside[i], true
	}
	list = slices.DeleteFunc(list, func(c candidate) bool { return !c.text.hasToken(c.index, p.Column) })
	if len(list) == 0 || slices.ContainsFunc(list, func(c candidate) bool { return c.line() != list[0].line() }) {
		return found, false
	}
	return list[0], true
}

// Presumed returns the name and number that the compiler gives a text's own line, if there is only one.
func (m *Map) Presumed(name string, line int) (p Place, ok bool) {
	var places []Place
	for _, stretches := range m.stretches {
		for _, s := range stretches {
			if s.text.name == name && s.first < line && line <= s.end {
				places = append(places, Place{File: s.name, Line: line - 1 + s.shift})
			}
		}
	}
	if len(places) != 1 {
		return p, false
	}
	return places[0], true
}

// A body is the lines of a function's definition.
type body struct {
	text        *text
	first, last int
}

func (b body) holds(c candidate) bool {
	return c.text == b.text && b.first <= c.index && c.index <= b.last
}

// bodiesOf returns where the functions of a name are defined, or nil unless all of them are found.
func (m *Map) bodiesOf(function string) []body {
	name := identifier(function)
	if bodies, known := m.bodies[name]; known {
		return bodies
	}
	var bodies []body
	for _, declared := range m.functions[name] {
		before := len(bodies)
		for _, c := range m.candidates(declared) {
			if last, ok := c.text.definitionEnd(c.index, name); ok {
				bodies = append(bodies, body{c.text, c.index, last})
			}
		}
		if len(bodies) == before && m.affected[declared.File] {
			bodies = nil
			break
		}
	}
	m.bodies[name] = bodies
	return bodies
}

// identifier returns a function's name as its definition has it: "scan" for "lib::scan<int>".
func identifier(function string) string {
	name, _, _ := strings.Cut(function, "<")
	return name[strings.LastIndexByte(name, ':')+1:]
}
