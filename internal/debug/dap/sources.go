package dap

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/google/go-dap"

	"github.com/oclsim/oclsim/internal/debug/debugger"
	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/program"
)

// sources translates between the program's names for files and the editor's.
type sources struct {
	mapping map[string]string // the launch configuration's source map
	// sent holds the files that the editor cannot open, and is sent instead. A reference is an index plus one.
	sent []sentFile
}

type sentFile struct{ name, text string }

// remap replaces the longest start of a path that is a key of the source map or, in reverse, a value.
func (s *sources) remap(path string, reverse bool) (mapped string, found bool) {
	longest := -1
	for from, to := range s.mapping {
		if reverse {
			from, to = to, from
		}
		from = strings.TrimSuffix(filepath.ToSlash(from), "/")
		rest, starts := strings.CutPrefix(filepath.ToSlash(path), from)
		wholeNames := rest == "" || rest[0] == '/'
		if starts && wholeNames && len(from) > longest {
			mapped = filepath.Join(to, rest)
			longest = len(from)
		}
	}
	return mapped, longest >= 0
}

// editorPath returns where the editor finds a file that the program names.
func (s *sources) editorPath(run *debugger.Run, file string) string {
	candidates := []string{file}
	for _, f := range ir.Of(run.Launch().Kernel.Program).Files {
		if f.Name == file && f.Dir != "" && !filepath.IsAbs(file) {
			candidates = append(candidates, filepath.Join(f.Dir, file))
		}
	}
	full, err := filepath.Abs(file)
	if err != nil {
		full = file
	}
	for _, path := range append(candidates, full) {
		if mapped, found := s.remap(path, false); found {
			return mapped
		}
	}
	return full
}

// programFile is the inverse of describe.
func (s *sources) programFile(run *debugger.Run, source dap.Source) string {
	if sent, ok := s.byReference(source.SourceReference); ok {
		return sent.name
	}
	_, files := run.Names()
	module := ir.Of(run.Launch().Kernel.Program)
	for _, f := range module.Files {
		files = append(files, module.FileName(f))
	}
	wanted, _ := os.Stat(source.Path)
	for _, file := range files {
		path := s.editorPath(run, file)
		if info, _ := os.Stat(path); path == source.Path || os.SameFile(info, wanted) {
			return file
		}
	}
	if mapped, found := s.remap(source.Path, true); found {
		return mapped
	}
	return source.Path
}

// describe returns a place's file as the editor knows it: by its path or, if there is none or
// #line has given its lines other numbers, by a reference.
func (s *sources) describe(run *debugger.Run, place program.Place) *dap.Source {
	file := place.File
	path := s.editorPath(run, file)
	p := run.Launch().Kernel.Program
	text, known := p.SourceAround(place)
	own, numbered := p.PlaceOfLine(file, place.Line)
	isOwnLine := numbered && own.File == file && own.Line == place.Line
	if _, err := os.Stat(path); err == nil && isOwnLine || !known {
		return &dap.Source{Name: filepath.Base(path), Path: path}
	}
	sent := sentFile{name: file, text: text}
	if !slices.Contains(s.sent, sent) {
		s.sent = append(s.sent, sent)
	}
	return &dap.Source{Name: filepath.Base(file), SourceReference: slices.Index(s.sent, sent) + 1}
}

// programLine returns the place that the program has for a line of the editor's.
func (s *sources) programLine(run *debugger.Run, source dap.Source, line int) (program.Place, error) {
	file := s.programFile(run, source)
	if _, sent := s.byReference(source.SourceReference); sent {
		return program.Place{File: file, Line: line}, nil
	}
	place, ok := run.Launch().Kernel.Program.PlaceOfLine(file, line)
	if !ok {
		return place, errors.New("the #line directives leave this line's number open; set a function breakpoint")
	}
	return place, nil
}

// editorColumn converts a place's column, which counts bytes from 1, to UTF-16 code units from 0.
func editorColumn(p *program.Program, place program.Place) int {
	offset := max(place.Column-1, 0)
	line := p.SourceLine(place)
	if offset > len(line) {
		return offset
	}
	return len(utf16.Encode([]rune(line[:offset])))
}

func (s *sources) byReference(reference int) (sentFile, bool) {
	if reference < 1 || reference > len(s.sent) {
		return sentFile{}, false
	}
	return s.sent[reference-1], true
}

func (s *server) sourceText(request *dap.SourceRequest) error {
	n := request.Arguments.SourceReference
	if source := request.Arguments.Source; source != nil && source.SourceReference != 0 {
		n = source.SourceReference
	}
	sent, ok := s.sources.byReference(n)
	if !ok {
		return fmt.Errorf("the text of that file is not known; %q in the launch configuration can say where it is", "sourceMap")
	}
	return s.respond(request, &dap.SourceResponse{Body: dap.SourceResponseBody{Content: sent.text}})
}
