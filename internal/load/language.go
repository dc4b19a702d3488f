package load

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/oclsim/oclsim/internal/clang"
)

// Language is the form of an input.
type Language uint8

// The languages.
const (
	Unknown Language = iota
	IR               // LLVM IR text
	Bitcode
	SPIRV
	OpenCL
	CUDA
	HIP
	C
)

var extensions = [...]struct {
	suffix   string
	language Language
}{
	{".cl", OpenCL}, {".cu", CUDA}, {".hip", HIP}, {".c", C}, {".ll", IR}, {".bc", Bitcode}, {".spv", SPIRV},
	{".ocl", OpenCL}, {".cuh", CUDA},
}

// Extensions lists the endings of the files that can be loaded.
func Extensions() []string {
	var suffixes []string
	for _, e := range extensions {
		suffixes = append(suffixes, e.suffix)
	}
	return suffixes
}

// LanguageOf tells a file's language from its name.
func LanguageOf(name string) Language {
	for _, e := range extensions {
		if strings.EqualFold(filepath.Ext(name), e.suffix) {
			return e.language
		}
	}
	return Unknown
}

func (s Source) language() Language {
	switch {
	case s.Language != Unknown:
		return s.Language
	case clang.IsBitcode(s.Text):
		return Bitcode
	case clang.IsSPIRV(s.Text):
		return SPIRV
	}
	return LanguageOf(s.Name)
}

// source returns the language as the compiler knows it, if it is one that needs compiling.
func (l Language) source() (clang.Language, bool) {
	switch l {
	case OpenCL:
		return clang.OpenCL, true
	case CUDA:
		return clang.CUDA, true
	case HIP:
		return clang.HIP, true
	case C:
		return clang.C, true
	}
	return 0, false
}

// The largest inputs, in bytes.
const (
	maxIRSize    = 256 << 20
	maxOtherSize = 64 << 20
)

func (l Language) checkSize(name string, size int64) error {
	limit := int64(maxOtherSize)
	if l == IR {
		limit = maxIRSize
	}
	if size > limit {
		return fmt.Errorf("%s has %d bytes, over the limit of %d MiB", name, size, limit>>20)
	}
	return nil
}

// Read reads an input from a file. Its includes are looked for beside it.
func Read(path string) (Source, error) {
	info, err := os.Stat(path)
	if pathError, ok := err.(*os.PathError); ok {
		return Source{}, fmt.Errorf("cannot read %s: %w", path, pathError.Err)
	}
	if !info.Mode().IsRegular() {
		return Source{}, fmt.Errorf("cannot read %s: it is not a regular file", path)
	}
	if err := LanguageOf(path).checkSize(path, info.Size()); err != nil {
		return Source{}, err
	}
	text, err := os.ReadFile(path)
	return Source{Name: path, Text: text, onDisk: true}, err
}
