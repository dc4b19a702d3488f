package oclsim

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/oclsim/oclsim/internal/device"
	"github.com/oclsim/oclsim/internal/report"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/program"
	"github.com/oclsim/oclsim/workitem"
)

// Size is an extent in up to three dimensions, x first: Size{1024}, Size{512, 256}.
type Size [3]int

// Launch says which kernel to run, and how. Only Global is needed. Every check is on unless skipped.
type Launch struct {
	Kernel    string // its name; may be empty if the program has only one
	Global    Size   // in work-items; in CUDA's terms, the grid times the block
	Local     Size   // of a work-group or block; by default one that divides Global
	Offset    Size   // the global id of the first work-item
	SharedMem int    // bytes of CUDA's dynamic shared memory

	Skip         Checks // the checks to leave out
	Strict       bool   // also report what the flag --strict does, such as racing writes of one value
	NaN          bool   // also report what the flag --nan does
	SubGroupSize int    // 0 for the kernel's or the target's own
	Threads      int    // 0 for one on each core
	Plugins      []plugins.Plugin
	// Schedules, Seed and Deterministic choose orders of groups, warps and lanes, as the flags of those names do.
	Schedules     int
	Seed          uint64
	Deterministic bool
	// Chained says that later launches go on with this one's Buffers. An uninitialised value that it
	// stores in one is then no finding until a launch uses it, or [Buffer.Read] fails for it.
	Chained bool
}

// Checks is a set of the built-in checks. Traps and hangs are always reported.
type Checks uint8

// The checks.
const (
	CheckMemory     = Checks(device.CheckMemory)
	CheckRace       = Checks(device.CheckRace)
	CheckDivergence = Checks(device.CheckDivergence)
	CheckUninit     = Checks(device.CheckUninit)
	CheckArith      = Checks(device.CheckArith)
	AllChecks       = Checks(device.AllChecks)
)

// String lists the checks as the flag --checks takes them.
func (c Checks) String() string { return device.Checks(c).String() }

// Finding is one bug, however often it was seen. Package plugins names its kinds.
type Finding = plugins.Finding

// Result is what a launch found and printed.
type Result struct {
	// Findings is in the order of the source. It lacks those that a comment "oclsim: ignore" silences.
	// Those with one cause are one finding, with the other places in its Also.
	Findings []Finding
	Output   string // of printf
	// Complete is false if a hang, an error or the context kept some work-items from finishing, or
	// if the launch was not run in the orders that Schedules or Deterministic ask for.
	Complete bool
	// Unreached holds the accesses to memory that no work-item made, and that so were not checked.
	Unreached []program.Place
	// SameValueWrites names the objects where racing writes were excused for having one value.
	SameValueWrites []string
	// Untried, if not empty, says why the launch was not checked in some other order that was due.
	Untried string

	// What the report is made of.
	kernel     *program.Kernel
	space      workitem.Range
	outcome    device.Result
	skipped    Checks
	asksOrders bool
	failure    error
}

// String returns the report that the oclsim command would print.
func (r Result) String() string {
	if r.kernel == nil {
		return "oclsim: nothing was run\n"
	}
	return report.Text{}.Report(r.report())
}

func (r Result) report() report.Report {
	collector := report.Collector{Skipped: device.Checks(r.skipped).Names(), AsksOrders: r.asksOrders}
	collector.AddLaunch(r.kernel, r.space, report.Result(r.outcome))
	if r.failure != nil {
		collector.Stop(r.failure.Error())
	}
	return collector.Report()
}

// Run launches a kernel and waits for it. The error says that it could not be run to its end, not
// that it has bugs. If ctx ends first, the result has the findings so far, and the error is ctx's cause.
func (p *Program) Run(ctx context.Context, l Launch, args ...Arg) (Result, error) {
	if !p.life.enter() {
		return Result{}, fmt.Errorf("the program is %w", ErrClosed)
	}
	defer p.life.leave()
	kernel, err := p.device.Kernel(l.Kernel)
	if err != nil {
		return Result{}, err
	}
	space, err := l.indexSpace()
	if err != nil {
		return Result{}, fmt.Errorf("kernel %s: %w", kernel.Name, err)
	}
	bound := &binding{program: p, kernel: kernel}
	defer bound.release()
	if err := bound.bind(args); err != nil {
		return Result{}, err
	}

	var output strings.Builder
	launch := interp.Launch{Kernel: kernel, Range: space, Args: bound.args[:len(args)], SharedMem: int64(l.SharedMem)}
	options := l.options(&output)
	outcome, err := p.device.Launch(ctx, launch, options)
	if outcome.Groups == 0 {
		return Result{}, err
	}
	finished := err == nil && outcome.GroupsRun == outcome.Groups
	options.Strict = options.Strict && finished // a launch that was cut short leaves much unwritten
	outcome.Findings = append(p.device.Refusal(launch, l.Local != Size{}), outcome.Findings...)
	outcome.Findings = append(outcome.Findings, bound.reachHost(options)...)
	bound.copyOut()
	lacksOrders := options.AsksOrders() && outcome.Untried != ""
	result := Result{
		Output:          output.String(),
		Complete:        finished && !lacksOrders,
		Unreached:       outcome.Unreached,
		SameValueWrites: outcome.SameValueWrites,
		Untried:         outcome.Untried,
		kernel:          kernel,
		space:           space,
		outcome:         outcome,
		skipped:         l.Skip,
		asksOrders:      options.AsksOrders(),
		failure:         err,
	}
	if len(outcome.Findings) > 0 {
		result.Findings = result.report().Findings
	}
	return result, err
}

func (l *Launch) options(stdout io.Writer) device.Options {
	return device.Options{
		Skip:    device.Checks(l.Skip),
		Strict:  l.Strict,
		NaN:     l.NaN,
		Chained: l.Chained,
		Options: interp.Options{
			Plugins:       l.Plugins,
			Threads:       l.Threads,
			SubGroupSize:  l.SubGroupSize,
			Stdout:        stdout,
			Schedules:     l.Schedules,
			Seed:          l.Seed,
			Deterministic: l.Deterministic,
		},
	}
}

func (l *Launch) indexSpace() (workitem.Range, error) {
	if l.Global == (Size{}) {
		return workitem.Range{}, errors.New("the launch has no Global size")
	}
	for _, size := range [...]Size{l.Global, l.Local, l.Offset} {
		if slices.Min(size[:]) < 0 {
			return workitem.Range{}, fmt.Errorf("the size %v is negative", size)
		}
	}
	return workitem.NewRange(l.Global.extents(), l.Local.extents(), l.Offset.extents())
}

// extents returns the size without the zeros at its end.
func (s Size) extents() []uint64 {
	extents := []uint64{uint64(s[0]), uint64(s[1]), uint64(s[2])}
	for len(extents) > 0 && extents[len(extents)-1] == 0 {
		extents = extents[:len(extents)-1]
	}
	return extents
}
