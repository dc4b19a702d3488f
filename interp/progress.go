package interp

import (
	"slices"

	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/workitem"
)

// Loops are where a run can fail to get anywhere, in two ways.
//
// A loop that polls memory may be waiting for lanes that are parked after it, for another strand or
// for another batch. So after some turns it yields.
//
// Any loop may be stuck. Now and then, at growing intervals, the strand is watched for a while: if
// it comes round to the same place with the same registers, and then does so again leaving memory as
// it found it, it will go on so for ever unless someone else changes memory. It yields as a suspect,
// and is watched from the start of each later run. When a whole round of all that is left of a
// launch ends that way, the launch hangs.

const (
	pollInterval = 1024 // turns between checks for a stop
	minWindow    = 16   // turns that a watch lasts at least
	watchShare   = 64   // a watch lasts for one in this many of the turns so far
	maxJournal   = 1 << 18

	idleTurns  = 8    // that change nothing, before other lanes get to run
	busyTurns  = 256  // likewise, that do change something
	firstQuota = 4096 // idle turns before other batches get to run; it doubles each time
	maxQuota   = 1 << 20
	graceTurns = 256
)

// spinner is what a strand knows of its own progress.
type spinner struct {
	idle, turns int
	// stuckIn is the loop that the strand was last found to repeat in, over window turns at most.
	stuckIn *code.Instr
	window  int
}

// activity is what the current strand has done to shared memory in this turn of a loop.
type activity struct {
	polled, changed bool
	// asked says that an atomic's result was used, if only by being stored.
	asked bool
	// contended says that a few lanes got what many were trying for.
	contended bool
}

// spin is called on each turn of a loop that may be waiting.
func (r *runner) spin() {
	s, did := r.strand, r.activity
	r.activity = activity{}
	if !did.polled || r.watch != nil {
		return
	}
	if did.contended {
		r.scatter()
		return
	}
	if s.turns++; did.changed {
		s.idle, r.waited = 0, r.waited+1
	} else {
		s.idle, r.waited = s.idle+1, r.waited+busyTurns
	}
	// It is best to yield just after a change, which may have given a lock back.
	overdue := r.waited > r.quota*busyTurns && (did.changed || r.waited > (r.quota+graceTurns)*busyTurns)
	if overdue || (s.idle >= idleTurns || s.turns >= busyTurns) && (len(r.strands) > 0 || !r.alone()) {
		s.idle, s.turns = 0, 0
		r.yield()
	}
}

// waitsThroughMemory is spin, once in a pollInterval, for a loop whose tests may see an atomic's
// result only after it was stored. It reports whether the lanes should yield.
func (r *runner) waitsThroughMemory() bool {
	did := r.activity
	if r.activity.asked, r.activity.changed = false, false; !did.asked || did.changed {
		return false
	}
	r.waited += pollInterval * busyTurns
	return true
}

// yield puts the active lanes at the end of the queue, and returns their strand.
func (r *runner) yield() *strand {
	s := r.strand
	if r.alone() {
		r.suspend()
		return s
	}
	spinners := r.active.Lanes
	forked := r.fork(s, &spinners)
	r.leave(&spinners)
	return forked
}

// scatter gives each active lane a strand of its own. Lanes that fight over one word would
// otherwise all go round once for each that wins.
func (r *runner) scatter() {
	all := r.active.Lanes
	for lane := range all.All() {
		var one workitem.Lanes
		one.Add(lane)
		r.fork(r.strand, &one)
	}
	r.leave(&all)
}

type watch struct {
	strand    *strand
	frames    []*frame // as they were
	lanes     workitem.Lanes
	window    int
	left      int
	fromStart bool // of the strand's run
	// outermost is the outermost loop gone round since the frames were copied.
	outermost    *code.Instr
	depth, latch int
	// restartAt is a loop to watch from instead. Lanes that yielded in one inside it might be
	// holding a lock each time.
	restartAt *code.Instr
	// journal holds the first value of each byte written, once the registers have repeated.
	journal map[*byte]byte
}

