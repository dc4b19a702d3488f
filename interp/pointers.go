package interp

import (
	"github.com/oclsim/oclsim/interp/internal/alu"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/lanes"
)

// A pointer is an object and an offset. It gets an address only when a kernel stores it or makes an
// integer of it, and an address is turned back by looking it up.

// addressOf returns a pointer's integer value, and makes sure that it can be turned back.
func (t *bindings) addressOf(b *binding, offset int64) uint64 {
	address := b.address + uint64(offset)
	if !b.holds(address) && !b.object.Null {
		t.launch.objects.noteStray(address, uint32(b.object.ID))
	}
	return address
}

// addresses turns pointers into integers. Within one object that is a sum, and keeps its shape.
func (t *bindings) addresses(d, object, offset *alu.Register) {
	u := t.alu
	if object.Flags == 0 {
		if b := t.get(object.Bits); t.staysInside(b, offset) {
			t.baseAddress.SetUniform(b.address)
			u.Op(lanes.Add64, d, &t.baseAddress, offset, &u.Zero)
			return
		}
	}
	u.Map(d, object, offset, &u.Zero, func(id, offset, _ uint64) uint64 { return t.addressOf(t.get(id), int64(offset)) })
}

// staysInside reports whether every active offset gives an address that leads back to the object.
func (t *bindings) staysInside(b *binding, offset *alu.Register) bool {
	x, exact := alu.Interval{}, true
	if offset.Flags&alu.Varying != 0 {
		x.Low, x.High = t.alu.Active.Extremes(lanes.W64, t.alu.Materialise(offset))
	} else {
		x, exact = t.alu.Interval(offset, true)
	}
	return b.object.Null || exact && x.Low >= 0 && x.High <= b.size
}

// find returns the pointer that an address stands for.
func (t *bindings) find(address uint64) code.Pointer {
	if address < firstFunctionAddress {
		return code.Pointer{Offset: int64(address)}
	}
	for _, id := range t.recentlyFound {
		if b := t.get(uint64(id)); id != 0 && b.holds(address) && !b.released() {
			return code.Pointer{Object: id, Offset: int64(address - b.address)}
		}
	}
	found := t.launch.objects.find(address)
	copy(t.recentlyFound[1:], t.recentlyFound[:])
	t.recentlyFound[0] = found.Object
	return found
}

// commonObject returns the one object that holds many different addresses, as is usual, or nil.
func (t *bindings) commonObject(address *alu.Register) *binding {
	if address.IsUniform() || address.HasShadow() {
		return nil
	}
	low, high := t.alu.Active.Extremes(lanes.W64, t.alu.Materialise(address))
	p := t.find(uint64(low))
	if b := t.get(uint64(p.Object)); p.Object != 0 && b.holds(uint64(low)) && b.holds(uint64(high)) {
		return b
	}
	return nil
}

// findObjects turns addresses into the objects of their pointers.
func (t *bindings) findObjects(d, address *alu.Register) {
	u := t.alu
	if b := t.commonObject(address); b != nil {
		d.SetUniform(uint64(b.object.ID))
		return
	}
	u.Map(d, address, &u.Zero, &u.Zero, func(address, _, _ uint64) uint64 { return uint64(t.find(address).Object) })
}

// findOffsets turns addresses into the offsets of their pointers.
func (t *bindings) findOffsets(d, address *alu.Register) {
	u := t.alu
	if b := t.commonObject(address); b != nil {
		t.baseAddress.SetUniform(b.address)
		u.Op(lanes.Sub64, d, address, &t.baseAddress, &u.Zero)
		return
	}
	u.Map(d, address, &u.Zero, &u.Zero, func(address, _, _ uint64) uint64 { return uint64(t.find(address).Offset) })
}
