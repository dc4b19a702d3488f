package interp

import (
	"encoding/binary"
	"math/bits"
	"unsafe"

	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/lanes"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/workitem"
)

// A route is how one part of an access that has passed its checks gets between a register and an
// object's data, or its shadow.
type route struct {
	way     way
	at      int64 // in the data, of lane 0, which may be outside it
	offsets unsafe.Pointer
	scale   int64 // how far at moves for each byte that the part's offset does
}

type way uint8

const (
	oneAddress way = iota
	inRow          // lanes' parts lie end to end, as in a column
	byOffsets
	byLane // through runner.physical
)

// plan returns the route of the runner's reach, for parts at its start.
func (r *runner) plan(d *code.Detail, b *binding, set *laneSet) route {
	x := &r.reach
	strides, to := x.strides, route{way: byOffsets, at: x.base, offsets: x.column, scale: 1}
	switch g := b.granule; {
	case g != 0:
		return r.planPrivate(d, b, set)
	case b.stride != 0 && set.count == 1:
		to.at += b.stride * int64(r.batch.GroupOf(set.first))
	case b.stride != 0 && x.column != nil:
		to.offsets = r.work(workPhysical)
		r.apply(lanes.Add32, set, to.offsets, column32(x.column), column32(r.pattern(&workitem.Strides{3: b.stride})), source{})
	default:
		strides[3] += b.stride
	}
	if to.offsets == nil {
		r.planStrides(&to, &strides, d.Parts[0].Size, len(d.Parts) == 1)
	}
	return to
}

func (r *runner) planStrides(to *route, strides *workitem.Strides, size int64, mayBeRow bool) {
	if strides.Zero() {
		to.way = oneAddress
	} else if mayBeRow && size >= 4 && strides.Equal(&r.rows[size/8]) {
		to.way = inRow
	} else {
		to.offsets = r.pattern(strides)
	}
}

// planPrivate has a quick route when every part starts a granule and fits in it, or when there is
// one part that cannot straddle two.
func (r *runner) planPrivate(d *code.Detail, b *binding, set *laneSet) route {
	x, g, n := &r.reach, b.granule, int64(r.batch.Lanes)
	first := d.Parts[0].Size
	whole, alike := x.alignment >= g, true
	for _, part := range d.Parts {
		whole, alike = whole && part.Offset%g == 0 && part.Size <= g, alike && part.Size == first
	}
	if !whole && (len(d.Parts) > 1 || first > g || x.alignment < first) {
		return route{way: byLane}
	}
	to := route{way: byOffsets, scale: n}
	perLane := r.rows[g/8]
	if x.uniform() {
		if to.at, _ = r.physical(b, 0, x.base); set.count == 1 {
			to.at, perLane = to.at+g*int64(set.first), noStrides
		}
		r.planStrides(&to, &perLane, first, alike)
		return to
	}
	to.offsets = r.work(workPhysical)
	physical, constant := column32(to.offsets), func(value int64) source { return r.repeated(1, lanes.W32, uint64(value)) }
	r.apply(lanes.Add32, set, to.offsets, column32(r.offsets(x)), constant(x.base), source{})
	start := column32(r.pattern(&perLane))
	if !whole { // (offset - inside)*n + inside is offset*n + inside*(1-n)
		inside := r.work(workNarrowed)
		r.apply(lanes.And32, set, inside, physical, constant(g-1), source{})
		r.apply(lanes.MulAdd32, set, inside, column32(inside), constant(1-n), start)
		start = column32(inside)
	}
	r.apply(lanes.MulAdd32, set, to.offsets, physical, constant(n), start)
	return to
}

func readScalar(at unsafe.Pointer, size int64) uint64 {
	switch size {
	case 4:
		return uint64(*(*uint32)(at))
	case 8:
		return *(*uint64)(at)
	case 1:
		return uint64(*(*uint8)(at))
	}
	return uint64(*(*uint16)(at))
}

func writeScalar(at unsafe.Pointer, size int64, value uint64) {
	switch size {
	case 4:
		*(*uint32)(at) = uint32(value)
	case 8:
		*(*uint64)(at) = value
	case 1:
		*(*uint8)(at) = uint8(value)
	default:
		*(*uint16)(at) = uint16(value)
	}
}

// readLane and writeLane move a scalar to and from one lane's copy in an object's data or shadow.
func (r *runner) readLane(b *binding, from []byte, lane int, offset, size int64) uint64 {
	if at, run := r.physical(b, lane, offset); run >= size {
		return readScalar(unsafe.Pointer(&from[at]), size)
	}
	var bytes [8]byte
	r.eachRun(b, lane, offset, size, func(at, start, end int64) { copy(bytes[start:end], from[at:]) })
	return binary.LittleEndian.Uint64(bytes[:])
}

