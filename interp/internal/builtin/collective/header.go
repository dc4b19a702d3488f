package collective

import (
	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/builtin/memmodel"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/workitem"
)

// FindHeaderFunction finds the functions that oclsim's cooperative groups and pipelines call, by their
// names after "__oclsim_group_". A tile's width, and a copy's size, must be a literal.
func FindHeaderFunction(name string) call.Entry {
	switch name {
	case "sync": // width
		return func(c *call.Call) []emit.Value {
			awaitTile(c, "a tile's sync", memmodel.AllSpaces(c))
			return nil
		}
	case "shuffle": // width, value, rank in the block
		return func(c *call.Call) []emit.Value {
			awaitTile(c, "a tile's shuffle", emit.Value{})
			return []emit.Value{c.Shuffle(memory.ScopeGroup, c.Integer(1), c.Integer(2))}
		}
	case "arrive":
		return arriveAtSplitBarrier
	case "pass":
		return passSplitBarrier
	case "copy": // to, from, size, bytes to read
		return func(c *call.Call) []emit.Value {
			size := int64(c.Immediate(2))
			c.Require(size > 0 && size <= 16 && size&(size-1) == 0)
			memmodel.CopyAsync(c, c.Pointer(0), c.Pointer(1), size, c.Scalar(3, call.Only(emit.I32)))
			return nil
		}
	case "commit":
		return func(c *call.Call) []emit.Value {
			memmodel.CommitCopies(c)
			return nil
		}
	case "wait": // groups to leave
		return func(c *call.Call) []emit.Value {
			memmodel.AwaitCopies(c, c.Integer(0))
			return nil
		}
	}
	return nil
}

func awaitTile(c *call.Call, name string, fences emit.Value) {
	width := c.Immediate(0)
	c.Require(width > 0 && width <= workitem.MaxGroupSize)
	c.Here.Builtin = name
	c.Converge(emit.Barrier{Scope: memory.ScopeGroup, Width: int(width), Fences: fences, ExcuseExited: true})
}

// splitBarrier is how the plugins know a block's barrier_arrive and barrier_wait: by the first free number.
const splitBarrier = code.NumberedBarriers

func arriveAtSplitBarrier(c *call.Call) []emit.Value {
	c.Here.Builtin = "barrier_arrive"
	c.Sync(plugins.SyncArrive, c.Int(emit.I32, splitBarrier), emit.Value{})
	return nil
}

// passSplitBarrier gathers the block without a fence, so that only what came before each arrival is ordered.
func passSplitBarrier(c *call.Call) []emit.Value {
	c.Here.Builtin = "barrier_wait"
	c.Converge(emit.Barrier{Scope: memory.ScopeGroup, ExcuseExited: true})
	number := c.Int(emit.I32, splitBarrier)
	c.Sync(plugins.SyncComplete, number, emit.Value{})
	c.Sync(plugins.SyncPass, number, emit.Value{})
	return nil
}
