package main

import (
	"fmt"
	"math"
	"slices"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// This file lets AVX2 code be written as expressions. A value is a register or a place in memory,
// operands come in Intel's order, and avo allocates the registers.

type instruction interface {
	func(...Op) | func(_, _ Op) | func(_, _, _ Op) | func(_, _, _, _ Op)
}

// do returns the result of an instruction in a new 256-bit register.
func do[I instruction](f I, operands ...Op) Op { return into(YMM(), f, operands...) }

// half is do for a result of 128 bits.
func half[I instruction](f I, operands ...Op) Op { return into(XMM(), f, operands...) }

func into[I instruction](result Op, f I, operands ...Op) Op {
	o := append([]Op{result}, operands...)
	if len(operands) > 1 {
		o[1] = load(o[1])
	}
	slices.Reverse(o)
	switch f := any(f).(type) {
	case func(...Op):
		f(o...)
	case func(_, _ Op):
		f(o[0], o[1])
	case func(_, _, _ Op):
		f(o[0], o[1], o[2])
	case func(_, _, _, _ Op):
		f(o[0], o[1], o[2], o[3])
	}
	return result
}

func load(x Op) Op {
	if IsMem(x) {
		return do(VMOVDQU, x)
	}
	return x
}

func low128(x Op) Op { return x.(reg.VecVirtual).AsX() }

func zero() Op {
	z := YMM()
	VPXOR(z, z, z)
	return z
}

// choose returns x where the top bit of a lane of mask is set, and y elsewhere.
func choose(width int, mask, x, y Op) Op {
	return do(pick(width, VBLENDVPS, VBLENDVPD), y, x, mask)
}

func pick[T any](width int, narrow, wide T) T {
	if width == 64 {
		return wide
	}
	return narrow
}

// pool holds the vector constants, in order of first use.
var pool [][4]uint64

func constant(words [4]uint64) Mem {
	if !slices.Contains(pool, words) {
		pool = append(pool, words)
	}
	return NewDataAddr(NewStaticSymbol("constants"), 32*slices.Index(pool, words))
}

func writePool() {
	GLOBL("constants", RODATA|NOPTR)
	for i, vector := range pool {
		for j, word := range vector {
			DATA(32*i+8*j, U64(word))
		}
	}
}

// table returns the constant whose lane i, of the given width, is f(i).
func table(width int, f func(i int) int) Mem {
	var words [4]uint64
	for i := range 256 / width {
		words[i*width/64] |= uint64(f(i)) & (1<<width - 1) << (i * width % 64)
	}
	return constant(words)
}

func every(width int, bits uint64) Mem { return table(width, func(int) int { return int(bits) }) }

func everyFloat(width int, x float64) Mem {
	return every(width, pick(width, uint64(math.Float32bits(float32(x))), math.Float64bits(x)))
}

// laneMask moves the bits of a broadcast mask word, from bit first on, to the tops of their lanes.
func laneMask(width int, word Op, first int) Op {
	return do(pick(width, VPSLLVD, VPSLLVQ), word, table(width, func(i int) int { return width - 1 - first - i }))
}

var labelCount int

func newLabel(name string) LabelRef {
	labelCount++
	return LabelRef(fmt.Sprint(name, labelCount))
}

func place(l LabelRef) { Label(string(l)) }
