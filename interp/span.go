package interp

import (
	"slices"

	"github.com/oclsim/oclsim/internal/base/arena"
	"github.com/oclsim/oclsim/interp/internal/alu"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/workitem"
)

// spanUnit makes accesses of any length by one lane at a time: long copies, and what Go functions
// read and write.
type spanUnit struct {
	alu      *alu.Unit
	bindings *bindings
	events   *notifier
	checks   *checker
	stores   *undefinedStores
	payload  payload
}

// A span is an access by one lane.
type span struct {
	site        *plugins.Site
	lane        int
	at          code.Pointer
	size, align int64
	copy        int // the asynchronous copy that makes it, or 0
}

// A payload is bytes on their way. If any bit is undefined, shadow is as long as data.
type payload struct {
	data, shadow []byte
	origin       code.Origin
}

// spanAt returns one lane's span at an end of a copy.
func (m *spanUnit) spanAt(regs []alu.Register, end *code.End, lane int, size int64) span {
	at := code.Pointer{Object: uint32(m.alu.Lane(&regs[end.Object], lane)), Offset: int64(m.alu.Lane(&regs[end.Offset], lane))}
	return span{site: end.Site, lane: lane, at: at, size: size, align: end.Align}
}

func (m *spanUnit) bindingOf(s *span) *binding { return m.bindings.get(uint64(s.at.Object)) }

// open checks a span and, if it is to be carried out, announces it and returns its object.
// written is nil for a read.
func (m *spanUnit) open(s *span, written []byte) *binding {
	b, one := m.bindingOf(s), m.events.only(s.lane)
	offset, writes := s.at.Offset, written != nil
	isInside := offset >= 0 && s.size >= 0 && offset <= b.size-s.size
	if !isInside || !b.object.Aligned(offset, s.align) || b.object.Mode != memory.ReadWrite || !permits(b, s.site, one) {
		m.checks.offsets()[s.lane] = offset
		good := m.checks.admit(&attempt{site: s.site, binding: b, size: s.size, align: s.align, reads: !writes, writes: writes}, *one)
		if good.Empty() {
			return nil
		}
	}
	if m.events.wants(s.site) {
		event := m.events.newAccess(s.site, one, b.object)
		event.Read, event.Write = !writes, writes
		event.Base, event.Size = offset, s.size
		event.Low, event.High = offset, offset+s.size
		event.Align = (offset | maxSpan) & -(offset | maxSpan)
		event.Copy = s.copy
		if writes {
			event.Values = append(event.Values, plugins.Part{Size: s.size, Data: written})
		}
		m.events.access(event)
	}
	return b
}

// fits reports whether a span is no longer than its object, and so is safe to make room for.
func (m *spanUnit) fits(s *span) bool { return s.size >= 0 && s.size <= m.bindingOf(s).size }

// read fills a payload, whose data has the span's size. A read that fails gives zeros.
func (m *spanUnit) read(s *span, p *payload) bool {
	p.shadow = p.shadow[:0]
	b := m.open(s, nil)
	if b == nil {
		clear(p.data)
		return false
	}
	mayBeUndefined := m.alu.Tracking && !b.defined()
	b.eachRun(s.lane, s.at.Offset, s.size, func(at, from, to int64) {
		copy(p.data[from:to], b.data[at:])
		if !mayBeUndefined {
			return
		}
		shadow := b.shadow[at:][:to-from]
		if first := arena.FirstSet(shadow); first < len(shadow) {
			if len(p.shadow) == 0 {
				p.addShadow(m.bindings.originAt(b, at+int64(first)))
			}
			copy(p.shadow[from:to], shadow)
		}
	})
	p.dropPadding(b.object, s.at.Offset)
	return true
}

// dropPadding counts as defined what is padding where the payload lies in an object.
func (p *payload) dropPadding(o *plugins.Object, offset int64) {
	padding := paddingOf(o, 1)
	if padding.isNone() {
		return
	}
	for i := range arena.EachSet(p.shadow) {
		p.shadow[i] &^= byte(padding.at(offset + int64(i)))
	}
	if arena.FirstSet(p.shadow) == len(p.shadow) {
		p.shadow = p.shadow[:0]
	}
}

