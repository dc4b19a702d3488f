package interp

import (
	"math"
	"math/bits"
	"unsafe"

	"github.com/oclsim/oclsim/interp/internal/alu"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/lanes"
	"github.com/oclsim/oclsim/workitem"
)

// A route is how one part of an access that has passed its checks gets between a register and an
// object's data, or its shadow.
type route struct {
	alu     *alu.Unit
	reach   *reach
	binding *binding
	set     *alu.LaneSet

	way     way
	at      int64 // in the data, of lane 0, which may be outside it
	offsets unsafe.Pointer
	ahead   int64 // from this batch's rows to the next one's, as far as is known
	scale   int64 // how far at moves for each byte that the part's offset does

	physical, spare alu.Scratch
	transfer        lanes.Transfer
}

type way uint8

const (
	oneAddress way = iota
	inRow          // lanes' parts lie end to end, as in a column
	// These have offsets too, and every lane's is inside the data. Neighbours' parts lie end to end, or are the same.
	byRows
	byBroadcasts
	byOffsets
	byLane // through binding.physical
)

// plan finds the route of the reach, for parts at its start.
func (r *route) plan(d *code.AccessDetail, b *binding, set *alu.LaneSet) {
	r.binding, r.set = b, set
	r.way = byOffsets
	if b.granule != 0 {
		r.planPrivate(d)
		return
	}
	u, x := r.alu, r.reach
	strides := x.strides
	r.at, r.offsets = x.base, x.column
	r.scale = 1
	switch {
	case b.stride != 0 && set.Count == 1:
		r.at += b.stride * int64(u.Batch.GroupOf(set.First))
	case b.stride != 0 && x.column != nil:
		r.offsets = u.Column(&r.physical)
		copies := u.Pattern(&workitem.Strides{workitem.GroupAxis: b.stride})
		u.Apply(lanes.Add32, set, r.offsets, alu.Words(x.column), alu.Words(copies), alu.Source{})
	default:
		strides[workitem.GroupAxis] += b.stride
	}
	if r.offsets == nil {
		r.planStrides(&strides, d.Parts[0].Size, len(d.Parts) == 1)
		r.planRows(&strides, d)
	}
}

// planRows looks for a quicker way than by offsets, for a batch whose rows are all whole.
func (r *route) planRows(strides *workitem.Strides, d *code.AccessDetail) {
	batch := &r.alu.Batch
	if r.way != byOffsets || batch.Size[0]%lanes.Row != 0 || batch.Lanes%lanes.Chunk != 0 {
		return
	}
	switch low, high := batch.Extremes(strides); {
	case r.at+low < 0 || r.at+high+d.Size > int64(len(r.binding.data)):
	case strides[0] == 0:
		r.way = byBroadcasts
	case strides[0] == d.Size && len(d.Parts) == 1:
		r.way, r.ahead = byRows, r.reach.strides[workitem.GroupAxis]*int64(batch.Groups)
	}
}

func (r *route) planStrides(strides *workitem.Strides, size int64, mayBeRow bool) {
	switch {
	case strides.Zero():
		r.way = oneAddress
	case mayBeRow && size >= 4 && strides.Equal(r.alu.Row(size)):
		r.way = inRow
	default:
		r.offsets = r.alu.Pattern(strides)
	}
}

// planPrivate has a quick route when every part starts a granule and fits in it, or when there is
// one part that cannot straddle two.
func (r *route) planPrivate(d *code.AccessDetail) {
	x, granule := r.reach, r.binding.granule
	first := d.Parts[0].Size
	startGranules, alike := x.alignment >= granule, true
	for _, part := range d.Parts {
		startGranules = startGranules && part.Offset%granule == 0 && part.Size <= granule
		alike = alike && part.Size == first
	}
	r.at, r.scale = 0, r.binding.pitch
	switch {
	case !startGranules && (len(d.Parts) > 1 || first > granule || x.alignment < first):
		r.way = byLane
	case !x.uniform():
		r.interleave(startGranules)
	case r.set.Count == 1:
		r.at, _ = r.binding.physical(r.set.First, x.base)
		r.way = oneAddress
	default:
		r.at, _ = r.binding.physical(0, x.base)
		r.planStrides(r.alu.Row(granule), first, alike)
	}
}

// interleave is binding.physical for a column of offsets.
func (r *route) interleave(startGranules bool) {
	u, set := r.alu, r.set
	granule, n := r.binding.granule, r.binding.pitch
	r.offsets = u.Column(&r.physical)
	offsets := alu.Words(r.offsets)
	u.Apply(lanes.Add32, set, r.offsets, alu.Words(r.reach.offsets()), u.Constant(r.reach.base), alu.Source{})
	start := alu.Words(u.Pattern(u.Row(granule)))
	if !startGranules { // (offset - inside)*n + inside is offset*n + inside*(1-n)
		inside := u.Column(&r.spare)
		u.Apply(lanes.And32, set, inside, offsets, u.Constant(granule-1), alu.Source{})
		u.Apply(lanes.MulAdd32, set, inside, alu.Words(inside), u.Constant(1-n), start)
		start = alu.Words(inside)
	}
	u.Apply(lanes.MulAdd32, set, r.offsets, offsets, u.Constant(n), start)
}

