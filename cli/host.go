package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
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
func (a *app) loadHost(ctx context.Context, f *runFlags, given operands) (*hostProgram, error) {
	var p *program.Program
	if f.launch.mayBeForHost(given.files) {
		loaded, err := load.Files(ctx, given.files, f.launch.loadOptions())
		if err != nil {
			return nil, err
		}
		p = loaded
	}
	if p == nil || !hpvm.HasMain(p) {
		if i := slices.IndexFunc(given.files, isCPlusPlus); i >= 0 && len(given.args) > 0 {
			return nil, fmt.Errorf("%s is C++, which runs as a host program only from IR: "+
				"compile it with clang++ -g -S -emit-llvm -fno-exceptions", given.files[i])
		}
		if len(given.args) > 0 {
			return nil, errors.New("the arguments after -- are for a C program's main, but this run has none; a kernel takes --arg")
		}
		return nil, nil
	}
	host := &hostProgram{app: a, program: p, name: given.files[0], args: given.args}
	if f.launch.refinesLaunch() || f.globalMem {
		return nil, fmt.Errorf("%s has a main, which launches its own work, "+
			"so flags for a launch's sizes and buffers do not apply", host.name)
	}
	if f.device.dumpSPIR {
		return host, a.dumpIR(p)
	}
	return host, nil
}

func isCPlusPlus(file string) bool {
	return slices.Contains([]string{".cpp", ".cc", ".cxx"}, strings.ToLower(filepath.Ext(file)))
}

// mayBeForHost reports whether the files could hold a main, and no flag asks for a kernel.
func (f *launchFlags) mayBeForHost(files []string) bool {
	if f.kernel != "" || f.args != nil || f.global != nil || f.grid != nil {
		return false
	}
	for _, file := range files {
		if !slices.Contains([]load.Language{load.C, load.IR, load.Bitcode}, load.LanguageOf(file)) {
			return false
		}
	}
	return true
}

// refinesLaunch reports whether any flag is given that only adds to a kernel's launch.
func (f *launchFlags) refinesLaunch() bool {
	hasOutputs := slices.Concat(f.prints, f.saves, f.expects) != nil
	hasSizes := slices.Concat(f.local, f.block, f.offset) != nil
	return hasOutputs || hasSizes || f.sharedMem != 0
}

// Count returns the number of launches that no other starts: that of main.
func (*hostProgram) Count() int { return 1 }

// Dialect returns the program's.
func (h *hostProgram) Dialect() program.Dialect { return h.program.Target.Dialect }

// Execute runs the program.
func (h *hostProgram) Execute(ctx context.Context, options device.Options, found *report.Collector) (finished bool, err error) {
	run := hpvm.Options{Options: options, Name: h.name, Args: h.args, Stderr: h.stderr}
	if buffered, ok := options.Stdout.(*bufio.Writer); ok {
		shared := &sharedOutput{buffered: buffered}
		run.Stdout = shared
		run.Stderr = afterFlush{shared, h.stderr}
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
	h.say("oclsim: the program exited with status %d", status)
	if verdict != nil {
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
