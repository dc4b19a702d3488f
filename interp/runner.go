package interp

import (
	"fmt"
	"slices"
	"unsafe"

	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/lanes"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/workitem"
)

// A runner runs one batch at a time. Between instructions the batch is all in plain data, never on
// a Go stack, so it can be set aside for later or copied.
type runner struct {
	launch   *launch
	kernel   *code.Kernel
	tracking bool     // definedness
	watchers []uint32 // by site: a bit for each of events that wants its accesses
	events   []plugins.Events
	worker   *worker

	state
	bindings      []*binding
	reviewed      []*binding // those that may have a quick way
	batches       uint64     // how many it has started
	frameObjects  map[frameVariable]uint32
	recentlyFound [4]uint32

	machine *Machine // nil unless a debugger runs the launch
	paused  bool

	workspace
}

// state is where a batch has got to, apart from its memory.
type state struct {
	batch      workitem.Batch
	firstGroup workitem.ID
	whole      laneSet
	rows       [2]workitem.Strides // of elements of 4 and 8 bytes that lie in the order of lanes

	strand  *strand // the current one, which is not among strands
	frame   *frame
	active  laneSet
	calls   []*plugins.Site
	strands []*strand

	finished, trapped, diverged workitem.Lanes
	meetings                    uint64
	copies                      copies
	output                      output

	fuel, turns, nextWatch int
	waited, quota          int
	activity               activity
	watch                  *watch
	// stoodStill says that the last strand to run was a suspect, and got nowhere.
	stoodStill bool
	// moved says that this run got somewhere, and still counts the strands since then that did not.
	moved bool
	still int
}

// workspace is what a runner keeps only so as not to allocate.
type workspace struct {
	chunks     int // in each column
	capacity   laneSet
	slab       []uint64
	slabWords  int
	idleFrames map[*code.Function][]*frame
	first      strand

	args           lanes.Args
	repeatedChunks *[spelling + 1][8][lanes.Chunk]uint64
	stride         [lanes.Chunk]uint32
	patterns       [12]pattern
	patternClock   uint32
	coordinates    [4]pattern
	working        [workColumns]unsafe.Pointer
	reach          reach
	moving, part   laneSet
	mask           workitem.Lanes
	spare          *shadow
	payload        payload
	entered        enteredBlocks

	nothing, temporary register
	loaded, shadowBits [3]register // by class

	scratch struct {
		transfer            lanes.Transfer
		native              nativeCall
		access              plugins.Access
		barrier             plugins.Barrier
		fence               plugins.Fence
		copy                plugins.Copy
		block               plugins.Block
		one, common, failed workitem.Lanes
	}
}

func newRunner(kernel *code.Kernel, chunks int, tracking bool) *runner {
	r := &runner{kernel: kernel, tracking: tracking, frameObjects: map[frameVariable]uint32{}}
	r.chunks, r.idleFrames, r.spare, r.repeatedChunks = chunks, map[*code.Function][]*frame{}, &shadow{}, new([spelling + 1][8][lanes.Chunk]uint64)
	r.entered = enteredBlocks{times: make([]int64, len(kernel.Blocks)), order: make([]int32, len(kernel.Blocks))}
	all := workitem.Span(0, r.width())
	r.capacity.set(&all)
	r.temporary.class = lanes.W64
	for class := range r.loaded {
		r.loaded[class].class, r.shadowBits[class].class = lanes.Class(class), lanes.Class(class)
	}
	return r
}

// width returns how many lanes a column has room for.
func (r *runner) width() int { return r.chunks * lanes.Chunk }

