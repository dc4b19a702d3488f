package cuda

import (
	"fmt"
	"slices"

	"github.com/oclsim/oclsim/internal/base/usertext"
	"github.com/oclsim/oclsim/internal/host/callstack"
	"github.com/oclsim/oclsim/internal/host/cuda/cu"
	"github.com/oclsim/oclsim/plugins"
)

// These are the calls that a program makes without knowing: as it starts, and as it ends.

// RegisterUnit takes the device code that an executable or library has, and returns its index.
func (r *Runtime) RegisterUnit(code, owner cu.Address) int {
	r.commands.Lock()
	defer r.commands.Unlock()
	return r.modules.AddUnit(code, owner)
}

// UnregisterUnit is called before a library is closed, and at exit.
func (r *Runtime) UnregisterUnit(unit int) {
	r.commands.Lock()
	defer r.commands.Unlock()
	r.modules.RemoveUnit(unit)
}

// RegisterKernel ties a function of the host's to the kernel of a name.
func (r *Runtime) RegisterKernel(unit int, stub, name cu.Address) {
	r.commands.Lock()
	defer r.commands.Unlock()
	r.modules.AddKernel(unit, stub, name)
}

// RegisterVariable ties a variable of the host's to the device's of a name.
func (r *Runtime) RegisterVariable(unit int, shadow, name cu.Address, size uint64) {
	r.commands.Lock()
	defer r.commands.Unlock()
	v, isNew := r.modules.AddVariable(unit, shadow, name)
	if !isNew || !v.IsManaged() {
		return
	}
	failure := refusals.Attempt(func() { must(v.Manage(r.heap.addManagedVariable(shadow, size).object), cu.ErrorInvalidSymbol) })
	if failure != nil {
		r.config.Recorder.Failure(fmt.Sprintf("cannot set up the managed variable %s: %s", name.Text(), failure.reason))
	}
}

// Exit checks what is left when the program ends: commands that it did not wait for, errors that it
// did not read, and allocations that it did not free.
func (r *Runtime) Exit() {
	r.commands.Lock()
	defer r.commands.Unlock()
	r.conclude()
	r.output.flush()
	if r.config.Leaks {
		r.reportLeaks()
	}
}

// Crash is Exit for a program that a signal is about to end. For a fault, it has the stack and the
// addresses that may be to blame.
func (r *Runtime) Crash(stack callstack.Stack, suspects []cu.Address) {
	r.commands.Lock()
	defer r.commands.Unlock()
	if i := slices.IndexFunc(suspects, r.heap.isClosedToHost); i >= 0 {
		r.reportHostFault(site{"the host", stack}, suspects[i])
	}
	r.conclude()
	r.exiting = false // the host may yet handle the signal
}

func (r *Runtime) conclude() {
	r.exiting = true
	r.heap.monitor.Collect()
	for _, t := range r.threads {
		r.reportUnread(t)
	}
	r.commands.Drain()
	r.commands.Exit()
}

func (r *Runtime) reportHostFault(at site, address cu.Address) {
	touched, _ := r.heap.find(address)
	f := plugins.Finding{Kind: plugins.InvalidPointer, Message: "the host accesses memory that has been freed", Locations: at.locations()}
	if !touched.kind.isHostVisible() {
		f.Message = "the host accesses device memory"
		f.Hint = fmt.Sprintf("copy it with %s, or allocate it with %s", r.name("Memcpy"), r.name("MallocManaged"))
	}
	touched.describeIn(&f)
	r.config.Recorder.Finding(f)
}

func (r *Runtime) reportLeaks() {
	for _, leaked := range r.heap.live() {
		if leaked.kind == registeredMemory || leaked.freed != nil || leaked.inGraph != nil && !leaked.inGraph.issued {
			continue
		}
		size := usertext.Count(leaked.object.Size(), "byte")
		message := fmt.Sprintf("an allocation of %s by %s is never freed", size, leaked.made.name)
		r.config.Recorder.Finding(plugins.Finding{Kind: plugins.Leak, Message: message, Locations: leaked.made.locations()})
	}
}
