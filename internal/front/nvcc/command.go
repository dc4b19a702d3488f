// Package nvcc reads the command lines of nvcc and hipcc.
//
// One table of options serves both. An option that it lacks goes to the host's compiler, as with
// nvcc's --forward-unknown-opts, and as hipcc passes all that it does not know to clang.
package nvcc

import (
	"path/filepath"
	"slices"
	"strings"
)

// Dialect says whose command line is read.
type Dialect uint8

// The dialects.
const (
	// NVCC splits lists at commas, takes .cu files for CUDA and .cpp files for host code.
	NVCC Dialect = iota
	// HIPCC takes values as they are, and C++ files for HIP.
	HIPCC
)

// Phase is where a command stops.
type Phase uint8

// The phases.
const (
	Link Phase = iota
	Compile
	Preprocess
	ListDependencies
	DeviceLink
	Archive
	Run
)

// Query is a question that a command answers in place of compiling.
type Query uint8

// The queries.
const (
	NoQuery Query = iota
	Version
	Help
	ListRealArchs
	ListVirtualArchs
)

// Language is what an input holds.
type Language uint8

// The languages.
const (
	Unknown Language = iota
	Binary           // an object or a library
	C
	CXX
	Assembly
	CUDA
	HIP
	DeviceBinary // PTX, a cubin or a fat binary
)

// Input is a file to compile or link.
type Input struct {
	Path     string
	Language Language
}

// Dependencies says how to write the rule for make that lists what a source includes.
type Dependencies struct {
	Wanted   bool
	NoSystem bool     // leave out the system's headers
	Phony    bool     // add an empty rule for each header
	File     string   // empty for the default
	Targets  []string // empty for the object
}

// Command is a command line, sorted by what its words mean.
type Command struct {
	Dialect Dialect
	Phase   Phase
	Query   Query
	Inputs  []Input

	Output, OutputDir string
	Dependencies      Dependencies

	Archs       []string // all that were named, such as sm_80 and gfx90a
	Standard    string   // such as c++17; empty for the default
	Relocatable bool     // device code may refer to that of other files

	Preprocessor []string // macros and include paths, for both sides
	Macros       []string // the definitions that only CUDA and HIP files see
	Forwarded    []string // the options that the table lacks
	Host         []string // for the host's compiler alone
	Linker       []string // libraries and the linker's options, in their order

	HostCompiler, Archiver string
	Shared                 bool
	NoRuntime              bool // link no runtime library
	RunArgs                []string

	Verbose, DryRun bool
}

// Compiling returns the options for compiling host code, apart from the preprocessor's.
func (c *Command) Compiling() []string { return slices.Concat(c.Forwarded, c.Host) }

// languageOf tells an input's language from its name.
func languageOf(path string, d Dialect) Language {
	switch filepath.Ext(path) {
	case ".o", ".obj", ".a", ".lib", ".so", ".lo", ".res":
		return Binary
	case ".c":
		return C
	case ".s", ".S":
		return Assembly
	case ".hip":
		return HIP
	case ".ptx", ".cubin", ".fatbin", ".hsaco":
		return DeviceBinary
	case ".cu":
		if d == HIPCC {
			return HIP
		}
		return CUDA
	case ".cc", ".cpp", ".cxx", ".c++", ".C":
		if d == HIPCC {
			return HIP
		}
		return CXX
	}
	if strings.Contains(filepath.Base(path), ".so.") {
		return Binary
	}
	return Unknown
}
