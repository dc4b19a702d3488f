package collective

import (
	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/emit"
)

// A LaneMask returns an integer of type t with a bit for each lane whose index stands in some relation
// to the caller's. It takes no heed of where the sub-group ends.
type LaneMask func(c *call.Call, t emit.Type) emit.Value

// LaneMasks has each by the name that OpenCL and PTX give its relation.
var LaneMasks = map[string]LaneMask{
	"eq": OwnLane, "lt": LowerLanes, "le": OwnAndLowerLanes, "gt": higherLanes, "ge": ownAndHigherLanes,
}

// OwnLane is the LaneMask of the caller alone.
func OwnLane(c *call.Call, t emit.Type) emit.Value {
	return c.Shl(c.Int(t, 1), c.Resize(SubGroupLocalID(c), t, false))
}

// LowerLanes is the LaneMask of those below the caller.
func LowerLanes(c *call.Call, t emit.Type) emit.Value { return c.Sub(OwnLane(c, t), c.Int(t, 1)) }

// OwnAndLowerLanes is the LaneMask of those up to the caller.
func OwnAndLowerLanes(c *call.Call, t emit.Type) emit.Value {
	return c.Or(LowerLanes(c, t), OwnLane(c, t))
}

func higherLanes(c *call.Call, t emit.Type) emit.Value { return c.Not(OwnAndLowerLanes(c, t)) }

func ownAndHigherLanes(c *call.Call, t emit.Type) emit.Value { return c.Not(LowerLanes(c, t)) }
