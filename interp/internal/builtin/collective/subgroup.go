package collective

// A work-group is cut into sub-groups in order of local linear id. The size of a full one is a power
// of two. Everything here is of type I32.

import (
	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/builtin/numeric"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/memory"
)

// FullSubGroupSize returns the size of a sub-group that the work-group's end does not cut short.
func FullSubGroupSize(c *call.Call) emit.Value {
	return c.Resize(c.Query(code.SubGroupSize, 0), emit.I32, false)
}

// MaxSubGroupSize returns the size of the launch's largest sub-group.
func MaxSubGroupSize(c *call.Call) emit.Value {
	return c.Min(FullSubGroupSize(c), groupVolume(c, code.EnqueuedLocalSize), false)
}

// SubGroupSize returns the size of the work-item's own sub-group.
func SubGroupSize(c *call.Call) emit.Value {
	first := c.And(localLinearID(c), c.Neg(FullSubGroupSize(c)))
	return c.Min(c.Sub(groupVolume(c, code.LocalSize), first), FullSubGroupSize(c), false)
}

// MayLackLanes reports, alike for the whole work-group, whether any sub-group has another size than
// the given power of two.
func MayLackLanes(c *call.Call, size int64) emit.Value {
	wrongSize := c.Xor(FullSubGroupSize(c), c.Int(emit.I32, size))
	return c.NonZero(c.Or(wrongSize, numeric.Masked(c, groupVolume(c, code.LocalSize), size-1)))
}

// SubGroupLocalID returns the work-item's index in its sub-group.
func SubGroupLocalID(c *call.Call) emit.Value { return c.And(localLinearID(c), lastLocalID(c)) }

// SubGroupID returns the sub-group's index in its work-group.
func SubGroupID(c *call.Call) emit.Value { return fullSubGroupsIn(c, localLinearID(c)) }

// SubGroupCount returns the number of sub-groups in a work-group of code.LocalSize or
// code.EnqueuedLocalSize.
func SubGroupCount(c *call.Call, size code.Question) emit.Value {
	return fullSubGroupsIn(c, c.Add(groupVolume(c, size), lastLocalID(c)))
}

// FirstActiveID returns the least SubGroupLocalID among the active work-items of the sub-group.
func FirstActiveID(c *call.Call) emit.Value {
	return Reduction(memory.ScopeSubGroup, numeric.Min).Of(c, SubGroupLocalID(c))
}

func localLinearID(c *call.Call) emit.Value { return c.Resize(c.LocalLinearID(), emit.I32, false) }

// lastLocalID is one less than the size of a full sub-group.
func lastLocalID(c *call.Call) emit.Value { return c.Not(c.Neg(FullSubGroupSize(c))) }

func fullSubGroupsIn(c *call.Call, items emit.Value) emit.Value {
	return c.Shr(items, c.TrailingZeros(FullSubGroupSize(c)), false)
}

func groupVolume(c *call.Call, size code.Question) emit.Value {
	return c.Resize(c.Mul(c.Mul(c.Query(size, 0), c.Query(size, 1)), c.Query(size, 2)), emit.I32, false)
}
