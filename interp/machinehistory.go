package interp

import (
	"bytes"
	"slices"

	"github.com/oclsim/oclsim/internal/base/arena"
	"github.com/oclsim/oclsim/interp/internal/alu"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/sched"
	"github.com/oclsim/oclsim/workitem"
)

// A checkpoint copies the batches that have started and not finished, with their local and private
// memory. Global memory is too large to copy, so the latest checkpoint keeps each page as it was
// before its first write. Checkpoints thin out with age, which keeps their number logarithmic and
// the cost of going back in proportion to the distance.

const (
	pageSize = 4096
	// historyBudget is how many bytes the checkpoints may hold. The first and the latest are kept
	// whatever they cost, which is at most two copies of what the launch writes.
	historyBudget = 256 << 20
	// resultsBudget is how many bytes the results of Go code may take before the past is forgotten.
	resultsBudget = 64 << 20
	minInterval   = 16384 // points between checkpoints
	retryInterval = 16    // points before a checkpoint that could not be made is tried again
	// bytesPerPoint is how much a checkpoint may copy for each point that 64 lanes have run.
	bytesPerPoint = 1
)

type history struct {
	checkpoints    []*checkpoint
	nextCheckpoint Time
	lastPage       pageKey

	// results holds what calls of Go code returned, by number, since a replay cannot make them again.
	results     map[uint64]*nativeResult
	resultBytes int
}

type checkpoint struct {
	position
	policy  sched.Policy
	running *savedBatch
	aside   sched.Queue[*savedBatch]
	// pages may overlap, where buffers do, so they are put back last first.
	pages                 []page
	known                 map[pageKey]struct{}
	batchBytes, pageBytes int
}

type pageKey struct {
	start *byte
	size  int
}

// A page is bytes of a buffer or its shadow, with what they held: old or, if that is nil, fill.
type page struct {
	place, old []byte
	fill       byte
}

const pageOverhead = 96

// keepReach is keepPages for all the lanes of a store. It reports false if they lie so far apart
// that each had better be taken alone.
func (h *history) keepReach(b *binding, x *reach, size int64, lanes int) bool {
	if b.object.Buffer == nil {
		return true
	}
	dense := x.high-x.low < int64(lanes)*pageSize/8
	if dense {
		h.keepPages(b, x.low, x.high-x.low+size)
	}
	return dense
}

// keepPages is called before bytes of a buffer change.
func (h *history) keepPages(b *binding, at, size int64) {
	if len(h.checkpoints) == 0 {
		return
	}
	latest := h.checkpoints[len(h.checkpoints)-1]
	for start := at &^ (pageSize - 1); start < at+size; start += pageSize {
		end := min(start+pageSize, int64(len(b.data)))
		key := pageKey{&b.data[start], int(end - start)}
		if key == h.lastPage {
			continue
		}
		h.lastPage = key
		if latest.keep(b.data[start:end]) && b.shadow != nil {
			latest.keep(b.shadow[start:end])
		}
	}
}

func (c *checkpoint) keep(place []byte) (isNew bool) {
	if c.has(place) {
		return false
	}
	p := page{place: place, fill: place[0]}
	if !bytes.Equal(place[1:], place[:len(place)-1]) {
		p.old = bytes.Clone(place)
	}
	c.add(p)
	return true
}

func (c *checkpoint) has(place []byte) bool {
	_, known := c.known[pageKey{&place[0], len(place)}]
	return known
}

func (c *checkpoint) add(p page) {
	c.known[pageKey{&p.place[0], len(p.place)}] = struct{}{}
	c.pages = append(c.pages, p)
	c.pageBytes += len(p.old) + pageOverhead
}

func (c *checkpoint) undo() {
	for _, p := range slices.Backward(c.pages) {
		if p.old != nil {
			copy(p.place, p.old)
		} else {
			arena.Fill(p.place, p.fill)
		}
	}
	clear(c.known)
	c.pages, c.pageBytes = nil, 0
}

// checkpoint saves the present, unless a strand is being probed for a hang, which cannot be copied.
func (m *Machine) checkpoint() {
	r := m.worker.runner
	if r.progress.probe != nil {
		m.nextCheckpoint = m.time + retryInterval
		return
	}
	c := &checkpoint{position: m.position, policy: m.worker.policy, running: save(r), known: map[pageKey]struct{}{}}
	c.sawStuck = m.launch.sawStuck.Load()
	c.batchBytes = c.running.bytes
	for _, suspended := range m.launch.aside {
		other := suspended.Batch
		if other.saved == nil {
			other.saved = save(other)
			c.batchBytes += other.saved.bytes
		}
		c.aside = append(c.aside, sched.Suspended[*savedBatch]{Batch: other.saved, Outcome: suspended.Outcome})
	}
	cost := c.batchBytes
	if n := len(m.checkpoints); n > 0 {
		cost += m.checkpoints[n-1].pageBytes
	}
	m.checkpoints = append(m.checkpoints, c)
	m.lastPage = pageKey{}
	m.plan(cost)
	m.thin()
}

