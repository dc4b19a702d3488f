package interp

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/lower"
	"github.com/oclsim/oclsim/interp/internal/sched"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/workitem"
)

// A launch is what all batches of one run share.
type launch struct {
	plugins.Launch
	kernel    *compiled
	objects   objectTable
	inputs    []uint64
	sharedMem int64

	partition sched.Partition
	batches   uint64 // to run
	order     sched.Order
	// resident is how many batches the GPU holds, or 0 for any number.
	resident, residentGroups int
	trial                    *trial // nil for the run that counts
	speculation              speculation
	threads                  int
	takesTurns               bool
	// atomicsEnd is the instruction from which a batch need not hold up the atomics of later ones, or nowhere.
	atomicsEnd int32
	eager      bool
	alone      bool // it has one work-item
	progress   func(done, total uint64)
	stalled    func() bool

	subscriptions []plugins.Subscription
	subscribers   []uint32      // by site: a bit for each subscription that wants its accesses
	reached       []atomic.Bool // by site
	tracking      bool

	stopping, sawStuck atomic.Bool
	newShadows         atomic.Uint32 // how many buffers have got a shadow during the run
	failure            atomic.Pointer[error]
	_                  [64]byte // what follows is written all the time

	turns   sched.Turns
	aside   sched.Queue[*runner] // guarded by the turn
	crowded bool                 // the batches there fill the GPU, and get nowhere
	hadHelp bool                 // it went on after a stall
	waiting atomic.Int64         // runs of batches that ended in a wait, since one got anywhere
	printed atomic.Int64
	atomics sync.Mutex

	messages code.Messages

	mu        sync.Mutex
	groupsRun uint64
	stopped   []*runner // those whose batches were cut short
}

// newLaunch takes a request that has been validated, and nil for the run that counts.
func (p *Program) newLaunch(request Launch, options Options, t *trial, debug bool) (*launch, error) {
	l, err := p.bindLaunch(request, options, t, debug)
	if err != nil {
		return nil, err
	}
	if options.Restart != nil && !options.Timed && !debug {
		l.offerSpeculation(options.Exclusive)
	}
	l.attach(options.Plugins)
	if l.Stepped && l.tracking {
		return l, l.objects.shadowAll()
	}
	return l, nil
}

// bindLaunch returns a launch that has its objects and batches, but no plugins yet.
func (p *Program) bindLaunch(request Launch, options Options, t *trial, debug bool) (*launch, error) {
	lowering := loweringFor(request, options)
	lowering.Debug = debug
	k := request.Kernel
	c := p.compile(form{k, lowering})
	if c.err != nil {
		return nil, c.err
	}
	l := &launch{kernel: c, trial: t, sharedMem: request.SharedMem, progress: options.Progress, stalled: options.Stalled}
	l.Kernel, l.Range = k, request.Range
	l.Sites, l.Blocks = c.Sites, c.Blocks
	l.Stepped = lowering.Debug
	l.Stdout = options.Stdout
	l.eager = options.Eager
	l.SubGroupSize = cmp.Or(options.SubGroupSize, ir.Of(k).Info.SubGroupSize, p.source.Target.SubGroupSize, 32)
	l.objects.addresses, l.objects.pointerBits = p.addresses, p.source.Target.PointerBits
	localSize, err := l.bind(request.Args)
	if err != nil {
		return nil, err
	}
	l.divide(options, localSize)
	return l, nil
}

// loweringFor returns the form of code that a launch's arguments and plugins need.
func loweringFor(request Launch, options Options) (lowering lower.Options) {
	lowering.Offsets = slices.ContainsFunc(request.Args, func(arg Arg) bool { return arg.Offset != 0 })
	lowering.StrictAlignment = options.StrictAlignment
	lowering.Branches = sched.Order{Seed: options.Seed}.IsRandom()
	lowering.Blocks = slices.ContainsFunc(options.Plugins, func(plugin plugins.Plugin) bool {
		counter, ok := plugin.(plugins.BlockWatcher)
		return ok && counter.WatchesBlocks()
	})
	for _, plugin := range options.Plugins {
		if subscriber, ok := plugin.(plugins.ArithmeticSubscriber); ok {
			lowering.Marked |= subscriber.Marks()
		}
	}
	return lowering
}

