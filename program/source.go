package program

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/oclsim/oclsim/internal/base/usertext"
	"github.com/oclsim/oclsim/internal/front/ir"
)

// fileName returns the name that the user gave the compiler, unless the file is found only by
// its full path or beside the IR.
func (p *Program) fileName(f *ir.File) string {
	if f.Source != "" && f.Dir == "" || filepath.IsAbs(f.Name) {
		return f.Name
	}
	if name, ok := p.fileNames.Load(f); ok {
		return name.(string)
	}
	// IR that is shipped with its source is seldom run where it was compiled.
	candidates := []string{f.Name, filepath.Join(f.Dir, f.Name)}
	for _, text := range p.Module.Texts {
		candidates = append(candidates, filepath.Join(filepath.Dir(text.Name), f.Name))
	}
	name := candidates[max(slices.IndexFunc(candidates, isSourceFile), 0)]
	p.fileNames.Store(f, name)
	return name
}

// maxSourceSize keeps debug information that names some huge file from having it read.
const maxSourceSize = 256 << 20

func isSourceFile(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.Mode().IsRegular() && info.Size() <= maxSourceSize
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
	if s, ok := p.sources.Load(file); ok {
		return s.(*source)
	}
	s := &source{}
	if s.text, s.found = p.embeddedText(file); !s.found && isSourceFile(file) {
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
	for _, f := range p.Module.Files {
		if f.Source != "" && (f.Name == file || p.fileName(f) == file) {
			return f.Source, true
		}
	}
	for _, t := range p.Module.Texts {
		if t.Name == file {
			return t.Content, true
		}
	}
	return "", false
}
