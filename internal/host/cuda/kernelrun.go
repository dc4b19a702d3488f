package cuda

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/internal/host/command"
	"github.com/oclsim/oclsim/internal/host/cuda/cu"
	"github.com/oclsim/oclsim/internal/host/hazard"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/program"
	"github.com/oclsim/oclsim/workitem"
)

// A kernelRun is a launch that is running. As a plugin it learns what the runtime needs to know:
// whether the kernel faults, whether it waits, and whether it shares flags with the host.
type kernelRun struct {
	*work
	launch      *plugins.Launch
	seesHost    bool // the context has memory that the host can see
	cooperative bool
	forbidden   []*plugins.Site // the waits of the grid's barrier, unless it may use that
	fences      bool
	traps       sync.Once // at a forbidden site, which is in a loop
	yields      sync.Once
	signalsHost atomic.Bool
	stallStart  time.Time

	mu     sync.Mutex
	fault  cu.Error
	notes  map[program.Place][]plugins.Location // on the allocation that an access there misuses
	faults map[*plugins.Site]bool
}

func (op *kernelOperation) run(w *work) {
	c := w.context
	if op.cooperative {
		w.acquireGridBarrier()
		defer c.gridBarrier.Unlock()
	}
	if c.fault != cu.Success {
		return
	}
	h := c.rt.heap
	r := &kernelRun{work: w, seesHost: h.hostVisible > 0, cooperative: op.cooperative}
	w.Kernel = op.Kernel
	launch := command.Launch{
		Launch:  interp.Launch{Kernel: w.Kernel, Range: op.space(), Args: op.arguments(h), SharedMem: int64(op.dynamicShared)},
		Program: op.Image.Program, Source: op.Image, Plugin: r, Explain: r.explain, Stalled: r.stalled,
		Signals: func() bool { return r.fences || r.hasStalled() },
		Awaited: len(w.expected) == 0 && c.isAwaited(w.Event),
		Used:    func(uses []hazard.Use) { w.used = uses },
	}
	err := h.commands.Launch(w.Event, launch)
	if r.hasStalled() {
		c.stalledKernels--
	}
	if err != nil {
		r.fault = cu.ErrorLaunchFailure
	}
	c.fault = cmp.Or(c.fault, r.fault)
	if !errors.Is(err, command.ErrInterrupted) {
		must(err, cu.ErrorLaunchFailure)
	}
}

// Name implements plugins.Plugin.
func (*kernelRun) Name() string { return "runtime" }

// Attach implements plugins.Plugin.
func (r *kernelRun) Attach(l *plugins.Launch) plugins.Subscription {
	r.launch = l
	for _, site := range l.Sites {
		r.fences = r.fences || site.Orders && site.Scope == memory.ScopeDevice
		if r.seesHost && (site.Orders || site.Atomic) && hasSystemScope(site, l.Kernel.Program.Target.Dialect) {
			r.signalHost()
		}
	}
	s := plugins.Subscription{Events: r.events, Hang: func([]plugins.Event) { r.fail(cu.ErrorLaunchTimeout) }}
	if !r.cooperative {
		r.forbidden = forbiddenGridWaits(l)
	}
	if r.seesHost || r.forbidden != nil {
		s.Wants = r.wants
	}
	return s
}

func (r *kernelRun) wants(site *plugins.Site) bool {
	mayBeFlag := r.seesHost && (site.Volatile || site.Atomic) && hazard.MayBeShared(site)
	return mayBeFlag || slices.Contains(r.forbidden, site)
}

// events takes for a flag any host-visible word that is volatile, is loaded or stored atomically, or
// is pinned and updated atomically. A counter in managed memory is none.
func (r *kernelRun) events(plugins.Runner) plugins.Events {
	var last *memory.Object // whose atomics are known to be the device's own affair
	access := func(a *plugins.Access) {
		object := a.Object.Buffer
		switch {
		case slices.Contains(r.forbidden, a.Site):
			r.traps.Do(func() { r.reportGridWait(&a.Event) })
		case object == nil || object.HostAddress == 0 || r.signalsHost.Load():
		case a.Site.Volatile || a.Read != a.Write, object != last && r.isPinned(object):
			r.signalHost()
		default:
			last = object
		}
	}
	return plugins.Events{Access: access, Fault: r.noteFault, Failure: r.noteFailure, Yield: r.noteYield}
}

