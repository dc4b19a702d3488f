package program

import (
	"os"
	"strings"
	"sync"

	"github.com/oclsim/oclsim/internal/base/usertext"
	"github.com/oclsim/oclsim/internal/front/ir"
)

// A sourceCache holds the files that have been asked for, by name.
type sourceCache struct {
	mutex sync.Mutex
	files map[string]*source
}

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
	cache := &p.sources
	cache.mutex.Lock()
	defer cache.mutex.Unlock()
	if cache.files[file] == nil {
		if cache.files == nil {
			cache.files = map[string]*source{}
		}
		cache.files[file] = p.readSource(file)
	}
	return cache.files[file]
}

func (p *Program) readSource(file string) *source {
	text, found := p.embeddedText(file)
	if !found && ir.IsSourceFile(file) {
		data, err := os.ReadFile(file)
		text, found = string(data), err == nil
	}
	text = strings.TrimPrefix(text, "\uFEFF")
	if !strings.Contains(text, "\n") {
		text = strings.ReplaceAll(text, "\r", "\n")
	}
	return &source{text: text, found: found, lines: sync.OnceValue(func() []string { return usertext.Lines(text) })}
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
