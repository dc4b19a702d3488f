package interp

import (
	"slices"

	"github.com/oclsim/oclsim/internal/base/arena"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/workitem"
)

// Accesses of any length by one lane at a time: long copies, and what Go functions read and write.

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

// open checks a span and, if it is to be carried out, announces it and returns its object.
func (r *runner) open(s *span, written []byte) *binding {
	b, writes := r.binding(uint64(s.at.Object)), written != nil
	one := &r.scratch.one
	*one = workitem.Lanes{}
	one.Add(s.lane)
	o, offset := b.object, s.at.Offset
	if offset < 0 || s.size < 0 || offset > b.size-s.size || offset&(s.align-1) != 0 || o.Mode != memory.ReadWrite || !r.permits(b, s.site, one) {
		r.laneOffsets()[s.lane] = offset
		if good := r.admit(&attempt{site: s.site, binding: b, size: s.size, align: s.align, reads: !writes, writes: writes}, *one); good.Empty() {
			return nil
		}
	}
	if r.watched(s.site) {
		event := &r.scratch.access
		*event = plugins.Access{
			Event: r.event(s.site, one), Object: o, Read: !writes, Write: writes, Size: s.size,
			Base: offset, Low: offset, High: offset + s.size, Align: (offset | maxSpan) & -(offset | maxSpan), Copy: s.copy, Values: event.Values[:0],
		}
		if writes {
			event.Values = append(event.Values, plugins.Part{Size: s.size, Data: written})
		}
		r.announceAccess(event)
	}
	return b
}

// fits reports whether a span is no longer than its object, and so is safe to make room for.
func (r *runner) fits(s *span) bool {
	return s.size >= 0 && s.size <= r.binding(uint64(s.at.Object)).size
}

// readSpan fills a payload, whose data has the span's size. A read that fails gives zeros.
func (r *runner) readSpan(s *span, p *payload) bool {
	p.shadow = p.shadow[:0]
	b := r.open(s, nil)
	if b == nil {
		clear(p.data)
		return false
	}
	suspect := r.tracking && !b.defined()
	r.eachRun(b, s.lane, s.at.Offset, s.size, func(at, from, to int64) {
		copy(p.data[from:to], b.data[at:])
		if !suspect {
			return
		}
		shadow := b.shadow[at : at+to-from]
		if first := arena.FirstSet(shadow); first < len(shadow) {
			if len(p.shadow) == 0 {
				p.shadow, p.origin = append(p.shadow, make([]byte, s.size)...), b.originAt(at+int64(first))
			}
			copy(p.shadow[from:to], shadow)
		}
	})
	return true
}

func (r *runner) writeSpan(s *span, p *payload) bool {
	b := r.open(s, p.data)
	if b == nil {
		return false
	}
	keepsShadow := len(p.shadow) > 0 && b.keepsUndefined()
	r.eachRun(b, s.lane, s.at.Offset, s.size, func(at, from, to int64) {
		if r.journaling() {
			r.beforeWrite(b, at, to-from)
		}
		if copy(b.data[at:], p.data[from:to]); keepsShadow {
			copy(b.shadow[at:], p.shadow[from:to])
			b.taint(at, to-from, p.origin)
		} else if b.definedUntil < len(b.shadow) {
			clear(b.shadow[at : at+to-from])
		}
	})
	if len(p.shadow) > 0 && !keepsShadow {
		for i := arena.FirstSet(p.shadow); i < len(p.shadow); i += 1 + arena.FirstSet(p.shadow[i+1:]) {
			if offset := s.at.Offset + int64(i); p.shadow[i]&^b.object.PaddingBits(offset) != 0 {
				r.announceStore(s.site, b, r.scratch.one, offset, 1, doubt{uint64(p.shadow[i]), p.origin})
				break
			}
		}
	}
	return true
}

func (r *runner) pointer(object, offset code.Reg, lane int) code.Pointer {
	regs := r.frame.regs
	return code.Pointer{Object: uint32(r.lane(&regs[object], lane)), Offset: int64(r.lane(&regs[offset], lane))}
}

// room returns the runner's payload with space for size bytes, all defined.
func (r *runner) room(size int64) *payload {
	p := &r.payload
	p.data, p.shadow = slices.Grow(p.data[:0], int(max(size, 1)))[:size], p.shadow[:0]
	return p
}

// copySpan copies between two spans of one size.
func (r *runner) copySpan(to, from *span) {
	switch {
	case to.size == 0:
	case r.fits(to) || r.fits(from):
		p := r.room(to.size)
		r.readSpan(from, p)
		r.writeSpan(to, p)
	default:
		r.open(from, nil)
		r.open(to, []byte{})
	}
}

// definedOperands announces undefined bits in an instruction's operands as bad addresses, and returns
// the active lanes that have none.
func (r *runner) definedOperands(site *plugins.Site, operands ...code.Reg) workitem.Lanes {
	var registers []*register
	for _, operand := range operands {
		if x := &r.frame.regs[operand]; x.flags&undefined != 0 {
			registers = append(registers, x)
		}
	}
	good, bad := r.active.Lanes, r.use(plugins.UseAddress, site, &r.active.Lanes, registers...)
	good.Drop(&bad)
	return good
}

func (r *runner) copyOrFill(in *code.Instr) {
	d, regs := in.Detail, r.frame.regs
	args, size := d.Args, d.Args[len(d.Args)-1]
	r.visit(d.Site)
	good := r.definedOperands(d.Site, args[0], args[1], size)
	if in.Op == code.Copy {
		r.visit(d.FromSite)
		readable := r.definedOperands(d.FromSite, args[2], args[3])
		good.Keep(&readable)
	}
	for lane := range good.All() {
		to := span{site: d.Site, lane: lane, at: r.pointer(args[0], args[1], lane), size: int64(r.lane(&regs[size], lane)), align: d.Align}
		switch {
		case in.Op == code.Copy:
			r.copySpan(&to, &span{site: d.FromSite, lane: lane, at: r.pointer(args[2], args[3], lane), size: to.size, align: d.FromAlign})
		case !r.fits(&to):
			r.open(&to, []byte{})
		case to.size > 0:
			p, value := r.room(to.size), &regs[args[2]]
			arena.Fill(p.data, byte(r.lane(value, lane)))
			if d := value.doubt(lane); d.bits != 0 {
				p.shadow, p.origin = append(p.shadow, make([]byte, to.size)...), d.origin
				arena.Fill(p.shadow, byte(d.bits))
			}
			r.writeSpan(&to, p)
		}
	}
}
