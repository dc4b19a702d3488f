// Package interp runs kernels. It decodes an instruction once and runs it over a batch of lanes: a
// whole work-group, or several small ones side by side. It guards every access and carries
// definedness, and leaves to plugins what to make of that.
package interp

import (
	"cmp"
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/oclsim/oclsim/internal/base/usertext"
	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/lanes"
	"github.com/oclsim/oclsim/interp/internal/lower"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/program"
	"github.com/oclsim/oclsim/workitem"
)

// Launch is one run of a kernel.
type Launch struct {
	Kernel    *program.Kernel
	Range     workitem.Range
	Args      []Arg // one for each of Kernel.Params
	SharedMem int64 // bytes of CUDA's dynamic shared memory
}

// Arg is a kernel's argument. The parameter's kind says which fields apply.
type Arg struct {
	Bytes     []byte         // a value or sampler, as it lies in memory
	Object    *memory.Object // a buffer or image; nil is a null pointer
	Offset    int64          // where in Object the pointer points
	LocalSize int64          // bytes of local memory
}

// Options says how to run a launch.
type Options struct {
	Plugins      []plugins.Plugin `json:"-"`
	Threads      int              // 0 for one on each core
	SubGroupSize int              // 0 for the kernel's or the target's own
	Quick        bool             // run only the first and the last work-group
	Stdout       io.Writer        `json:"-"` // takes printf's output; nil drops it
	// Progress, if set, is called now and then, from any goroutine, with counts of work-groups.
	Progress func(done, total uint64) `json:"-"`
	// BatchLanes, if not 0, is how many lanes to aim for in a batch. No result depends on it.
	BatchLanes int
}

// Result is what a launch found.
type Result struct {
	Findings []plugins.Finding
	// GroupsRun is less than Groups after a quick, hung or cancelled run, which is not a clean one.
	GroupsRun, Groups uint64
	// Stopped says where the work-items of a cancelled run were.
	Stopped []plugins.Location
	// Unreached holds the accesses to global, constant and local memory that no work-item made.
	Unreached []program.Place
}

// Hung reports whether the launch ended at a hang.
func (r *Result) Hung() bool {
	return slices.ContainsFunc(r.Findings, func(f plugins.Finding) bool { return f.Kind == plugins.Hang })
}

type launch struct {
	plugins.Launch
	kernel     *compiled
	objects    objectTable
	inputs     []uint64
	sharedMem  int64
	partition  partition
	batches    uint64 // to run
	threads    int
	takesTurns bool
	alone      bool // it has one work-item
	progress   func(done, total uint64)

	subscriptions []plugins.Subscription
	watchers      []uint32
	reached       []atomic.Bool // by site
	tracking      bool

	stopping, sawStuck atomic.Bool
	failure            atomic.Pointer[error]
	hung               bool
	_                  [64]byte

	schedule
	printed atomic.Int64
	atomics sync.Mutex
}

// Run runs a launch. If ctx ends first, it returns the findings so far with ctx's cause.
func (p *Program) Run(ctx context.Context, request Launch, options Options) (Result, error) {
	l, err := p.newLaunch(request, options, lower.Options{})
	if err != nil {
		return Result{}, err
	}
	if ctx.Done() != nil {
		defer context.AfterFunc(ctx, func() { l.stopping.Store(true) })()
		if ctx.Err() != nil {
			l.stopping.Store(true)
		}
	}
	l.runAll()
	result := l.conclude()
	if failure := l.failure.Load(); failure != nil {
		return result, *failure
	}
	if l.stopping.Load() && result.GroupsRun < result.Groups {
		return result, context.Cause(ctx)
	}
	return result, nil
}

func (p *Program) newLaunch(request Launch, options Options, lowering lower.Options) (*launch, error) {
	if err := request.check(options); err != nil {
		return nil, err
	}
	lowering.Offsets = slices.ContainsFunc(request.Args, func(arg Arg) bool { return arg.Offset != 0 })
	lowering.Blocks = slices.ContainsFunc(options.Plugins, func(plugin plugins.Plugin) bool {
		counter, ok := plugin.(plugins.BlockWatcher)
		return ok && counter.WatchesBlocks()
	})
	k := request.Kernel
	c := p.compile(form{k, lowering})
	if c.err != nil {
		return nil, c.err
	}
	l := &launch{kernel: c, sharedMem: request.SharedMem, progress: options.Progress}
	l.Kernel, l.Range, l.Sites, l.Blocks, l.Stepped = k, request.Range, c.Sites, c.Blocks, lowering.Debug
	l.Stdout = options.Stdout
	l.SubGroupSize = cmp.Or(options.SubGroupSize, ir.Of(k).Info.SubGroupSize, p.source.Target.SubGroupSize, 32)
	l.objects.addresses, l.objects.pointerBits = p.addresses, p.source.Target.PointerBits
	localSize, err := l.bind(request.Args)
	if err != nil {
		return nil, err
	}
	l.divide(options, localSize)
	l.attach(options.Plugins)
	return l, nil
}