// pairAt returns the first two of some parts as one, if that halves the work of a scatter.
func (r *route) pairAt(parts []code.Part) (pair code.Part, ok bool) {
	if len(parts) < 2 || r.way != byOffsets || r.binding.granule != 0 || parts[0].Size != 4 || parts[1].Size != 4 {
		return pair, false
	}
	return code.Part{Offset: parts[0].Offset, Size: 8}, true
}

// laneOffsets returns each lane's place relative to at, for any way but byLane.
func (r *route) laneOffsets(size int64) unsafe.Pointer {
	switch r.way {
	case oneAddress:
		return r.alu.Pattern(&noStrides)
	case inRow:
		return r.alu.Pattern(r.alu.Row(size))
	}
	return r.offsets
}

var gathers = [...]*[4]func(*lanes.Transfer){byRows: &lanes.RowGathers, byBroadcasts: &lanes.RowBroadcasts, byOffsets: &lanes.Gathers}

// fetch reads one part from data or shadow.
func (r *route) fetch(dst *alu.Register, from []byte, part *code.Part) {
	at, size := r.at+part.Offset*r.scale, part.Size
	if r.way == oneAddress {
		dst.SetUniform(readScalar(unsafe.Pointer(&from[at]), size))
		return
	}
	column := r.alu.Overwrite(dst)
	switch r.way {
	case inRow:
		start, end := r.rowSpan(size)
		copy(alu.Bytes(column, start, end-start), from[at+int64(start):])
	case byOffsets, byRows, byBroadcasts:
		gathers[r.way][bits.TrailingZeros64(uint64(size))](r.prepare(r.set.From(dst.Class, column), from, at, r.offsets))
	default:
		for lane := range r.set.All() {
			dst.SetLane(lane, r.binding.readLane(from, lane, r.reach.offset(lane)+part.Offset, size))
		}
	}
}

// deposit writes one part to data or shadow.
func (r *route) deposit(src *alu.Register, to []byte, part *code.Part) {
	u := r.alu
	at, size := r.at+part.Offset*r.scale, part.Size
	switch {
	case r.way == oneAddress:
		writeScalar(unsafe.Pointer(&to[at]), size, u.Lane(src, r.set.Last))
	case r.way == inRow && r.set.Dense():
		start, end := r.rowSpan(size)
		if row := to[at+int64(start) : at+int64(end)]; src.IsUniform() && src.Bits == 0 {
			clear(row)
		} else {
			copy(row, alu.Bytes(u.Materialise(src), start, end-start))
		}
	case r.way == byLane:
		for lane := range r.set.All() {
			r.binding.writeLane(to, lane, r.reach.offset(lane)+part.Offset, size, u.Lane(src, lane))
		}
	default:
		offsets := r.laneOffsets(size)
		values := r.set.From(src.Class, u.Materialise(src))
		scatters := &lanes.Scatters
		if r.way == byRows && r.set.Count == u.Batch.Lanes {
			scatters = &lanes.RowScatters
		}
		scatters[bits.TrailingZeros64(uint64(size))](r.prepare(values, to, at, offsets))
	}
}

// rowSpan returns the bytes of a row from the first lane's element to the last's.
func (r *route) rowSpan(size int64) (start, end int) {
	return r.set.First * int(size), (r.set.Last + 1) * int(size)
}

// prepare returns the arguments of a gather or scatter. The collector must never see a pointer
// outside the data.
func (r *route) prepare(column unsafe.Pointer, data []byte, at int64, offsets unsafe.Pointer) *lanes.Transfer {
	u, set := r.alu, r.set
	if at < 0 || at >= int64(len(data)) {
		shift, shifted := int64(int32(*alu.At32(offsets, set.First))), u.Column(&r.spare)
		u.Apply(lanes.Sub32, set, shifted, alu.Words(offsets), u.Constant(shift), alu.Source{})
		at += shift
		offsets = shifted
	}
	t := &r.transfer
	t.Column = column
	t.Base = unsafe.Pointer(&data[at])
	t.Ahead = int(r.ahead)
	t.Room = int(min(int64(len(data))-at, math.MaxInt32))
	t.Offsets = set.From(lanes.W32, offsets)
	t.Mask, t.Chunks = set.Mask(), set.Chunks()
	return t
}
