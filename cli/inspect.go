package cli

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/oclsim/oclsim/internal/base/usertext"
	"github.com/oclsim/oclsim/internal/device"
	"github.com/oclsim/oclsim/internal/front/load"
	"github.com/oclsim/oclsim/internal/host/hpvm"
	"github.com/oclsim/oclsim/internal/launch"
	"github.com/oclsim/oclsim/internal/report"
	"github.com/oclsim/oclsim/program"
)

// maxTrials is how long inspect tries launches of one program's kernels.
const maxTrials = 20 * time.Second

func (a *app) inspectCommand() *cobra.Command {
	var f launchFlags
	var lowered bool
	cmd := &cobra.Command{
		Use:   "inspect FILE...",
		Short: "List a program's kernels and variables, with a launch to start from; or draw its HPVM graphs",
		Args:  needFiles,
		RunE: func(cmd *cobra.Command, files []string) error {
			if err := readOclgrindVariables(cmd); err != nil {
				return err
			}
			if lowered {
				return a.inspectLowered(cmd.Context(), &f, files)
			}
			return a.inspect(cmd.Context(), &f, files)
		},
	}
	f.registerProgram(cmd)
	cmd.Flags().BoolVar(&lowered, "lowered", false, "print the flat code that each kernel runs as")
	return cmd
}

func (a *app) inspect(ctx context.Context, f *launchFlags, files []string) error {
	return a.describeEach(ctx, f, files, func(out *strings.Builder, source *launch.Program, p *program.Program) error {
		if hpvm.HasMain(p) && f.kernel == "" {
			return describeHost(ctx, out, source, p)
		}
		kernels, err := chosenKernels(source, p, f.kernel)
		if err != nil {
			return err
		}
		describeProgram(out, source, p)
		if f.kernel == "" {
			describeTemplates(out, source.IdleTemplates(p))
		}
		loaded := device.Load(p, nil)
		defer loaded.Release()
		trials, cancel := context.WithTimeout(ctx, maxTrials)
		defer cancel()
		for _, k := range kernels {
			fmt.Fprintf(out, "\nkernel %d: %s, at %s\n", slices.Index(p.Kernels, k), k.Name, report.Position(k.Place))
			fmt.Fprintf(out, "%s\n%s\n", launch.Signature(k), suggestion(trials, source, loaded, k, f.kernel))
		}
		return nil
	})
}

func (a *app) inspectLowered(ctx context.Context, f *launchFlags, files []string) error {
	return a.describeEach(ctx, f, files, func(out *strings.Builder, source *launch.Program, p *program.Program) error {
		kernels, err := chosenKernels(source, p, f.kernel)
		if err != nil {
			return err
		}
		loaded := device.Load(p, nil)
		defer loaded.Release()
		for _, k := range kernels {
			text, err := loaded.Lowered(k)
			if err != nil {
				return err
			}
			if out.Len() > 0 {
				out.WriteString("\n")
			}
			out.WriteString(text)
		}
		return nil
	})
}

// A describer writes what it has to say of one program.
type describer func(*strings.Builder, *launch.Program, *program.Program) error

// describeEach loads each program that the files name, and prints nothing unless all can be described.
func (a *app) describeEach(ctx context.Context, f *launchFlags, files []string, describe describer) error {
	run, err := f.readFiles(files)
	if err != nil {
		return err
	}
	var out strings.Builder
	for _, source := range run.Programs {
		p, err := source.Load(ctx, f.kernel)
		if err != nil {
			return err
		}
		if err := describe(&out, source, p); err != nil {
			return err
		}
	}
	_, err = io.WriteString(a.stdout, usertext.EscapeLines(out.String()))
	return err
}

// chosenKernels returns the kernel that has a name or, given none, all of them.
func chosenKernels(source *launch.Program, p *program.Program, name string) ([]*program.Kernel, error) {
	if name == "" {
		return p.Kernels, nil
	}
	k, err := source.Kernel(p, name)
	return []*program.Kernel{k}, err
}

func describeProgram(out *strings.Builder, source *launch.Program, p *program.Program) {
	fmt.Fprintf(out, "%s: %s, %d-bit pointers, %s\n", strings.Join(source.Files, ", "), p.Target.Dialect, p.Target.PointerBits,
		usertext.Count(len(p.Kernels), "kernel"))
	heading := "\nvariables:\n"
	for _, v := range p.Variables {
		if v.InSource() {
			fmt.Fprintf(out, "%s  %s %s, %s, at %s\n", heading, p.Target.Dialect.SpaceName(v.Space), v.Type.Declare(v.Name),
				usertext.Count(v.Size, "byte"), report.Position(v.Place))
			heading = ""
		}
	}
}

func describeTemplates(out *strings.Builder, idle []load.Template) {
	if len(idle) > 0 {
		fmt.Fprintf(out, "\ntemplates that nothing instantiates; give one its arguments, as in --kernel '%s<...>':\n", idle[0].Name)
	}
	for _, t := range idle {
		fmt.Fprintf(out, "  %s<%s>, at %s\n", t.Name, t.Parameters, report.Position(t.Place))
	}
}

// suggestion returns a launch to start from, or why there can be none. The user asked for the kernel by a name, or by "".
func suggestion(ctx context.Context, source *launch.Program, p *device.Program, k *program.Kernel, asked string) string {
	if err := p.Prepare(k); err != nil {
		return "  oclsim cannot run this kernel:\n    " + strings.ReplaceAll(err.Error(), "\n", "\n    ")
	}
	sample, caveat := launch.Suggest(ctx, k)
	name := k.Name
	if found, _ := p.Kernel(name); found != k {
		name = k.Symbol
	}
	if load.TemplateName(asked) != "" { // the compiler's name for an instance may not be valid source
		name = asked
	}
	command := sampleCommand(source, name, sample)
	if refusals := p.Refusal(sample.Launch, true); refusals != nil {
		caveat = refusals[0].Message
	}
	if caveat == "" {
		return command
	}
	return "  # " + caveat + "\n" + command
}

// sampleCommand returns a shell command that launches a kernel.
func sampleCommand(source *launch.Program, name string, sample *launch.Sample) string {
	first := append([]string{"oclsim", "run"}, source.Files...)
	if source.BuildOptions != "" {
		first = append(first, "--build-options="+source.BuildOptions)
	}
	var lines []string
	for _, words := range append([][]string{append(first, "--kernel", name)}, sample.Flags()...) {
		lines = append(lines, usertext.ShellLine(words...))
	}
	return "  " + strings.Join(lines, " \\\n    ")
}
