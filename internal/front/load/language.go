package load

import (
	"path/filepath"
	"strings"

	"github.com/oclsim/oclsim/internal/base/usertext"
	"github.com/oclsim/oclsim/internal/front/clang"
	"github.com/oclsim/oclsim/internal/front/spirv"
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
	{".ocl", OpenCL}, {".cuh", CUDA}, {".llir", IR},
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
	case spirv.IsModule(s.Text):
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

// sizeLimit returns the most bytes that an input may have.
func (l Language) sizeLimit() int64 {
	if l == IR {
		return 256 << 20
	}
	return 64 << 20
}

// Read reads an input from a file. Its includes are looked for beside it.
func Read(path string) (Source, error) {
	text, err := usertext.ReadBytes(path, LanguageOf(path).sizeLimit())
	return Source{Name: path, Text: text, onDisk: true}, err
}