func (r *runner) startWatch(window int, fromStart bool) {
	w := &watch{strand: r.strand, lanes: r.active.Lanes, window: window, left: window, fromStart: fromStart}
	for _, f := range r.strand.frames {
		w.frames = append(w.frames, r.cloneFrame(f, &r.active))
	}
	if r.watch, r.fuel = w, 0; fromStart {
		r.startJournal()
	}
}

func (r *runner) startJournal() {
	r.watch.journal, r.watch.outermost = map[*byte]byte{}, nil
	r.forgetQuickWays()
}

func (r *runner) endWatch() {
	if r.watch != nil {
		for _, f := range r.watch.frames {
			r.dropFrame(f)
		}
		r.watch, r.fuel = nil, pollInterval
	}
}

// journaling reports whether writes must go through beforeWrite.
func (r *runner) journaling() bool {
	return r.machine != nil || r.watch != nil && r.watch.journal != nil
}

func (r *runner) beforeWrite(b *binding, at, size int64) {
	if r.machine != nil && b.object.Buffer != nil {
		r.machine.keepPages(b, at, size)
	}
	w := r.watch
	if w == nil || w.journal == nil {
		return
	}
	if int64(len(w.journal))+size > maxJournal {
		r.endWatch()
		return
	}
	for i := at; i < at+size; i++ {
		if _, known := w.journal[&b.data[i]]; !known {
			w.journal[&b.data[i]] = b.data[i]
		}
	}
}

// poll is called when the fuel runs out, just after a back edge. It reports whether the lanes yielded.
func (r *runner) poll(loop *code.Instr, latch int32) bool {
	r.checkStop()
	w := r.watch
	if w == nil {
		r.fuel = pollInterval
		if r.turns += pollInterval; r.turns >= r.nextWatch {
			r.nextWatch = 4 * r.turns
			r.startWatch(max(minWindow, r.turns/watchShare), false)
		} else if !r.frame.code.Edges[loop.Imm].Spins && r.waitsThroughMemory() {
			r.yield()
			return true
		}
		return false
	}
	if loop == w.restartAt {
		r.endWatch()
		r.startWatch(w.window, false)
		return false
	}
	if depth := len(r.strand.frames); w.outermost == nil || depth < w.depth || depth == w.depth && int(latch) > w.latch {
		w.outermost, w.depth, w.latch = loop, depth, int(latch)
	}
	if w.left--; w.restartAt == nil && r.repeats(w) {
		if loop != w.outermost {
			w.left, w.restartAt = w.window, w.outermost
			return false
		}
		if w.journal == nil {
			w.left = w.window
			r.startJournal()
			return false
		}
		if unchanged(w.journal) {
			r.endWatch()
			r.stoodStill = w.fromStart
			s := r.yield()
			s.stuckIn, s.window = w.outermost, w.window
			r.nextWatch, r.fuel = 0, minWindow // what runs next is likely to be stuck too
			r.launch.sawStuck.Store(true)
			return true
		}
	}
	if w.left <= 0 {
		r.endWatch()
	}
	return false
}

func unchanged(journal map[*byte]byte) bool {
	for at, value := range journal {
		if *at != value {
			return false
		}
	}
	return true
}

// repeats reports whether the active lanes are where they were, with the same registers.
func (r *runner) repeats(w *watch) bool {
	frames := r.strand.frames
	if w.strand != r.strand || w.lanes != r.active.Lanes ||
		!slices.EqualFunc(frames, w.frames, func(f, g *frame) bool { return f.code == g.code && f.pc == g.pc }) {
		return false
	}
	for _, columns := range [...]bool{false, true} { // the cheap ones first
		for depth, f := range frames {
			for i := range f.regs {
				x, y := &f.regs[i], &w.frames[depth].regs[i]
				if columns == (x.isUniform() && y.isUniform()) || !columns && x.bits == y.bits || slices.Contains(f.code.Counters, code.Reg(i)) {
					continue
				}
				for lane := range r.active.All() {
					if r.lane(x, lane) != r.lane(y, lane) {
						return false
					}
				}
			}
		}
	}
	return true
}
