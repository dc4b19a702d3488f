package device

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/oclsim/oclsim/workitem"
)

// GPU is the limits of a modelled GPU, from the tables in its maker's programming guide. Sizes are in bytes.
type GPU struct {
	Arch         string // as compilers name it: "sm_80"
	Model        string // a card that has it
	Major, Minor int
	Memory       uint64
	SMs          int // its multiprocessors, or compute units
	WarpSize     int

	// What one multiprocessor holds.
	ThreadsPerSM, BlocksPerSM int
	SharedPerSM               int64

	// SharedPerBlock is the shared memory that any block may have, and SharedOptIn what it may ask for.
	SharedPerBlock, SharedOptIn int64
	SharedReserved              int64 // that each block takes beside its own
	MaxBlock, MaxGrid           workitem.ID
}

// The limits that all the GPUs have.
const (
	MaxThreadsPerBlock = 1024
	ConstantMemory     = 64 << 10
)

// DefaultArch names the GPU that is modelled unless a flag names another.
const DefaultArch = "sm_80"

func nvidia(major, minor int, model string, memoryGiB uint64, sms, threads, blocks int, sharedKiB int64) GPU {
	g := GPU{
		Arch: fmt.Sprintf("sm_%d%d", major, minor), Model: model, Major: major, Minor: minor, Memory: memoryGiB << 30,
		SMs: sms, WarpSize: 32, ThreadsPerSM: threads, BlocksPerSM: blocks, SharedPerSM: sharedKiB << 10, SharedPerBlock: 48 << 10,
		MaxBlock: workitem.ID{1024, 1024, 64}, MaxGrid: workitem.ID{1<<31 - 1, 65535, 65535},
	}
	if major >= 8 {
		g.SharedReserved = 1 << 10
	}
	g.SharedOptIn = g.SharedPerSM - g.SharedReserved
	return g
}

func amd(arch string, major, minor int, model string, memoryGiB uint64, units, wave int) GPU {
	return GPU{
		Arch: arch, Model: model, Major: major, Minor: minor, Memory: memoryGiB << 30,
		SMs: units, WarpSize: wave, ThreadsPerSM: 2048, BlocksPerSM: 32,
		SharedPerSM: 64 << 10, SharedPerBlock: 64 << 10, SharedOptIn: 64 << 10,
		MaxBlock: workitem.ID{1024, 1024, 1024}, MaxGrid: workitem.ID{1<<31 - 1, 65535, 65535},
	}
}

// GPUs returns those that can be modelled.
func GPUs() []GPU {
	return []GPU{
		nvidia(7, 0, "V100", 16, 80, 2048, 32, 96),
		nvidia(7, 5, "T4", 16, 40, 1024, 16, 64),
		nvidia(8, 0, "A100", 40, 108, 2048, 32, 164),
		nvidia(8, 6, "A10", 24, 72, 1536, 16, 100),
		nvidia(8, 7, "Orin", 32, 16, 1536, 16, 164),
		nvidia(8, 9, "L4", 24, 58, 1536, 24, 100),
		amd("gfx90a", 9, 0, "MI210", 64, 104, 64),
		amd("gfx1030", 10, 3, "W6800", 32, 30, 32),
	}
}

var defaultGPU = sync.OnceValue(func() *GPU {
	g, _ := FindGPU(DefaultArch)
	return &g
})

// FindGPU returns the GPU of an architecture or a model.
func FindGPU(name string) (GPU, error) {
	all := GPUs()
	i := slices.IndexFunc(all, func(g GPU) bool { return strings.EqualFold(name, g.Arch) || strings.EqualFold(name, g.Model) })
	if i >= 0 {
		return all[i], nil
	}
	var names []string
	for _, g := range all {
		names = append(names, fmt.Sprintf("%s (%s)", g.Arch, g.Model))
	}
	return GPU{}, fmt.Errorf("no GPU is named %q: choose from %s", name, strings.Join(names, ", "))
}

// IsAMD reports whether the GPU runs HIP's code, and not CUDA's.
func (g *GPU) IsAMD() bool { return strings.HasPrefix(g.Arch, "gfx") }

// Demand is what a launch asks of a GPU.
type Demand struct {
	Grid, Block                 workitem.ID
	StaticShared, DynamicShared int64
	// MaxThreads is the kernel's own bound on a block, or 0.
	MaxThreads int
	// MaxDynamicShared is what the kernel may have: what SharedPerBlock leaves, unless the program asked for more.
	MaxDynamicShared int64
}

