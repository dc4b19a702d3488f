package race

import (
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
)

// space is a kind of memory in which work-items can race, and that a fence can order on its own.
type space uint8

const (
	global space = iota
	local
	images
	spaces
)

func spaceOf(o *plugins.Object) space {
	switch {
	case o.Space == memory.Local:
		return local
	case o.IsImage() && o.Param != nil: // CUDA's are reached by handles, and are global memory
		return images
	}
	return global // a constant argument may be a global one's buffer too
}

func (s space) addressSpace() memory.Space {
	if s == local {
		return memory.Local
	}
	return memory.Global
}

// isIn reports whether a fence of some spaces orders this one.
func (s space) isIn(fenced memory.Spaces) bool {
	return fenced.Has(s.addressSpace()) || s == images && fenced&memory.Images != 0
}

// scope returns the narrowest scope that covers all who share memory of the space.
func (s space) scope() memory.Scope {
	if s == local {
		return memory.ScopeGroup
	}
	return memory.ScopeDevice
}

func (s space) String() string {
	return [...]string{global: "global", local: "local", images: "image"}[s]
}

// flag returns OpenCL's flag for fencing the space.
func (s space) flag() string {
	return [...]string{global: "CLK_GLOBAL_MEM_FENCE", local: "CLK_LOCAL_MEM_FENCE", images: "CLK_IMAGE_MEM_FENCE"}[s]
}
