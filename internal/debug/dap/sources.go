package dap

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/go-dap"

	"github.com/oclsim/oclsim/internal/debug/debugger"
	"github.com/oclsim/oclsim/internal/front/ir"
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

// describe returns a file of the program as the editor knows it: by its path, or else by a reference.
func (s *sources) describe(run *debugger.Run, file string) *dap.Source {
	path := s.editorPath(run, file)
	text, known := run.Launch().Kernel.Program.Source(file)
	if _, err := os.Stat(path); err == nil || !known {
		return &dap.Source{Name: filepath.Base(path), Path: path}
	}
	sent := sentFile{name: file, text: text}
	if !slices.Contains(s.sent, sent) {
		s.sent = append(s.sent, sent)
	}
	return &dap.Source{Name: filepath.Base(file), SourceReference: slices.Index(s.sent, sent) + 1}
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
