package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// Gathers and scatters take a chunk as four runs of eight lanes. A run whose offsets are
// consecutive or equal is one vector move. Any other is moved lane by lane: on an AMD EPYC the
// gather instructions were no faster.

const run = 8

func writeMemoryLoops(declare func(variable, name, signature string)) {
	for log := range 4 {
		for _, name := range []string{"Gather", "Scatter"} {
			declare(fmt.Sprintf("%ss[%d]", name, log), fmt.Sprint(name, 8<<log), "(t *Transfer)")
			(&transfer{size: 1 << log, stride: max(4, 1<<log), scatter: name == "Scatter"}).write()
		}
	}
	for log := range 4 {
		for _, name := range []string{"RowGather", "RowBroadcast", "RowScatter"} {
			declare(fmt.Sprintf("%ss[%d]", name, log), fmt.Sprint(name, 8<<log), "(t *Transfer)")
			(&transfer{size: 1 << log, stride: max(4, 1<<log), scatter: name == "RowScatter"}).writeRows(name == "RowBroadcast")
		}
	}
	for _, w := range []int{32, 64} {
		name := fmt.Sprint("Splat", w)
		declare(name, name, fmt.Sprintf("(column unsafe.Pointer, value uint%d, chunks int)", w))
		writeSplat(w)
		name = fmt.Sprint("Range", w)
		declare(name, name, fmt.Sprintf("(column, mask unsafe.Pointer, chunks int) (low, high int%d)", w))
		writeRange(integers(w))
	}
}

type transfer struct {
	size, stride          int // of an element in memory, and in the column
	scatter               bool
	column, base, offsets reg.GPVirtual
	steps                 Op // i*size in lane i
}

func (t *transfer) write() {
	args := Load(Param("t"), GP64())
	get := func(name string) reg.GPVirtual { return loadWord(field(args, "Transfer_"+name, 0)) }
	t.column = get("Column")
	t.base = get("Base")
	t.offsets = get("Offsets")
	t.steps = load(table(32, func(i int) int { return i * t.size }))
	masks := get("Mask")
	repeat(get("Chunks"), func() {
		partial := newLabel("partial")
		sparse := newLabel("sparse")
		next := newLabel("next")
		mask := GP64()
		MOVL(Mem{Base: masks}, mask.As32())
		TESTL(mask.As32(), mask.As32())
		JEQ(next)
		CMPL(mask.As32(), I8(-1))
		JNE(partial)
		for first := 0; first < chunk; first += run {
			t.wholeRun(first)
		}
		JMP(next)

		place(partial)
		CMPL(into(GP32(), POPCNTL, mask.As32()), U8(6))
		JLE(sparse)
		for first := 0; first < chunk; first += run {
			t.partialRun(first, mask)
		}
		JMP(next)
		place(sparse)
		t.eachLane(mask, 0)

		place(next)
		ADDQ(U8(4), masks)
		ADDQ(U32(4*chunk), t.offsets)
		ADDQ(U32(t.stride*chunk), t.column)
	})
	finish()
}

func (t *transfer) writeRows(broadcasts bool) {
	args := Load(Param("t"), GP64())
	get := func(name string) reg.GPVirtual { return loadWord(field(args, "Transfer_"+name, 0)) }
	t.column, t.base = get("Column"), get("Base")
	t.offsets = get("Offsets")
	ahead := get("Ahead")
	ADDQ(t.base, ahead)
	repeat(get("Chunks"), func() {
		for first := 0; first < chunk; first += run {
			offset := loadOffset(t.offset(first))
			if broadcasts {
				t.moveEqual(first, t.at(offset), t.cell(first))
				continue
			}
			t.moveConsecutive(first, t.at(offset))
			if first*t.size%64 == 0 {
				PREFETCHT1(Mem{Base: ahead, Index: offset, Scale: 1})
			}
		}
		ADDQ(U32(4*chunk), t.offsets)
		ADDQ(U32(t.stride*chunk), t.column)
	})
	finish()
}

func (t *transfer) offset(lane int) Mem { return Mem{Base: t.offsets, Disp: 4 * lane} }

func (t *transfer) cell(lane int) Mem { return Mem{Base: t.column, Disp: t.stride * lane} }

func (t *transfer) at(offset reg.Register) Mem { return Mem{Base: t.base, Index: offset, Scale: 1} }

