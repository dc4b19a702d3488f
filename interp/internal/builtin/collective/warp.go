package collective

// In CUDA and HIP a sub-group is a warp or wave, and a mask with a bit for each of its lanes says
// who takes part. Threads that have exited need not arrive.

import (
	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/builtin/memmodel"
	"github.com/oclsim/oclsim/interp/internal/builtin/numeric"
	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/memory"
)

// NoMask stands for the mask of an operation that has none, and takes every active lane.
var NoMask emit.Value

// SyncThreads is __syncthreads.
func SyncThreads(c *call.Call, uniform ...emit.Uniform) {
	c.Here.Builtin = "__syncthreads"
	c.Converge(emit.Barrier{Scope: memory.ScopeGroup, Fences: memmodel.AllSpaces(c), ExcuseExited: true, Uniform: uniform})
}

// SyncWarp is __syncwarp.
func SyncWarp(c *call.Call, mask emit.Value) {
	c.Here.Builtin = "__syncwarp"
	c.Converge(emit.Barrier{Scope: memory.ScopeSubGroup, Fences: memmodel.AllSpaces(c), Mask: mask, Operation: "sync", ExcuseExited: true})
}

// AwaitLanes waits for the lanes of a mask to arrive at an operation, and orders no memory. The
// noun is for reports, and the operation is as in emit.Barrier.
func AwaitLanes(c *call.Call, noun, operation string, mask emit.Value) {
	c.Here.Builtin = "a warp " + noun
	c.Converge(emit.Barrier{Scope: memory.ScopeSubGroup, Mask: mask, Operation: operation, ExcuseExited: true})
}

// Ballot returns a bit for each active lane with the same mask where an I1 is true.
func Ballot(c *call.Call, t emit.Type, predicate, mask emit.Value) emit.Value {
	own := c.And(OwnLane(c, t), c.Resize(predicate, t, true))
	return Reduction(memory.ScopeSubGroup, numeric.Or).Among(mask).Of(c, own)
}

// ActiveMask returns a bit for each active lane.
func ActiveMask(c *call.Call, t emit.Type) emit.Value { return Ballot(c, t, c.Bool(true), NoMask) }

// Match returns a bit for each lane of the mask that has the same key.
func Match(c *call.Call, mask, key emit.Value) emit.Value {
	return c.And(Reduction(memory.ScopeSubGroup, numeric.Or).Among(key).Of(c, OwnLane(c, mask.Type)), mask)
}

// FromLane returns x as the lane with an I32 index has it, which is undefined if the mask leaves
// that lane out.
func FromLane(c *call.Call, x, lane, mask emit.Value) emit.Value {
	if mask.Valid() {
		const nobody = 1 << 16
		named := numeric.BitSet(c, c.Shr(mask, c.Resize(lane, mask.Type, false), false), 0)
		full := c.Equal(mask, c.Int(mask.Type, -1))
		lane = c.Select(c.Or(named, full), lane, c.Int(emit.I32, nobody))
	}
	return c.Shuffle(memory.ScopeSubGroup, x, lane)
}
