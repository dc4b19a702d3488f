package libdevice

import (
	"strings"

	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/builtin/mangling"
	"github.com/oclsim/oclsim/interp/internal/builtin/numeric"
	"github.com/oclsim/oclsim/interp/internal/builtin/ptx"
	"github.com/oclsim/oclsim/interp/internal/builtin/scalars"
	"github.com/oclsim/oclsim/interp/internal/emit"
)

// findPacked finds the functions on the two or four fields of a word, such as vaddss4.
func findPacked(name string) call.Entry {
	name, count := mangling.CutVectorWidth(name)
	name, ok := strings.CutPrefix(name, "v")
	if !ok || count != 2 && count != 4 {
		return nil
	}
	op := findFieldOperation(name)
	if op == nil {
		return nil
	}
	sumsFields := strings.HasPrefix(name, "sad")
	return func(c *call.Call) []emit.Value {
		fields := func(arg int) []emit.Value {
			return c.Reinterpret(c.Vector(arg, call.Integers), emit.IntType(32/count), count)
		}
		results := scalars.Map2(fields(0), fields(len(c.Args)-1), func(x, y emit.Value) emit.Value { return op(c, x, y) })
		if !sumsFields {
			return c.Reinterpret(results, emit.I32, 1)
		}
		words := scalars.Map(results, func(v emit.Value) emit.Value { return c.Resize(v, emit.I32, false) })
		return []emit.Value{scalars.Fold(words, c.Add)}
	}
}

// findFieldOperation returns what a packed function does to one field. One that takes a single word
// gets its field twice.
func findFieldOperation(name string) call.BinaryOp {
	signed := strings.HasSuffix(name, "s") && !strings.HasSuffix(name, "us")
	withSign := func(op call.SignedOp) call.BinaryOp { return op.WithSign(signed) }
	switch name {
	case "add":
		return (*call.Call).Add
	case "sub":
		return (*call.Call).Sub
	case "addss", "addus":
		return withSign(numeric.SaturatingAdd)
	case "subss", "subus":
		return withSign(numeric.SaturatingSub)
	case "maxs", "maxu":
		return withSign((*call.Call).Max)
	case "mins", "minu":
		return withSign((*call.Call).Min)
	case "absdiffs", "absdiffu", "sads", "sadu":
		return withSign(numeric.AbsDiff)
	case "abs":
		return func(c *call.Call, x, _ emit.Value) emit.Value { return c.Abs(x) }
	case "neg":
		return func(c *call.Call, x, _ emit.Value) emit.Value { return c.Neg(x) }
	case "absss":
		return func(c *call.Call, x, _ emit.Value) emit.Value {
			return numeric.SaturatingResize(c, c.Abs(x), x.Type, false, true)
		}
	case "negss":
		return func(c *call.Call, x, _ emit.Value) emit.Value {
			return numeric.SaturatingSub(c, c.Int(x.Type, 0), x, true)
		}
	case "haddu":
		return withSign(numeric.FloorMean)
	case "avgu":
		return withSign(numeric.CeilMean)
	case "avgs":
		return meanAwayFromZero
	}
	if relation, ok := strings.CutPrefix(name, "cmp"); ok {
		return findComparison(relation, signed, true)
	}
	if relation, ok := strings.CutPrefix(name, "set"); ok {
		return findComparison(relation, signed, false)
	}
	return nil
}

func meanAwayFromZero(c *call.Call, x, y emit.Value) emit.Value {
	floor := numeric.FloorMean(c, x, y, true)
	return c.Select(numeric.TopBit(c, floor), floor, numeric.CeilMean(c, x, y, true))
}

// findComparison takes a relation such as eq or lts. True is 1, or else all ones.
func findComparison(relation string, signed, allOnes bool) call.BinaryOp {
	const length = len("eq") // a letter for the sign may follow
	if len(relation) < length {
		return nil
	}
	return func(c *call.Call, x, y emit.Value) emit.Value {
		holds := ptx.Expand(c, "setp."+relation[:length]+"."+ptx.TypeName(x.Type, signed), x, y)[0]
		return c.Resize(holds, x.Type, allOnes)
	}
}
