package image

// The levels of a mipmap are objects of their own, and are chosen lane by lane.

import (
	"math"
	"slices"

	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/builtin/native"
	"github.com/oclsim/oclsim/interp/internal/builtin/scalars"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/memory"
)

// A levelPair is the two levels round a level of detail, the finer first.
type levelPair struct {
	addresses, weights []emit.Value
	blended            emit.Value // whether the second has any weight
}

func (t texture) chooseLevels(detail emit.Value) levelPair {
	handle := t.Freeze(t.Integer(0))
	only := []emit.Value{handle, handle, t.int(0)}
	chosen := scalars.ReplaceIf(t.Builder, t.Less(t.int(1), t.property(code.TextureLevels), false), only, func() []emit.Value {
		return t.Native(chooseLevels, scalars.Types(only), t.object, detail)
	})
	addresses, coarseWeight := chosen[:2], chosen[2]
	weights := []emit.Value{t.Sub(t.int(wholeWeight), coarseWeight), coarseWeight}
	return levelPair{addresses: addresses, weights: weights, blended: t.NonZero(coarseWeight)}
}

// imageOperand returns the image that is a native function's first argument.
func imageOperand(ctx code.Context, lane int) *memory.Image {
	return ctx.Object(native.Pointer(ctx, 0, lane).Object).Buffer.Image
}

// floatOperand returns one of the F32 arguments that follow the image.
func floatOperand(ctx code.Context, index, lane int) float32 {
	const pointerOperands = 2
	return math.Float32frombits(uint32(ctx.Arg(pointerOperands+index, lane)))
}

// chooseLevels takes a texture and a level of detail, and gives two addresses and the second's weight.
func chooseLevels(ctx code.Context) {
	for lane := range ctx.Lanes().All() {
		t := imageOperand(ctx, lane).Texture
		level := fixedLevel(floatOperand(ctx, 0, lane)) + fixedLevel(t.LevelBias)
		level = min(max(level, fixedLevel(t.MinLevel)), fixedLevel(t.MaxLevel))
		last := len(t.Levels) - 1
		level = min(max(level, 0), last*wholeWeight)
		if !t.BlendLevels {
			level = (level + wholeWeight/2) &^ (wholeWeight - 1)
		}
		ctx.SetResult(0, lane, t.Levels[level/wholeWeight])
		ctx.SetResult(1, lane, t.Levels[min(level/wholeWeight+1, last)])
		ctx.SetResult(2, lane, uint64(level%wholeWeight))
	}
}

// fixedLevel returns a level in 256ths.
func fixedLevel(level float32) int {
	const farthest = 64
	if level != level {
		return 0
	}
	return int(math.Floor(float64(min(max(level, -farthest), farthest)) * wholeWeight))
}

// levelOfDetail takes a handle, a shape, and three coordinates each of a place and of two gradients.
func levelOfDetail(c *call.Call) []emit.Value {
	t := textureArg(c, shapeArg(c, 1), 1)
	operands := []emit.Value{t.object}
	for i := range 9 {
		operands = append(operands, placeArg(c, 2+i, emit.F32))
	}
	return c.Native(func(ctx code.Context) {
		for lane := range ctx.Lanes().All() {
			im := imageOperand(ctx, lane)
			dx, dy := vectorOperand(ctx, 1, lane), vectorOperand(ctx, 2, lane)
			texels := pixelLength(inTexels(im, dx), inTexels(im, dy))
			if t.isCube {
				texels = pixelLengthOnCube(vectorOperand(ctx, 0, lane), dx, dy) * float64(im.Width)
			}
			level := math.Round(math.Log2(texels)*wholeWeight) / wholeWeight
			ctx.SetResult(0, lane, uint64(math.Float32bits(float32(level))))
		}
	}, []emit.Type{emit.F32}, operands...)
}

func vectorOperand(ctx code.Context, index, lane int) (v vector) {
	for axis := range v {
		v[axis] = float64(floatOperand(ctx, len(v)*index+axis, lane))
	}
	return v
}

func inTexels(im *memory.Image, gradient vector) vector {
	return vector{gradient[0] * float64(im.Width), gradient[1] * float64(im.Height), gradient[2] * float64(im.Depth)}
}

// pixelLength returns the length of a pixel's longest side or, in part, diagonal.
func pixelLength(dx, dy vector) float64 {
	const diagonalShare = 11.0 / 16
	diagonal := max(roughLength(dx.plus(1, dy)), roughLength(dx.plus(-1, dy)))
	return max(roughLength(dx), roughLength(dy), diagonalShare*diagonal)
}

// pixelLengthOnCube is pixelLength in widths of a face. A pixel that lies over an edge has only its sides measured.
func pixelLengthOnCube(place, dx, dy vector) float64 {
	first, firstLeaves := stepOnCube(place, dx)
	second, secondLeaves := stepOnCube(place, dy)
	if firstLeaves || secondLeaves {
		return max(roughLength(first), roughLength(second))
	}
	return pixelLength(first, second)
}

// stepOnCube returns how far a gradient leads over the unfolded cube, and whether that is off the face.
func stepOnCube(place, gradient vector) (step vector, leaves bool) {
	index, from := project(place)
	reached, to := project(place.plus(1, gradient))
	f := faces[index]
	onward := f.across
	if math.Abs(to.dot(f.down)) > math.Abs(to.dot(f.across)) {
		onward = f.down
	}
	unfolded := to.plus(math.Copysign(1-to.dot(f.centre), to.dot(onward)), onward)
	step = unfolded.plus(-1, from)
	return vector{step.dot(f.across) / 2, step.dot(f.down) / 2}, reached != index
}

// roughLength is the GPU's estimate of a length.
func roughLength(v vector) float64 {
	for axis, x := range v {
		v[axis] = math.Abs(x)
	}
	slices.Sort(v[:])
	return v.dot(vector{1.0 / 4, 11.0 / 32, 1})
}