func (p *payload) addShadow(origin code.Origin) {
	p.shadow = append(p.shadow, make([]byte, len(p.data))...)
	p.origin = origin
}

func (m *spanUnit) write(s *span, p *payload) bool {
	b := m.open(s, p.data)
	if b == nil {
		return false
	}
	p.dropPadding(b.object, s.at.Offset)
	keepsShadow := len(p.shadow) > 0 && !b.isGlobal()
	if keepsShadow {
		m.bindings.addShadow(b)
	}
	b.eachRun(s.lane, s.at.Offset, s.size, func(at, from, to int64) {
		if journal := &m.bindings.journal; journal.isOn() {
			journal.beforeWrite(b, at, to-from)
		}
		copy(b.data[at:], p.data[from:to])
		if keepsShadow {
			copy(b.shadow[at:], p.shadow[from:to])
			b.noteUndefined(at, to-from, p.origin)
		} else if b.mayBeUndefined() {
			clear(b.shadow[at:][:to-from])
		}
	})
	if b.isGlobal() {
		for i := range arena.EachSet(p.shadow) {
			undefined := alu.UndefinedBits{Bits: uint64(p.shadow[i]), Origin: p.origin}
			m.stores.write(b, undefinedStore{undefined, s.lane, s.at.Offset + int64(i), 1}, 0)
		}
		m.stores.commit(s.site, b)
	}
	return true
}

// room returns the unit's payload with space for size bytes, all defined.
func (m *spanUnit) room(size int64) *payload {
	p := &m.payload
	p.data = slices.Grow(p.data[:0], int(max(size, 1)))[:size]
	p.shadow = p.shadow[:0]
	return p
}

// copySpan copies between two spans of one size.
func (m *spanUnit) copySpan(to, from *span) {
	switch {
	case to.size == 0:
	case m.fits(to) || m.fits(from):
		p := m.room(to.size)
		m.read(from, p)
		m.write(to, p)
	default:
		m.open(from, nil)
		m.open(to, []byte{})
	}
}

// definedLanes announces undefined bits in an instruction's operands as bad addresses, and returns
// the active lanes that have none.
func (m *spanUnit) definedLanes(site *plugins.Site, operands ...*alu.Register) workitem.Lanes {
	good := m.alu.Active.Lanes
	bad := m.events.use(plugins.UseAddress, site, &m.alu.Active.Lanes, operands...)
	good.Drop(&bad)
	return good
}

func (m *spanUnit) copy(regs []alu.Register, d *code.CopyDetail) {
	m.events.visit(d.To.Site)
	m.events.visit(d.From.Site)
	good := m.definedLanes(d.To.Site, &regs[d.To.Object], &regs[d.To.Offset], &regs[d.Size])
	readable := m.definedLanes(d.From.Site, &regs[d.From.Object], &regs[d.From.Offset])
	good.Keep(&readable)
	for lane := range good.All() {
		size := int64(m.alu.Lane(&regs[d.Size], lane))
		to, from := m.spanAt(regs, &d.To, lane, size), m.spanAt(regs, &d.From, lane, size)
		m.copySpan(&to, &from)
	}
}

func (m *spanUnit) fill(regs []alu.Register, d *code.FillDetail) {
	m.events.visit(d.To.Site)
	good := m.definedLanes(d.To.Site, &regs[d.To.Object], &regs[d.To.Offset], &regs[d.Size])
	value := &regs[d.Value]
	for lane := range good.All() {
		to := m.spanAt(regs, &d.To, lane, int64(m.alu.Lane(&regs[d.Size], lane)))
		switch {
		case !m.fits(&to):
			m.open(&to, []byte{})
		case to.size > 0:
			p := m.room(to.size)
			arena.Fill(p.data, byte(m.alu.Lane(value, lane)))
			if undefined := value.Undefined(lane); undefined.Bits != 0 {
				p.addShadow(undefined.Origin)
				arena.Fill(p.shadow, byte(undefined.Bits))
			}
			m.write(&to, p)
		}
	}
}
