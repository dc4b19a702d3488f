package interp

import (
	"math"

	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/lower"
	"github.com/oclsim/oclsim/plugins"
)

// A Machine runs a launch for a debugger, in the order that one thread would, and can go back.
//
// It pauses only at points: just before some lanes run an instruction of the IR. Time is how many
// points it has come to. Going back restores a checkpoint and replays from there, which gives the
// same result because the engine is deterministic.
//
// Plugins cannot be rewound, so they never are. The batches that they watch stay at the frontier,
// the latest time reached, and the past is replayed by other runners that no plugin hears. When a
// replay arrives at the frontier, global memory is again as it was, and the first runners go on.
type Machine struct {
	// OnAccess is told of the accesses that Arm asks for, in the past too.
	OnAccess func(*plugins.Access)
	// Screen, if set, is asked at each armed point whether to pause. It may look at the Running lanes.
	Screen func(point int) bool

	launch   *launch
	args     []Arg
	*course          // the one that is running
	frontier *course // the one that the plugins watch
	history

	armed          []bool
	reads, writes  bool
	replayWatchers []uint32
	due            Time

	result Result
	err    error
}

// Time counts the points that a launch has come to, from 1. The launch's end counts as one more.
type Time int64

// Never is later than any time.
const Never = Time(math.MaxInt64)

// A course is one pass through the launch.
type course struct {
	position
	worker worker
	aside  []setAside // while the course is not the one running
}

// position is where a course has got to, apart from its batches.
type position struct {
	time     Time
	point    int32
	ended    bool
	started  uint64 // batches
	retrying bool   // the running batch is having the extra run that follows a yield
	still    int    // batches in a row that got nowhere, once all have started
	draining bool
	natives  uint64 // calls of Go code
	sawStuck bool
}

// Start returns a machine that is paused at a launch's first point. Its owner must call Finish.
func (p *Program) Start(request Launch, options Options) (*Machine, error) {
	m := &Machine{args: request.Args}
	options.Threads, options.Plugins = 1, append([]plugins.Plugin{accessTap{m}}, options.Plugins...)
	l, err := p.newLaunch(request, options, lower.Options{Debug: true})
	if err != nil {
		return nil, err
	}
	m.launch, m.course = l, &course{worker: worker{launch: l}}
	m.frontier, m.armed, m.replayWatchers = m.course, make([]bool, len(l.kernel.Steps)), make([]uint32, len(l.Sites))
	m.Run(1)
	return m, nil
}

// accessTap is the first plugin, and the only one that hears a replay.
type accessTap struct{ m *Machine }

func (accessTap) Name() string { return "debugger" }

func (t accessTap) Attach(*plugins.Launch) plugins.Subscription {
	events := plugins.Events{Access: func(a *plugins.Access) { t.m.OnAccess(a) }}
	return plugins.Subscription{Events: func(plugins.Runner) plugins.Events { return events }}
}

// Launch describes the launch. Its OnFinding is called only when the machine breaks new ground.
func (m *Machine) Launch() *plugins.Launch { return &m.launch.Launch }

// Argument returns the bytes of an argument that is a value.
func (m *Machine) Argument(index int) []byte { return m.args[index].Bytes }

// Now returns the present time.
func (m *Machine) Now() Time { return m.time }

// Frontier returns the latest time that has been reached.
func (m *Machine) Frontier() Time { return m.frontier.time }

// Ended reports whether the present is the end of the launch.
func (m *Machine) Ended() bool { return m.ended }

// Err returns the failure that ended the launch, if it has been reached.
func (m *Machine) Err() error { return m.err }

// Arm chooses the points that Run pauses at, by index in Points, and the accesses for OnAccess.
// It clears Screen.
func (m *Machine) Arm(points []bool, reads, writes bool) {
	clear(m.armed[copy(m.armed, points):])
	m.Screen = nil
	if reads == m.reads && writes == m.writes {
		return
	}
	m.reads, m.writes = reads, writes
	for id, site := range m.launch.Sites {
		m.replayWatchers[id] = 0
		if reads && site.Reads || writes && site.Writes {
			m.replayWatchers[id] = 1
		}
		m.launch.watchers[id] = m.launch.watchers[id]&^1 | m.replayWatchers[id]
	}
}

// Pause makes Run return at the next point.
func (m *Machine) Pause() { m.due = 0 }

// Run goes forward by at least one point, and at most to an armed point, the given time or the end.
func (m *Machine) Run(until Time) {
	if m.ended {
		return
	}
	if m.due = min(until, m.nextCheckpoint); m.course != m.frontier {
		m.due = min(m.due, m.frontier.time)
	}
	delete(m.saved, m.worker.runner)
	if m.proceed(); m.course != m.frontier && m.time >= m.frontier.time {
		m.follow(m.frontier)
	}
	if m.time >= m.nextCheckpoint && !m.ended {
		m.checkpoint()
	}
}

