package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// With AVX-512, a gather serves a vector of lanes a window at a time: it permutes the bytes from the
// first lane that is left on. Where windows serve too few lanes, the machine's own gather does the
// rest, whatever the mask. Scatters were no faster that way on an AMD EPYC.

const (
	window = 128
	// restFromWindows is how many vectors go without windows after one has had too little from them.
	restFromWindows = 7
	fewLanes        = 2

	// The predicates of VPCMPD.
	integersAtMost U8 = 2
	integersAbove  U8 = 6
)

func writeWideMemoryLoops(declare func(variable, name, signature string)) {
	for log := range 4 {
		declare(fmt.Sprintf("Gathers[%d]", log), fmt.Sprint("Gather", 8<<log), "(t *Transfer)")
		(&wideGather{transfer: transfer{size: 1 << log, stride: max(4, 1<<log)}}).write()
	}
	for _, w := range []int{32, 64} {
		name := fmt.Sprint("Range", w)
		declare(name, name, fmt.Sprintf("(column, mask unsafe.Pointer, chunks int) (low, high int%d)", w))
		writeWideRange(w)
	}
}

type wideGather struct {
	transfer
	lanes      int // in a vector
	room, left reg.GPVirtual
	// places and values are the current vector's offsets and elements.
	places, values reg.VecVirtual
}

// wideTable is table for 512 bits.
func wideTable(width int, f func(i int) int) reg.VecVirtual {
	z := ZMM()
	VMOVDQU(table(width, f), z.AsY())
	VINSERTI64X4(U8(1), table(width, func(i int) int { return f(i + 256/width) }), z, z)
	return z
}

// ofOffsets returns as much of a register as holds a vector's offsets.
func (t *wideGather) ofOffsets(z reg.VecVirtual) reg.Register {
	if t.lanes == 8 {
		return z.AsY()
	}
	return z
}

func (t *wideGather) leftAsMask() reg.Register {
	k := K()
	KMOVW(t.left.As32(), k)
	return k
}

func (t *wideGather) write() {
	args := Load(Param("t"), GP64())
	get := func(name string) reg.GPVirtual { return loadWord(field(args, "Transfer_"+name, 0)) }
	t.column, t.base = get("Column"), get("Base")
	t.offsets, t.room = get("Offsets"), get("Room")
	t.lanes = 64 / t.stride
	masks, vectors := get("Mask"), get("Chunks")
	IMUL3Q(U8(chunk/t.lanes), vectors, vectors)
	serveWindow := t.gatherWindow()
	resting := loadWord(U32(0))

	repeat(vectors, func() {
		again, direct := newLabel("window"), newLabel("direct")
		sparse, served := newLabel("sparse"), newLabel("served")
		next := newLabel("next")
		t.left, t.places = GP64(), ZMM()
		t.values = ZMM()
		pick(8*t.stride, MOVWQZX, MOVBQZX)(Mem{Base: masks}, t.left)
		count := into(GP64(), POPCNTQ, t.left)
		JEQ(next)
		CMPQ(count, U8(fewLanes))
		JLE(sparse)
		VMOVDQU32(t.offset(0), t.ofOffsets(t.places))
		VPXORD(t.values, t.values, t.values)
		DECQ(resting)
		JGE(direct)

		place(again)
		hits := serveWindow(direct)
		XORQ(hits, t.left)
		JEQ(served)
		POPCNTQ(hits, hits)
		LEAQ(Mem{Base: hits, Index: hits, Scale: 2}, hits)
		CMPQ(hits, into(GP64(), POPCNTQ, t.left))
		JGE(again)
		MOVQ(U32(restFromWindows), resting)

		place(direct)
		t.direct(sparse, next)
		place(served)
		t.storeGathered()
		JMP(next)
		place(sparse)
		t.eachLane(t.left, 0)
		place(next)
		ADDQ(U8(t.lanes/8), masks)
		ADDQ(U8(4*t.lanes), t.offsets)
		ADDQ(U8(64), t.column)
	})
	finish()
}

// first returns the first lane that is left, its offset, and how far each lane's is past that.
func (t *wideGather) first() (lane, offset reg.GPVirtual, distances reg.VecVirtual) {
	lane, distances = GP64(), ZMM()
	TZCNTQ(t.left, lane)
	own := indexed(t.offset(0), lane, 4)
	VPSUBD_BCST(own, t.ofOffsets(t.places), t.ofOffsets(distances))
	return lane, loadOffset(own), distances
}

