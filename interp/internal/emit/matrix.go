package emit

import (
	"slices"

	"github.com/oclsim/oclsim/interp/internal/code"
)

// Like Shuffle, these do not wait: Converge first.

// MatrixProduct returns sums + left × right for each warp. The values are all F32 or all F64, and lie
// as code.ProductDetail says. A result is undefined if its sum, its row or its column has an
// undefined bit.
func (b *Builder) MatrixProduct(left, right [][]Value, sums []Value) []Value {
	registers := func(matrix [][]Value) (regs [][]code.Reg) {
		for _, values := range matrix {
			regs = append(regs, make([]code.Reg, len(values)))
		}
		return regs
	}
	d := &code.ProductDetail{Left: registers(left), Right: registers(right), Sums: make([]code.Reg, len(sums))}
	operands := slices.Concat(slices.Concat(left...), slices.Concat(right...), sums)
	n := b.EffectWith(code.Matrix, d, Nodes(nil, operands...)...)
	return b.Results(n, slices.Repeat([]Type{sums[0].Type}, len(sums))...)
}

// Permute returns count values that each lane takes, with their definedness, from any lane of its
// warp. The values have one type of 32 bits. Source gives an index in them, and a lane.
func (b *Builder) Permute(values []Value, count int, source func(result, lane int) (value, from int)) []Value {
	d := &code.PermuteDetail{Values: make([]code.Reg, len(values)), Sources: make([]code.Sources, count)}
	for result := range d.Sources {
		for lane := range d.Sources[result] {
			value, from := source(result, lane)
			d.Sources[result][lane] = code.Source{Value: uint8(value), Lane: uint8(from)}
		}
	}
	n := b.EffectWith(code.Matrix, d, Nodes(nil, values...)...)
	return b.Results(n, slices.Repeat([]Type{values[0].Type}, count)...)
}
