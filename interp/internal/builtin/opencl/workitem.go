package opencl

import (
	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/builtin/collective"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/emit"
)

// FindWorkItem finds the functions that give ids and sizes.
func FindWorkItem(name string) call.Entry {
	switch name {
	case "get_global_id":
		return byDimension(code.GlobalID, 0)
	case "get_local_id":
		return byDimension(code.LocalID, 0)
	case "get_group_id":
		return byDimension(code.GroupID, 0)
	case "get_global_offset":
		return byDimension(code.GlobalOffset, 0)
	case "get_global_size":
		return byDimension(code.GlobalSize, 1)
	case "get_local_size":
		return byDimension(code.LocalSize, 1)
	case "get_enqueued_local_size":
		return byDimension(code.EnqueuedLocalSize, 1)
	case "get_num_groups":
		return byDimension(code.NumGroups, 1)
	case "get_work_dim":
		return query(func(c *call.Call) emit.Value { return c.Query(code.WorkDim, 0) })
	case "get_local_linear_id":
		return query((*call.Call).LocalLinearID)
	case "get_global_linear_id":
		return query(globalLinearID)
	case "get_max_sub_group_size":
		return query(collective.MaxSubGroupSize)
	case "get_sub_group_local_id":
		return query(collective.SubGroupLocalID)
	case "get_sub_group_id":
		return query(collective.SubGroupID)
	case "get_sub_group_size":
		return query(collective.SubGroupSize)
	case "get_num_sub_groups":
		return query(func(c *call.Call) emit.Value { return collective.SubGroupCount(c, code.LocalSize) })
	case "get_enqueued_num_sub_groups":
		return query(func(c *call.Call) emit.Value { return collective.SubGroupCount(c, code.EnqueuedLocalSize) })
	}
	return nil
}

// byDimension answers pastThird for a dimension past the third. A range gives the same for those
// past its own.
func byDimension(q code.Question, pastThird int64) call.Entry {
	return func(c *call.Call) []emit.Value {
		c.Arity(1)
		answers := []emit.Value{c.Query(q, 0), c.Query(q, 1), c.Query(q, 2), c.Int(emit.I64, pastThird)}
		return c.IntegerResult(c.Pick(answers, c.Integer(0)))
	}
}

// query returns the entry of a function that takes nothing and gives an integer.
func query(answer func(*call.Call) emit.Value) call.Entry {
	return func(c *call.Call) []emit.Value {
		c.Arity(0)
		return c.IntegerResult(answer(c))
	}
}

func globalLinearID(c *call.Call) emit.Value {
	id := c.Int(emit.I64, 0)
	for d := 2; d >= 0; d-- {
		size := c.Query(code.GlobalSize, d)
		id = c.MulAdd(id, size, c.Sub(c.Query(code.GlobalID, d), c.Query(code.GlobalOffset, d)))
	}
	return id
}
