// Package hpvm runs host programs: a C main, and the HPVM dataflow graphs that it launches. It is a
// layer on the device, which knows nothing of graphs.
//
// main is a launch of one work-item, whose library and HPVM calls are Go functions. A graph runs to
// its end inside the call that launches or pushes it, one node at a time:
//
//   - An internal node is a launch of one work-item, whose calls record its children (graph.go).
//   - A leaf is one launch for its replicas under all replicas of its ancestors (placement.go), of
//     a copy of its code in which HPVM's calls have become the engine's built-ins (kernel.go).
//
// The engine finds the races among one leaf's replicas. The order in which nodes happened to run
// proves nothing, so races between nodes, and with the host, are judged by the order that edges
// and waits promise (races.go, replicas.go).
//
// A run executes graphs (execute.go). Its host keeps the protocol of launches, waits and streams
// (host.go), and its tracker knows which buffers are on a device (tracking.go).
package hpvm

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"

	"github.com/oclsim/oclsim/internal/device"
	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/internal/host/libc"
	"github.com/oclsim/oclsim/internal/report"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/program"
)

// Options is how a program is run.
type Options struct {
	device.Options
	Name   string   // argv[0]
	Args   []string // the rest of argv
	Dir    string   // the working directory; empty for the process's own
	Stdin  io.Reader
	Stderr io.Writer
}

// A run is one program from its start to its end. Only one launch of it advances at a time.
type run struct {
	*reporter
	options   Options
	ctx       context.Context
	code      *code
	device    *device.Program
	addresses addressSpace
	libc      *libc.Library

	host        *host
	tracker     *tracker
	races       *raceChecker
	hostChecker *hostChecker

	recording  *graph               // while an internal node runs
	placed     *placement           // while a leaf runs
	nextHandle uint64               // counts child nodes
	lastCalls  map[string]*leafCall // by kernel, to word the findings that come after a launch

	mu     sync.Mutex       // for a leaf's replicas, which may allocate and free at the same time
	blocks []*memory.Object // that leaves have allocated, and that still live
}

// HasMain reports whether a program is a host program.
func HasMain(p *program.Program) bool { return findMain(p) != nil }

func findMain(p *program.Program) *ir.Function {
	for _, f := range ir.Of(p).Functions {
		if f.Name == "main" && !f.IsDeclaration() && p.Target.Dialect == program.C {
			return f
		}
	}
	return nil
}

// Run runs a host program, hands what it finds to the collector, and returns the program's own exit
// status. It edits p's module, which is then of no other use. If ctx ends first, it returns ctx's cause.
func Run(ctx context.Context, p *program.Program, options Options, found *report.Collector) (status int, err error) {
	r, err := newRun(ctx, p, options, found)
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, r.close()) }()
	main := r.code.kernelOf(r.code.main)
	if err := r.device.Prepare(main); err != nil {
		return 0, cmp.Or(r.code.refuseCXX(r.code.main), err)
	}
	args, err := r.mainArguments(main)
	if err != nil {
		return 0, err
	}
	var extra []plugins.Plugin
	if len(r.code.roots()) > 0 {
		extra = append(extra, r.hostChecker)
	}
	err = r.launch(interp.Launch{Kernel: main, Range: device.OneItem(), Args: args}, doneBy("the host"), extra...)
	if exit, ok := errors.AsType[libc.Exit](err); ok {
		r.host.status = int(exit)
		r.host.returned = exit == 0
		err = nil
	}
	switch cause := context.Cause(ctx); { // these need no place
	case errors.Is(err, errStopped):
		return 0, nil
	case errors.Is(err, device.ErrQuit):
		return 0, device.ErrQuit
	case cause != nil && errors.Is(err, cause):
		return 0, cause
	}
	if r.host.returned {
		r.host.checkAllWaitedFor()
	}
	if r.races.Incomplete() {
		found.Stop("too much was in flight to check every pair of nodes for races")
	}
	return r.host.status, err
}

func newRun(ctx context.Context, p *program.Program, options Options, found *report.Collector) (*run, error) {
	p, err := libc.Link(ctx, p)
	if err != nil {
		return nil, err
	}
	code, err := prepare(p)
	if err != nil {
		return nil, err
	}
	options.Chained = true // the host's own uses of memory are checked
	r := &run{options: options, ctx: ctx, code: code, lastCalls: map[string]*leafCall{}}
	r.reporter = &reporter{found: found, program: code.Program, checks: options.Checks}
	r.host = &host{run: r}
	r.tracker = newTracker(r.reporter, code)
	r.races = newRaceChecker(r.reporter, r.tracker)
	r.hostChecker = &hostChecker{host: r.host, tracker: r.tracker, races: r.races}
	r.libc = libc.New(libc.Config{
		Args: options.Args, Dir: options.Dir, Stdin: options.Stdin, Stderr: options.Stderr,
		Options: options.Options, BeforeFree: r.beforeFree,
	})
	r.device = device.Load(code.Program, &r.addresses.Map, slices.Concat(r.libc.Externals(), r.externals())...)
	return r, nil
}

func (r *run) close() error {
	r.device.Release()
	return r.libc.Close()
}

// mainArguments returns argc, argv and an empty environment, as far as main takes them.
func (r *run) mainArguments(main *program.Kernel) ([]interp.Arg, error) {
	words := append([]string{r.options.Name}, r.options.Args...)
	var argv []byte
	for i, arg := range words {
		text := memory.Wrap(append([]byte(arg), 0))
		text.Name = fmt.Sprintf("argv[%d]", i)
		argv = binary.LittleEndian.AppendUint64(argv, r.addresses.addressOf(text, 0))
	}
	null := make([]byte, wordSize)
	args := []interp.Arg{
		{Bytes: binary.LittleEndian.AppendUint32(nil, uint32(len(words)))},
		{Object: memory.Wrap(append(argv, null...))}, {Object: memory.Wrap(null)},
	}
	for i, p := range main.Params {
		if i >= len(args) || (p.Kind == program.BufferParam) != (i > 0) {
			return nil, fmt.Errorf("%v: main takes nothing, or int argc and char **argv", main.Place)
		}
	}
	return args[:len(main.Params)], nil
}

// launch runs a kernel with some extra plugins, and collects its findings once they are reworded.
func (r *run) launch(l interp.Launch, reword func(*plugins.Finding), extra ...plugins.Plugin) error {
	isLeaf := r.role() == inLeaf
	options := r.options.Options
	options.Plugins = slices.Concat(options.Plugins, extra)
	if !isLeaf { // only leaves are work for a device
		options.Progress = nil
		options.Plugins = slices.DeleteFunc(options.Plugins, func(p plugins.Plugin) bool { return p.Name() == "profile" })
	}
	result, err := r.device.Launch(r.ctx, l, options)
	_, exited := errors.AsType[libc.Exit](err)
	endedOnPurpose := exited && !isLeaf || errors.Is(err, errStopped)
	if endedOnPurpose {
		result.GroupsRun = result.Groups
	}
	if !isLeaf { // its code includes that of every node it names
		result.Unreached = nil
	}
	if err != nil && r.ctx.Err() == nil {
		result.Stopped = nil
	}
	for i := range result.Findings {
		reword(&result.Findings[i])
	}
	r.found.AddLaunch(l.Kernel, l.Range, report.Result(result))
	if result.Hung {
		return r.stop("a hang")
	}
	return err
}
