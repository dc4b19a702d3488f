package linemap

import (
	"slices"
	"strings"
)

// A view is a file as its numbers describe it. Stretches that share numbers are in different views.
type view struct {
	stretches []*stretch
	content   string
}

// maxViewLines keeps "#line 2000000000" from making a text of as many lines.
const maxViewLines = 200_000

// Around returns a text in which the place's line, and those around it, have the numbers that the
// compiler gave them. For a place with no line, there must be only one such text.
func (m *Map) Around(p Place) (content string, ok bool) {
	stretches := m.stretches[p.File]
	if len(stretches) == 0 {
		return "", false
	}
	if stretches[0].view == nil {
		arrange(stretches)
	}
	if p.Line > 0 {
		c, ok := m.find(p)
		if !ok {
			return "", false
		}
		return c.view.content, true
	}
	only := stretches[0].view
	if slices.ContainsFunc(stretches, func(s *stretch) bool { return s.view != only }) {
		return "", false
	}
	return only.content, true
}

// arrange puts each stretch in the first view that has room for it. A text with no directives is a view by itself.
func arrange(stretches []*stretch) {
	var views []*view
	for _, s := range stretches {
		if !s.text.hasDirectives {
			s.view = &view{content: s.text.content}
			continue
		}
		i := slices.IndexFunc(views, func(v *view) bool { return !slices.ContainsFunc(v.stretches, s.overlaps) })
		if i < 0 {
			i = len(views)
			views = append(views, new(view))
		}
		s.view = views[i]
		s.view.stretches = append(s.view.stretches, s)
	}
	for _, v := range views {
		v.fill()
	}
}

func (s *stretch) overlaps(other *stretch) bool {
	return max(s.first+s.shift, other.first+other.shift) < min(s.end+s.shift, other.end+other.shift)
}

func (v *view) fill() {
	var lines []string
	for _, s := range v.stretches {
		for i := s.first; i < s.end; i++ {
			number := i + s.shift
			if number < 1 || number > maxViewLines {
				continue
			}
			lines = append(lines, make([]string, max(number-len(lines), 0))...)
			lines[number-1] = s.text.lines[i]
		}
	}
	if lines != nil {
		v.content = strings.Join(lines, "\n") + "\n"
	}
}
