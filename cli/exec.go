package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/oclsim/oclsim/internal/host/relay"
	"github.com/oclsim/oclsim/internal/report"
	"github.com/oclsim/oclsim/internal/report/profiling"
	"github.com/oclsim/oclsim/workitem"
)

type execFlags struct {
	check                              checkFlags
	report                             reportFlags
	device                             deviceFlags
	buildOptions, capture, deviceType  string
	checkAPI, interactive, alwaysTrack bool
}

func deviceTypes() []string { return []string{"gpu", "cpu", "accelerator"} }

func (a *app) execCommand() *cobra.Command {
	var f execFlags
	cmd := &cobra.Command{
		Use:   "exec [flags] -- COMMAND [ARG...]",
		Short: "Check an unchanged OpenCL program",
		Long: `Run a command with oclsim as the only OpenCL platform that it and its children see, and report
once on all the kernels that they launch.

Exit status: the command's own if it failed; otherwise 0 if nothing was found, 1 if there were
findings, 2 if a kernel could not be run.`,
		Example: `  oclsim exec -- ./app input.dat
  oclsim exec --check-api --report findings.sarif -- ctest
  oclsim exec --capture failures -- python3 train.py`,
		RunE: func(cmd *cobra.Command, command []string) error {
			if err := readOclgrindVariables(cmd); err != nil {
				return err
			}
			command, err := f.report.profile.claimBeforeCommand(cmd, command)
			if err != nil {
				return err
			}
			return a.exec(&f, command)
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.SetInterspersed(false) // what follows the command is its own, even without --
	f.check.register(cmd)
	flags.BoolVar(&f.checkAPI, "check-api", false, "report each OpenCL call that fails, with the reason")
	flags.BoolVar(&f.alwaysTrack, "always-track", false, "record the bytes that kernels touch even before there is a second queue")
	flags.StringVar(&f.buildOptions, "build-options", "", "add `OPTIONS` to those of every build")
	flags.BoolVarP(&f.interactive, "interactive", "i", false, "enter the debugger at each launch")
	flags.StringVar(&f.capture, "capture", "", "save each launch that has a finding in `DIR`, to replay with oclsim run")
	f.report.register(cmd)
	f.report.profile.register(cmd)
	flags.StringVar(&f.deviceType, "device-type", "",
		"be only this `TYPE` of device: gpu, cpu or accelerator (default a GPU that also passes for a CPU)")
	f.device.register(cmd)
	flags.Lookup("compute-units").Hidden = false
	complete(cmd, "device-type", cobra.FixedCompletions(deviceTypes(), cobra.ShellCompDirectiveNoFileComp))
	return cmd
}

// settings checks the flags, and returns what the driver needs of them.
func (f *execFlags) settings() (s relay.Settings, err error) {
	options, err := f.check.options()
	if err != nil {
		return s, err
	}
	if err := f.device.check(); err != nil {
		return s, err
	}
	s = relay.Settings{
		Options:      options,
		Version:      version(),
		DeviceType:   strings.ToLower(f.deviceType),
		Limits:       f.device.limits(),
		BuildOptions: f.buildOptions,
		CheckAPI:     f.checkAPI,
		AlwaysTrack:  f.alwaysTrack,
		Interactive:  f.interactive,
		Measure:      f.report.profile.wanted(),
	}
	if s.DeviceType != "" && !slices.Contains(deviceTypes(), s.DeviceType) {
		return s, fmt.Errorf("--device-type is one of %s, not %q", strings.Join(deviceTypes(), ", "), f.deviceType)
	}
	if s.Limits.GroupSize > workitem.MaxGroupSize {
		return s, fmt.Errorf("--max-wgsize is at most %d, not %d", workitem.MaxGroupSize, s.Limits.GroupSize)
	}
	err = f.preparePaths(&s)
	return s, err
}

// limits returns those that the driver reports: the flags' own, or else the usual ones.
func (f *deviceFlags) limits() relay.Limits {
	usual := relay.DefaultLimits()
	return relay.Limits{
		GlobalMemory:   cmp.Or(f.globalMem, usual.GlobalMemory),
		ConstantMemory: cmp.Or(f.constantMem, usual.ConstantMemory),
		LocalMemory:    cmp.Or(f.localMem, usual.LocalMemory),
		GroupSize:      cmp.Or(f.maxGroupSize, usual.GroupSize),
		ComputeUnits:   cmp.Or(f.computeUnits, usual.ComputeUnits),
	}
}

// preparePaths makes the folders that the driver writes to. It passes on absolute paths, since the
// command may change its folder.
func (f *execFlags) preparePaths(s *relay.Settings) (err error) {
	if f.device.dumpSPIR {
		s.DumpIR, err = os.MkdirTemp("", "oclsim_")
		if err != nil {
			return err
		}
	}
	for _, path := range f.report.suppressions {
		absolute, err := filepath.Abs(path)
		if err != nil {
			return err
		}
		s.Suppressions = append(s.Suppressions, absolute)
	}
	if f.capture == "" {
		return nil
	}
	if err := os.MkdirAll(f.capture, 0o777); err != nil {
		return fmt.Errorf("--capture: %w", err)
	}
	s.Capture, err = filepath.Abs(f.capture)
	return err
}

func (a *app) exec(f *execFlags, command []string) error {
	driver, err := findDriver()
	if err != nil {
		return err
	}
	settings, err := f.settings()
	if err != nil {
		return err
	}
	found, err := f.report.collector(settings.Skip)
	if err != nil {
		return err
	}
	settings.Folder, err = os.MkdirTemp("", "oclsim-exec-")
	if err != nil {
		return err
	}
	end, err := a.runWithDriver(command, driver, settings)
	var remarks relay.Remarks
	if err == nil {
		remarks = f.gather(settings.Folder, found)
	}
	_ = os.RemoveAll(settings.Folder) // not deferred: a closed pipe may end the process during the report
	if err != nil {
		return err
	}
	for _, plugin := range a.plugins {
		gap := fmt.Sprintf("plugin %s did not run: kernels run in the driver, which does not have it", plugin.Name())
		remarks.Gaps = append(remarks.Gaps, gap)
	}
	return a.concludeExec(&f.report, found, remarks, end)
}

func (a *app) runWithDriver(command []string, driver string, settings relay.Settings) (ending, error) {
	environment, err := driverEnvironment(driver, settings)
	if err != nil {
		return ending{}, err
	}
	return a.runChild(command, environment)
}

// gather reads what the driver found and measured in the command and its children.
func (f *execFlags) gather(folder string, found *report.Collector) relay.Remarks {
	measured, measureErr := relay.GatherMeasurements(folder)
	f.report.profile.data = func() profiling.Data { return measured }
	remarks, reportErr := relay.Gather(folder, found)
	if err := cmp.Or(reportErr, measureErr); err != nil {
		remarks.Failures = append(remarks.Failures, err.Error())
	}
	return remarks
}

// concludeExec reports on a command that has ended, and returns the result of exec.
func (a *app) concludeExec(f *reportFlags, found *report.Collector, remarks relay.Remarks, end ending) error {
	const noKernel = "the command launched no kernel, so none was checked"
	if text := remarks.String(); text != "" {
		a.say("%s", strings.TrimSuffix(text, "\n"))
	}
	soFar := found.Report()
	switch {
	case len(remarks.Failures) > 0:
		found.Stop("some of the command's work could not be run")
	case end.signal != "":
		found.Stop("the command was ended by " + end.signal)
	case soFar.Summary.Launches == 0:
		found.Stop(noKernel)
	case len(remarks.Gaps) > 0:
		found.Stop("some checks were incomplete")
	}
	result := found.Report()
	stderr := a.stderr
	if result.Summary.Stopped == noKernel && result.Errors() == 0 {
		a.say("oclsim: " + noKernel)
		stderr = io.Discard
	}
	err := f.write(result, stderr)
	if err != nil && !errors.Is(err, exitFindings) {
		a.say("oclsim: %v", err)
		err = exitCouldNotRun
	}
	switch {
	case end.status != 0:
		return exitStatus(end.status)
	case len(remarks.Failures) > 0:
		return exitCouldNotRun
	}
	return err
}