// start sets the runner to the beginning of a batch.
func (r *runner) start(index uint64) {
	l, b := r.launch, &r.batch
	first, groups := l.partition.batch(index)
	b.Index, b.FirstGroup, r.firstGroup = index, first, l.partition.groups.At(first)
	if b.Reshape(l.Range.GroupSize(r.firstGroup), groups, l.partition.most) {
		for i := range r.patterns {
			r.patterns[i].valid = false
		}
		for d := range r.coordinates {
			r.coordinates[d].valid = false
		}
	}
	if r.whole.count != b.Lanes {
		r.whole.set(&b.All)
	}
	r.rows = [2]workitem.Strides{b.Linear(4), b.Linear(8)}
	r.batches++
	r.forgetQuickWays()
	r.finished, r.trapped, r.diverged = workitem.Lanes{}, workitem.Lanes{}, workitem.Lanes{}
	r.copies = copies{recent: r.copies.recent[:0], events: r.copies.events[:0]}
	r.fuel, r.turns, r.nextWatch, r.waited, r.quota, r.activity = pollInterval, 0, 0, 0, firstQuota, activity{}
	if l.sawStuck.Load() {
		r.fuel = minWindow
	}

	f := r.newFrame(r.kernel.Entry)
	for i, param := range r.kernel.Entry.Params {
		f.regs[param].setUniform(l.inputs[i])
	}
	s := &r.first
	*s = strand{frames: append(s.frames[:0], f)}
	r.strand, r.frame, r.calls, r.active = s, f, r.calls[:0], r.whole
	r.announceBatch(func(e *plugins.Events) func(*workitem.Batch) { return e.Start })
}

// An outcome is why a runner stopped running its batch.
type outcome uint8

const (
	finished   outcome = iota
	yielded            // it may be waiting for another batch
	stuck              // it got somewhere, and can get no further by itself
	stillStuck         // it got nowhere
	paused             // for a debugger
)

// run runs the batch until it finishes or has to let others run.
func (r *runner) run() outcome {
	if !r.paused {
		r.moved, r.still, r.stoodStill = r.strand != nil, 0, false
	}
	for r.paused = false; ; r.stoodStill = false {
		if r.strand == nil && !r.pick() {
			r.abandonCopies()
			return finished
		}
		if r.runStrand(); r.paused {
			return paused
		}
		r.endWatch()
		if r.still++; !r.stoodStill {
			r.moved, r.still = true, 0
		}
		if r.waited > r.quota*busyTurns {
			r.waited, r.quota = 0, min(2*r.quota, maxQuota)
			return yielded
		}
		if r.still > 0 && r.still >= r.runnable() {
			if r.moved {
				return stuck
			}
			return stillStuck
		}
	}
}

func (r *runner) runnable() (count int) {
	for _, s := range r.strands {
		count += int(lanes.Bit(!s.waiting))
	}
	return count
}

// pick makes the first strand that can run the current one, and reports whether there is any.
func (r *runner) pick() bool {
	if len(r.strands) == 0 {
		return false
	}
	canRun := func(s *strand) bool { return !s.waiting }
	r.wake()
	if !slices.ContainsFunc(r.strands, canRun) {
		r.releaseEarliest()
	}
	i := slices.IndexFunc(r.strands, canRun)
	s := r.strands[i]
	r.strands = slices.Delete(r.strands, i, i+1)
	r.enter(s)
	if r.activity = (activity{}); s.stuckIn != nil {
		s.stuckIn = nil
		r.startWatch(s.window, true)
	}
	return true
}

// A stop is the panic that ends a launch from inside a batch.
type stop struct{ err error }

func (r *runner) abort(site *plugins.Site, err error) {
	panic(stop{fmt.Errorf("%v: %w", r.launch.Place(site), err)})
}

func (r *runner) checkStop() {
	if r.launch.stopping.Load() {
		panic(stop{})
	}
}

// whereabouts returns where the lanes that have not finished are.
func (r *runner) whereabouts() (places []plugins.Event) {
	if r.strand != nil {
		r.strand.lanes = r.active.Lanes
	}
	for _, s := range r.allStrands() {
		calls := s.callSites(nil)
		add := func(depth int, pc int32, lanes *workitem.Lanes) {
			if site := siteNear(s.frames[depth].code, pc); site != nil && !lanes.Empty() {
				places = append(places, plugins.Event{Batch: &r.batch, Lanes: lanes, Site: site, Calls: calls[:depth]})
			}
		}
		add(len(s.frames)-1, s.top().pc, &s.lanes)
		for depth, f := range s.frames {
			for i := range f.parked {
				add(depth, f.parked[i].pc, &f.parked[i].lanes)
			}
		}
	}
	return places
}

// siteNear returns the first site at or after an instruction.
func siteNear(f *code.Function, pc int32) *plugins.Site {
	for _, in := range f.Instrs[min(int(pc), len(f.Instrs)-1):] {
		if in.Detail != nil && in.Detail.Site != nil {
			return in.Detail.Site
		}
	}
	return nil
}