// plan sets the time of the next checkpoint, so that they take a small share of the run.
func (m *Machine) plan(cost int) {
	m.nextCheckpoint = m.time + Time(max(minInterval, cost/bytesPerPoint/(m.worker.runner.alu.Batch.Lanes/64+1)))
}

// thin drops each checkpoint whose loss leaves a gap that is small for its age, and then more
// until the rest fit the budget.
func (m *Machine) thin() {
	for len(m.checkpoints) > 2 {
		var total, best int
		var least float64
		for i, c := range m.checkpoints {
			total += c.batchBytes + c.pageBytes
			if i == 0 || i == len(m.checkpoints)-1 {
				continue
			}
			before, after := m.checkpoints[i-1].time, m.checkpoints[i+1].time
			if share := float64(after-before) / float64(m.time-after+1); best == 0 || share < least {
				best, least = i, share
			}
		}
		if least > 1 && total <= historyBudget {
			return
		}
		earlier := m.checkpoints[best-1]
		for _, p := range m.checkpoints[best].pages {
			if !earlier.has(p.place) {
				earlier.add(p)
			}
		}
		m.checkpoints = slices.Delete(m.checkpoints, best, best+1)
	}
}

// Earliest returns the earliest time that the machine can go back to.
func (m *Machine) Earliest() Time {
	if len(m.checkpoints) == 0 {
		return m.time
	}
	return m.checkpoints[0].time
}

// Rewind goes back to the latest checkpoint that is no later than t, which must lie from Earliest
// to before the present.
func (m *Machine) Rewind(t Time) {
	i := len(m.checkpoints) - 1
	for ; m.checkpoints[i].time > t; i-- {
		m.checkpoints[i].undo()
	}
	c := m.checkpoints[i]
	c.undo()
	m.checkpoints = slices.Delete(m.checkpoints, i+1, len(m.checkpoints))
	m.lastPage = pageKey{}
	m.follow(m.newCourse(c.position, c.policy))
	for _, suspended := range c.aside {
		r := m.worker.acquireRunner()
		suspended.Batch.restore(r)
		m.launch.aside = append(m.launch.aside, sched.Suspended[*runner]{Batch: r, Outcome: suspended.Outcome})
	}
	m.worker.runner = m.worker.acquireRunner()
	c.running.restore(m.worker.runner)
	m.worker.runner.paused = true
	m.plan(c.batchBytes)
}

// Forget puts the past out of reach, because something has happened that a replay would not repeat.
// It may be called only at the frontier, and makes Run return at the next point.
func (m *Machine) Forget() {
	m.history = history{}
	m.Pause()
}

// A nativeResult is what one call of Go code did to its batch.
type nativeResult struct {
	values  []alu.Register
	trapped workitem.Lanes
}

// callNative calls Go code at the frontier, and in a replay repeats what that call did.
func (m *Machine) callNative(c *nativeCall) {
	u, d := &c.r.alu, c.detail
	results := slices.DeleteFunc(slices.Clone(d.Results), func(reg code.Reg) bool { return reg == code.NoReg })
	m.natives++
	if m.course != m.frontier {
		if done := m.results[m.natives]; done != nil {
			c.trapped = done.trapped
			for i, reg := range results {
				u.Assign(&c.regs[reg], &done.values[i], &u.Active)
			}
		}
		return
	}
	if d.Site.Writes { // it may release memory, which cannot be undone
		m.Forget()
	}
	d.Run(c)
	if len(m.checkpoints) == 0 || len(results) == 0 && c.trapped.Empty() {
		return
	}
	done := &nativeResult{values: make([]alu.Register, len(results)), trapped: c.trapped}
	for i, reg := range results {
		done.values[i].Class = c.regs[reg].Class
		u.Assign(&done.values[i], &c.regs[reg], &u.Active)
		m.resultBytes += u.SizeOf(&done.values[i])
	}
	if m.results == nil {
		m.results = map[uint64]*nativeResult{}
	}
	m.results[m.natives] = done
	m.resultBytes += 2 * pageOverhead
	if m.resultBytes > resultsBudget {
		m.Forget()
	}
}

// HistorySize returns how many checkpoints the machine has, and about how many bytes they hold.
func (m *Machine) HistorySize() (checkpoints, bytes int) {
	bytes = m.resultBytes
	for _, c := range m.checkpoints {
		bytes += c.batchBytes + c.pageBytes
	}
	return len(m.checkpoints), bytes
}
