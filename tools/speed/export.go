package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/oclsim/oclsim/internal/front/ir"
)

func exportCommand() *cobra.Command {
	var to string
	var scale int
	cmd := &cobra.Command{
		Use:   "export --to FOLDER FOLDER...",
		Short: "Write workloads with their programs as IR and without large dumps, for a machine that has no clang",
		Args:  needWorkloads,
		RunE:  func(cmd *cobra.Command, paths []string) error { return export(cmd.Context(), paths, to, scale) },
	}
	cmd.Flags().StringVar(&to, "to", "", "write them in this `folder`, which must not exist")
	cmd.Flags().IntVar(&scale, "scale", 1, "write them at this `multiple` of their size")
	return cmd
}

func export(ctx context.Context, paths []string, to string, scale int) error {
	switch {
	case to == "":
		return errors.New("name a new folder with --to")
	case scale < 1:
		return errors.New("--scale must be positive")
	}
	var all []workload
	pathOf := map[string]string{} // by name
	for _, path := range paths {
		suite, err := findWorkloads(path)
		if err != nil {
			return err
		}
		for _, w := range suite {
			if other, taken := pathOf[w.name]; taken {
				return fmt.Errorf("%s and %s have one name: export them to different folders", other, w.path)
			}
			pathOf[w.name] = w.path
		}
		all = append(all, suite...)
	}
	if err := os.Mkdir(to, 0o777); err != nil {
		return err
	}
	for _, w := range all {
		if err := w.export(ctx, to, scale); err != nil {
			return fmt.Errorf("%s: %w", w.path, err)
		}
	}
	return nil
}

// export writes NAME.sim and NAME.ll. The IR is what oclsim itself makes of the program.
func (w workload) export(ctx context.Context, folder string, scale int) error {
	scaled, err := w.scaled(scale)
	if err != nil {
		return err
	}
	run, err := scaled.parse(folder)
	if err != nil {
		return err
	}
	loaded, err := run.Programs[0].Load(ctx, run.Steps[0].Kernel)
	if err != nil {
		return err
	}
	text := ir.Of(loaded).Texts[0].Content
	if w.wanted != "" {
		text += "; want: " + w.wanted + "\n"
	}
	program := w.name + ".ll"
	if err := os.WriteFile(filepath.Join(folder, program), []byte(text), 0o666); err != nil {
		return err
	}
	_, err = scaled.withProgram(program).withDumpsUpTo(smallDump).write(folder)
	return err
}