// bind makes the launch's objects and inputs, and returns the bytes of local memory in a group.
func (l *launch) bind(args []Arg) (localSize int64, err error) {
	c := l.kernel
	l.Objects = slices.Clone(c.objects)
	l.objects.named = make([]entry, len(c.objects))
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
		addressed := o.Buffer
		if l.trial != nil {
			o = l.trial.standIns.substitute(o)
			l.Objects[id] = o
		}
		l.objects.named[id] = entry{object: o, static: static, addressed: addressed}
		if o.Buffer != nil {
			l.objects.named[id].shadow = o.Buffer.Undefined()
		} else if o.Space == memory.Local {
			localSize += o.Size
		}
	}
	l.inputs = make([]uint64, len(c.Inputs))
	for i, input := range c.Inputs {
		arg := &args[input.Param]
		l.inputs[i] = uint64(arg.Offset)
		if input.Size > 0 {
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
	aliased := l.atomicsAlias()
	// Only the first to update an unset counter is reported.
	updatesUndefined := slices.ContainsFunc(l.kernel.AtomicTargets, func(id int) bool { return l.objects.named[id].shadow != nil })
	l.takesTurns = l.kernel.TakesTurns || aliased || updatesUndefined
	width := min(cmp.Or(options.BatchLanes, l.bestWidth(localSize)), workitem.MaxLanes)
	if l.kernel.OneGroup || aliased || options.Quick || options.Seed != sched.Reference {
		width = 1
	}
	l.partition = sched.NewPartition(l.Range, width)
	l.batches = l.partition.Count
	if options.Quick {
		l.batches = min(l.batches, 2)
	}
	l.threads = int(min(uint64(cmp.Or(max(options.Threads, 0), runtime.GOMAXPROCS(0))), l.batches))
	if options.Resident != nil {
		l.residentGroups = max(options.Resident(int(l.Range.Local.Volume()), localSize), 1)
		l.resident = (l.residentGroups + l.partition.Most - 1) / l.partition.Most
	}
	l.order = sched.Order{Seed: options.Seed, Count: l.batches, Window: uint64(min(cmp.Or(l.resident, sched.MaxWindow), sched.MaxWindow))}
	if options.Seed != sched.Reference {
		l.threads = 1
	}
	l.atomicsEnd = nowhere
	if l.takesTurns && l.threads > 1 && !l.kernel.GroupsInteract && !l.Stepped {
		l.atomicsEnd = l.kernel.atomicsEnd
	}
	l.alone = l.Range.Global.Volume() == 1
	l.turns.Init(l.batches, l.threads, l.takesTurns, l)
}

// bestWidth returns how many lanes to aim for in a batch.
func (l *launch) bestWidth(localSize int64) int {
	width := int(min(max(l.Range.Global.Volume()/4, minLanes), workitem.MaxLanes))
	groupLanes := int64(l.Range.Local.Volume())
	if perGroup := localSize + l.kernel.privateSize*groupLanes; perGroup > 0 {
		cached := cachedMemory / perGroup * groupLanes
		worthwhile := min(64, maxBatchMemory/16/perGroup*groupLanes)
		width = min(width, int(max(cached, worthwhile)))
	}
	return width
}

// batchLanes returns the most lanes that a batch has.
func (l *launch) batchLanes() int { return l.partition.Most * int(l.Range.Local.Volume()) }

// teamSize returns the size of the teams that a group is cut into for a scope.
func (l *launch) teamSize(scope memory.Scope) int {
	if scope == memory.ScopeSubGroup {
		return l.SubGroupSize
	}
	return workitem.MaxGroupSize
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

// batchIndex returns which batch starts at a position: the last is always among them.
func (l *launch) batchIndex(position uint64) uint64 {
	i := l.order.At(position)
	if i == l.batches-1 {
		return l.partition.Count - 1
	}
	return i
}

// maxPlugins leaves one bit over in an element of launch.subscribers.
const maxPlugins = 31

func (l *launch) attach(all []plugins.Plugin) {
	l.subscribers = make([]uint32, len(l.Sites))
	l.subscriptions = make([]plugins.Subscription, len(all))
	l.subscribeToVisits()
	for i, plugin := range all {
		l.subscriptions[i] = plugin.Attach(&l.Launch)
		l.tracking = l.tracking || l.subscriptions[i].Definedness
	}
	l.askWants()
}

func (l *launch) askWants() {
	for i, s := range l.subscriptions {
		for id := 0; s.Wants != nil && id < len(l.Sites); id++ {
			l.subscribers[id] &^= 1 << i
			if s.Wants(l.Sites[id]) {
				l.subscribers[id] |= 1 << i
			}
		}
	}
}