// Range returns the threads of a launch that the GPU has accepted.
func (d Demand) Range() workitem.Range {
	space := workitem.Range{Dims: 1, Local: d.Block}
	for axis := range d.Grid {
		space.Global[axis] = d.Grid[axis] * d.Block[axis]
		if space.Global[axis] > 1 {
			space.Dims = axis + 1
		}
	}
	return space
}

// Limit is a kind of limit on a launch.
type Limit uint8

// The kinds of limit.
const (
	ShapeLimit  Limit = iota // on the grid or the block
	BoundsLimit              // __launch_bounds__
	SharedLimit
)

// LaunchError says why a GPU refuses a launch.
type LaunchError struct {
	Limit        Limit
	Reason, Hint string
}

func (e *LaunchError) Error() string { return e.Reason }

// CheckLaunch returns why the GPU would refuse a launch, or nil.
func (g *GPU) CheckLaunch(d Demand) *LaunchError {
	if err := checkShape("block", "threads", d.Block, g.MaxBlock); err != nil {
		return err
	}
	if err := checkShape("grid", "blocks", d.Grid, g.MaxGrid); err != nil {
		return err
	}
	threads := d.Block.Volume()
	if threads > MaxThreadsPerBlock {
		return &LaunchError{Reason: fmt.Sprintf("a block has %d threads, past the limit of %d", threads, MaxThreadsPerBlock)}
	}
	if d.MaxThreads > 0 && threads > uint64(d.MaxThreads) {
		reason := fmt.Sprintf("a block has %d threads, past the %d of the kernel's __launch_bounds__", threads, d.MaxThreads)
		return &LaunchError{Limit: BoundsLimit, Reason: reason}
	}
	return g.checkShared(d)
}

func checkShape(what, parts string, size, limit workitem.ID) *LaunchError {
	for axis, name := range "xyz" {
		switch {
		case size[axis] == 0:
			reason := fmt.Sprintf("the %s has no %s along %c", what, parts, name)
			return &LaunchError{Reason: reason, Hint: "skip a launch that has no work"}
		case size[axis] > limit[axis]:
			reason := fmt.Sprintf("the %s has %d %s along %c, past the limit of %d", what, size[axis], parts, name, limit[axis])
			return &LaunchError{Reason: reason}
		}
	}
	return nil
}

func (g *GPU) checkShared(d Demand) *LaunchError {
	if d.StaticShared > g.SharedPerBlock {
		reason := fmt.Sprintf("the kernel declares %d bytes of shared memory, past the limit of %d", d.StaticShared, g.SharedPerBlock)
		return &LaunchError{Limit: SharedLimit, Reason: reason}
	}
	if d.DynamicShared <= d.MaxDynamicShared {
		return nil
	}
	err := &LaunchError{Limit: SharedLimit}
	const format = "it asks for %d bytes of dynamic shared memory, and the kernel may have %d"
	err.Reason = fmt.Sprintf(format, d.DynamicShared, d.MaxDynamicShared)
	if d.DynamicShared <= g.SharedOptIn-d.StaticShared {
		err.Hint = "raise cudaFuncAttributeMaxDynamicSharedMemorySize first, with cudaFuncSetAttribute"
	}
	return err
}

// Resident returns how many blocks of some size the whole GPU holds at once.
func (g *GPU) Resident(threads int, shared int64) int {
	return g.SMs * max(g.ResidentBlocks(threads, shared), 1)
}

// ResidentBlocks returns how many blocks of some size one multiprocessor holds at once. Registers
// set no limit, since only a compiler to machine code knows how many a kernel takes.
func (g *GPU) ResidentBlocks(threads int, shared int64) int {
	const sharedGranule = 128
	if threads <= 0 || threads > MaxThreadsPerBlock || shared > g.SharedOptIn {
		return 0
	}
	warps := (threads + g.WarpSize - 1) / g.WarpSize
	blocks := min(g.BlocksPerSM, g.ThreadsPerSM/g.WarpSize/warps)
	if taken := shared + g.SharedReserved; taken > 0 {
		blocks = min(blocks, int(g.SharedPerSM/sharedGranule/((taken+sharedGranule-1)/sharedGranule)))
	}
	return blocks
}
