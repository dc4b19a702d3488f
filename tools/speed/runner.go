package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// A runner starts oclsim and its peers, and says what they cost.
type runner struct {
	oclsim      string // the binary; built if empty
	purego      bool
	needsDriver bool
	runs        int
	limit       time.Duration // of each process
	scratch     string
}

// An outcome is what a process printed and took.
type outcome struct {
	stdout, stderr string
	seconds        float64
	cpuSeconds     float64
	peakMiB        float64 // 0 unless it was measured
}

var errTooSlow = errors.New("it does not finish")

// findOclsim builds oclsim unless one was named, and makes its path absolute.
func (r *runner) findOclsim() (err error) {
	if r.oclsim != "" {
		r.oclsim, err = exec.LookPath(r.oclsim)
		if err == nil {
			r.oclsim, err = filepath.Abs(r.oclsim)
		}
		return err
	}
	r.oclsim = filepath.Join(r.scratch, "oclsim")
	var tags []string
	if r.purego {
		tags = append(tags, "purego")
	}
	if err := build("oclsim", tags, "CGO_ENABLED=0", "-o", r.scratch); err != nil || !r.needsDriver {
		return err
	}
	driver := filepath.Join(r.scratch, "liboclsim.so")
	return build("liboclsim", append(tags, "opencl"), "CGO_ENABLED=1", "-buildmode=c-shared", "-o", driver)
}

func build(command string, tags []string, variable string, flags ...string) error {
	cmd := exec.Command("go", "build", "-tags="+strings.Join(tags, ","))
	cmd.Args = slices.Concat(cmd.Args, flags, []string{"github.com/oclsim/oclsim/cmd/" + command})
	cmd.Env = append(os.Environ(), variable)
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("cannot build %s: %w\n%s", command, err, out)
	}
	return nil
}

// oclsimRun returns the command that runs a workload, which holds until the workload is written again.
func (r *runner) oclsimRun(w workload, checks string, threads int) ([]string, error) {
	file, err := w.write(r.scratch)
	return []string{r.oclsim, "run", "--checks", checks, "--num-threads", strconv.Itoa(threads),
		"--build-options=" + w.buildOptions, file}, err
}

// oclsimDump returns what a workload prints with every check on.
func (r *runner) oclsimDump(w workload, threads int) (string, error) {
	command, err := r.oclsimRun(w, "all", threads)
	if err != nil {
		return "", err
	}
	o, err := r.execute(w, command...)
	return o.stdout, w.judge("all", err)
}

// A cost sums up several runs.
type cost struct {
	seconds    float64 // the median
	cpuSeconds float64 // the least
	peakMiB    float64
}

// timeOclsim times whole processes, without the workload's dumps. The first may have to compile.
func (r *runner) timeOclsim(w workload, checks string, threads int) (cost, error) {
	command, err := r.oclsimRun(w.withDumpsUpTo(0), checks, threads)
	if err != nil {
		return cost{}, err
	}
	var seconds, cpuSeconds []float64
	for range r.runs {
		o, err := r.execute(w, command...)
		if err := w.judge(checks, err); err != nil {
			return cost{}, err
		}
		seconds = append(seconds, o.seconds)
		cpuSeconds = append(cpuSeconds, o.cpuSeconds)
	}
	// The wrappers that read the peak take as long as a short workload, so their run is not timed.
	// It comes last, when the compile cache is warm and clang's memory does not count.
	last, err := r.executeForPeak(w, command...)
	slices.Sort(seconds)
	return cost{seconds[len(seconds)/2], slices.Min(cpuSeconds), last.peakMiB}, w.judge(checks, err)
}

// canReadPeaks reports whether GNU's time and timeout are installed.
func canReadPeaks() bool {
	return exec.Command("time", "--version").Run() == nil && exec.Command("timeout", "--version").Run() == nil
}

// executeForPeak runs a command under GNU time, if there is one. A child's own resource usage will
// not do: on Linux its peak starts from this process's.
func (r *runner) executeForPeak(w workload, command ...string) (outcome, error) {
	if !canReadPeaks() {
		return r.execute(w, command...)
	}
	report := filepath.Join(r.scratch, "peak")
	// Time passes no signal on, so the command needs a limit of its own.
	wrappers := []string{"time", "--quiet", "-f", "%M", "-o", report,
		"timeout", "--foreground", "--signal=KILL", fmt.Sprint(r.limit.Seconds())}
	o, err := r.execute(w, append(wrappers, command...)...)
	if errors.Is(err, errTooSlow) {
		return o, err
	}
	text, readErr := os.ReadFile(report)
	if readErr != nil {
		return o, readErr
	}
	kiB, parseErr := strconv.ParseFloat(strings.TrimSpace(string(text)), 64)
	if parseErr != nil {
		return o, parseErr
	}
	o.peakMiB = kiB / 1024
	return o, err
}

// execute runs a command in the workload's folder, where both simulators look for its program.
func (r *runner) execute(w workload, command ...string) (outcome, error) {
	start := time.Now()
	ctx, cancel := context.WithTimeout(context.Background(), r.limit)
	defer cancel()
	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, command[0], command[1:]...)
	cmd.Dir = filepath.Dir(w.path)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	// Unlike a kill, this lets oclsim exec stop its program.
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	cmd.WaitDelay = 5 * time.Second
	err := cmd.Run()
	elapsed := time.Since(start)

	o := outcome{stdout: stdout.String(), stderr: strings.TrimSpace(stderr.String()), seconds: elapsed.Seconds()}
	if state := cmd.ProcessState; state != nil {
		o.cpuSeconds = (state.UserTime() + state.SystemTime()).Seconds()
	}
	switch {
	case err != nil && elapsed >= r.limit:
		return o, fmt.Errorf("%w in %v", errTooSlow, r.limit)
	case err != nil && o.stderr != "":
		return o, fmt.Errorf("%w: %s", err, o.stderr)
	}
	return o, err
}
