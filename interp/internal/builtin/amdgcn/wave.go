package amdgcn

import (
	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/builtin/collective"
	"github.com/oclsim/oclsim/interp/internal/builtin/numeric"
	"github.com/oclsim/oclsim/interp/internal/builtin/opencl"
	"github.com/oclsim/oclsim/interp/internal/emit"
)

// findCrossLane finds the intrinsics that cross lanes. They take the lanes that are active, and no mask.
func findCrossLane(name string) call.Entry {
	switch name {
	case "wave.barrier":
		return func(c *call.Call) []emit.Value {
			collective.SyncWarp(c, collective.ActiveMask(c, emit.I64))
			return nil
		}
	case "ballot":
		return func(c *call.Call) []emit.Value { return ballot(c, c.Integer(0)) }
	case "icmp":
		return comparisonBallot(call.Integers, firstIntegerPredicate, integerPredicates)
	case "fcmp":
		return comparisonBallot(call.Floats, 0, floatPredicates)
	case "mbcnt.lo":
		return countLowerLanes(0)
	case "mbcnt.hi":
		return countLowerLanes(32)
	case "readfirstlane":
		return opencl.Find("sub_group_broadcast_first")
	case "readlane":
		return opencl.Find("sub_group_shuffle")
	case "ds.bpermute":
		return call.Binary(call.Only(emit.I32), permuteBackward)
	case "ds.swizzle":
		return swizzle
	}
	return nil
}

func ballot(c *call.Call, predicate emit.Value) []emit.Value {
	return c.IntegerResult(collective.Ballot(c, emit.I64, predicate, collective.NoMask))
}

// The predicates, in the order of LLVM's numbers for them.
var (
	floatPredicates = []ir.Predicate{
		ir.FalsePred, ir.OEQ, ir.OGT, ir.OGE, ir.OLT, ir.OLE, ir.ONE, ir.ORD,
		ir.UNO, ir.UEQ, ir.UGT, ir.UGE, ir.ULT, ir.ULE, ir.UNE, ir.TruePred,
	}
	integerPredicates = []ir.Predicate{
		ir.IntEQ, ir.IntNE, ir.IntUGT, ir.IntUGE, ir.IntULT, ir.IntULE, ir.IntSGT, ir.IntSGE, ir.IntSLT, ir.IntSLE,
	}
)

const firstIntegerPredicate = 32

// comparisonBallot takes two operands and the number of a predicate, counted from first.
func comparisonBallot(domain call.Domain, first uint64, predicates []ir.Predicate) call.Entry {
	return func(c *call.Call) []emit.Value {
		index := c.Immediate(2) - first
		c.Require(index < uint64(len(predicates)))
		x := c.Scalar(0, domain)
		y := c.Scalar(1, call.Only(x.Type))
		return ballot(c, c.Compare(predicates[index], x, y))
	}
}

// countLowerLanes adds to a base the bits of a mask, which covers 32 lanes from first on, that are
// below the lane's own.
func countLowerLanes(first int) call.Entry {
	return call.Binary(call.Only(emit.I32), func(c *call.Call, mask, base emit.Value) emit.Value {
		lower := c.Extract([]emit.Value{collective.LowerLanes(c, emit.I64)}, first, emit.I32)
		return c.Add(c.Popcount(c.And(mask, lower)), base)
	})
}

// permuteBackward names its source lane by a byte address, with four bytes to a lane.
func permuteBackward(c *call.Call, address, x emit.Value) emit.Value {
	lastLane := c.Sub(collective.FullSubGroupSize(c), c.Int(emit.I32, 1))
	return collective.FromLane(c, x, c.And(c.ShiftRight(address, 2, false), lastLane), collective.NoMask)
}

// swizzle takes a value, and a pattern whose top bits say how the rest names each lane's source.
func swizzle(c *call.Call) []emit.Value {
	const quadPatterns, rotatingPatterns = 0x8000, 0xc000
	pattern := int64(c.Immediate(1))
	lane := collective.SubGroupLocalID(c)
	var source emit.Value
	switch {
	case pattern >= rotatingPatterns:
		c.Refuse("the rotating and FFT patterns are not supported")
	case pattern >= quadPatterns: // two bits for each of four neighbours
		start := c.ShiftLeft(numeric.Masked(c, lane, 3), 1)
		neighbour := numeric.Masked(c, c.Shr(c.Int(emit.I32, pattern), start, false), 3)
		source = c.Or(numeric.Masked(c, lane, ^3), neighbour)
	default: // five bits each to and, or and xor with the lane's number among 32
		kept := numeric.Masked(c, lane, pattern|^31)
		source = c.Xor(c.Or(kept, c.Int(emit.I32, pattern>>5&31)), c.Int(emit.I32, pattern>>10&31))
	}
	return collective.ActiveSubGroup.Shuffle(c, c.Arg(0), source)
}

// FindHeaderFunction finds the functions that oclsim's HIP header calls, by their names after
// "__oclsim_wave_". The first argument of each is a mask.
func FindHeaderFunction(name string) call.Entry {
	var result call.UnaryOp
	switch name {
	case "barrier":
		return func(c *call.Call) []emit.Value {
			collective.SyncWarp(c, c.Integer(0))
			return nil
		}
	case "ballot":
		result = func(c *call.Call, mask emit.Value) emit.Value {
			return collective.Ballot(c, emit.I64, c.Integer(1), mask)
		}
	case "match":
		result = func(c *call.Call, mask emit.Value) emit.Value { return collective.Match(c, mask, c.Integer(1)) }
	case "shuffle":
		result = func(c *call.Call, mask emit.Value) emit.Value {
			return collective.FromLane(c, c.Integer(1), c.Scalar(2, call.Only(emit.I32)), mask)
		}
	default:
		return nil
	}
	return func(c *call.Call) []emit.Value {
		mask := c.Integer(0)
		collective.AwaitLanes(c, name, name, mask)
		return []emit.Value{result(c, mask)}
	}
}
