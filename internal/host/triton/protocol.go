package triton

import "github.com/oclsim/oclsim/internal/device"

// A refuseRequest says why the shim cannot work in its process.
type refuseRequest struct{ Reason string }

// A loadRequest gives a compiled kernel, before its first launch.
type loadRequest struct {
	Name, IR     string
	Params       []param // one for each of the IR's
	Warps        uint64
	Shared       int64  // bytes of shared memory
	TritonFolder string // where Triton's own Python is
}

type param struct {
	Name string
	Type string // in Triton's notation: "*fp16", "i32"
}

type launchRequest struct {
	Kernel int
	Grid   [3]int64
	Args   []argument
	// Storages is all that are alive of those that Python has told of or taken the address of.
	Storages []storageID
	Origin   origin
}

// An argument is a tensor, or else a number as Python writes it, which may be an address.
type argument struct {
	Tensor *tensor
	Number string
}

// An accessRequest says that PyTorch has allocated, read or written a tensor.
type accessRequest struct {
	Tensor tensor
	Origin origin // of a read
}

type reply struct {
	Error  string      `json:"error,omitempty"`
	Device *properties `json:"device,omitempty"`
	Kernel int         `json:"kernel,omitempty"`
	// Observed, after a launch, is the serials of the storages whose reads and writes Python must tell of.
	Observed []int64 `json:"observed,omitempty"`
}

type properties struct {
	Name            string `json:"name"`
	Major           int    `json:"major"`
	Minor           int    `json:"minor"`
	Memory          uint64 `json:"memory"`
	SMs             int    `json:"multiprocessors"`
	WarpSize        int    `json:"warpSize"`
	Registers       int    `json:"registers"`
	ThreadsPerBlock int    `json:"threadsPerBlock"`
	ThreadsPerSM    int    `json:"threadsPerMultiprocessor"`
	SharedPerBlock  int64  `json:"sharedPerBlock"`
	SharedOptIn     int64  `json:"sharedOptIn"`
	SharedPerSM     int64  `json:"sharedPerMultiprocessor"`
}

func propertiesOf(g device.GPU) *properties {
	const registersPerSM = 64 << 10
	return &properties{
		Name: "oclsim " + g.Model, Major: g.Major, Minor: g.Minor, Memory: g.Memory, SMs: g.SMs, WarpSize: g.WarpSize,
		Registers: registersPerSM, ThreadsPerBlock: device.MaxThreadsPerBlock, ThreadsPerSM: g.ThreadsPerSM,
		SharedPerBlock: g.SharedPerBlock, SharedOptIn: g.SharedOptIn, SharedPerSM: g.SharedPerSM,
	}
}