// bind makes the launch's objects and inputs, and returns the bytes of local memory in a group.
func (l *launch) bind(args []Arg) (localSize int64, err error) {
	c := l.kernel
	l.Objects, l.objects.named = slices.Clone(c.objects), make([]entry, len(c.objects))
	for id, static := range c.Objects {
		switch static.Kind {
		case code.ArgumentObject:
			l.Objects[id] = bindArgument(static.Object, args[static.Index])
		case code.SharedObject:
			sized := static.Object
			sized.Size = l.sharedMem
			l.Objects[id] = &sized
		}
		o := l.Objects[id]
		l.objects.named[id] = entry{object: o, static: static}
		if o.Buffer != nil {
			l.objects.named[id].shadow = o.Buffer.Undefined()
		} else if o.Space == memory.Local {
			localSize += o.Size
		}
	}
	l.inputs = make([]uint64, len(c.Inputs))
	for i, input := range c.Inputs {
		arg := &args[input.Param]
		if l.inputs[i] = uint64(arg.Offset); input.Size > 0 {
			var bytes [8]byte
			copy(bytes[:input.Size], arg.Bytes[min(input.Offset, int64(len(arg.Bytes))):])
			l.inputs[i] = binary.LittleEndian.Uint64(bytes[:])
		}
	}
	if perGroup := localSize + c.privateSize*int64(l.Range.Local.Volume()); perGroup > maxBatchMemory {
		return 0, fmt.Errorf("%v: a work-group of kernel %s needs %d bytes of local and private memory, past the limit of %d MiB",
			l.Kernel.Place, l.Kernel.Name, perGroup, maxBatchMemory>>20)
	}
	if c.UsesAddresses {
		err = l.objects.place()
	}
	return localSize, err
}

const (
	// maxBatchMemory is the most local and private memory that one batch may have.
	maxBatchMemory = 1 << 29
	// cachedMemory is how much of it a batch may have before fewer groups are quicker.
	cachedMemory = 256 << 10
	minLanes     = 256
)

// divide chooses the batches and the number of threads.
func (l *launch) divide(options Options, localSize int64) {
	items, groupLanes := l.Range.Global.Volume(), int64(l.Range.Local.Volume())
	width := int(min(max(items/4, minLanes), workitem.MaxLanes))
	if perGroup := localSize + l.kernel.privateSize*groupLanes; perGroup > 0 {
		width = min(width, int(max(cachedMemory/perGroup*groupLanes, min(64, maxBatchMemory/16/perGroup*groupLanes))))
	}
	aliased := l.atomicsAlias()
	l.takesTurns = l.kernel.TakesTurns || aliased || slices.ContainsFunc(l.kernel.AtomicTargets, func(id int) bool {
		return l.objects.named[id].shadow != nil // only the first to update an unset counter is reported
	})
	if width = min(cmp.Or(options.BatchLanes, width), workitem.MaxLanes); l.kernel.OneGroup || aliased || options.Quick {
		width = 1
	}
	l.partition = newPartition(l.Range, width)
	if l.batches = l.partition.count; options.Quick {
		l.batches = min(l.batches, 2)
	}
	l.threads = int(min(uint64(cmp.Or(max(options.Threads, 0), runtime.GOMAXPROCS(0))), l.batches))
	if l.claim, l.alone = 1, items == 1; !l.takesTurns {
		l.claim = min(max(l.batches/uint64(32*l.threads), 1), 32)
	}
}

// atomicsAlias reports whether global atomics may reach one buffer under two names.
func (l *launch) atomicsAlias() bool {
	var roots []*memory.Object
	for _, id := range l.kernel.AtomicTargets {
		if buffer := l.Objects[id].Buffer; buffer != nil {
			root, _ := buffer.Root()
			if slices.Contains(roots, root) {
				return true
			}
			roots = append(roots, root)
		}
	}
	return false
}

// batchIndex returns which batch is the ith to run: the last is always among them.
func (l *launch) batchIndex(i uint64) uint64 {
	if i == l.batches-1 {
		return l.partition.count - 1
	}
	return i
}