func indexed(m Mem, index reg.Register, scale int) Mem { return m.Idx(index, uint8(scale)) }

func loadOffset(from Mem) reg.GPVirtual {
	offset := GP64()
	MOVLQSX(from, offset)
	return offset
}

// fetch returns an element, zero-extended.
func (t *transfer) fetch(from Mem) reg.GPVirtual {
	value := GP64()
	map[int]func(_, _ Op){1: MOVBQZX, 2: MOVWQZX, 4: MOVLQZX, 8: MOVQ}[t.size](from, value)
	return value
}

func put(size int, value reg.GPVirtual, to Mem) {
	switch size {
	case 1:
		MOVB(value.As8(), to)
	case 2:
		MOVW(value.As16(), to)
	case 4:
		MOVL(value.As32(), to)
	default:
		MOVQ(value, to)
	}
}

func (t *transfer) moveLane(cell, offset Mem) {
	if memory := t.at(loadOffset(offset)); t.scatter {
		put(t.size, t.fetch(cell), memory)
	} else {
		put(t.stride, t.fetch(memory), cell)
	}
}

// eachLane moves the lanes of a mask that is not empty, and uses it up.
func (t *transfer) eachLane(mask reg.GPVirtual, first int) {
	loop, lane := newLabel("lane"), GP64()
	place(loop)
	TZCNTQ(mask, lane)
	t.moveLane(indexed(t.cell(first), lane, t.stride), indexed(t.offset(first), lane, 4))
	BLSRQ(mask, mask)
	JNE(loop)
}

// eachVector calls f for the one or two vectors of a run in the column.
func (t *transfer) eachVector(f func(lane int)) {
	for lane := 0; lane < run; lane += 32 / t.stride {
		f(lane)
	}
}

// moveEqual serves a run whose lanes have one offset. The last lane's value is the one that stays.
func (t *transfer) moveEqual(first int, memory, last Mem) {
	if t.scatter {
		put(t.size, t.fetch(last), memory)
		return
	}
	var value Op = memory
	if t.size < 4 {
		value = half(VMOVQ, t.fetch(memory))
	}
	value = do(pick(8*t.stride, VPBROADCASTD, VPBROADCASTQ), value)
	t.eachVector(func(lane int) { VMOVDQU(value, t.cell(first+lane)) })
}

func (t *transfer) moveConsecutive(first int, memory Mem) {
	t.eachVector(func(lane int) {
		cell, memory := t.cell(first+lane), memory.Offset(lane*t.size)
		switch {
		case !t.scatter:
			VMOVDQU(do(map[int]func(...Op){1: VPMOVZXBD, 2: VPMOVZXWD, 4: VMOVUPS, 8: VMOVUPS}[t.size], memory), cell)
		case t.size == 1:
			VMOVQ(narrow(cell, 1), memory)
		case t.size == 2:
			VMOVDQU(narrow(cell, 2), memory)
		default:
			VMOVDQU(load(cell), memory)
		}
	})
}

func (t *transfer) wholeRun(first int) {
	notConsecutive := newLabel("apart")
	irregular := newLabel("irregular")
	done := newLabel("done")
	memory := t.at(loadOffset(t.offset(first)))
	distances := do(VPSUBD, t.offset(first), do(VPBROADCASTD, t.offset(first)))
	wrong := do(VPXOR, distances, t.steps)
	VPTEST(wrong, wrong)
	JNE(notConsecutive)
	t.moveConsecutive(first, memory)
	JMP(done)
	place(notConsecutive)
	VPTEST(distances, distances)
	JNE(irregular)
	t.moveEqual(first, memory, t.cell(first+run-1))
	JMP(done)
	place(irregular)
	for lane := first; lane < first+run; lane++ {
		t.moveLane(t.cell(lane), t.offset(lane))
	}
	place(done)
}

