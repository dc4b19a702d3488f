package ir

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/oclsim/oclsim/internal/base/usertext"
)

// FileName returns the name that the user gave the compiler, unless the file is found only by
// its full path or beside the IR.
func (m *Module) FileName(f *File) string {
	if f.Source != "" && f.Dir == "" || filepath.IsAbs(f.Name) {
		return f.Name
	}
	if name, ok := m.fileNames.Load(f); ok {
		return name.(string)
	}
	// IR that is shipped with its source is seldom run where it was compiled.
	candidates := []string{f.Name, filepath.Join(f.Dir, f.Name)}
	if m.Triton { // it gives only a file's base name, which the working folder may have too
		candidates = []string{usertext.ShortPath(filepath.Join(f.Dir, f.Name)), f.Name}
	}
	for _, text := range m.Texts {
		candidates = append(candidates, filepath.Join(filepath.Dir(text.Name), f.Name))
	}
	name := candidates[max(slices.IndexFunc(candidates, IsSourceFile), 0)]
	m.fileNames.Store(f, name)
	return name
}

// maxSourceSize keeps debug information that names some huge file from having it read.
const maxSourceSize = 256 << 20

// IsSourceFile reports whether a path leads to a file that may be read as source.
func IsSourceFile(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.Mode().IsRegular() && info.Size() <= maxSourceSize
}
