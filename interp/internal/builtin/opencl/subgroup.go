package opencl

// The functions here need not be reached by a whole sub-group. They are found by their names
// after "sub_group_".

import (
	"strings"

	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/builtin/collective"
	"github.com/oclsim/oclsim/interp/internal/builtin/numeric"
	"github.com/oclsim/oclsim/interp/internal/emit"
)

// findShuffle finds the functions that take a value from one other work-item.
func findShuffle(name string) call.Entry {
	switch name {
	case "shuffle":
		return shuffleFrom(2, func(_ *call.Call, _, index emit.Value) emit.Value { return index })
	case "shuffle_xor":
		return shuffleFrom(2, (*call.Call).Xor)
	case "shuffle_up":
		return shuffleFrom(2, (*call.Call).Sub)
	case "shuffle_down":
		return shuffleFrom(2, (*call.Call).Add)
	case "rotate":
		return shuffleFrom(2, rotatedID)
	case "clustered_rotate":
		return shuffleFrom(3, rotatedInCluster)
	case "broadcast_first":
		return func(c *call.Call) []emit.Value {
			c.Arity(1)
			return collective.ActiveSubGroup.Shuffle(c, c.Arg(0), collective.FirstActiveID(c))
		}
	}
	return nil
}

// shuffleFrom takes the first argument from the work-item that source computes from the caller's
// id and the second argument.
func shuffleFrom(arity int, source call.BinaryOp) call.Entry {
	return func(c *call.Call) []emit.Value {
		c.Arity(arity)
		id := collective.SubGroupLocalID(c)
		operand := c.Resize(c.Integer(1), emit.I32, false)
		return collective.ActiveSubGroup.Shuffle(c, c.Arg(0), source(c, id, operand))
	}
}

// rotatedID reduces modulo the size with unsigned minima: the lesser candidate is the one in range.
func rotatedID(c *call.Call, id, delta emit.Value) emit.Value {
	size := collective.MaxSubGroupSize(c)
	delta = c.Rem(delta, size, true)
	moved := c.Add(id, c.Min(delta, c.Add(delta, size), false))
	return c.Min(moved, c.Sub(moved, size), false)
}

func rotatedInCluster(c *call.Call, id, delta emit.Value) emit.Value {
	clusterSize := c.Resize(c.Integer(2), emit.I32, false)
	return numeric.SelectBits(c, c.Add(id, delta), id, c.Neg(clusterSize))
}

// A ballot is a uint4 with a bit for each work-item. A sub-group has at most 64, so here it is an I64.

func findBallot(name string) call.Entry {
	switch name {
	case "elect":
		return elect
	case "ballot":
		return ballot
	case "inverse_ballot":
		return readBallot(collective.OwnLane, (*call.Call).NonZero)
	case "ballot_bit_extract":
		return extractBallotBit
	case "ballot_bit_count":
		return readBallot(everyLane, (*call.Call).Popcount)
	case "ballot_inclusive_scan":
		return readBallot(collective.OwnAndLowerLanes, (*call.Call).Popcount)
	case "ballot_exclusive_scan":
		return readBallot(collective.LowerLanes, (*call.Call).Popcount)
	case "ballot_find_lsb":
		return readBallot(everyLane, (*call.Call).TrailingZeros)
	case "ballot_find_msb":
		return readBallot(everyLane, func(c *call.Call, x emit.Value) emit.Value {
			return c.Sub(c.Int(emit.I64, 63), c.LeadingZeros(x))
		})
	}
	return nil
}

func elect(c *call.Call) []emit.Value {
	return c.IntegerResult(c.Equal(collective.SubGroupLocalID(c), collective.FirstActiveID(c)))
}

func ballot(c *call.Call) []emit.Value {
	return ballotResult(c, collective.Ballot(c, emit.I64, c.NonZero(c.Integer(0)), collective.NoMask))
}

func extractBallotBit(c *call.Call) []emit.Value {
	index := c.Resize(c.Integer(1), emit.I32, false)
	word := c.Pick(c.Vector(0, call.Only(emit.I32)), c.ShiftRight(index, 5, false))
	return c.IntegerResult(numeric.BitSet(c, c.Shr(word, numeric.Masked(c, index, 31), false), 0))
}

// readBallot returns the entry that applies read to the bits of a ballot that a mask keeps.
func readBallot(mask collective.LaneMask, read call.UnaryOp) call.Entry {
	return func(c *call.Call) []emit.Value {
		c.Arity(1)
		ballot := c.Extract(c.Vector(0, call.Integers), 0, emit.I64)
		return c.IntegerResult(read(c, c.And(ballot, mask(c, emit.I64))))
	}
}

func ballotResult(c *call.Call, ballot emit.Value) []emit.Value {
	return c.Reinterpret([]emit.Value{ballot}, c.ResultType(call.Integers), len(c.Result))
}

// everyLane is the LaneMask of the whole of the largest sub-group.
func everyLane(c *call.Call, t emit.Type) emit.Value {
	return numeric.LowMask(c, t, collective.MaxSubGroupSize(c))
}

// findLaneMask finds get_sub_group_eq_mask and its like, by their whole names.
func findLaneMask(name string) call.Entry {
	relation, hasPrefix := strings.CutPrefix(name, "get_sub_group_")
	relation, hasSuffix := strings.CutSuffix(relation, "_mask")
	mask := collective.LaneMasks[relation]
	if !hasPrefix || !hasSuffix || mask == nil {
		return nil
	}
	return func(c *call.Call) []emit.Value {
		return ballotResult(c, c.And(mask(c, emit.I64), everyLane(c, emit.I64)))
	}
}