// proceed runs batches until one pauses or the launch ends.
func (m *Machine) proceed() {
	w := &m.worker
	defer func() {
		if cause := recover(); cause != nil {
			w.guard(func() { panic(cause) })
			m.end()
		}
	}()
	for more := m.started > 0 || m.choose(finished); more; {
		result := w.runner.run()
		if result == paused {
			return
		}
		w.settle(result)
		m.launch.write(w.text)
		w.text = w.text[:0]
		more = m.choose(result)
	}
	m.end()
}

// choose gives the worker the batch that follows an outcome, and reports whether there is one.
// It is worker.work and worker.drain, with their place kept in plain data.
func (m *Machine) choose(last outcome) bool {
	l, w := m.launch, &m.worker
	retry := -1
	if last == yielded && !m.retrying && !m.draining {
		retry = l.oldestYielded()
	}
	if m.still++; last != stillStuck || !m.draining {
		m.still = 0
	}
	switch m.retrying = retry >= 0; {
	case l.stopping.Load():
		return false
	case m.retrying:
		w.takeUp(retry)
	case m.started < l.batches:
		if w.runner == nil {
			m.hire()
		}
		w.runner.start(l.batchIndex(m.started))
		m.started++
	case m.still < len(l.aside):
		m.draining = true
		w.takeUp(0)
	default:
		return false
	}
	delete(m.saved, w.runner)
	return true
}

// hire gives the worker a runner, which in a replay has no plugin but the tap.
func (m *Machine) hire() *runner {
	l, w := m.launch, &m.worker
	if m.course == m.frontier {
		w.runner = l.hire(w)
	} else {
		all := l.subscriptions
		l.subscriptions = all[:1]
		w.runner = l.hire(w)
		l.subscriptions, w.runner.watchers = all, m.replayWatchers
	}
	w.runner.machine = m
	return w.runner
}

// end takes the course to the end of the launch, which the first time tells the plugins.
func (m *Machine) end() {
	m.time, m.ended = m.time+1, true
	if m.course == m.frontier {
		l := m.launch
		l.hung = len(l.aside) > 0 && !l.stopping.Load()
		m.conclude()
	}
	m.launch.stopped, m.launch.completed = nil, nil
	m.launch.stopping.Store(false) // so that the past can still be replayed
}

func (m *Machine) conclude() {
	l := m.launch
	l.groupsRun = m.worker.groups
	for _, c := range l.completed {
		l.write(c.text)
	}
	m.result = l.conclude()
	if failure := l.failure.Load(); failure != nil {
		m.err = *failure
	}
}

// follow makes a course the running one. The last is given up unless it is the frontier.
func (m *Machine) follow(next *course) {
	l, last := m.launch, m.course
	last.aside, last.sawStuck = l.aside, l.sawStuck.Load()
	if last != m.frontier {
		m.dismiss(last.worker.runner)
		for _, a := range last.aside {
			m.dismiss(a.runner)
		}
	}
	m.course, l.aside = next, next.aside
	l.sawStuck.Store(next.sawStuck)
}

// dismiss retires a runner that may be part way through a batch.
func (m *Machine) dismiss(r *runner) {
	if r == nil {
		return
	}
	r.endWatch()
	for _, s := range r.allStrands() {
		for _, f := range s.frames {
			r.dropFrame(f)
		}
	}
	r.strand, r.frame, r.strands, r.paused, r.machine = nil, nil, nil, false, nil
	delete(m.saved, r)
	m.launch.retire(r)
}

// Flush writes what the running batch has printed so far.
func (m *Machine) Flush() {
	if r := m.worker.runner; r != nil && m.course == m.frontier && !m.ended {
		r.flushOutput()
	}
}

// Finish returns the launch's result, and leaves memory as it was at the frontier. If that is not
// the end, the launch is cut short there.
func (m *Machine) Finish() (Result, error) {
	l := m.launch
	m.Arm(nil, false, false)
	for l.OnFinding = nil; m.course != m.frontier; {
		m.Run(Never)
	}
	if !m.ended {
		l.stopped = append(l.stopped, m.worker.runner)
		m.conclude()
	}
	if m.err == nil {
		m.dismiss(m.worker.runner)
	}
	m.history = history{}
	return m.result, m.err
}

// A Point is where a machine may pause: before an instruction, on one path of inlined calls.
type Point struct{ detail *code.Detail }

// Site gives the instruction and the calls that it was inlined into.
func (p Point) Site() *plugins.Site { return p.detail.Site }

// Call returns the inlined call that the point is in.
func (p Point) Call() Inlining { return Inlining{p.detail.Activation} }

// An Inlining is a function as it was inlined at one call. Equal ones have the same variables.
type Inlining struct{ activation *code.Activation }

// Points returns how many points the kernel has.
func (m *Machine) Points() int { return len(m.armed) }

// Point returns a point by its index.
func (m *Machine) Point(index int) Point { return Point{m.launch.kernel.Steps[index]} }

// At returns the index of the point that the machine is paused at. It must not have ended.
func (m *Machine) At() int { return int(m.point) }