// partialRun moves the active lanes of a run.
func (t *transfer) partialRun(first int, mask reg.GPVirtual) {
	partial := newLabel("partial")
	notEqual := newLabel("unequal")
	irregular := newLabel("irregular")
	done := newLabel("done")
	active, lane := GP64(), GP64()
	MOVQ(mask, active)
	SHRQ(U8(first), active)
	ANDL(U32(1<<run-1), active.As32())
	JEQ(done)
	CMPL(active.As32(), U32(1<<run-1))
	JNE(partial)
	t.wholeRun(first)
	JMP(done)

	place(partial)
	BSRQ(active, lane)
	last := indexed(t.offset(first), lane, 4)
	offset := loadOffset(last)
	distances := do(VPSUBD, t.offset(first), do(VPBROADCASTD, last))
	unless := func(expected Op, label LabelRef) {
		ANDNL(active.As32(), into(GP32(), VMOVMSKPS, do(VPCMPEQD, distances, expected)), GP32())
		JNE(label)
	}
	unless(zero(), notEqual)
	t.moveEqual(first, t.at(offset), indexed(t.cell(first), lane, t.stride))
	JMP(done)
	place(notEqual)
	if t.size >= 4 {
		IMUL3Q(U8(t.size), lane, lane)
		unless(do(VPSUBD, t.steps, do(VPBROADCASTD, half(VMOVQ, lane))), irregular)
		SUBQ(lane, offset)
		t.moveMasked(first, t.at(offset), do(VPBROADCASTD, half(VMOVQ, active)))
		JMP(done)
		place(irregular)
	}
	t.eachLane(active, first)
	place(done)
}

func (t *transfer) moveMasked(first int, memory Mem, word Op) {
	move := pick(8*t.size, VPMASKMOVD, VPMASKMOVQ)
	t.eachVector(func(lane int) {
		cell, memory := t.cell(first+lane), memory.Offset(lane*t.size)
		mask := laneMask(8*t.size, word, lane)
		if t.scatter {
			move(load(cell), mask, memory)
		} else {
			VMOVDQU(do(move, mask, memory), cell)
		}
	})
}

func writeSplat(width int) {
	column := Load(Param("column"), GP64())
	scalar := Load(Param("value"), pick(width, GP32(), GP64()))
	value := do(pick(width, VPBROADCASTD, VPBROADCASTQ), half(pick(width, VMOVD, VMOVQ), scalar))
	repeat(Load(Param("chunks"), GP64()), func() {
		for at := 0; at < chunk*width/8; at += 32 {
			VMOVDQU(value, Mem{Base: column, Disp: at})
		}
		ADDQ(U32(chunk*width/8), column)
	})
	finish()
}

func writeRange(w integers) {
	width := int(w)
	column, masks := Load(Param("column"), GP64()), Load(Param("mask"), GP64())
	sides := []struct {
		merge          func(a, b Op) Op
		identity, best Op
	}{{merge: w.min, identity: load(w.every(1<<(w-1) - 1))}, {merge: w.max, identity: load(w.every(1 << (w - 1)))}}
	for i := range sides {
		sides[i].best = do(VMOVDQA, sides[i].identity)
	}
	// Merging as a tree keeps the chain from one chunk to the next short.
	include := func(word Op) {
		for _, side := range sides {
			var tree func(first, count int) Op
			tree = func(first, count int) Op {
				values := Mem{Base: column, Disp: first * width / 8}
				switch {
				case count*width > 256:
					return side.merge(tree(first, count/2), tree(first+count/2, count/2))
				case word == nil:
					return values
				}
				return choose(width, laneMask(width, word, first), values, side.identity)
			}
			VMOVDQA(side.merge(tree(0, chunk), side.best), side.best)
		}
	}
	repeat(Load(Param("chunks"), GP64()), func() {
		partial, next := newLabel("partial"), newLabel("next")
		CMPL(Mem{Base: masks}, I8(-1))
		JNE(partial)
		include(nil)
		JMP(next)
		place(partial)
		CMPL(Mem{Base: masks}, U8(0))
		JEQ(next)
		include(do(VPBROADCASTD, Mem{Base: masks}))
		place(next)
		ADDQ(U8(4), masks)
		ADDQ(U32(chunk*width/8), column)
	})
	for i, side := range sides {
		best := side.merge(side.best, do(VPERMQ, side.best, U8(0x4e)))
		best = side.merge(best, do(VPSHUFD, best, U8(0x4e)))
		if w == 32 {
			best = side.merge(best, do(VPSHUFD, best, U8(0xb1)))
		}
		Store(into(pick(width, GP32(), GP64()), pick(width, VMOVD, VMOVQ), low128(best)).(reg.Register), ReturnIndex(i))
	}
	finish()
}
