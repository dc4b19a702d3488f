// Package cc is the compiler driver behind oclsim cc, which builds whole CUDA and HIP programs.
//
// Clang reads a CUDA or HIP file twice. The device's side becomes unoptimised IR, as for a single
// launch. The host's side becomes a native object that carries that IR where a fat binary would be,
// and registers it with the runtime library when the program starts. Other files, and the link, go
// to the host's compiler.
package cc

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/oclsim/oclsim/internal/base/usertext"
	"github.com/oclsim/oclsim/internal/front/nvcc"
	"github.com/oclsim/oclsim/internal/front/toolkit"
)

// Driver runs command lines.
type Driver struct {
	Toolkit toolkit.Toolkit
	Version string // oclsim's
	// NoLibrary says why there is no runtime library to link, if there is none.
	NoLibrary      error
	Stdin          io.Reader
	Stdout, Stderr io.Writer
}

// Status is the error of a tool or program that has failed and said why. It is the exit status.
type Status int

func (s Status) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

// build is the work of one command line.
type build struct {
	*nvcc.Command
	tools
	toolkit   toolkit.Toolkit
	noLibrary error
	scratch   string
}

// Run does what a command line asks for.
func (d *Driver) Run(ctx context.Context, c *nvcc.Command) error {
	if c.Query != nvcc.NoQuery {
		_, err := io.WriteString(d.Stdout, d.answer(c))
		return err
	}
	b := build{
		Command:   c,
		tools:     tools{stdin: d.Stdin, stdout: d.Stdout, stderr: d.Stderr, verbose: c.Verbose || c.DryRun, dryRun: c.DryRun},
		toolkit:   d.Toolkit,
		noLibrary: d.NoLibrary,
	}
	b.showSettings()
	onlyOptions := len(c.Inputs) == 0 && len(c.Linker) == 0
	if c.Dialect == nvcc.HIPCC && onlyOptions && len(c.Forwarded) > 0 {
		return b.passOn(ctx)
	}
	if err := b.checkInputs(); err != nil {
		return err
	}
	var err error
	b.scratch, err = os.MkdirTemp("", "oclsim-cc-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(b.scratch) //nolint:errcheck // nothing depends on it
	return b.run(ctx)
}

func (b *build) checkInputs() error {
	if len(b.Inputs) == 0 && b.Phase != nvcc.DeviceLink && len(b.Linker) == 0 {
		return errors.New("no file is given; see oclsim cc --help")
	}
	for _, input := range b.Inputs {
		switch input.Language {
		case nvcc.Unknown:
			return fmt.Errorf("cannot tell the language of %s from its name; give it with -x", input.Path)
		case nvcc.DeviceBinary:
			return fmt.Errorf("%s: oclsim reads no PTX, cubins or fat binaries; compile the source", input.Path)
		}
		info, err := os.Stat(input.Path)
		if err != nil {
			return usertext.FileError("read", input.Path, err)
		}
		if output, err := os.Stat(b.Output); err == nil && info.Mode().IsRegular() && os.SameFile(info, output) {
			return fmt.Errorf("-o would overwrite the input %s", input.Path)
		}
	}
	if b.Output != "" && !b.joinsInputs() && len(b.sources()) > 1 {
		return errors.New("-o names one file, but each of several sources has an output of its own")
	}
	return nil
}

// joinsInputs reports whether the command has one output for all its inputs.
func (b *build) joinsInputs() bool {
	return !slices.Contains([]nvcc.Phase{nvcc.Compile, nvcc.Preprocess, nvcc.ListDependencies}, b.Phase)
}

func (b *build) sources() []nvcc.Input {
	return slices.DeleteFunc(slices.Clone(b.Inputs), func(input nvcc.Input) bool { return input.Language == nvcc.Binary })
}

func (b *build) run(ctx context.Context) error {
	if b.Phase == nvcc.DeviceLink {
		return b.linkDevice(ctx)
	}
	var binaries []string
	for i, input := range b.Inputs {
		if input.Language == nvcc.Binary {
			binaries = append(binaries, input.Path)
			continue
		}
		object := b.output(stem(input.Path) + ".o")
		if b.joinsInputs() {
			object = filepath.Join(b.scratch, fmt.Sprintf("%d-%s.o", i, stem(input.Path)))
		}
		if err := b.translate(ctx, input, object); err != nil {
			return err
		}
		binaries = append(binaries, object)
	}
	switch b.Phase {
	case nvcc.Archive:
		return b.archive(ctx, binaries)
	case nvcc.Link:
		return b.link(ctx, binaries)
	case nvcc.Run:
		if err := b.link(ctx, binaries); err != nil {
			return err
		}
		program, err := filepath.Abs(b.output(defaultProgram))
		if err != nil {
			return err
		}
		return b.show(ctx, append([]string{program}, b.RunArgs...))
	}
	return nil
}

// translate takes a source as far as the command goes, which is at most to an object.
func (b *build) translate(ctx context.Context, input nvcc.Input, object string) error {
	rules, err := b.translator(input).translate(ctx, object)
	if err != nil || !b.Dependencies.Wanted || b.dryRun {
		return err
	}
	return b.writeDependencies(input.Path, rules)
}

// A translator compiles or preprocesses one source. It returns the files, if the command wants
// them, in which compilers have listed the source's dependencies.
type translator interface {
	translate(ctx context.Context, object string) (rules []string, err error)
}

func (b *build) translator(input nvcc.Input) translator {
	if input.Language == nvcc.CUDA || input.Language == nvcc.HIP {
		return newGPUSource(b, input)
	}
	return hostSource{b, input}
}

// output returns the file that -o names, or else the one of the given name in the output folder.
func (b *build) output(name string) string { return cmp.Or(b.Output, filepath.Join(b.OutputDir, name)) }

func stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }
