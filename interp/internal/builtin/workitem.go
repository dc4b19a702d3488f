package builtin

import (
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/emit"
)

func workItemFunction(name string) Entry {
	if q, outside, ok := dimensionQuestion(name); ok {
		return func(c *Call) []emit.Value {
			c.arity(1)
			answers := []emit.Value{c.Query(q, 0), c.Query(q, 1), c.Query(q, 2), c.Int(emit.I64, outside)}
			return c.integerResult(c.Pick(answers, c.integer(0)))
		}
	}
	if answer := plainQuestion(name); answer != nil {
		return func(c *Call) []emit.Value {
			c.arity(0)
			return c.integerResult(answer(c))
		}
	}
	return nil
}

// dimensionQuestion also returns the answer for a dimension past the third. A range gives the same
// for those past its own.
func dimensionQuestion(name string) (q code.Question, outside int64, ok bool) {
	switch name {
	case "get_global_id":
		return code.GlobalID, 0, true
	case "get_local_id":
		return code.LocalID, 0, true
	case "get_group_id":
		return code.GroupID, 0, true
	case "get_global_offset":
		return code.GlobalOffset, 0, true
	case "get_global_size":
		return code.GlobalSize, 1, true
	case "get_local_size":
		return code.LocalSize, 1, true
	case "get_enqueued_local_size":
		return code.EnqueuedLocalSize, 1, true
	case "get_num_groups":
		return code.NumGroups, 1, true
	}
	return 0, 0, false
}

func plainQuestion(name string) func(*Call) emit.Value {
	switch name {
	case "get_work_dim":
		return func(c *Call) emit.Value { return c.Query(code.WorkDim, 0) }
	case "get_local_linear_id":
		return (*Call).LocalLinearID
	case "get_global_linear_id":
		return func(c *Call) emit.Value {
			id := c.Int(emit.I64, 0)
			for d := 2; d >= 0; d-- {
				id = c.MulAdd(id, c.Query(code.GlobalSize, d), c.Sub(c.Query(code.GlobalID, d), c.Query(code.GlobalOffset, d)))
			}
			return id
		}
	case "get_max_sub_group_size":
		return (*Call).maxSubGroupSize
	case "get_sub_group_local_id":
		return (*Call).subGroupLocalID
	case "get_sub_group_id":
		return func(c *Call) emit.Value { return c.wholeSubGroups(c.indexInGroup()) }
	case "get_sub_group_size":
		return func(c *Call) emit.Value {
			first := c.And(c.indexInGroup(), c.Neg(c.fullSubGroupSize()))
			return c.Min(c.Sub(c.groupVolume(code.LocalSize), first), c.fullSubGroupSize(), false)
		}
	case "get_num_sub_groups":
		return func(c *Call) emit.Value { return c.subGroupCount(code.LocalSize) }
	case "get_enqueued_num_sub_groups":
		return func(c *Call) emit.Value { return c.subGroupCount(code.EnqueuedLocalSize) }
	}
	return nil
}

// What follows is of type I32. The size of a full sub-group is a power of two.

func (c *Call) maxSubGroupSize() emit.Value {
	return c.Min(c.fullSubGroupSize(), c.groupVolume(code.EnqueuedLocalSize), false)
}

func (c *Call) fullSubGroupSize() emit.Value {
	return c.Resize(c.Query(code.SubGroupSize, 0), emit.I32, false)
}

func (c *Call) indexInGroup() emit.Value { return c.Resize(c.LocalLinearID(), emit.I32, false) }

func (c *Call) subGroupLocalID() emit.Value {
	return c.And(c.indexInGroup(), c.Not(c.Neg(c.fullSubGroupSize())))
}

func (c *Call) wholeSubGroups(items emit.Value) emit.Value {
	return c.Shr(items, c.TrailingZeros(c.fullSubGroupSize()), false)
}

func (c *Call) groupVolume(size code.Question) emit.Value {
	return c.Resize(c.Mul(c.Mul(c.Query(size, 0), c.Query(size, 1)), c.Query(size, 2)), emit.I32, false)
}

func (c *Call) subGroupCount(size code.Question) emit.Value {
	return c.wholeSubGroups(c.Add(c.groupVolume(size), c.Not(c.Neg(c.fullSubGroupSize()))))
}
