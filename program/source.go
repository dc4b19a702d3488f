package program

import (
	"os"
	"strings"
	"sync"

	"github.com/oclsim/oclsim/internal/base/usertext"
	"github.com/oclsim/oclsim/internal/front/ir"
)

type source struct {
	text  string
	found bool
	lines func() []string
}

// Source returns the text of a file that a Place names: the source that the compiler embedded,
// the IR text, or else the file on disk.
func (p *Program) Source(file string) (string, bool) {
	s := p.source(file)
	return s.text, s.found
}

// SourceLine returns the line that a place is on, or "" if its file cannot be read.
func (p *Program) SourceLine(place Place) string {
	lines := p.source(place.File).lines()
	if place.Line < 1 || place.Line > len(lines) {
		return ""
	}
	return lines[place.Line-1]
}

func (p *Program) source(file string) *source {
	if s, ok := p.sources.Load(file); ok {
		return s.(*source)
	}
	s := &source{}
	if s.text, s.found = p.embeddedText(file); !s.found && ir.IsSourceFile(file) {
		data, err := os.ReadFile(file)
		s.text, s.found = string(data), err == nil
	}
	s.text = strings.TrimPrefix(s.text, "\uFEFF")
	if !strings.Contains(s.text, "\n") {
		s.text = strings.ReplaceAll(s.text, "\r", "\n")
	}
	s.lines = sync.OnceValue(func() []string { return usertext.Lines(s.text) })
	p.sources.Store(file, s)
	return s
}

func (p *Program) embeddedText(file string) (string, bool) {
	for _, f := range ir.Of(p).Files {
		if f.Source != "" && (f.Name == file || ir.Of(p).FileName(f) == file) {
			return f.Source, true
		}
	}
	for _, t := range ir.Of(p).Texts {
		if t.Name == file {
			return t.Content, true
		}
	}
	return "", false
}
