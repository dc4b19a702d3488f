package oclsim

import (
	"fmt"
	"io/fs"
	"path"

	"github.com/oclsim/oclsim/internal/base/linemap"
	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/internal/front/load"
	"github.com/oclsim/oclsim/interp"
)

// Input is a part of a program: code, options for compiling it, or a function written in Go.
type Input struct{ addTo func(*recipe) error }

// A recipe is all that the inputs of a program say.
type recipe struct {
	sources   []load.Source
	built     []int // the sources that are modules built in memory
	options   load.Options
	functions []interp.External
}

// File is the code in a file, whose name tells its language: .cl, .cu, .hip, .c, .ll, .bc or .spv.
func File(path string) Input {
	return Input{func(r *recipe) error {
		source, err := load.Read(path)
		r.sources = append(r.sources, source)
		return err
	}}
}

// String is code in a string. The name tells its language, as a file's does, and appears in findings.
func String(name, text string) Input {
	return Input{func(r *recipe) error {
		r.sources = append(r.sources, load.Source{Name: name, Text: []byte(text)})
		return nil
	}}
}

// FS is the code in a file of fsys, such as an embed.FS. The files that it names in #include are
// looked for in fsys too: beside the file that includes them, then at the root.
func FS(fsys fs.FS, name string) Input {
	return Input{func(r *recipe) error {
		text, err := fs.ReadFile(fsys, name)
		source := load.Source{Name: name, Text: text, Headers: map[string][]byte{}}
		gatherHeaders(fsys, name, text, source.Headers)
		r.sources = append(r.sources, source)
		return err
	}}
}

// gatherHeaders passes over files that it cannot read: the compiler knows which are really needed.
func gatherHeaders(fsys fs.FS, name string, text []byte, headers map[string][]byte) {
	for _, included := range linemap.Includes(string(text)) {
		for _, dir := range [...]string{path.Dir(name), "."} {
			header := path.Join(dir, included)
			if _, known := headers[header]; known {
				continue
			}
			if text, err := fs.ReadFile(fsys, header); err == nil {
				headers[header] = text
				gatherHeaders(fsys, header, text, headers)
			}
		}
	}
}

// Module is a module that was built in memory and prints itself as LLVM IR, such as an *ir.Module of
// github.com/llir/llvm. Unless it has debug information, findings name its functions and instructions.
func Module(m fmt.Stringer) Input {
	return Input{func(r *recipe) (err error) {
		defer func() { // llir panics at a malformed module
			if cause := recover(); cause != nil {
				err = fmt.Errorf("cannot print the module as IR: %v", cause)
			}
		}()
		r.built = append(r.built, len(r.sources))
		r.sources = append(r.sources, load.Source{Name: "module", Text: []byte(m.String()), Language: load.IR})
		return nil
	}}
}

// forgetText drops a module's positions, which are in a text that its author has never seen.
func forgetText(m *ir.Module) {
	m.Texts = nil
	for _, g := range m.Globals {
		g.Pos = ir.Pos{}
	}
	for _, f := range m.Functions {
		f.Pos = ir.Pos{}
		for in := range f.Instrs() {
			in.Pos = ir.Pos{}
		}
	}
}

// BuildOptions go to clang for all of the program's source, split as a shell would: "-DN=4 -cl-std=CL2.0".
func BuildOptions(options string) Input {
	return Input{func(r *recipe) error {
		r.options.BuildOptions += " " + options
		return nil
	}}
}

// Instantiate makes kernels of templates in CUDA or HIP source. A launch names one as it is named
// here: "gemm<64, float>".
func Instantiate(kernels ...string) Input {
	return Input{func(r *recipe) error {
		r.options.Instances = append(r.options.Instances, kernels...)
		return nil
	}}
}
