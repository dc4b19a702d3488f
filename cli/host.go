package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/oclsim/oclsim/internal/device"
	"github.com/oclsim/oclsim/internal/front/load"
	"github.com/oclsim/oclsim/internal/host/hpvm"
	"github.com/oclsim/oclsim/internal/launch"
	"github.com/oclsim/oclsim/internal/report"
	"github.com/oclsim/oclsim/program"
)

// hostProgram is a C program with a main, which launches its own work.
type hostProgram struct {
	*app
	program *program.Program
	name    string
	args    []string
	status  int
}

// loadHost returns the host program that the command names, or nil if it names kernels to launch.
func (a *app) loadHost(ctx context.Context, f *runFlags, files []string) (*hostProgram, error) {
	host, l := &hostProgram{app: a, name: files[0]}, &f.launch
	if dash := f.dash(); dash > 0 {
		files, host.args = files[:dash], files[dash:]
	}
	mayBeHost := l.kernel == "" && l.args == nil && l.global == nil && l.grid == nil && !slices.ContainsFunc(files, func(file string) bool {
		return !slices.Contains([]load.Language{load.C, load.IR, load.Bitcode}, load.LanguageOf(file))
	})
	if mayBeHost {
		var err error
		if host.program, err = load.Files(ctx, files, load.Options{BuildOptions: strings.Join(l.buildOptions, " ")}); err != nil {
			return nil, err
		}
	}
	switch isHost := mayBeHost && hpvm.HasMain(host.program); {
	case !isHost && len(host.args) > 0:
		return nil, errors.New("the arguments after -- are for a C program's main, but this run has none; a kernel takes --arg")
	case !isHost:
		return nil, nil
	case slices.Concat(l.prints, l.saves, l.expects) != nil || slices.Concat(l.local, l.block, l.offset) != nil || l.sharedMem != 0 || f.globalMem:
		return nil, fmt.Errorf("%s has a main, which launches its own work, so flags for a launch's sizes and buffers do not apply", host.name)
	case f.device.dumpSPIR:
		return host, a.dumpIR(host.program)
	}
	return host, nil
}

// Count returns the number of launches that no other starts: that of main.
func (*hostProgram) Count() int { return 1 }

// Execute runs the program.
func (h *hostProgram) Execute(ctx context.Context, options device.Options, found *report.Collector) (finished bool, err error) {
	run := hpvm.Options{Options: options, Name: h.name, Args: h.args, Stderr: h.stderr}
	if buffered, ok := options.Stdout.(*bufio.Writer); ok {
		shared := &sharedOutput{buffered: buffered}
		run.Stdout, run.Stderr = shared, afterFlush{shared, h.stderr}
	}
	if options.Debugger == nil { // which has the input to itself
		run.Stdin = h.stdin
	}
	h.status, err = hpvm.Run(ctx, h.program, run, found)
	return err == nil, err
}

// outcome gives a run that was otherwise clean the program's own exit status.
func (h *hostProgram) outcome(verdict error) error {
	status := uint8(h.status)
	if status == 0 {
		return verdict
	}
	if h.say("oclsim: the program exited with status %d", status); verdict != nil {
		return verdict
	}
	return exitStatus(status)
}

// sharedOutput is standard output, which any replica of a leaf may flush.
type sharedOutput struct {
	sync.Mutex
	buffered *bufio.Writer
}

func (o *sharedOutput) Write(text []byte) (int, error) {
	o.Lock()
	defer o.Unlock()
	return o.buffered.Write(text)
}

// afterFlush keeps a program's two outputs in order.
type afterFlush struct {
	first *sharedOutput
	then  io.Writer
}

func (w afterFlush) Write(text []byte) (int, error) {
	w.first.Lock()
	defer w.first.Unlock()
	_ = w.first.buffered.Flush() // the error is kept for the last flush
	return w.then.Write(text)
}

// describeHost is inspect for a host program.
func describeHost(ctx context.Context, out *strings.Builder, source *launch.Program, p *program.Program) error {
	graphs, err := hpvm.Draw(ctx, p)
	if graphs == "" {
		graphs = strings.Join(source.Files, ", ") + ": a C program that launches no graph\n"
	}
	out.WriteString(graphs)
	return err
}
