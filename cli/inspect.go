package cli

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/oclsim/oclsim/internal/base/usertext"
	"github.com/oclsim/oclsim/internal/front/load"
	"github.com/oclsim/oclsim/internal/host/hpvm"
	"github.com/oclsim/oclsim/internal/launch"
	"github.com/oclsim/oclsim/internal/report"
	"github.com/oclsim/oclsim/program"
)

func (a *app) inspectCommand() *cobra.Command {
	var f launchFlags
	cmd := &cobra.Command{
		Use:   "inspect FILE...",
		Short: "List a program's kernels and variables, with a launch to start from; or draw its HPVM graphs",
		Args:  needFiles,
		RunE: func(cmd *cobra.Command, files []string) error {
			if err := readOclgrindVariables(cmd); err != nil {
				return err
			}
			return a.inspect(cmd.Context(), &f, files)
		},
	}
	f.registerProgram(cmd)
	return cmd
}

func (a *app) inspect(ctx context.Context, f *launchFlags, files []string) error {
	run, err := f.readFiles(files)
	if err != nil {
		return err
	}
	var out strings.Builder
	for _, source := range run.Programs {
		p, err := load.Files(ctx, source.Files, load.Options{BuildOptions: source.BuildOptions})
		if err != nil {
			return err
		}
		if hpvm.HasMain(p) && f.kernel == "" {
			if err := describeHost(ctx, &out, source, p); err != nil {
				return err
			}
			continue
		}
		var chosen *program.Kernel
		if f.kernel != "" {
			if chosen, err = p.Kernel(f.kernel); err != nil {
				return err
			}
		}
		describeProgram(&out, source, p)
		for i, k := range p.Kernels {
			if chosen == nil || k == chosen {
				fmt.Fprintf(&out, "\nkernel %d: %s, at %s\n%s\n%s\n", i, k.Name, report.Position(k.Place), launch.Signature(k), sampleCommand(source, k))
			}
		}
	}
	_, err = io.WriteString(a.stdout, usertext.EscapeLines(out.String()))
	return err
}

func describeProgram(out *strings.Builder, source *launch.Program, p *program.Program) {
	fmt.Fprintf(out, "%s: %s, %d-bit pointers, %s\n", strings.Join(source.Files, ", "), p.Target.Dialect, p.Target.PointerBits, usertext.Count(len(p.Kernels), "kernel"))
	heading := "\nvariables:\n"
	for _, v := range p.Variables {
		compilerMade := v.Name == "" || strings.Contains(v.Name, ".") || strings.HasPrefix(v.Name, "__") || strings.HasPrefix(v.Type.Name, "__oclsim")
		if !compilerMade && !program.IsEmbedded(v.Place.File) {
			fmt.Fprintf(out, "%s  %v %s, %s, at %s\n", heading, v.Space, v.Type.Declare(v.Name), usertext.Count(v.Size, "byte"), report.Position(v.Place))
			heading = ""
		}
	}
}

// sampleCommand returns a shell command that launches a kernel.
func sampleCommand(source *launch.Program, k *program.Kernel) string {
	first := append([]string{"oclsim", "run"}, source.Files...)
	if source.BuildOptions != "" {
		first = append(first, "--build-options="+source.BuildOptions)
	}
	name := k.Name
	if found, _ := k.Program.Kernel(name); found != k {
		name = k.Symbol
	}
	var lines []string
	for _, words := range append([][]string{append(first, "--kernel", name)}, launch.SampleFlags(k)...) {
		for i, word := range words {
			words[i] = shellQuote(word)
		}
		lines = append(lines, strings.Join(words, " "))
	}
	return "  " + strings.Join(lines, " \\\n    ")
}

func shellQuote(word string) string {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=:,./@"
	if word != "" && strings.Trim(word, plain) == "" {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
