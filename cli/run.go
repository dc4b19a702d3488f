package cli

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/oclsim/oclsim/internal/device"
	"github.com/oclsim/oclsim/internal/launch"
	"github.com/oclsim/oclsim/internal/report"
	"github.com/oclsim/oclsim/program"
)

type runFlags struct {
	launch    launchFlags
	check     checkFlags
	report    reportFlags
	device    deviceFlags
	timeout   timeoutFlag
	globalMem bool
	// interactive and echo are for the debugger.
	interactive, echo bool
}

// operands are the words of a command line that are not flags.
type operands struct {
	files []string
	args  []string // after "--", for a C program's main
}

func operandsOf(cmd *cobra.Command, words []string) operands {
	dash := cmd.ArgsLenAtDash()
	if dash < 0 {
		return operands{files: words}
	}
	return operands{files: words[:dash], args: words[dash:]}
}

const argumentHelp = `An argument is given by name, --arg n=1000, or in order, --arg 1000. Its type is the parameter's.
A name may also be a member or a variable: --arg job.out=zeros:8, --arg 'rows[0]=range:8', --arg gain=2.

  1.5   1,2,3,4          a value, vector or struct; or all of a buffer
  zeros:N   fill:N:V     a buffer of N elements, all 0 or all V
  range:N[:START[:STEP]] a buffer that counts up from 0, or from START
  uninit:N               an output: reading what the kernel has not written is reported
  x.npy  x.png  @FILE    a NumPy array, a picture, or raw bytes
  local:N                N elements of local memory
  null   same:NAME       a null pointer; the buffer of another parameter
  ro:  wo:  uint:        prefixes that set the access, or another type`

func (a *app) runCommand() *cobra.Command {
	var f runFlags
	cmd := &cobra.Command{
		Use:   "run FILE... [-- ARG...]",
		Short: "Run kernels and report their bugs",
		Long: `Run kernels with every check on. FILE is a launch file (.sim), a pipeline (.yaml), or the files of
a program (.cl, .cu, .hip, .c, .ll, .bc, .spv) with flags that describe the launch.
A C program with a main, such as an HPVM program, needs no such flags, and takes the ARGs.

` + argumentHelp,
		Example: `  oclsim run saxpy.sim
  oclsim run saxpy.cl --global 1024 --local 64 -a x=range:1024 -a y=fill:1024:1 -a a=2 --print y
  oclsim run blur.yaml --report findings.sarif
  oclsim run stencil.c support.c -- -i in.bin -o out.bin`,
		Args: needFiles,
		RunE: func(cmd *cobra.Command, args []string) error { return a.runOrDebug(cmd, &f, args) },
	}
	f.register(cmd)
	f.report.profile.register(cmd)
	return cmd
}

func (f *runFlags) register(cmd *cobra.Command) {
	cmd.Flags().SortFlags = false
	f.launch.register(cmd)
	f.check.register(cmd)
	cmd.Flags().Var(&f.timeout, "timeout", "stop after `TIME`, such as 30s, and say where the kernel is")
	cmd.Flags().Lookup("timeout").DefValue = ""
	f.report.register(cmd)
	f.device.register(cmd)
	cmd.Flags().BoolVarP(&f.globalMem, "global-mem", "g", false, "print the bytes of every buffer after the run")
	cmd.Flags().BoolVarP(&f.interactive, "interactive", "i", false, "the same as oclsim debug")
	hide(cmd, "interactive")
}

func (a *app) runOrDebug(cmd *cobra.Command, f *runFlags, args []string) error {
	if err := readOclgrindVariables(cmd); err != nil {
		return err
	}
	given := operandsOf(cmd, args)
	given.files = f.report.profile.claimAmong(given.files)
	if len(given.files)+len(given.args) == 0 {
		return needFiles(cmd, nil)
	}
	if f.interactive {
		return a.debugInTerminal(cmd.Context(), f, given)
	}
	ctx, cancel := stoppable(cmd.Context(), f.timeout)
	defer cancel()
	return a.runWith(ctx, f, given, a.plainExecutor(&f.report))
}

// A workload is a job's launches, or a host program.
type workload interface {
	Count() int
	Dialect() program.Dialect
	Execute(context.Context, device.Options, *report.Collector) (finished bool, err error)
}

// An executor runs a workload, and reports whether the buffers are final.
type executor func(context.Context, workload, device.Options, *report.Collector) (finished bool, err error)

