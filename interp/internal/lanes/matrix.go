package lanes

import (
	"math"
	"unsafe"
)

// A warp of 32 lanes holds a matrix in slices of 8 by 4 elements: lane 4i+k has element k of line i.
// A line is a row of the left factor or a column of the right one. Their product is a tile of 8 by 8
// sums in two columns: lane 4i+j has those at (i, 2j) and (i, 2j+1).

// The dimensions of a slice.
const (
	SliceLines = 8
	SliceDepth = 4
	WarpSize   = SliceLines * SliceDepth
)

// Tile is the input of a product. Its pointers are to whole columns, and no result is an operand.
type Tile struct {
	Results, Sums [2]unsafe.Pointer
	Left, Right   []unsafe.Pointer // a column for each slice; at least one
	First         int              // the warp's first lane
}

// Multiply32 and Multiply64 add products to a tile's sums by fused multiply-adds, in order of slice
// and then of depth.
var (
	Multiply32 = multiply32
	Multiply64 = multiply64
)

func multiply32(t *Tile) {
	multiply(t, fma32, func(x float32) float32 { return math.Float32frombits(pin32(x)) })
}

func multiply64(t *Tile) {
	multiply(t, fma64, func(x float64) float64 { return math.Float64frombits(pin64(x)) })
}

func multiply[T float](t *Tile, fma func(a, b, c T) T, pin func(T) T) {
	warp := func(column unsafe.Pointer) *[WarpSize]T {
		return (*[WarpSize]T)(unsafe.Add(column, uintptr(t.First)*unsafe.Sizeof(T(0))))
	}
	for parity := range t.Results {
		for lane, sum := range warp(t.Sums[parity]) {
			row := lane / SliceDepth
			column := 2*(lane%SliceDepth) + parity
			for slice := range t.Left {
				left, right := warp(t.Left[slice]), warp(t.Right[slice])
				for k := range SliceDepth {
					sum = fma(left[row*SliceDepth+k], right[column*SliceDepth+k], sum)
				}
			}
			warp(t.Results[parity])[lane] = pin(sum)
		}
	}
}
