package interp

import (
	"math"
	"slices"
	"unsafe"

	"github.com/oclsim/oclsim/interp/internal/alu"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/jit"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
)

// slots tells a compiled loop of the objects that its instructions meet. A slot is opened after the
// interpreter has run its instruction, for the object that this met, and only as far as an access
// there could have no fault but its offset.
type slots struct {
	bindings *bindings
	events   *notifier
	function *code.Function
	start    int32

	table   []jit.Slot
	entries []slotEntry // beside table
	index   []int32     // by instruction, from start
	lane    int
	// current says that the open slots have been brought up to date since the loop last ran.
	current bool
}

type slotEntry struct {
	access *code.AccessDetail // nil for an instruction on addresses
	// binding is nil while the slot is closed.
	binding    *binding
	generation uint64
	series     []byte
	// continues says that the last series that was announced has promised another.
	continues bool
}

func newSlots(r *runner, l *loop) *slots {
	s := &slots{bindings: &r.bindings, events: &r.events, function: l.hot.function, start: l.Start}
	for _, in := range s.function.Instrs[l.Start:l.End] {
		s.index = append(s.index, int32(len(s.entries)))
		if jit.NeedsSlot(in.Op) {
			s.entries = append(s.entries, slotEntry{access: code.AccessOf(in.Detail)})
		}
	}
	s.table = make([]jit.Slot, len(s.entries))
	return s
}

// seat readies the slots for a lane.
func (s *slots) seat(lane int) {
	s.lane = lane
	for i := range s.entries {
		if b := s.entries[i].binding; !s.current || b != nil && b.anyDead {
			s.refresh(i)
		} else if b != nil {
			s.table[i].Data = b.startOfCopy(lane)
		}
	}
	s.current = true
}

// close announces what is left, and says that objects may change before the next lane.
func (s *slots) close() {
	s.announce()
	s.current = false
}

// update is called after the interpreter has run an instruction.
func (s *slots) update(pc int32, regs []alu.Register) {
	in := &s.function.Instrs[pc]
	hasShadow := func(reg code.Reg) bool { return regs[reg].HasShadow() }
	storesUndefined := in.Op == code.Store && slices.ContainsFunc(code.AccessOf(in.Detail).Stored, hasShadow)
	if storesUndefined || in.Op == code.BeginLife || in.Op == code.EndLife || in.Op == code.Atomic {
		s.refreshAll()
	}
	if !jit.NeedsSlot(in.Op) {
		return
	}
	i := int(s.index[pc-s.start])
	e := &s.entries[i]
	s.announceSeries(i, false)
	switch {
	case e.access != nil:
		e.binding = s.bindings.get(regs[e.access.Object].Bits)
	case in.Op == code.Address:
		e.binding = s.bindings.get(regs[in.A].Bits)
	default:
		e.binding = s.bindings.get(uint64(s.bindings.find(regs[in.A].Bits).Object))
	}
	e.generation = s.bindings.generation
	s.refresh(i)
}

func (s *slots) refreshAll() {
	for i := range s.entries {
		s.refresh(i)
	}
}

// refresh makes a slot agree with its binding.
func (s *slots) refresh(i int) {
	e, slot := &s.entries[i], &s.table[i]
	if e.generation != s.bindings.generation {
		e.binding = nil
	}
	b := e.binding
	*slot = jit.Slot{Count: slot.Count}
	if b == nil || b.object.Null || b.released() {
		return
	}
	slot.Object = uint64(b.object.ID)
	if e.access == nil {
		slot.Address, slot.Limit = b.address, uint64(b.size)+1
		return
	}
	if !s.isPlain(e.access, b) {
		return
	}
	slot.Data, slot.Scale = b.startOfCopy(s.lane), 1
	if b.granule != 0 {
		slot.Inside, slot.Scale = uint64(b.granule-1), uint64(b.pitch)
	}
	slot.Limit = uint64(max(b.size-e.access.Size+1, 0))
	if b.mayBeUndefined() {
		slot.ToShadow = uintptr(unsafe.Pointer(unsafe.SliceData(b.shadow))) - uintptr(b.base)
	}
	if s.events.wants(e.access.Site) {
		slot.Series = uintptr(unsafe.Pointer(unsafe.SliceData(e.roomForSeries())))
		slot.Limit = min(slot.Limit, math.MaxInt32)
	}
	if slot.ToShadow|slot.Series == 0 {
		slot.PlainLimit = slot.Limit
	}
}

// startOfCopy returns the address of a lane's first byte.
func (b *binding) startOfCopy(lane int) uintptr {
	at, _ := b.physical(lane, 0)
	return uintptr(b.base) + uintptr(at)
}

// hasMet reports whether an instruction has no slot, or one that has met an object in this batch.
func (s *slots) hasMet(pc int32) bool {
	return !jit.NeedsSlot(s.function.Instrs[pc].Op) || s.entries[s.index[pc-s.start]].binding != nil
}

// isPlain reports whether an access that is inside an object and aligned in it needs no more thought.
func (s *slots) isPlain(d *code.AccessDetail, b *binding) bool {
	fitsGranule := b.granule == 0 || jit.WidestPart(d) <= b.granule
	journal := &s.bindings.journal
	isKept := d.Site.Writes && (journal.isLogging() || journal.isOn() && b.object.Buffer != nil)
	isPrivate := b.object.Space == memory.Private && b.object.Buffer == nil
	isForeseen := !isPrivate || jit.ExpectsPrivate(s.events.kernel, d.Site)
	return fitsGranule && !isKept && isForeseen && b.object.Aligned(0, d.Align) && permits(b, d.Site, s.events.only(s.lane))
}

func (e *slotEntry) roomForSeries() []byte {
	if e.series == nil {
		e.series = make([]byte, jit.SeriesStart(e.access, len(e.access.Stored)))
	}
	return e.series
}

// announce tells the plugins of the accesses that the lane has made.
func (s *slots) announce() {
	for i := range s.table {
		s.announceSeries(i, false)
	}
}

// makeRoom announces an instruction's series if that is full, and reports whether it was.
func (s *slots) makeRoom(pc int32) bool {
	i := int(s.index[pc-s.start])
	isFull := jit.NeedsSlot(s.function.Instrs[pc].Op) && s.table[i].Count == jit.SeriesLength
	if isFull {
		s.announceSeries(i, true)
	}
	return isFull
}

func (s *slots) announceSeries(i int, continues bool) {
	e, count := &s.entries[i], int(s.table[i].Count)
	if count == 0 && !e.continues {
		return
	}
	s.table[i].Count, e.continues = 0, continues
	d := e.access
	event := s.events.newSeries(d.Site, s.lane, e.binding.object)
	event.Size, event.Continues = d.Size, continues
	event.Offsets = unsafe.Slice((*int32)(unsafe.Pointer(&e.series[0])), count)
	for i, part := range d.Parts[:len(d.Stored)] {
		data := e.series[jit.SeriesStart(d, i):][:count*int(part.Size)]
		event.Values = append(event.Values, plugins.Part{Offset: part.Offset, Size: part.Size, Data: data, Step: int(part.Size)})
	}
	s.events.series(event)
}
