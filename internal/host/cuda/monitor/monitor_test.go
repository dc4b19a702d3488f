//go:build linux

package monitor

import (
	"slices"
	"testing"

	"github.com/oclsim/oclsim/internal/host/callstack"
	"github.com/oclsim/oclsim/internal/host/cuda/cu"
	"github.com/oclsim/oclsim/internal/host/cuda/pages"
	"github.com/oclsim/oclsim/internal/host/hazard"
	"github.com/oclsim/oclsim/internal/host/queue"
	"github.com/oclsim/oclsim/memory"
)

var pageSize = int64(pages.Size)

// A rig is a monitor of three pages, with a host that faults as the handler would have it.
type rig struct {
	*testing.T
	*Monitor
	object *memory.Object
	order  hazard.Graph
	host   fakeHost
	races  []hazard.Range
}

type fakeHost struct {
	pages map[cu.Address]Protection
	log   []Access
	stack callstack.Stack
}

func (h *fakeHost) Protect(start, end cu.Address, p Protection) {
	for page := start; page < end; page += cu.Address(pageSize) {
		h.pages[page] = p
	}
}

func (h *fakeHost) Collect() []Access {
	log := h.log
	h.log = nil
	return log
}

func newRig(t *testing.T) *rig {
	var allocator pages.Allocator
	var addresses memory.Map
	block, err := allocator.Allocate(3 * pages.Size)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(block.Free)
	r := &rig{T: t, object: memory.Wrap(block.Bytes), host: fakeHost{pages: map[cu.Address]Protection{}}}
	r.object.HostAddress = uint64(block.Host)
	if _, err := addresses.Place(r.object, 64); err != nil {
		t.Fatal(err)
	}
	r.Monitor = New(&r.host, &addresses, func(race Race) { r.races = append(r.races, race.Bytes.Hull()) })
	r.Add(r.object)
	return r
}

func (r *rig) protectionAt(offset int64) Protection {
	return r.host.pages[cu.Address(r.object.HostAddress)+cu.Address(offset/pageSize*pageSize)]
}

func (r *rig) access(offset int64, mode hazard.Mode) {
	if p := r.protectionAt(offset); p == Closed || p == ReadOnly && mode.Writes() {
		address := cu.Address(r.object.HostAddress) + cu.Address(offset)
		r.host.log = append(r.host.log, Access{Address: address, Size: 1, Mode: mode, Stack: &r.host.stack})
	}
}

func (r *rig) uses(start, end int64, mode hazard.Mode) []hazard.Use {
	return []hazard.Use{{Root: r.object, Mode: mode, Bytes: hazard.SetOf(hazard.Range{Start: start, End: end})}}
}

func (r *rig) issue(expected []hazard.Use) *Command {
	c := &Command{Event: &queue.Event{}}
	r.Issue(c, expected)
	return c
}

func (r *rig) run(c *Command, uses []hazard.Use) {
	c.Task = r.order.Start()
	r.End(c, uses)
}

// expect checks the first byte of each race so far.
func (r *rig) expect(offsets ...int64) {
	r.Helper()
	r.Collect()
	if !slices.EqualFunc(r.races, offsets, func(race hazard.Range, offset int64) bool { return race.Start == offset }) {
		r.Errorf("got races on %v, want them at %v", r.races, offsets)
	}
}

func TestAccessIsJudgedByWhatTheCommandDid(t *testing.T) {
	r := newRig(t)
	c := r.issue(r.uses(0, 3*pageSize, hazard.Write))
	r.access(4, hazard.Read)
	r.access(pageSize, hazard.Write)
	r.access(8, hazard.Write)
	r.run(c, r.uses(0, 16, hazard.Read))
	r.expect(8)
	if first, second := r.protectionAt(0), r.protectionAt(pageSize); first != ReadOnly || second != Open {
		t.Errorf("the pages are %v and %v", first, second)
	}
	r.access(9, hazard.Write)
	r.Observe(c.Task)
	r.access(10, hazard.Write)
	r.expect(8, 9)
}

func TestPageStaysClosedForAnotherCommand(t *testing.T) {
	r := newRig(t)
	first, second := r.issue(nil), r.issue(nil)
	r.run(first, r.uses(0, 4, hazard.Write))
	r.run(second, r.uses(4, 8, hazard.Write))
	r.Observe(first.Task)
	r.access(0, hazard.Read)
	r.access(5, hazard.Read)
	r.expect(5)
}

func TestGateExcusesWhatHasNotRun(t *testing.T) {
	r := newRig(t)
	word := r.uses(0, 4, hazard.Read)
	gate, behind := r.issue(word), r.issue(word)
	r.access(0, hazard.Write)
	gate.Task = r.order.Start()
	r.AddGate(gate)
	r.access(1, hazard.Write)
	r.End(gate, word)
	r.run(behind, word)
	r.access(2, hazard.Write)
	r.expect(2)
}

func TestPollingIsWaiting(t *testing.T) {
	r := newRig(t)
	result := r.uses(0, 8, hazard.Write)
	c := r.issue(result)
	for range minPolls {
		r.access(0, hazard.Read)
	}
	r.run(c, result)
	r.access(4, hazard.Read)
	r.expect()
}

// The host fills a staging buffer a byte at a time, and has each byte copied before it writes the next.
func TestAccessMeetsOnlyTheClaimsOnItsBytes(t *testing.T) {
	r := newRig(t)
	var last *Command
	for offset := range 3 * pageSize {
		r.access(offset, hazard.Write)
		uses := r.uses(offset, offset+1, hazard.Read)
		c := r.issue(uses)
		if last == nil {
			c.Task = r.order.Start()
		} else {
			c.Task = r.order.Start(last.Task)
		}
		r.End(c, uses)
		last = c
	}
	r.access(77, hazard.Write)
	r.expect(77)
	claims := &r.areas[r.object].claims
	if tried := claims.Overlapping(hazard.Range{Start: 77, End: 78}); len(tried) != 1 {
		t.Errorf("an access to one byte tries %d claims", len(tried))
	}
	r.Observe(last.Task)
	if !claims.Empty() || len(r.pending) > 0 {
		t.Error("claims outlast the wait for their commands")
	}
}
