package image

import (
	"math"
	"slices"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp/internal/builtin/scalars"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/memory"
)

// A vector's products are converted, which stops Go from fusing them on some processors.
type vector [3]float64

func (v vector) dot(w vector) float64 {
	return float64(v[0]*w[0]) + float64(v[1]*w[1]) + float64(v[2]*w[2])
}

func (v vector) plus(factor float64, w vector) vector {
	return vector{v[0] + float64(factor*w[0]), v[1] + float64(factor*w[1]), v[2] + float64(factor*w[2])}
}

// A face of a cube has the directions of its centre, its rows and its columns.
type face struct{ centre, across, down vector }

// Where a direction is as near to two faces, the later is chosen.
var faces = [...]face{
	{centre: vector{1, 0, 0}, across: vector{0, 0, -1}, down: vector{0, -1, 0}},
	{centre: vector{-1, 0, 0}, across: vector{0, 0, 1}, down: vector{0, -1, 0}},
	{centre: vector{0, 1, 0}, across: vector{1, 0, 0}, down: vector{0, 0, 1}},
	{centre: vector{0, -1, 0}, across: vector{1, 0, 0}, down: vector{0, 0, -1}},
	{centre: vector{0, 0, 1}, across: vector{1, 0, 0}, down: vector{0, -1, 0}},
	{centre: vector{0, 0, -1}, across: vector{-1, 0, 0}, down: vector{0, -1, 0}},
}

// project returns the face that a direction points at, and where it meets that face.
func project(direction vector) (index int, point vector) {
	nearest := 0.0
	for i, f := range faces {
		if length := direction.dot(f.centre); length >= nearest {
			index, nearest = i, length
		}
	}
	return index, vector{}.plus(1/nearest, direction)
}

// onFace is project for columns. It returns normalised coordinates, and the layer that is the face of a cube.
func (t texture) onFace(direction []emit.Value, cube emit.Value) (place []emit.Value, layer emit.Value) {
	zero, half := t.Float(emit.F32, 0), t.Float(emit.F32, 0.5)
	along := func(v vector) emit.Value {
		axis := slices.IndexFunc(v[:], func(x float64) bool { return x != 0 })
		return t.Mul(direction[axis], t.Float(emit.F32, v[axis]))
	}
	index, nearest := t.int(4), zero // for a direction of no length
	across, down := zero, zero
	for i, f := range faces {
		length := along(f.centre)
		nearer := t.And(t.Compare(ir.OGE, length, nearest), t.Less(zero, length, true))
		index = t.Select(nearer, t.int(int64(i)), index)
		nearest = t.Select(nearer, length, nearest)
		across = t.Select(nearer, along(f.across), across)
		down = t.Select(nearer, along(f.down), down)
	}
	nearest = t.Select(t.Less(zero, nearest, true), nearest, half)
	place = scalars.Map([]emit.Value{across, down}, func(x emit.Value) emit.Value { return t.MulAdd(t.Div(x, nearest, true), half, half) })
	count := t.int(int64(len(faces)))
	lastCube := t.Sub(t.Div(t.property(code.ImageLayers), count, false), t.int(1))
	return place, t.MulAdd(t.Min(cube, lastCube, false), count, index)
}

func (t texture) isSeamless() emit.Value { return t.axis(0).addresses(memory.AddressNone) }

// acrossSeam returns the column, row and layer of the texel that one just off its face stands for.
func (t texture) acrossSeam(at []emit.Value) []emit.Value {
	return scalars.ReplaceIf(t.Builder, t.And(t.isSeamless(), t.outside(at)), at, func() []emit.Value {
		packed := t.Reinterpret(scalars.Map(at, func(i emit.Value) emit.Value { return t.Resize(i, emit.I16, true) }), emit.I64, 1)[0]
		indices := t.Reinterpret([]emit.Value{t.Apply(crossSeam, emit.I64, packed, t.extent(0))}, emit.I16, len(at))
		return scalars.Map(indices, func(i emit.Value) emit.Value { return t.Resize(i, emit.I32, false) })
	})
}

// crossSeam takes and gives a column, a row and a layer in 16 bits each. Off a corner it gives that corner.
var crossSeam = &code.Func{Name: "across a cube's seam", Do: func(packed, width, _ uint64) uint64 {
	size := float64(width)
	fromCentre := func(index uint64) float64 { return (2*float64(int16(index+1))-1)/size - 1 }
	across, down := fromCentre(packed), fromCentre(packed>>16)
	layer := int(uint16(packed >> 32))
	from := layer % len(faces)
	if isCorner := math.Abs(across) > 1 && math.Abs(down) > 1; isCorner {
		across = math.Copysign(1-1/size, across)
		down = math.Copysign(1-1/size, down)
	}
	f := faces[from]
	to, point := project(f.centre.plus(across, f.across).plus(down, f.down))
	index := func(axis vector) uint64 { return uint64((point.dot(axis) + 1) / 2 * size) }
	return index(faces[to].across) | index(faces[to].down)<<16 | uint64(layer-from+to)<<32
}}

// shareCorner gives the weight of a tap that is off a seamless cube's corner to the three that meet there.
func (t texture) shareCorner(positions, weights []emit.Value) []emit.Value {
	return scalars.ReplaceIf(t.Builder, t.isSeamless(), weights, func() []emit.Value {
		shared := slices.Clone(weights)
		for corner, weight := range weights {
			isCorner := t.Bool(true)
			for axis, position := range positions {
				index := t.Add(t.ShiftRight(position, weightBits, true), t.int(int64(corner>>axis&1)))
				isCorner = t.And(isCorner, t.Not(t.Less(index, t.extent(axis), false)))
			}
			third := t.Select(isCorner, t.Div(weight, t.int(3), false), t.int(0))
			shared = scalars.Map(shared, func(w emit.Value) emit.Value { return t.Add(w, third) })
			shared[corner] = t.Sub(shared[corner], t.Mul(third, t.int(4)))
		}
		return shared
	})
}
