package builtin

import (
	"strings"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/memory"
)

// The functions here need not be reached by a whole sub-group. Their names lack "sub_group_".

// exchangeFunction finds the functions that take a value from one other work-item.
func exchangeFunction(name string) Entry {
	switch name {
	case "shuffle":
		return exchange(2, func(_ *Call, _, index emit.Value) emit.Value { return index })
	case "shuffle_xor":
		return exchange(2, (*Call).Xor)
	case "shuffle_up":
		return exchange(2, (*Call).Sub)
	case "shuffle_down":
		return exchange(2, (*Call).Add)
	case "rotate":
		return exchange(2, func(c *Call, id, delta emit.Value) emit.Value {
			size := c.maxSubGroupSize()
			delta = c.Rem(delta, size, true)
			moved := c.Add(id, c.Min(delta, c.Add(delta, size), false)) // the lesser is the one in range
			return c.Min(moved, c.Sub(moved, size), false)
		})
	case "clustered_rotate":
		return exchange(3, func(c *Call, id, delta emit.Value) emit.Value {
			return c.selectBits(c.Add(id, delta), id, c.Neg(c.Resize(c.integer(2), emit.I32, false)))
		})
	case "broadcast_first":
		return func(c *Call) []emit.Value {
			c.arity(1)
			return c.takenFrom(memory.ScopeSubGroup, c.firstActiveID())
		}
	}
	return nil
}

func exchange(arity int, source func(c *Call, id, operand emit.Value) emit.Value) Entry {
	return func(c *Call) []emit.Value {
		c.arity(arity)
		return c.takenFrom(memory.ScopeSubGroup, source(c, c.subGroupLocalID(), c.Resize(c.integer(1), emit.I32, false)))
	}
}

func (c *Call) firstActiveID() emit.Value {
	return c.combined(memory.ScopeSubGroup, code.Reduce, "min", false, c.subGroupLocalID(), emit.Value{})
}

func allEqual(c *Call) []emit.Value {
	c.arity(1)
	first := c.takenFrom(memory.ScopeSubGroup, c.firstActiveID())
	same := c.elementwise([][]emit.Value{c.Args[0], first}, func(x []emit.Value) emit.Value {
		if x[0].Type.IsFloat() {
			return c.Compare(ir.OEQ, x[0], x[1])
		}
		return c.Equal(x[0], x[1])
	})
	return c.integerResult(c.vote(memory.ScopeSubGroup, code.Reduce, "and", c.fold(same, (*Call).And), emit.Value{}))
}

// A ballot is a uint4 with a bit for each work-item. A sub-group has at most 64, so here it is an I64.

func ballotFunction(name string) Entry {
	switch name {
	case "elect":
		return func(c *Call) []emit.Value { return c.integerResult(c.Equal(c.subGroupLocalID(), c.firstActiveID())) }
	case "ballot":
		return func(c *Call) []emit.Value {
			mine := c.Select(c.NonZero(c.integer(0)), c.ballotMask("eq"), c.Int(emit.I64, 0))
			return c.ballotResult(c.combined(memory.ScopeSubGroup, code.Reduce, "or", false, mine, emit.Value{}))
		}
	case "inverse_ballot":
		return ballotReader("eq", (*Call).NonZero)
	case "ballot_bit_extract":
		return func(c *Call) []emit.Value {
			index := c.Resize(c.integer(1), emit.I32, false)
			word := c.Pick(c.Args[0], c.ShiftRight(index, 5, false))
			return c.integerResult(c.bitSet(c.Shr(word, c.And(index, c.Int(emit.I32, 31)), false), 0))
		}
	case "ballot_bit_count":
		return ballotReader("all", (*Call).Popcount)
	case "ballot_inclusive_scan":
		return ballotReader("le", (*Call).Popcount)
	case "ballot_exclusive_scan":
		return ballotReader("lt", (*Call).Popcount)
	case "ballot_find_lsb":
		return ballotReader("all", (*Call).TrailingZeros)
	case "ballot_find_msb":
		return ballotReader("all", func(c *Call, x emit.Value) emit.Value { return c.Sub(c.Int(emit.I64, 63), c.LeadingZeros(x)) })
	}
	return nil
}

func ballotReader(relation string, read func(*Call, emit.Value) emit.Value) Entry {
	return func(c *Call) []emit.Value {
		c.arity(1)
		return c.integerResult(read(c, c.And(c.Extract(c.Args[0], 0, emit.I64), c.ballotMask(relation))))
	}
}

func (c *Call) ballotResult(ballot emit.Value) []emit.Value {
	return c.Reinterpret([]emit.Value{ballot}, c.resultType(), len(c.Result))
}

// ballotMaskFunction finds get_sub_group_eq_mask and its like, by their whole names.
func ballotMaskFunction(name string) Entry {
	switch relation := strings.TrimSuffix(strings.TrimPrefix(name, "get_sub_group_"), "_mask"); relation {
	case "eq", "lt", "le", "gt", "ge":
		if name == "get_sub_group_"+relation+"_mask" {
			return func(c *Call) []emit.Value { return c.ballotResult(c.ballotMask(relation)) }
		}
	}
	return nil
}

// ballotMask returns the bits of the largest sub-group whose ids stand in a relation to the caller's.
func (c *Call) ballotMask(relation string) emit.Value {
	one, all := c.Int(emit.I64, 1), c.lowMask(emit.I64, c.maxSubGroupSize())
	mine := c.Shl(one, c.Resize(c.subGroupLocalID(), emit.I64, false))
	lower := c.Sub(mine, one)
	switch relation {
	case "eq":
		return mine
	case "lt":
		return lower
	case "le":
		return c.Or(lower, mine)
	case "ge":
		return c.Xor(all, lower)
	case "gt":
		return c.Xor(all, c.Or(lower, mine))
	}
	return all
}
