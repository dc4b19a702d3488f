package interp

import (
	"math"

	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/sched"
	"github.com/oclsim/oclsim/plugins"
)

// A Machine runs a launch for a debugger, in the order that one thread would, and can go back.
//
// It pauses only at points: just before some lanes run an instruction of the IR. Time is how many
// points it has come to. Going back restores a checkpoint and replays from there, which gives the
// same result because the engine is deterministic.
//
// Plugins cannot be rewound, so they never are. The batches that they hear of stay at the frontier,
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
	frontier *course // the one that the plugins hear of
	history

	armed             []bool
	reads, writes     bool
	replaySubscribers []uint32
	due               Time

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
	aside  sched.Queue[*runner] // while the course is not the one running
}

// position is where a course has got to, apart from its batches.
type position struct {
	time     Time
	point    int32
	ended    bool
	natives  uint64 // calls of Go code
	sawStuck bool
}

// Start returns a machine that is paused at a launch's first point. Its owner must call Finish.
func (p *Program) Start(request Launch, options Options) (*Machine, error) {
	m := &Machine{args: request.Args}
	options.Threads = 1
	options.Plugins = append([]plugins.Plugin{accessTap{m}}, options.Plugins...)
	if err := request.validate(options); err != nil {
		return nil, err
	}
	l, err := p.newLaunch(request, options, nil, true)
	if err != nil {
		return nil, err
	}
	m.launch = l
	m.course = m.newCourse(position{}, l.wholePolicy())
	m.frontier = m.course
	m.armed = make([]bool, len(l.kernel.Steps))
	m.replaySubscribers = make([]uint32, len(l.Sites))
	m.Run(1)
	return m, nil
}

// newCourse returns the frontier or, once there is one, a replay.
func (m *Machine) newCourse(at position, policy sched.Policy) *course {
	c := &course{position: at, worker: m.launch.newWorker()}
	c.worker.policy = policy
	c.worker.machine = m
	c.worker.replays = m.frontier != nil
	return c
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
		m.replaySubscribers[id] = 0
		if reads && site.Reads || writes && site.Writes {
			m.replaySubscribers[id] = 1
		}
		m.launch.subscribers[id] = m.launch.subscribers[id]&^1 | m.replaySubscribers[id]
	}
}

// Pause makes Run return at the next point.
func (m *Machine) Pause() { m.due = 0 }

// Run goes forward by at least one point, and at most to an armed point, the given time or the end.
func (m *Machine) Run(until Time) {
	if m.ended {
		return
	}
	m.due = min(until, m.nextCheckpoint)
	if m.course != m.frontier {
		m.due = min(m.due, m.frontier.time)
	}
	m.proceed()
	if m.course != m.frontier && m.time >= m.frontier.time {
		m.follow(m.frontier)
	}
	if m.time >= m.nextCheckpoint && !m.ended {
		m.checkpoint()
	}
}

// proceed runs batches until one pauses or the launch ends.
func (m *Machine) proceed() {
	defer func() {
		if cause := recover(); cause != nil {
			m.worker.cutShort(cause)
			m.end()
		}
	}()
	if paused := m.worker.run(); !paused {
		m.end()
	}
}

// end takes the course to the end of the launch, which the first time tells the plugins.
func (m *Machine) end() {
	m.time++
	m.ended = true
	if m.course == m.frontier {
		m.conclude(m.launch.hangs())
	}
	m.launch.stopped = nil
	m.launch.stopping.Store(false) // so that the past can still be replayed
}

func (m *Machine) conclude(hung bool) {
	l := m.launch
	m.worker.countGroups()
	m.result = l.conclude(hung)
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
		for _, suspended := range last.aside {
			m.dismiss(suspended.Batch)
		}
	}
	m.course, l.aside = next, next.aside
	l.sawStuck.Store(next.sawStuck)
}

// dismiss releases a runner that may be part way through a batch.
func (m *Machine) dismiss(r *runner) {
	if r == nil {
		return
	}
	r.progress.endProbe()
	r.flow.discard()
	r.paused = false
	r.saved = nil
	m.launch.release(r)
}

// Flush writes what the running batch has printed so far.
func (m *Machine) Flush() {
	if m.worker.runner != nil && m.course == m.frontier && !m.ended {
		m.worker.flushOutput()
	}
}

// Finish returns the launch's result, and leaves memory as it was at the frontier. If that is not
// the end, the launch is cut short there.
func (m *Machine) Finish() (Result, error) {
	l := m.launch
	m.Arm(nil, false, false)
	l.OnFinding = nil
	for m.course != m.frontier {
		m.Run(Never)
	}
	if !m.ended {
		l.stopped = append(l.stopped, m.worker.runner)
		m.conclude(false)
	}
	if m.err == nil {
		m.dismiss(m.worker.runner)
	}
	m.history = history{}
	return m.result, m.err
}

// A Point is where a machine may pause: before an instruction, on one path of inlined calls.
type Point struct{ detail *code.StepDetail }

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
