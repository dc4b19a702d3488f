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
package hpvm

import (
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
	"github.com/oclsim/oclsim/internal/host/order"
	"github.com/oclsim/oclsim/internal/report"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/program"
	"github.com/oclsim/oclsim/workitem"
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
	Options
	ctx       context.Context
	found     *report.Collector
	code      *code
	device    *device.Program
	addresses memory.Map
	libc      *libc.Library
	status    int

	host
	tasks   order.Graph
	buffers map[*memory.Object]*buffer

	recording  *graph     // while an internal node runs
	placed     *placement // while a leaf runs
	nextHandle uint64     // counts child nodes
	footprints []*footprint

	mu     sync.Mutex
	blocks []*memory.Object // that leaves have allocated, and that still live
}

// errStopped ends a run at a finding that leaves nothing sensible to do.
var errStopped = errors.New("stopped at a finding")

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
		return 0, err
	}
	args, err := r.mainArguments(main)
	if err != nil {
		return 0, err
	}
	var watching []plugins.Plugin
	if len(r.code.roots()) > 0 {
		watching = append(watching, hostWatcher{r})
	}
	err = r.launch(interp.Launch{Kernel: main, Range: oneItem(), Args: args}, doneBy("the host"), watching...)
	if exit, ok := errors.AsType[libc.Exit](err); ok {
		r.status, r.returned, err = int(exit), exit == 0, nil
	}
	switch cause := context.Cause(ctx); { // these need no place
	case errors.Is(err, errStopped):
		return 0, nil
	case errors.Is(err, device.ErrQuit):
		return 0, device.ErrQuit
	case cause != nil && errors.Is(err, cause):
		return 0, cause
	}
	if r.returned {
		r.checkAllWaitedFor()
	}
	if r.tasks.Incomplete() {
		found.Stop("too much was in flight to check every pair of nodes for races")
	}
	return r.status, err
}

func newRun(ctx context.Context, p *program.Program, options Options, found *report.Collector) (*run, error) {
	code, err := prepare(p)
	if err != nil {
		return nil, err
	}
	r := &run{Options: options, ctx: ctx, found: found, code: code, buffers: map[*memory.Object]*buffer{}}
	r.libc = libc.New(libc.Config{
		Args: options.Args, Dir: options.Dir, Stdin: options.Stdin, Stderr: options.Stderr, Skip: options.Skip, BeforeFree: r.beforeFree,
	})
	r.device = device.Load(code.Program, &r.addresses, slices.Concat(r.libc.Externals(), r.externals())...)
	r.task = r.tasks.Start()
	r.task.Settle()
	return r, nil
}

func (r *run) close() error {
	r.device.Release()
	return r.libc.Close()
}

func oneItem() workitem.Range {
	return workitem.Range{Dims: 1, Global: workitem.ID{1, 1, 1}, Local: workitem.ID{1, 1, 1}}
}

// mainArguments returns argc, argv and an empty environment, as far as main takes them.
func (r *run) mainArguments(main *program.Kernel) ([]interp.Arg, error) {
	words := append([]string{r.Name}, r.Args...)
	var argv []byte
	for i, word := range words {
		text := memory.Wrap(append([]byte(word), 0))
		text.Name = fmt.Sprintf("argv[%d]", i)
		argv = binary.LittleEndian.AppendUint64(argv, r.addressOf(text, 0))
	}
	null := make([]byte, 8)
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

// launch runs a kernel and collects its findings once they are reworded.
func (r *run) launch(l interp.Launch, reword func(*plugins.Finding), watching ...plugins.Plugin) error {
	options := r.Options.Options
	options.Plugins = slices.Concat(options.Plugins, watching)
	if r.placed == nil { // only leaves are work for a device
		options.Progress = nil
		options.Plugins = slices.DeleteFunc(options.Plugins, func(p plugins.Plugin) bool { return p.Name() == "profile" })
	}
	result, err := r.device.Launch(r.ctx, l, options)
	if _, exited := errors.AsType[libc.Exit](err); exited && r.placed == nil || errors.Is(err, errStopped) {
		result.GroupsRun = result.Groups
	}
	if r.placed == nil { // its code includes that of every node it names
		result.Unreached = nil
	}
	if err != nil && r.ctx.Err() == nil {
		result.Stopped = nil
	}
	for i := range result.Findings {
		reword(&result.Findings[i])
	}
	r.found.AddLaunch(l.Kernel, l.Range, report.Result(result))
	if result.Hung() {
		return r.stop("a hang")
	}
	return err
}

func (r *run) stop(at string) error {
	r.found.Stop("stopped at " + at)
	return errStopped
}

func (r *run) checks(check device.Checks) bool { return r.Skip&check == 0 }

func (r *run) addressOf(o *memory.Object, offset int64) uint64 {
	base, _ := r.addresses.Place(o, 64) // only 32-bit addresses run out
	return base + uint64(offset)
}

// locate returns the allocation that an address leads to, or nil, and the offset in it.
func (r *run) locate(address uint64) (*memory.Object, int64) {
	o, base := r.addresses.Find(address)
	if o == nil {
		return nil, 0
	}
	root, start := o.Root()
	return root, start + int64(address-base)
}