// maxPlugins leaves one bit over in an element of launch.watchers.
const maxPlugins = 31

func (l *launch) attach(all []plugins.Plugin) {
	l.watchers, l.subscriptions = make([]uint32, len(l.Sites)), make([]plugins.Subscription, len(all))
	l.watchForVisits()
	for i, plugin := range all {
		s := plugin.Attach(&l.Launch)
		l.subscriptions[i], l.tracking = s, l.tracking || s.Definedness
	}
	l.askWants()
}

func (l *launch) askWants() {
	for i, s := range l.subscriptions {
		for id := 0; s.Wants != nil && id < len(l.Sites); id++ {
			if l.watchers[id] &^= 1 << i; s.Wants(l.Sites[id]) {
				l.watchers[id] |= 1 << i
			}
		}
	}
}

// hire returns a runner for a worker, with each plugin's handlers.
func (l *launch) hire(w *worker) *runner {
	chunks := (l.partition.most*int(l.Range.Local.Volume()) + 63) / 64 * (64 / lanes.Chunk)
	r, _ := l.kernel.runners[lanes.Bit(l.tracking)].Get().(*runner)
	if r == nil || r.chunks != chunks {
		r = newRunner(l.kernel.Kernel, chunks, l.tracking)
	}
	r.launch, r.worker, r.watchers, r.events = l, w, l.watchersFor(), r.events[:0]
	for _, s := range l.subscriptions {
		var events plugins.Events
		if s.Events != nil {
			events = s.Events(r)
		}
		r.events = append(r.events, events)
	}
	return r
}

// AwaitTurn is for plugins.Runner.
func (r *runner) AwaitTurn() { r.awaitTurn() }

// retire keeps a runner that has no batch for another launch.
func (l *launch) retire(r *runner) {
	if r == nil {
		return
	}
	for id, b := range r.bindings {
		if b != nil && b.object != nil && (id >= len(l.Objects) || b.object.Buffer != nil || b.object.Null) {
			*b = binding{}
		}
	}
	clear(r.events)
	clear(r.frameObjects)
	r.launch, r.worker, r.recentlyFound, r.scratch.access = nil, nil, [4]uint32{}, plugins.Access{Values: r.scratch.access.Values}
	l.kernel.runners[lanes.Bit(l.tracking)].Put(r)
}

// conclude tells the plugins how the launch ended, and collects the result.
func (l *launch) conclude() Result {
	result := Result{GroupsRun: l.groupsRun, Groups: l.partition.groups.Volume()}
	unfinished := l.stopped
	for _, a := range l.aside {
		unfinished = append(unfinished, a.runner)
	}
	slices.SortFunc(unfinished, func(a, b *runner) int { return cmp.Compare(a.batch.Index, b.batch.Index) })
	l.turn.Store(l.batches)
	var loops []plugins.Event
	for _, r := range unfinished {
		l.write(r.takeOutput(nil))
		r.announceBatch(func(e *plugins.Events) func(*workitem.Batch) { return e.Finish })
		for _, s := range r.strands {
			if s.stuckIn != nil {
				loops = append(loops, plugins.Event{Batch: &r.batch, Lanes: &s.lanes, Site: s.stuckIn.Detail.Site, Calls: s.callSites(nil)})
			}
		}
	}
	if !l.hung {
		result.Stopped = l.describeStopped(unfinished)
	}
	for _, s := range l.subscriptions {
		if l.hung && s.Hang != nil {
			s.Hang(loops)
		}
		if s.End != nil {
			s.End()
		}
	}
	result.Findings, result.Unreached = l.Findings(), l.unreached()
	return result
}

// describeStopped gives each place where work-items are, with their number and the first of them.
func (l *launch) describeStopped(runners []*runner) (places []plugins.Location) {
	var counts []int
	for _, r := range runners {
		for _, event := range r.whereabouts() {
			at, _ := l.Locations(event.Site, event.Calls, plugins.Primary, "reached", l.First(&event))
			i := slices.IndexFunc(places, func(other plugins.Location) bool { return other.Place == at.Place })
			if i < 0 {
				at.Source = l.Kernel.Program.SourceLine(at.Place)
				i, places, counts = len(places), append(places, at), append(counts, 0)
			}
			counts[i] += event.Lanes.Count()
			places[i].Message = usertext.Count(counts[i], l.Noun(memory.ScopeItem)) + " stopped here"
		}
	}
	return places
}