// gatherWindow returns what serves one window, and gives the lanes that it served.
func (t *wideGather) gatherWindow() func(direct LabelRef) reg.GPVirtual {
	farthest := wideTable(32, func(int) int { return window - t.size })
	firstBytes := wideTable(8, func(i int) int { return i % 16 / t.stride * t.stride })
	steps := wideTable(8, func(i int) int { return i % t.stride })
	return func(direct LabelRef) reg.GPVirtual {
		_, offset, indexes := t.first()
		end, near := GP64(), K()
		LEAQ(Mem{Base: offset, Disp: window}, end)
		CMPQ(end, t.room)
		JGT(direct)
		VPCMPUD(integersAtMost, t.ofOffsets(farthest), t.ofOffsets(indexes), t.leftAsMask(), near)
		if t.stride == 8 {
			VPMOVZXDQ(indexes.AsY(), indexes)
		}
		VPSHUFB(firstBytes, indexes, indexes)
		VPADDB(steps, indexes, indexes)
		VPERMI2B(t.at(offset).Offset(64), into(ZMM(), VMOVDQU32, t.at(offset)), indexes)
		pick(8*t.stride, VMOVDQU32, VMOVDQU64)(indexes, near, t.values)
		hits := GP64()
		KMOVW(near, hits.As32())
		return hits
	}
}

// direct serves all the lanes that are left. A whole vector is a little quicker lane by lane.
func (t *wideGather) direct(sparse, next LabelRef) {
	partial := newLabel("partial")
	CMPQ(t.left, U32(1<<t.lanes-1))
	JNE(partial)
	for lane := range t.lanes {
		t.moveLane(t.cell(lane), t.offset(lane))
	}
	JMP(next)
	place(partial)
	memory := Mem{Base: t.base, Index: t.ofOffsets(t.places), Scale: 1}
	if t.size < 4 {
		t.requireWords(sparse)
	}
	pick(8*t.stride, VPGATHERDD, VPGATHERDQ)(memory, t.leftAsMask(), t.values)
	VPORD(t.places, t.places, ZMM()) // so that the result does not get its register, which would trap
}

// requireWords goes on lane by lane unless four bytes can be read at each offset that is left.
func (t *wideGather) requireWords(sparse LabelRef) {
	fits, last := newLabel("fits"), GP64()
	LEAQ(Mem{Base: t.room, Disp: -4}, last)
	lasts, beyond := ZMM(), K()
	VPBROADCASTD(last.As32(), lasts)
	VPCMPD(integersAbove, lasts, t.places, t.leftAsMask(), beyond)
	KORTESTW(beyond, beyond)
	JEQ(fits)
	t.storeGathered()
	JMP(sparse)
	place(fits)
}

func (t *wideGather) storeGathered() {
	if t.size < 4 {
		VPANDD_BCST(every(32, 1<<(8*t.size)-1), t.values, t.values)
	}
	VMOVDQU32(t.values, t.cell(0))
}

func writeWideRange(width int) {
	column, masks := Load(Param("column"), GP64()), Load(Param("mask"), GP64())
	merges := [...]func(...Op){pick(width, VPMINSD, VPMINSQ), pick(width, VPMAXSD, VPMAXSQ)}
	identities := [...]uint64{1<<(width-1) - 1, 1 << (width - 1)}
	// Each vector of a chunk has its own results, which keeps the chains short.
	var bests [len(merges)][]reg.VecVirtual
	lanes := 512 / width
	for side, identity := range identities {
		for range chunk / lanes {
			bests[side] = append(bests[side], wideTable(width, func(int) int { return int(identity) }))
		}
	}
	repeat(Load(Param("chunks"), GP64()), func() {
		for i := range chunk / lanes {
			active, values := K(), ZMM()
			pick(width, KMOVW, KMOVB)(Mem{Base: masks, Disp: i * lanes / 8}, active)
			VMOVDQU32(Mem{Base: column, Disp: 64 * i}, values)
			for side, merge := range merges {
				merge(values, bests[side][i], active, bests[side][i])
			}
		}
		ADDQ(U8(chunk/8), masks)
		ADDQ(U32(chunk*width/8), column)
	})
	for side, merge := range merges {
		best, other := bests[side][0], ZMM()
		for _, more := range bests[side][1:] {
			merge(more, best, best)
		}
		for words := 8; words >= width/32; words /= 2 {
			VALIGND(U8(words), best, best, other)
			merge(other, best, best)
		}
		result := pick(width, GP32(), GP64())
		pick(width, VMOVD, VMOVQ)(best.AsX(), result)
		Store(result, ReturnIndex(side))
	}
	finish()
}
