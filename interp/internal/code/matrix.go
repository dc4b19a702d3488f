package code

import "github.com/oclsim/oclsim/interp/internal/lanes"

// A Matrix instruction acts on each sub-group of lanes.WarpSize lanes, and gives anything in one of
// another size. Package lanes says how a warp holds slices and tiles.

// ProductDetail describes a Matrix that adds the product of two matrices to a third. All registers
// have one class, and hold floats.
type ProductDetail struct {
	Effect
	// Left and Right hold the slices for each 8 rows or columns. All have the same number.
	Left, Right [][]Reg
	// Sums, like Results, has two registers for each tile, going down each column of tiles in turn.
	Sums []Reg
}

// Operands implements Detail.
func (d *ProductDetail) Operands(visit OperandVisitor) {
	for _, slices := range d.Left {
		visit.each("left", slices)
	}
	for _, slices := range d.Right {
		visit.each("right", slices)
	}
	visit.each("sum", d.Sums)
}

// PermuteDetail describes a Matrix that moves words among a warp's lanes and registers.
type PermuteDetail struct {
	Effect
	Values  []Reg
	Sources []Sources // for each result
}

// Sources says where each lane's word comes from.
type Sources [lanes.WarpSize]Source

// A Source is one of a PermuteDetail's Values in a lane of the warp.
type Source struct{ Value, Lane uint8 }

// Operands implements Detail.
func (d *PermuteDetail) Operands(visit OperandVisitor) { visit.each("value", d.Values) }
