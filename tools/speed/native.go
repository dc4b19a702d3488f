package main

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/oclsim/oclsim/internal/launch"
	"github.com/oclsim/oclsim/program"
	"github.com/oclsim/oclsim/workitem"
)

//go:embed native.py
var nativeHost string

// besideNative has one PyOpenCL host run each launch on PoCL, which compiles it to machine code and
// checks nothing, and under oclsim exec. The time is the host's, from enqueue to finish, and the best
// of several launches. Buffers travel in files, since they may be large.
type besideNative struct {
	measurement
	python string
	checks string
}

func nativeCommand() *cobra.Command {
	b := new(besideNative)
	b.measurement = measurement{runner: runner{runs: 3, needsDriver: true}, threads: everyCore, measure: b.compare}
	cmd := b.command("native", "Time launches under oclsim exec beside PoCL's, which are machine code with no checks")
	cmd.Flags().StringVar(&b.python, "python", "/usr/bin/python3", "a Python `command` with pyopencl")
	cmd.Flags().StringVar(&b.checks, "checks", "all", "the `list` of oclsim's checks")
	return cmd
}

// nativeLaunch is what native.py reads.
type nativeLaunch struct {
	Source, Options, Kernel string
	Global, Local           workitem.ID
	Args                    []nativeArg
	Runs, Threads           int
}

// nativeArg is a value, a buffer, local memory or, with no field set, a null pointer.
type nativeArg struct {
	Value     []byte
	File      string // of a buffer's contents
	Dump      bool   // the host leaves the buffer in File, with a dot and the platform after it
	LocalSize int64
	typeName  string
}

// The platforms, as native.py knows them.
const (
	onPoCL   = "pocl"
	onOclsim = "oclsim"
)

func (b *besideNative) compare(w workload) (r row, err error) {
	var ours, theirs float64
	source, err := w.openCLSource()
	if err != nil {
		r.note("PoCL cannot run it", err)
		r.cells = nativeCells(ours, theirs)
		return r, nil
	}
	folder, err := os.MkdirTemp(b.scratch, "native")
	if err != nil {
		return r, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(folder)) }()
	request, err := b.writeRequest(w, source, folder)
	if err != nil {
		return r, err
	}

	ours, err = b.timeHost(w, folder, onOclsim)
	if err != nil {
		return r, err
	}
	theirs, err = b.timeHost(w, folder, onPoCL)
	r.cells = nativeCells(ours, theirs)
	if err != nil {
		r.note("PoCL cannot run it", err)
		return r, nil
	}
	for i, arg := range request.Args {
		if err := arg.compareResults(); err != nil {
			return r, fmt.Errorf("argument %d on PoCL: %w", i, err)
		}
	}
	return r, nil
}

func nativeCells(ours, theirs float64) []cell {
	return []cell{milliseconds("oclsim", ours), milliseconds("PoCL", theirs), ratio("Ratio", "%.2fx", ours, theirs)}
}

// openCLSource returns the workload's program or, for one in IR, the OpenCL C file of the same name.
func (w workload) openCLSource() (string, error) {
	extension := filepath.Ext(w.program)
	source, err := os.ReadFile(strings.TrimSuffix(w.program, extension) + ".cl")
	if err != nil || extension != ".cl" && extension != ".ll" {
		return "", errors.New("it has no OpenCL C source")
	}
	return string(source), nil
}

const requestFile = "launch.json"

// writeRequest saves the launch and its buffers in a folder.
func (b *besideNative) writeRequest(w workload, source, folder string) (*nativeLaunch, error) {
	run, err := w.parse(folder)
	if err != nil {
		return nil, err
	}
	job, err := launch.Prepare(context.Background(), run)
	if err != nil {
		return nil, err
	}
	defer job.Release()

	dumped := map[string]bool{} // by the argument's number
	for _, output := range run.Outputs {
		dumped[output.Buffer] = true
	}
	l := job.DistinctLaunches()[0]
	request := &nativeLaunch{Source: source, Options: w.buildOptions, Kernel: l.Kernel.Name,
		Global: l.Range.Global, Local: l.Range.Local, Runs: b.runs, Threads: b.threads}
	for i, arg := range l.Args {
		native := nativeArg{Value: arg.Bytes}
		if l.Kernel.Params[i].Kind == program.LocalParam {
			native.LocalSize = arg.LocalSize
		} else if arg.Object != nil {
			number := strconv.Itoa(i)
			native.File = filepath.Join(folder, number)
			native.Dump = dumped[number]
			native.typeName = run.Steps[0].Args[i].Data.Type
			if err := os.WriteFile(native.File, arg.Object.Bytes(), 0o666); err != nil {
				return nil, err
			}
		}
		request.Args = append(request.Args, native)
	}
	text, err := json.Marshal(request)
	if err != nil {
		return nil, err
	}
	return request, os.WriteFile(filepath.Join(folder, requestFile), text, 0o666)
}

// timeHost returns the seconds of the fastest launch on a platform.
func (b *besideNative) timeHost(w workload, folder, platform string) (float64, error) {
	var command []string
	if platform == onOclsim {
		command = []string{b.oclsim, "exec", "--checks", b.checks, "--num-threads", strconv.Itoa(b.threads), "--"}
	}
	command = append(command, b.python, "-c", nativeHost, filepath.Join(folder, requestFile), platform)
	o, err := b.execute(w, command...)
	if platform == onOclsim {
		err = w.judge(b.checks, err)
	} else if err != nil && o.stderr != "" && !errors.Is(err, errTooSlow) {
		err = errors.New(lastLine(o.stderr)) // where Python gives the cause
	}
	if err != nil {
		return 0, err
	}
	return strconv.ParseFloat(lastLine(o.stdout), 64)
}

func lastLine(text string) string {
	text = strings.TrimSpace(text)
	return text[strings.LastIndexByte(text, '\n')+1:]
}

func (a nativeArg) compareResults() error {
	if !a.Dump {
		return nil
	}
	ours, err := os.ReadFile(a.File + "." + onOclsim)
	if err != nil {
		return err
	}
	theirs, err := os.ReadFile(a.File + "." + onPoCL)
	if err != nil {
		return err
	}
	return compareBuffers(a.typeName, ours, theirs)
}
