package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/oclsim/oclsim/internal/front/load"
	"github.com/oclsim/oclsim/internal/launch"
)

// sizeFlag is a size in up to three dimensions.
type sizeFlag []uint64

func (f *sizeFlag) Set(text string) (err error) {
	*f, err = launch.ParseSizes(text)
	return err
}

func (f *sizeFlag) String() string { return strings.Trim(fmt.Sprint(*f), "[]") }
func (f *sizeFlag) Type() string   { return "size" }

// launchFlags describe a launch, or amend the one that a .sim file describes.
type launchFlags struct {
	buildOptions                       []string
	kernel                             string
	global, local, offset, grid, block sizeFlag
	sharedMem                          uint32
	args, prints, saves, expects       []string
	within                             launch.Tolerance
}

func (f *launchFlags) register(cmd *cobra.Command) {
	f.registerProgram(cmd)
	flags := cmd.Flags()
	flags.Var(&f.global, "global", "the `SIZE` of the launch in work-items, such as 1024 or 512x256")
	flags.Var(&f.local, "local", "the `SIZE` of a work-group (default one that divides the global size)")
	flags.Var(&f.offset, "offset", "the global `ID` of the first work-item")
	flags.Var(&f.grid, "grid", "the `SIZE` of the launch in blocks, in place of --global")
	flags.Var(&f.block, "block", "the `SIZE` of a block, in place of --local")
	flags.Uint32Var(&f.sharedMem, "shared-mem", 0, "`BYTES` of dynamic shared memory")
	flags.StringArrayVarP(&f.args, "arg", "a", nil, "an argument, as `[NAME=]VALUE`; NAME is a parameter, a member of one, or a variable")
	flags.StringSliceVarP(&f.prints, "print", "p", nil, "print the buffer or variable `NAME` after the run")
	flags.StringArrayVar(&f.saves, "save", nil, "save a buffer after the run, as `NAME=FILE`: .npy, .png or raw bytes")
	flags.StringArrayVar(&f.expects, "expect", nil, "compare a buffer after the run, as `NAME=VALUE`")
	flags.Float64Var(&f.within.Absolute, "atol", 0, "the absolute `TOLERANCE` of --expect")
	flags.Float64Var(&f.within.Relative, "rtol", 0, "the relative `TOLERANCE` of --expect")
	flags.Uint64Var(&f.within.ULP, "ulp", 0, "the tolerance of --expect, as `N` units in the last place")
}

// registerProgram adds only the flags that choose a kernel.
func (f *launchFlags) registerProgram(cmd *cobra.Command) {
	cmd.Flags().StringVarP(&f.kernel, "kernel", "k", "", "the kernel's `NAME` or index, if the program has several; 'gemm<64, float>' instantiates a template")
	cmd.Flags().StringArrayVar(&f.buildOptions, "build-options", nil, "`OPTIONS` for the compiler, such as \"-DN=4 -cl-std=CL2.0\"")
	complete(cmd, "kernel", f.completeKernel)
	cmd.ValidArgsFunction = func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
		extensions := []string{"sim", "yaml", "yml"}
		for _, suffix := range load.Extensions() {
			extensions = append(extensions, suffix[1:])
		}
		return extensions, cobra.ShellCompDirectiveFilterFileExt
	}
}

func (f *launchFlags) loadOptions() load.Options {
	return load.Options{BuildOptions: strings.Join(f.buildOptions, " ")}
}

func (f *launchFlags) completeKernel(cmd *cobra.Command, files []string, _ string) (names []string, _ cobra.ShellCompDirective) {
	if p, err := load.Files(cmd.Context(), files, f.loadOptions()); err == nil {
		for _, k := range p.Kernels {
			names = append(names, k.Name)
		}
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}

// describe returns the run that the files and the flags make together.
func (f *launchFlags) describe(files []string) (*launch.Run, error) {
	run, err := f.readFiles(files)
	if err != nil {
		return nil, err
	}
	steps := run.Launches()
	for _, step := range steps {
		step.SharedMem = cmp.Or(int64(f.sharedMem), step.SharedMem)
	}
	hasSizes := slices.Concat(f.global, f.local, f.offset, f.grid, f.block) != nil
	if f.kernel != "" || f.args != nil || hasSizes {
		if len(steps) > 1 {
			return nil, errors.New("the pipeline has several launches, so flags cannot set their kernel, sizes or arguments")
		}
		if err := f.amend(steps[0]); err != nil {
			return nil, err
		}
	}
	outputs, err := f.outputs()
	run.Outputs = append(run.Outputs, outputs...)
	return run, err
}

// readFiles reads the one launch file, if there is one, and links the other files into its programs.
func (f *launchFlags) readFiles(files []string) (run *launch.Run, err error) {
	var sources []string
	for _, file := range files {
		described, err := launch.Read(file)
		switch {
		case err != nil:
			return nil, err
		case described == nil:
			sources = append(sources, file)
		case run != nil:
			return nil, fmt.Errorf("%s is a second launch file; run them one by one, or join them in a pipeline", file)
		default:
			run = described
		}
	}
	if run == nil {
		program := new(launch.Program)
		run = &launch.Run{Programs: []*launch.Program{program}, Steps: []*launch.Step{{Program: program, Repeat: 1}}}
	}
	for _, p := range run.Programs {
		p.Files = append(p.Files, sources...)
		p.BuildOptions = strings.TrimSpace(p.BuildOptions + " " + strings.Join(f.buildOptions, " "))
	}
	return run, nil
}

func (f *launchFlags) amend(step *launch.Step) error {
	step.Kernel = cmp.Or(f.kernel, step.Kernel)
	if f.offset != nil {
		step.Offset = f.offset
	}
	described := len(step.Args) > 0
	for _, text := range f.args {
		arg, err := launch.ParseArg(text)
		if err != nil {
			return err
		}
		arg.Replaces = described
		if described && arg.Name == "" {
			return fmt.Errorf("--arg %s: the launch file has arguments, so name the one to replace: NAME=VALUE", text)
		}
		step.Args = append(step.Args, arg)
	}
	return step.SetSizes(f.global, f.grid, f.local, f.block)
}

func (f *launchFlags) outputs() (list []launch.Output, err error) {
	for _, name := range f.prints {
		list = append(list, launch.Output{Where: launch.Where{File: "--print " + name}, Buffer: name, Print: true})
	}
	for _, text := range f.saves {
		name, path, _ := strings.Cut(text, "=")
		if path == "" {
			return nil, fmt.Errorf("--save %s: write NAME=FILE", text)
		}
		list = append(list, launch.Output{Where: launch.Where{File: "--save " + text}, Buffer: name, Save: path})
	}
	for _, text := range f.expects {
		name, value, _ := strings.Cut(text, "=")
		where := launch.Where{File: "--expect " + text}
		expected, err := launch.ParseData(where, value)
		if err != nil {
			return nil, err
		}
		list = append(list, launch.Output{Where: where, Buffer: name, Expect: expected, Within: f.within})
	}
	switch {
	case !(f.within.Absolute >= 0 && f.within.Relative >= 0): // NaN too
		return nil, errors.New("a tolerance is a number from 0 up")
	case f.within != launch.Tolerance{} && f.expects == nil:
		return nil, errors.New("--atol, --rtol and --ulp apply to --expect, which is not given")
	}
	return list, nil
}
