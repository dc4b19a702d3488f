package dap

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/go-dap"

	"github.com/oclsim/oclsim/internal/front/ir"
)

// sources holds the files that the editor cannot open, and is sent instead. A reference is an index plus one.
type sources struct{ sent []sentFile }

type sentFile struct{ name, text string }

// remap replaces the longest start of a path that is a key of the source map or, in reverse, a value.
func (s *server) remap(path string, reverse bool) (mapped string, found bool) {
	longest := -1
	for from, to := range s.config.SourceMap {
		if reverse {
			from, to = to, from
		}
		from = strings.TrimSuffix(filepath.ToSlash(from), "/")
		if rest, starts := strings.CutPrefix(filepath.ToSlash(path), from); starts && (rest == "" || rest[0] == '/') && len(from) > longest {
			mapped, longest = filepath.Join(to, rest), len(from)
		}
	}
	return mapped, longest >= 0
}

// editorPath returns where the editor finds a file that the program names.
func (s *server) editorPath(file string) string {
	candidates := []string{file}
	for _, f := range ir.Of(s.run.Launch().Kernel.Program).Files {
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

// programFile is the inverse of source.
func (s *server) programFile(source dap.Source) string {
	if n := source.SourceReference; n > 0 && n <= len(s.sent) {
		return s.sent[n-1].name
	}
	_, files := s.run.Names()
	wanted, _ := os.Stat(source.Path)
	for _, file := range files {
		path := s.editorPath(file)
		if info, _ := os.Stat(path); path == source.Path || os.SameFile(info, wanted) {
			return file
		}
	}
	if mapped, found := s.remap(source.Path, true); found {
		return mapped
	}
	return source.Path
}

func (s *server) source(file string) *dap.Source {
	path := s.editorPath(file)
	text, known := s.run.Launch().Kernel.Program.Source(file)
	if _, err := os.Stat(path); err == nil || !known {
		return &dap.Source{Name: filepath.Base(path), Path: path}
	}
	i := slices.Index(s.sent, sentFile{file, text})
	if i < 0 {
		i, s.sent = len(s.sent), append(s.sent, sentFile{file, text})
	}
	return &dap.Source{Name: filepath.Base(file), SourceReference: i + 1}
}

func (s *server) sourceText(request *dap.SourceRequest) error {
	n := request.Arguments.SourceReference
	if source := request.Arguments.Source; source != nil && source.SourceReference != 0 {
		n = source.SourceReference
	}
	if n < 1 || n > len(s.sent) {
		return fmt.Errorf("the text of that file is not known; %q in the launch configuration can say where it is", "sourceMap")
	}
	return s.respond(request, &dap.SourceResponse{Body: dap.SourceResponseBody{Content: s.sent[n-1].text}})
}