func (r *runner) writeLane(b *binding, to []byte, lane int, offset, size int64, value uint64) {
	if at, run := r.physical(b, lane, offset); run >= size {
		writeScalar(unsafe.Pointer(&to[at]), size, value)
		return
	}
	var bytes [8]byte
	binary.LittleEndian.PutUint64(bytes[:], value)
	r.eachRun(b, lane, offset, size, func(at, start, end int64) { copy(to[at:], bytes[start:end]) })
}

// transfer runs a gather or scatter. The collector must never see a pointer outside the data.
func (r *runner) transfer(loop func(*lanes.Transfer), x *register, data []byte, at int64, offsets unsafe.Pointer, set *laneSet) {
	if at < 0 || at >= int64(len(data)) {
		shift, shifted := int64(int32(*at32(offsets, set.first))), r.work(workNarrowed)
		r.apply(lanes.Sub32, set, shifted, column32(offsets), r.repeated(1, lanes.W32, uint64(shift)), source{})
		at, offsets = at+shift, shifted
	}
	start := uintptr(set.first / lanes.Chunk)
	t := &r.scratch.transfer
	t.Column, t.Base = unsafe.Add(x.column, start*x.class.ChunkBytes()), unsafe.Pointer(&data[at])
	t.Offsets, t.Mask, t.Chunks = unsafe.Add(offsets, start*lanes.Chunk*4), unsafe.Add(unsafe.Pointer(&set.Lanes), start*4), set.chunks()
	loop(t)
}

// fetch reads one part from data or shadow.
func (r *runner) fetch(dst *register, b *binding, from []byte, via *route, part *code.Part, set *laneSet) {
	at, size := via.at+part.Offset*via.scale, part.Size
	switch via.way {
	case oneAddress:
		dst.setUniform(readScalar(unsafe.Pointer(&from[at]), size))
	case inRow:
		start := set.first * int(size)
		copy(bytesAt(r.overwrite(dst), start, (set.last+1)*int(size)-start), from[at+int64(start):])
	case byOffsets:
		r.overwrite(dst)
		r.transfer(lanes.Gathers[bits.TrailingZeros64(uint64(size))], dst, from, at, via.offsets, set)
	default:
		r.overwrite(dst)
		for lane := range set.All() {
			dst.setLane(lane, r.readLane(b, from, lane, r.offset(lane)+part.Offset, size))
		}
	}
}

// deposit writes one part to data or shadow.
func (r *runner) deposit(src *register, b *binding, to []byte, via *route, part *code.Part, set *laneSet) {
	at, size := via.at+part.Offset*via.scale, part.Size
	switch {
	case via.way == oneAddress:
		writeScalar(unsafe.Pointer(&to[at]), size, r.lane(src, set.last))
	case via.way == inRow && set.dense():
		start, end := set.first*int(size), (set.last+1)*int(size)
		if row := to[at+int64(start) : at+int64(end)]; src.isUniform() && src.bits == 0 {
			clear(row)
		} else {
			copy(row, bytesAt(r.spell(src), start, end-start))
		}
	case via.way == byLane:
		for lane := range set.All() {
			r.writeLane(b, to, lane, r.offset(lane)+part.Offset, size, r.lane(src, lane))
		}
	default:
		offsets := via.offsets
		if via.way == inRow {
			offsets = r.pattern(&r.rows[size/8])
		}
		r.spell(src)
		r.transfer(lanes.Scatters[bits.TrailingZeros64(uint64(size))], src, to, at, offsets, set)
	}
}

func (r *runner) load(d *code.Detail, b *binding, set *laneSet, whole bool) {
	if r.watched(d.Site) {
		r.announceAccess(r.describe(d, b, &set.Lanes))
	}
	via := r.plan(d, b, set)
	suspect := r.tracking && !b.defined()
	for i, result := range d.Results {
		if result == code.NoReg {
			continue
		}
		part, final := &d.Parts[i], &r.frame.regs[result]
		dst := final
		if !whole {
			dst = &r.loaded[final.class]
		}
		r.fetch(dst, b, b.data, &via, part, set)
		if suspect {
			r.loadShadow(dst, b, &via, part, set)
		}
		if !whole {
			r.blend(final, dst, set)
		}
	}
	if via.way == oneAddress && b.quickLoad == 0 {
		r.review(b)
	}
}

func (r *runner) loadShadow(dst *register, b *binding, via *route, part *code.Part, set *laneSet) {
	bits := &r.shadowBits[dst.class]
	r.fetch(bits, b, b.shadow, via, part, set)
	least, most := int64(bits.bits), int64(bits.bits)
	if !bits.isUniform() {
		least, most = extremes(bits.class, bits.column, set)
	}
	if least|most == 0 {
		return
	}
	s := r.spare
	if s.reset(); least == most && len(b.origins) == 0 {
		s.lanes, s.all = set.Lanes, doubt{uint64(least) & bits.class.Mask(), b.originAt(0)}
	} else {
		for lane := range set.All() {
			if undefined := r.lane(bits, lane); undefined != 0 {
				s.add(lane, r.doubtAt(b, lane, r.offset(lane)+part.Offset, undefined), r.width())
			}
		}
	}
	r.attachShadow(dst)
}

