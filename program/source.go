package program

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/oclsim/oclsim/internal/base/linemap"
	"github.com/oclsim/oclsim/internal/base/usertext"
	"github.com/oclsim/oclsim/internal/front/ir"
)

// A sourceCache holds the files that have been asked for, by name.
type sourceCache struct {
	mutex   sync.Mutex
	files   map[string]*source
	numbers *linemap.Map // nil until a file is asked for
}

type source struct {
	text  string
	found bool
	lines func() []string
}

// Source returns the text of a file that a Place names: the source that the compiler embedded,
// the IR text, or else the file on disk. After #line, its lines have the numbers that the compiler
// gave them. If directives give several lines one number, it is the text around a kernel.
func (p *Program) Source(file string) (string, bool) {
	if text, found := p.SourceAround(Place{File: file}); found {
		return text, true
	}
	if i := slices.IndexFunc(p.Kernels, func(k *Kernel) bool { return k.Place.File == file }); i >= 0 {
		return p.SourceAround(p.Kernels[i].Place)
	}
	return "", false
}

// SourceAround is Source for the text that has a place's own line, of those that share its number.
func (p *Program) SourceAround(place Place) (string, bool) {
	p.sources.mutex.Lock()
	defer p.sources.mutex.Unlock()
	if numbers := p.numbers(); numbers.Affects(place.File) {
		return numbers.Around(place.presumed())
	}
	s := p.source(place.File)
	return s.text, s.found
}

// SourceLine returns the line that a place is on, or "" if that cannot be read or told from another.
func (p *Program) SourceLine(place Place) string {
	p.sources.mutex.Lock()
	defer p.sources.mutex.Unlock()
	if numbers := p.numbers(); numbers.Affects(place.File) {
		return numbers.Line(place.presumed())
	}
	lines := p.source(place.File).lines()
	if place.Line < 1 || place.Line > len(lines) {
		return ""
	}
	return lines[place.Line-1]
}

// PlaceOfLine returns the place that the compiler gives to a line of a file, as an editor counts
// them. It reports false if #line directives leave that open.
func (p *Program) PlaceOfLine(file string, line int) (Place, bool) {
	p.sources.mutex.Lock()
	defer p.sources.mutex.Unlock()
	if numbers := p.numbers(); numbers.Affects(file) {
		presumed, ok := numbers.Presumed(file, line)
		return Place{File: presumed.File, Line: presumed.Line}, ok
	}
	return Place{File: file, Line: line}, true
}

func (p Place) presumed() linemap.Place {
	return linemap.Place{File: p.File, Line: p.Line, Column: p.Column, Function: p.Function}
}

// The functions below need the cache's lock.

func (p *Program) numbers() *linemap.Map {
	if p.sources.numbers == nil {
		texts := p.compiledTexts()
		mayRenumber := slices.ContainsFunc(texts, func(t linemap.Text) bool { return linemap.MayRenumber(t.Content) })
		if !mayRenumber || p.Target.Dialect == Triton { // in Python, what looks like a directive is a comment
			texts = nil
		}
		p.sources.numbers = linemap.New(texts, p.declarations(), p.placeName)
	}
	return p.sources.numbers
}

// compiledTexts returns the files that debug information names, and those that they include: a
// header that renames all its code is named nowhere.
func (p *Program) compiledTexts() (texts []linemap.Text) {
	seen := map[string]bool{}
	add := func(name string) {
		if !seen[filepath.Clean(name)] && !IsEmbedded(name) && p.source(name).found {
			seen[filepath.Clean(name)] = true
			texts = append(texts, linemap.Text{Name: name, Content: p.source(name).text})
		}
	}
	for _, f := range ir.Of(p).Files {
		add(ir.Of(p).FileName(f))
	}
	for i := 0; i < len(texts); i++ {
		for _, name := range linemap.Includes(texts[i].Content) {
			add(filepath.Join(filepath.Dir(texts[i].Name), name))
			add(name)
		}
	}
	return texts
}

// declarations returns where each function's definition starts.
func (p *Program) declarations() (places []linemap.Place) {
	for _, f := range ir.Of(p).Functions {
		if s := f.Scope; s != nil && s.File != nil {
			places = append(places, linemap.Place{File: ir.Of(p).FileName(s.File), Line: s.Line, Function: s.Function})
		}
	}
	return places
}

// placeName returns what places call the file that a directive names.
func (p *Program) placeName(name string) string {
	clean := filepath.Clean(name)
	for _, f := range ir.Of(p).Files {
		if filepath.Clean(f.Name) == clean || filepath.Join(f.Dir, f.Name) == clean {
			return ir.Of(p).FileName(f)
		}
	}
	return name
}

func (p *Program) source(file string) *source {
	cache := &p.sources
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
