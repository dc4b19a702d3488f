package alu

import (
	"cmp"
	"slices"
	"unsafe"

	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/lanes"
)

// matrixScratch is what matrix instructions keep between calls so as not to allocate.
type matrixScratch struct {
	warps   []int // the first lane of each
	tile    lanes.Tile
	values  []unsafe.Pointer
	discard Register // takes a result that nothing uses
}

// Matrix runs a Matrix instruction in each whole warp that has an active lane.
func (u *Unit) Matrix(regs []Register, detail code.Detail, subGroupSize int) {
	u.matrix.warps = u.matrix.warps[:0]
	u.Batch.EachTeam(&u.Active.Lanes, subGroupSize, func(low, high int) {
		if high-low == lanes.WarpSize {
			u.matrix.warps = append(u.matrix.warps, low)
		}
	})
	switch d := detail.(type) {
	case *code.ProductDetail:
		u.multiply(regs, d)
	case *code.PermuteDetail:
		u.permute(regs, d)
	}
}

// columnsOf materialises registers, and returns their columns in a buffer.
func (u *Unit) columnsOf(regs []Register, list []code.Reg, buffer []unsafe.Pointer) []unsafe.Pointer {
	buffer = buffer[:0]
	for _, r := range list {
		buffer = append(buffer, u.Materialise(&regs[r]))
	}
	return buffer
}

func anyShadow(regs []Register, list []code.Reg) bool {
	return slices.ContainsFunc(list, func(r code.Reg) bool { return regs[r].HasShadow() })
}

func (u *Unit) multiply(regs []Register, d *code.ProductDetail) {
	tile := &u.matrix.tile
	multiply := lanes.Multiply32
	if regs[d.Sums[0]].Class == lanes.W64 {
		multiply = lanes.Multiply64
	}
	sums, results := d.Sums, d.Results
	for _, right := range d.Right {
		tile.Right = u.columnsOf(regs, right, tile.Right)
		for _, left := range d.Left {
			tile.Left = u.columnsOf(regs, left, tile.Left)
			for parity := range tile.Sums {
				tile.Sums[parity] = u.Materialise(&regs[sums[parity]])
				tile.Results[parity] = u.Overwrite(u.resultRegister(regs, results[parity]))
			}
			for _, first := range u.matrix.warps {
				tile.First = first
				multiply(tile)
			}
			for parity := range tile.Sums {
				if results[parity] != code.NoReg {
					u.shadowProduct(regs, left, right, parity, &regs[sums[parity]], &regs[results[parity]])
				}
			}
			sums, results = sums[len(tile.Sums):], results[len(tile.Sums):]
		}
	}
}

func (u *Unit) resultRegister(regs []Register, r code.Reg) *Register {
	if r == code.NoReg {
		u.matrix.discard.Class = lanes.W64
		return &u.matrix.discard
	}
	return &regs[r]
}

// shadowProduct marks what undefined inputs reach of a tile's even or odd columns.
func (u *Unit) shadowProduct(regs []Register, left, right []code.Reg, parity int, sum, result *Register) {
	if !sum.HasShadow() && !anyShadow(regs, left) && !anyShadow(regs, right) {
		return
	}
	u.BeginShadow()
	for _, first := range u.matrix.warps {
		rows, columns := u.undefinedLines(regs, left, first), u.undefinedLines(regs, right, first)
		for i := range lanes.WarpSize {
			row := i / lanes.SliceDepth
			column := 2*(i%lanes.SliceDepth) + parity
			if cause := cmp.Or(sum.Undefined(first+i), rows[row], columns[column]); cause.Bits != 0 {
				u.AddUndefined(first+i, UndefinedBits{result.Class.Mask(), cause.Origin})
			}
		}
	}
	u.AttachShadow(result)
}

// undefinedLines returns the first undefined element in each line of some slices. Idle lanes do not
// count: a warp that has any has been reported.
func (u *Unit) undefinedLines(regs []Register, list []code.Reg, first int) (lines [lanes.SliceLines]UndefinedBits) {
	for _, r := range list {
		if !regs[r].HasShadow() {
			continue
		}
		for i := range lanes.WarpSize {
			line := &lines[i/lanes.SliceDepth]
			if line.Bits == 0 && u.Active.Has(first+i) {
				*line = regs[r].Undefined(first + i)
			}
		}
	}
	return lines
}

func (u *Unit) permute(regs []Register, d *code.PermuteDetail) {
	u.matrix.values = u.columnsOf(regs, d.Values, u.matrix.values)
	undefined := anyShadow(regs, d.Values)
	for i, r := range d.Results {
		if r == code.NoReg {
			continue
		}
		column := u.Overwrite(&regs[r])
		for lane, source := range &d.Sources[i] {
			to := unsafe.Pointer(At32(column, lane))
			from := unsafe.Pointer(At32(u.matrix.values[source.Value], int(source.Lane)))
			for _, first := range u.matrix.warps {
				*At32(to, first) = *At32(from, first)
			}
		}
		if undefined {
			u.shadowPermute(regs, d.Values, &d.Sources[i], &regs[r])
		}
	}
}

func (u *Unit) shadowPermute(regs []Register, values []code.Reg, sources *code.Sources, result *Register) {
	u.BeginShadow()
	for _, first := range u.matrix.warps {
		for lane, source := range sources {
			if from := first + int(source.Lane); u.Active.Has(from) {
				u.AddUndefined(first+lane, regs[values[source.Value]].Undefined(from))
			}
		}
	}
	u.AttachShadow(result)
}
