package cli

import (
	"github.com/spf13/cobra"

	"github.com/oclsim/oclsim/internal/device"
	"github.com/oclsim/oclsim/internal/report"
)

func (a *app) mergeCommand() *cobra.Command {
	var f reportFlags
	cmd := &cobra.Command{
		Use:   "merge REPORT.json...",
		Short: "Merge the JSON reports of several runs into one",
		Long: `Merge reports that --report FILE.json wrote, as the shards of a test suite do. A bug that several
of them found is reported once.

Exit status: 1 if there are findings; otherwise 2 if a run was cut short or none launched a
kernel; otherwise 0. A report that cannot be read gives 2.`,
		Example: `  oclsim merge shard-*.json --report findings.sarif`,
		Args:    needFiles,
		RunE:    func(_ *cobra.Command, files []string) error { return a.merge(&f, files) },
	}
	cmd.Flags().SortFlags = false
	f.register(cmd)
	return cmd
}

func (a *app) merge(f *reportFlags, files []string) error {
	found, err := f.collector(device.Options{})
	if err != nil {
		return err
	}
	for _, file := range files {
		shard, err := report.ReadFile(file)
		if err != nil {
			return err
		}
		if shard.Summary.Stopped == noKernel { // the other shards may have
			shard.Summary.Stopped = ""
		}
		found.Merge(shard)
	}
	if s := found.Report().Summary; s.RanNothing() && s.Stopped == "" {
		found.Stop("no run launched a kernel, so none was checked")
	}
	return f.writeWhole(found.Report(), a.stderr)
}