// doubtAt adds their origin to the undefined bits of a scalar in memory.
func (r *runner) doubtAt(b *binding, lane int, offset int64, undefined uint64) doubt {
	at, _ := r.physical(b, lane, offset+int64(bits.TrailingZeros64(undefined)/8))
	return doubt{undefined, b.originAt(at)}
}

func (r *runner) store(d *code.Detail, b *binding, set *laneSet) {
	regs := r.frame.regs
	if r.watched(d.Site) {
		event := r.describe(d, b, &set.Lanes)
		for i, part := range d.Parts {
			event.Values = append(event.Values, r.stored(&regs[d.Args[1+i]], part))
		}
		r.announceAccess(event)
	}
	if r.journaling() {
		r.journalReach(b, set, d.Size)
	}
	if len(d.Parts) > 1 { // now, since spelling many would push the route's offsets out of the patterns
		for _, arg := range d.Args[1:] {
			if x := &regs[arg]; x.flags&affine != 0 {
				r.spell(x)
			}
		}
	}
	via := r.plan(d, b, set)
	for i := range d.Parts {
		part, src := &d.Parts[i], &regs[d.Args[1+i]]
		r.deposit(src, b, b.data, &via, part, set)
		if b.definedUntil < len(b.shadow) {
			zero := &r.shadowBits[src.class]
			zero.setUniform(0)
			r.deposit(zero, b, b.shadow, &via, part, set)
		}
		if src.flags&undefined != 0 {
			r.storeShadow(d.Site, b, src, part, set)
		}
	}
	if via.way == oneAddress && b.quickStore == 0 {
		r.review(b)
	}
}

func (r *runner) journalReach(b *binding, set *laneSet, size int64) {
	if r.watch == nil && r.machine.keepReach(b, &r.reach, size, set.count) {
		return
	}
	for lane := range set.All() {
		r.eachRun(b, lane, r.offset(lane), size, func(at, from, to int64) { r.beforeWrite(b, at, to-from) })
	}
}

// stored describes a register's value to plugins.
func (r *runner) stored(x *register, part code.Part) plugins.Part {
	if x.isUniform() {
		return plugins.Part{Offset: part.Offset, Size: part.Size, Data: bytesAt(unsafe.Pointer(&x.bits), 0, 8)}
	}
	step := int(x.class.ChunkBytes()) / lanes.Chunk
	return plugins.Part{Offset: part.Offset, Size: part.Size, Data: bytesAt(r.spell(x), 0, step*r.batch.Lanes), Step: step}
}

// storeShadow records the undefined bits of a stored value or, in global memory, announces them.
func (r *runner) storeShadow(site *plugins.Site, b *binding, src *register, part *code.Part, set *laneSet) {
	concerned, some := doubtful(&set.Lanes, src)
	if !some {
		return
	}
	mask := uint64(1)<<(8*part.Size) - 1
	if !b.keepsUndefined() {
		r.excuse(b, src, part, &concerned)
		if first := concerned.First(); first >= 0 {
			r.announceStore(site, b, concerned, r.offset(first)+part.Offset, part.Size, src.doubt(first))
		}
		return
	}
	for lane := range concerned.All() {
		if d := src.doubt(lane); d.bits&mask != 0 {
			r.writeDoubt(b, lane, r.offset(lane)+part.Offset, part.Size, d)
		}
	}
}

// excuse takes out of the lanes that store undefined bits to global memory those whose bits are
// only padding, or only a bit-field's neighbours put back as they were.
func (r *runner) excuse(b *binding, src *register, part *code.Part, concerned *workitem.Lanes) {
	t := b.object.Type
	if part.Kept == 0 && (t == nil || t.Elem == nil && t.Fields == nil) {
		return
	}
	inside, padding := int64(-1), uint64(0)
	for lane := range concerned.All() {
		offset, undefined := r.offset(lane)+part.Offset, src.doubt(lane).bits
		if kept := undefined & part.Kept; kept != 0 && b.shadow != nil {
			r.writeLane(b, b.shadow, lane, offset, part.Size, kept)
		}
		if at := offset % b.object.ElementSize(); at != inside {
			inside, padding = at, 0
			for i := range part.Size {
				padding |= uint64(b.object.PaddingBits(offset+i)) << (8 * i)
			}
		}
		if undefined&^padding&^part.Kept&(1<<(8*part.Size)-1) == 0 {
			concerned.Remove(lane)
		}
	}
}

func (r *runner) writeDoubt(b *binding, lane int, offset, size int64, d doubt) {
	r.writeLane(b, b.shadow, lane, offset, size, d.bits)
	r.eachRun(b, lane, offset, size, func(at, from, to int64) { b.taint(at, to-from, d.origin) })
}
