package cc

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/oclsim/oclsim/internal/front/nvcc"
)

const defaultProgram = "a.out"

func (b *build) link(ctx context.Context, binaries []string) error {
	words, err := b.hostCompiler()
	if err != nil {
		return err
	}
	library := openMPLibrary(b)
	for _, option := range b.Compiling() {
		if asksForOpenMP(option) && library == "" && b.Dialect == nvcc.HIPCC {
			option = "-fopenmp=libgomp" // clang would link its own, which is not installed
		}
		words = append(words, option)
	}
	if b.Shared {
		words = append(words, "-shared")
	}
	if b.Verbose && b.Dialect == nvcc.HIPCC {
		words = append(words, "-v") // CMake reads the linker's command line
	}
	words = append(words, "-o", b.output(defaultProgram), "-L"+b.toolkit.Lib())
	// As for nvcc, the order of objects and libraries does not matter.
	words = slices.Concat(words, []string{"-Wl,--start-group"}, b.linkOrder(binaries), []string{"-Wl,--end-group"})
	if slices.Contains(b.Linker, "-r") {
		return b.show(ctx, words)
	}
	if library != "" {
		words = append(words, library, "-Wl,-rpath,"+filepath.Dir(library))
	}
	if !b.NoRuntime {
		if b.noLibrary != nil {
			return b.noLibrary
		}
		words = append(words, "-lcudadevrt", "-lcudart_static")
	}
	// The compiler that the user names may be one for C.
	return b.show(ctx, append(words, "-lstdc++", "-lm", "-lrt", "-lpthread", "-ldl"))
}

// linkOrder puts objects first, and libraries where they stood among the linker's options, which
// may bracket them.
func (b *build) linkOrder(binaries []string) []string {
	objects := slices.DeleteFunc(binaries, func(path string) bool { return slices.Contains(b.Linker, path) })
	return slices.Concat(objects, b.Linker)
}

// linkDevice writes an empty object: relocatable device code is linked when it is first launched.
// Sources among the inputs are compiled only for their errors, as nvcc keeps no host code of theirs.
func (b *build) linkDevice(ctx context.Context) error {
	for _, source := range b.sources() {
		if err := b.translate(ctx, source, filepath.Join(b.scratch, "discarded.o")); err != nil {
			return err
		}
	}
	words, err := b.hostCompiler()
	if err != nil {
		return err
	}
	return b.show(ctx, append(words, "-c", "-o", b.output("a_dlink.o"), "-x", "c", os.DevNull))
}

func (b *build) archive(ctx context.Context, objects []string) error {
	path := b.output("a.a")
	if !b.dryRun {
		if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) { // or old members would stay
			return err
		}
	}
	return b.show(ctx, append([]string{cmp.Or(b.Archiver, "ar"), "qcs", path}, objects...))
}