func (a *app) runWith(ctx context.Context, f *runFlags, given operands, execute executor) error {
	if len(given.files) == 0 { // "--" came first, and only ended the flags
		given = operands{files: given.args}
	}
	options, err := f.check.options()
	if err != nil {
		return err
	}
	if err := f.device.check(); err != nil {
		return err
	}
	options.Plugins = slices.Concat(a.plugins, f.report.profile.start())
	options.Timed = f.timeout != 0
	found, err := f.report.collector(options)
	if err != nil {
		return err
	}
	host, err := a.loadHost(ctx, f, given)
	if err != nil {
		return cmp.Or(context.Cause(ctx), err)
	}
	if host != nil {
		_, err = execute(ctx, host, options, found)
		return host.outcome(a.conclude(ctx, f, found, err))
	}
	job, err := a.prepareJob(ctx, f, given.files)
	if err != nil {
		return err
	}
	finished, err := execute(ctx, job, options, found)
	if finished && err == nil && ctx.Err() == nil {
		err = a.finishJob(f, job, found)
	}
	return a.conclude(ctx, f, found, err)
}

// prepareJob returns a job that is never released: the process ends sooner without.
func (a *app) prepareJob(ctx context.Context, f *runFlags, files []string) (*launch.Job, error) {
	run, err := f.launch.describe(files)
	if err != nil {
		return nil, err
	}
	run.Threads = f.check.Threads
	job, err := launch.Prepare(ctx, run)
	if err != nil {
		return nil, cmp.Or(context.Cause(ctx), err)
	}
	job.PrintsMemory = f.globalMem
	if err := f.device.enforce(job); err != nil {
		return nil, err
	}
	if f.device.dumpSPIR {
		for _, p := range job.Programs {
			if err := a.dumpIR(p.Program); err != nil {
				return nil, err
			}
		}
	}
	return job, nil
}

// finishJob prints, saves and compares the buffers.
func (a *app) finishJob(f *runFlags, job *launch.Job, found *report.Collector) error {
	if err := job.Finish(a.stdout, found); err != nil {
		return err
	}
	if f.globalMem {
		return job.PrintMemory(a.stdout)
	}
	return nil
}

// plainExecutor runs a job with its output buffered or, on a terminal, beside a progress bar.
func (a *app) plainExecutor(f *reportFlags) executor {
	return func(ctx context.Context, job workload, options device.Options, found *report.Collector) (finished bool, err error) {
		buffered := bufio.NewWriter(a.stdout)
		options.Stdout = buffered
		stderr := a.stderr
		if report.IsTerminal(a.stderr) {
			bar := newProgressBar(a.stderr, a.stdout, job.Dialect(), time.Now())
			defer bar.close()
			options.Stdout = bar
			options.Progress = bar.update
			stderr = aboveBar{bar}
		}
		live := f.startLive(found, stderr, report.TextFor(a.stderr))
		defer live.Close()
		options.Plugins = append(options.Plugins, live)
		finished, err = job.Execute(ctx, options, found)
		if flushErr := buffered.Flush(); err == nil && flushErr != nil {
			err = fmt.Errorf("cannot write the kernel's output: %w", flushErr)
		}
		return finished, err
	}
}

// conclude reports on a run that ended with runErr, and returns the command's result. What was
// found before a failure is still reported. A run is partial and yet clean only if the user asked.
func (a *app) conclude(ctx context.Context, f *runFlags, found *report.Collector, runErr error) error {
	stop := context.Cause(ctx) // it counts even if it came too late to cut anything short
	soFar := found.Report()
	switch {
	case errors.Is(runErr, device.ErrQuit):
		found.Stop(device.ErrQuit.Error())
		result := found.Report()
		result.Summary.Tolerated = true
		return f.report.write(result, a.stderr)
	case runErr != nil && !errors.Is(runErr, stop):
		return a.concludeFailure(&f.report, found, runErr)
	case stop != nil:
		found.Stop(stop.Error())
	case soFar.Summary.GroupsRun < soFar.Summary.Groups && soFar.Summary.Stopped == "" && !f.check.Quick:
		found.Stop("a launch did not finish")
	}
	return f.report.writeWhole(found.Report(), a.stderr)
}

func (a *app) concludeFailure(f *reportFlags, found *report.Collector, runErr error) error {
	if found.Report().Errors() == 0 {
		return runErr
	}
	found.Stop("stopped by a failure")
	if err := f.write(found.Report(), a.stderr); !errors.Is(err, exitFindings) {
		return errors.Join(runErr, err)
	}
	return runErr
}
