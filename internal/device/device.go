// Package device wires the engine to the checks. Every front end launches kernels through it.
package device

import (
	"context"
	"slices"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/plugins/arith"
	"github.com/oclsim/oclsim/plugins/fatal"
	"github.com/oclsim/oclsim/plugins/uninit"
	"github.com/oclsim/oclsim/program"
)

// Options says how to run a launch. Every front end fills in this type, and `oclsim exec` hands it
// to its programs as JSON. The zero value has every check on.
type Options struct {
	interp.Options
	Skip   Checks // the checks to leave out
	Strict bool   // also report what is forbidden only on paper, such as racing writes of one value
	NaN    bool   // report the operations that make a NaN or an infinity
	// Chained says that the launch is one of several. The undefined bits that it stores are then no
	// finding until they are used, or until the caller passes them to ReachHost.
	Chained bool
	// Debugger, if set, runs the launch.
	Debugger Debugger `json:"-"`
}

// Checks reports whether a check is on.
func (o Options) Checks(check Checks) bool { return o.Skip&check == 0 }

// AsksOrders reports whether the user wants other orders than the usual one. Otherwise they are only tried.
func (o Options) AsksOrders() bool { return o.Schedules > 1 || o.Schedules == 0 && o.Deterministic }

// Result is what a launch found.
type Result = interp.Result

// Program is a program loaded on the device. It holds the lowered kernels and the values of the
// program-scope variables. Goroutines may share it.
type Program struct {
	*program.Program
	engine       *interp.Program
	constructors []*ir.Function
	construction construction
}

// Load readies a program. Programs that pass pointers to each other through memory must share
// addresses, which may otherwise be nil.
func Load(p *program.Program, addresses *memory.Map, externals ...interp.External) *Program {
	return &Program{Program: p, engine: interp.Load(p, addresses, externals...), constructors: ir.Of(p).Constructors()}
}

// Prepare lowers a kernel, and lists all that it needs and that cannot be run. Launch does so too.
func (p *Program) Prepare(k *program.Kernel) error {
	_, _, err := p.engine.Prepare(k)
	return err
}

// Lowered returns the flat code of a kernel, as text.
func (p *Program) Lowered(k *program.Kernel) (string, error) { return p.engine.Lowered(k) }

// LocalMemory returns the bytes of local memory that a kernel declares.
func (p *Program) LocalMemory(k *program.Kernel) (int64, error) {
	size, _, err := p.engine.Prepare(k)
	return size, err
}

// PrivateMemory returns the bytes of a work-item's variables that are not kept in registers.
func (p *Program) PrivateMemory(k *program.Kernel) (int64, error) {
	_, size, err := p.engine.Prepare(k)
	return size, err
}

// Launch runs a kernel. If ctx ends first, it returns the findings so far with ctx's cause.
func (p *Program) Launch(ctx context.Context, launch interp.Launch, options Options) (Result, error) {
	if options.Resident == nil && p.Target.Dialect != program.C {
		options.Resident = defaultGPU().Resident
	}
	earlier, err := p.construct(ctx, options)
	if err != nil {
		return Result{Findings: earlier}, err
	}
	result, err := p.run(ctx, launch, options)
	result.Findings = append(earlier, result.Findings...)
	return result, err
}

func (p *Program) run(ctx context.Context, launch interp.Launch, options Options) (Result, error) {
	if options.Debugger != nil && options.Debugger.Attached() {
		return p.debug(launch, options)
	}
	return p.engine.Run(ctx, launch, options.engine())
}

// ReachHost returns the findings for handing some bytes of a buffer to the host.
func ReachHost(buffer *memory.Object, offset, size int64, options Options) []plugins.Finding {
	if !options.Checks(CheckUninit) {
		return nil
	}
	return uninit.ReachHost(buffer, offset, size, options.Strict)
}

// MayHoldUndefinedStores reports whether kernels may have left undefined bits in a buffer, which may be nil.
func MayHoldUndefinedStores(buffer *memory.Object) bool {
	return buffer != nil && !buffer.Released() && buffer.HasProvenance() && buffer.Undefined() != nil
}

// Variable returns the memory of a program-scope variable.
func (p *Program) Variable(v *program.Variable) (*memory.Object, error) { return p.engine.Variable(v) }

// Bind makes some memory of the caller's that of a variable, before any kernel is prepared.
func (p *Program) Bind(v *program.Variable, storage *memory.Object) { p.engine.Bind(v, storage) }

// Release gives back the memory of the program-scope variables.
func (p *Program) Release() { p.engine.Release() }

// engine returns the engine's options, with the checks before the user's own plugins.
func (o Options) engine() interp.Options {
	all := make([]plugins.Plugin, 0, 2+len(builtinChecks))
	all = append(all, fatal.Plugin{})
	for _, c := range builtinChecks {
		if o.Checks(c.check) {
			all = append(all, c.plugin(o))
		}
	}
	if o.NaN {
		all = append(all, arith.NaN{})
	}
	options := o.Options
	options.StrictAlignment = o.Strict
	options.TrialPlugins = all
	options.Plugins = slices.Concat(all, o.Plugins)
	options.Restart = restarterOf(o.Plugins) // the checks keep nothing from one launch to the next
	return options
}

// restarterOf returns a function that restarts some plugins, or nil if any of them cannot be.
func restarterOf(all []plugins.Plugin) func() {
	for _, p := range all {
		if _, ok := p.(plugins.Restartable); !ok {
			return nil
		}
	}
	return func() {
		for _, p := range all {
			p.(plugins.Restartable).Restart()
		}
	}
}
