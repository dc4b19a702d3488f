package memory

// Space is an address space, whatever number a target gives it.
type Space uint8

// The address spaces. No object lives in Generic; a pointer into it may reach any of the others.
const (
	Private Space = iota
	Global
	Constant
	Local
	Generic
)

func (s Space) String() string {
	return [...]string{"private", "global", "constant", "local", "generic"}[s]
}

// Spaces is a set of address spaces, such as those that a fence covers.
type Spaces uint8

// Shared is the spaces that more than one work-item can write.
const Shared = Spaces(1<<Global | 1<<Local)

// Images is what a fence covers that orders only images. One for Global covers them too.
const Images = Spaces(1 << (Generic + 1))

// Reaches reports whether a pointer into s may point to an object in another space. Constant
// memory is a part of global memory.
func (s Space) Reaches(object Space) bool {
	const buffers = Spaces(1<<Global | 1<<Constant)
	return s == object || s == Generic || object == Generic || buffers.Has(s) && buffers.Has(object)
}

// Set returns the set that holds only s.
func (s Space) Set() Spaces { return 1 << s }

// Has reports whether space is in the set.
func (s Spaces) Has(space Space) bool { return s&space.Set() != 0 }

// Mode says what kernels may do with an object.
type Mode uint8

// The access modes.
const (
	ReadWrite Mode = iota
	ReadOnly
	WriteOnly
)

// Order is the memory order of an atomic operation or fence.
type Order uint8

// The orders, as a bit set.
const (
	Relaxed Order = iota
	Acquire
	Release
	AcquireRelease
	// Sequential is the bit by which SequentiallyConsistent is more than AcquireRelease.
	Sequential
	SequentiallyConsistent = AcquireRelease | Sequential
)

// Scope is the set of work-items that a synchronising operation involves.
type Scope uint8

// The scopes, narrowest first.
const (
	ScopeItem Scope = iota
	ScopeSubGroup
	ScopeGroup
	ScopeDevice
)

func (s Scope) String() string {
	return [...]string{"work-item", "sub-group", "work-group", "device"}[s]
}
