package cli

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/oclsim/oclsim/internal/device"
	"github.com/oclsim/oclsim/internal/host/relay"
	"github.com/oclsim/oclsim/internal/report"
	"github.com/oclsim/oclsim/internal/report/profiling"
	"github.com/oclsim/oclsim/workitem"
)

type execFlags struct {
	check                                  checkFlags
	report                                 reportFlags
	device                                 deviceFlags
	buildOptions, capture, deviceType, gpu string
	checkAPI, leaks, interactive           bool
	timeout                                timeoutFlag
}

func deviceTypes() []string { return []string{"gpu", "cpu", "accelerator"} }

func (a *app) execCommand() *cobra.Command {
	var f execFlags
	cmd := &cobra.Command{
		Use:   "exec [flags] -- COMMAND [ARG...]",
		Short: "Check an unchanged OpenCL, CUDA, HIP or Triton program",
		Long: `Run a command with oclsim as the only OpenCL platform that it and its children see, and report
once on all the kernels that they launch. CUDA and HIP programs are those that oclsim cc has built.
Any Python that imports Triton launches on oclsim.

Exit status: the command's own if it failed; otherwise 0 if nothing was found, 1 if there were
findings, 2 if some work could not be run or checked.`,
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
	flags.BoolVar(&f.checkAPI, "check-api", false, "report each call that fails, with the reason, even if the program handles it")
	flags.BoolVar(&f.leaks, "leaks", false, "report the allocations that a CUDA or HIP program never frees")
	flags.Var(&f.timeout, "timeout", "stop the command after `TIME`, such as 30s, and say where the work-items are")
	flags.Lookup("timeout").DefValue = ""
	flags.StringVar(&f.buildOptions, "build-options", "", "add `OPTIONS` to those of every build")
	flags.BoolVarP(&f.interactive, "interactive", "i", false, "enter the debugger at each launch")
	flags.StringVar(&f.capture, "capture", "", "save each launch that has a finding in `DIR`, to replay with oclsim run")
	f.report.register(cmd)
	f.report.profile.register(cmd)
	flags.StringVar(&f.deviceType, "device-type", "",
		"be only this `TYPE` of device: gpu, cpu or accelerator (default a GPU, and a CPU too once asked for one)")
	flags.StringVar(&f.gpu, "gpu", "", "show CUDA and Triton programs this `GPU`, an architecture from sm_70 to sm_89 or a model (default A100)")
	f.device.register(cmd)
	flags.Lookup("compute-units").Hidden = false
	complete(cmd, "device-type", cobra.FixedCompletions(deviceTypes(), cobra.ShellCompDirectiveNoFileComp))
	return cmd
}

// settings checks the flags, and returns what the driver needs of them.
func (f *execFlags) settings() (s relay.Settings, err error) {
	options, err := f.check.options()
	options.Timed = f.timeout != 0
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
		Leaks:        f.leaks,
		GPU:          relay.GPUChoice{Name: f.gpu, Memory: f.device.globalMem, SMs: f.device.computeUnits},
		Interactive:  f.interactive,
		Measure:      f.report.profile.wanted(),
	}
	if s.DeviceType != "" && !slices.Contains(deviceTypes(), s.DeviceType) {
		return s, fmt.Errorf("--device-type is one of %s, not %q", strings.Join(deviceTypes(), ", "), f.deviceType)
	}
	if _, err := device.FindGPU(cmp.Or(f.gpu, device.DefaultArch)); err != nil {
		return s, fmt.Errorf("--gpu: %w", err)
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
	s.Sources = relay.CachedSources()
	if s.Sources == "" { // it is made only if there is something to save
		s.Sources, err = filepath.Abs(filepath.Join(os.TempDir(), "oclsim-sources-"+rand.Text()))
		if err != nil {
			return err
		}
	}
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
	found, err := f.report.collector(settings.Options)
	if err != nil {
		return err
	}
	settings.Folder, err = os.MkdirTemp("", "oclsim-exec-")
	if err != nil {
		return err
	}
	end, err := a.runWithDriver(f, command, driver, settings, found)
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
	return a.concludeExec(f, found, remarks, end)
}

func (a *app) runWithDriver(
	f *execFlags, command []string, driver string, settings relay.Settings, found *report.Collector,
) (ending, error) {
	c, err := a.newChild(command, driver, settings)
	if err != nil {
		return ending{}, err
	}
	a.warnOfForeignCode(c.Path, command[1:])
	if !f.interactive { // the debugger shows findings itself
		live := f.report.startLive(found, a.stderr, report.TextFor(a.stderr))
		stop := relay.Follow(settings.Folder).Feed(live)
		defer live.Close()
		defer stop()
	}
	return c.run(time.Duration(f.timeout))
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

const noKernel = "the command launched no kernel, so none was checked"

// whyPartial says why the run was not a whole one, or returns "".
func (f *execFlags) whyPartial(summary report.Summary, remarks relay.Remarks, end ending) string {
	switch {
	case end.timedOut:
		return fmt.Sprintf("timed out after %v", &f.timeout)
	case len(remarks.Failures) > 0:
		return "some of the command's work could not be run"
	case end.signal != "":
		return "the command was ended by " + end.signal
	case len(remarks.Gaps) > 0:
		return "some checks were incomplete"
	case summary.RanNothing():
		return noKernel
	}
	return ""
}

// isPartialUnasked reports whether work went unchecked that the user had not asked to leave out.
func (f *execFlags) isPartialUnasked(summary report.Summary, remarks relay.Remarks, end ending) bool {
	cutShort := summary.GroupsRun < summary.Groups && !f.check.Quick
	unchecked := len(remarks.Gaps) > 0 || cutShort || summary.LacksAskedOrders()
	return end.timedOut || unchecked && !remarks.Quit
}

// concludeExec reports on a command that has ended, and returns the result of exec.
func (a *app) concludeExec(f *execFlags, found *report.Collector, remarks relay.Remarks, end ending) error {
	if text := remarks.String(); text != "" {
		a.say("%s", strings.TrimSuffix(text, "\n"))
	}
	found.AddFailedBuilds(len(remarks.FailedBuilds))
	found.Stop(f.whyPartial(found.Report().Summary, remarks, end))
	result := found.Report()
	isPartial := f.isPartialUnasked(result.Summary, remarks, end)
	result.Summary.Tolerated = len(remarks.Failures) == 0 && end.signal == "" && !isPartial
	stderr := a.stderr
	if result.Summary.Stopped == noKernel && result.Errors() == 0 {
		a.sayNothingRan(result.Summary)
		stderr = io.Discard
	}
	err := f.report.write(result, stderr)
	if err != nil && !errors.Is(err, exitFindings) {
		a.say("oclsim: %v", err)
		err = exitCouldNotRun
	}
	switch {
	case end.status != 0:
		return exitStatus(end.status)
	case len(remarks.Failures) > 0:
		return exitCouldNotRun
	case err == nil && isPartial:
		return exitCouldNotRun
	}
	return err
}

// sayNothingRan takes the place of a report that would be empty.
func (a *app) sayNothingRan(summary report.Summary) {
	if summary.FailedBuilds > 0 {
		a.say("oclsim: %s; %s", noKernel, summary.FailedBuildsCaveat())
	} else {
		a.say("oclsim: %s", noKernel)
	}
}
