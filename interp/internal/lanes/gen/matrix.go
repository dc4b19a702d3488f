package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A product keeps a vector of sums for each row of its tile. With floats that is the whole row: the
// even columns and then the odd ones. With doubles it is half, so the slices are read twice.

const sliceLines, sliceDepth = 8, 4

func writeProducts(declare func(variable, name, signature string)) {
	for _, width := range []int{32, 64} {
		name := fmt.Sprint("Multiply", width)
		declare(name, name, "(t *Tile)")
		p := &product{width: width, args: Load(Param("t"), GP64())}
		p.first = loadWord(field(p.args, "Tile_First", 0))
		p.write(0)
		if width == 64 {
			p.write(1)
		}
		finish()
	}
}

type product struct {
	width       int
	args, first reg.Register
}

// warp returns the warp's part of the column whose address is given.
func (p *product) warp(column Mem) Mem {
	return indexed(Mem{Base: loadWord(column)}, p.first, p.width/8)
}

func (p *product) line(slice Mem, i int) Mem { return slice.Offset(i * sliceDepth * p.width / 8) }

func (p *product) write(parity int) {
	sums := p.loadSums(parity)
	lefts, rights := loadWord(field(p.args, "Tile_Left", 0)), loadWord(field(p.args, "Tile_Right", 0))
	slices := loadWord(field(p.args, "Tile_Left", 1)) // its length
	repeat(slices, func() {
		left := p.warp(Mem{Base: lefts})
		for k, columns := range p.transposed(p.warp(Mem{Base: rights}), parity) {
			for row, sum := range sums {
				factor := do(pick(p.width, VBROADCASTSS, VBROADCASTSD), p.line(left, row).Offset(k*p.width/8))
				pick(p.width, VFMADD231PS, VFMADD231PD)(columns, factor, sum)
			}
		}
		ADDQ(U8(8), lefts)
		ADDQ(U8(8), rights)
	})
	p.storeSums(sums, parity)
}

func (p *product) loadSums(parity int) (sums [sliceLines]Op) {
	own, other := p.warp(field(p.args, "Tile_Sums", parity)), p.warp(field(p.args, "Tile_Sums", 1-parity))
	for row := range sums {
		if p.width == 64 {
			sums[row] = load(p.line(own, row))
		} else {
			sums[row] = do(VINSERTF128, do(VBROADCASTF128, p.line(own, row)), p.line(other, row), U8(1))
		}
	}
	return sums
}

func (p *product) storeSums(sums [sliceLines]Op, parity int) {
	own, other := p.warp(field(p.args, "Tile_Results", parity)), p.warp(field(p.args, "Tile_Results", 1-parity))
	for row, sum := range sums {
		pinned := choose(p.width, isNaN(p.width, sum), quietNaN(p.width), sum)
		if p.width == 64 {
			VMOVDQU(pinned, p.line(own, row))
		} else {
			VMOVDQU(low128(pinned), p.line(own, row))
			VEXTRACTF128(U8(1), pinned, p.line(other, row))
		}
	}
}

// transposed returns, for each depth, the elements of a right slice in the order of a vector of sums.
func (p *product) transposed(slice Mem, parity int) [sliceDepth]Op {
	interleave := func(low, high func(...Op), x, y Op) (Op, Op) { return do(low, x, y), do(high, x, y) }
	line := func(j int) Op { return p.line(slice, 2*j+parity) }
	var byDepth [sliceDepth]Op
	if p.width == 64 {
		even01, odd01 := interleave(VUNPCKLPD, VUNPCKHPD, line(0), line(1))
		even23, odd23 := interleave(VUNPCKLPD, VUNPCKHPD, line(2), line(3))
		const lowHalves, highHalves = U8(0x20), U8(0x31)
		byDepth[0], byDepth[2] = do(VPERM2F128, even01, even23, lowHalves), do(VPERM2F128, even01, even23, highHalves)
		byDepth[1], byDepth[3] = do(VPERM2F128, odd01, odd23, lowHalves), do(VPERM2F128, odd01, odd23, highHalves)
		return byDepth
	}
	low01, high01 := interleave(VUNPCKLPS, VUNPCKHPS, line(0), line(1))
	low23, high23 := interleave(VUNPCKLPS, VUNPCKHPS, line(2), line(3))
	byDepth[0], byDepth[1] = interleave(VUNPCKLPD, VUNPCKHPD, low01, low23)
	byDepth[2], byDepth[3] = interleave(VUNPCKLPD, VUNPCKHPD, high01, high23)
	return byDepth
}