// noteYield lets other commands start, since the kernel may be waiting for one.
func (r *kernelRun) noteYield(*workitem.Batch) {
	if !r.launch.Speculative { // they must not see what may be taken back
		r.yields.Do(r.YieldSoon)
	}
}

// Restart implements plugins.Restartable.
func (r *kernelRun) Restart() {
	r.fault = cu.Success
	r.traps = sync.Once{}
	clear(r.notes)
	clear(r.faults)
}

// hasSystemScope reports whether an atomic operation or a fence is meant for the host too.
func hasSystemScope(site *plugins.Site, dialect program.Dialect) bool {
	in := ir.Of(site)
	switch {
	case in == nil:
		return false
	case in.Op != ir.Call: // the IR's default scope is the system's, but CUDA's built-in atomics get no other
		return strings.TrimSuffix(in.SyncScope, "one-as") == "" && (dialect == program.HIP || site.Orders)
	}
	if assembly, ok := in.Args[0].(*ir.InlineAsm); ok {
		return strings.Contains(assembly.Template, ".sys")
	}
	return strings.Contains(site.Builtin, ".sys")
}

func (r *kernelRun) locked(f func(*heap)) {
	rt := r.context.rt
	rt.commands.Lock()
	defer rt.commands.Unlock()
	f(rt.heap)
}

func (r *kernelRun) isPinned(object *memory.Object) (pinned bool) {
	r.locked(func(h *heap) { pinned = h.allocationOf(object).kind.isPinned() })
	return pinned
}

// signalHost notes that the kernel and the host may order one another by flags.
func (r *kernelRun) signalHost() {
	r.locked(func(h *heap) {
		if !r.signalsHost.Load() {
			h.monitor.AddGate(&r.Command)
			h.defineManaged()
			r.signalsHost.Store(true)
		}
	})
}

// fail notes the error that a GPU would stop at.
func (r *kernelRun) fail(status cu.Error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.fault = cmp.Or(r.fault, status)
}

func (r *kernelRun) noteFailure(f *plugins.Failure) {
	switch {
	case f.Kind != plugins.FailedTrap:
	case strings.HasPrefix(f.Message, "assertion failed"):
		r.fail(cu.ErrorAssert)
	default:
		r.fail(cu.ErrorLaunchFailure)
	}
}

// errorOf returns what a GPU is sure to make of a fault. It does not notice most.
func errorOf(f *plugins.Fault) cu.Error {
	const farOutside = 1 << 26
	offset := f.Offsets[f.Lanes.First()]
	switch {
	case f.Kind == plugins.FaultNull:
		return cu.ErrorIllegalAddress
	case f.Kind == plugins.FaultBounds && max(-offset, offset-f.Object.Size) >= farOutside:
		return cu.ErrorIllegalAddress
	case f.Kind == plugins.FaultMisaligned && f.Object.Buffer != nil:
		return cu.ErrorMisalignedAddress
	}
	return cu.Success
}

func (r *kernelRun) noteFault(f *plugins.Fault) {
	if f.Kind == plugins.FaultCall {
		r.fail(cu.ErrorInvalidPc)
		return
	}
	r.fail(errorOf(f))
	if f.Object.Buffer == nil || !r.isFirstFaultAt(f.Site) {
		return
	}
	root, _ := f.Object.Buffer.Root()
	var notes []plugins.Location
	r.locked(func(h *heap) {
		if m := h.byObject[root]; m != nil {
			notes = m.history()
		}
	})
	r.mu.Lock()
	defer r.mu.Unlock()
	r.notes[r.launch.Place(f.Site)] = notes
}

func (r *kernelRun) isFirstFaultAt(site *plugins.Site) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.faults == nil {
		r.faults, r.notes = map[*plugins.Site]bool{}, map[program.Place][]plugins.Location{}
	}
	seen := r.faults[site]
	r.faults[site] = true
	return !seen
}

// explain adds the host's lines to one of the kernel's findings.
func (r *kernelRun) explain(f *plugins.Finding) {
	f.Locations = append(f.Locations, command.LaunchNotes(r.Origin.Locations(), r.Kernel)...)
	r.mu.Lock()
	defer r.mu.Unlock()
	if f.Kind == plugins.OutOfBounds || f.Kind == plugins.InvalidPointer {
		f.Locations = append(f.Locations, r.notes[f.Locations[0].Place]...)
	}
	f.Locations = command.LeadWithHost(f.Locations)
}
