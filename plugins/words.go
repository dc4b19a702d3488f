package plugins

import (
	"fmt"

	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/program"
	"github.com/oclsim/oclsim/workitem"
)

// SpeaksCUDA reports whether the kernel's author thinks in threads, warps and blocks.
func (l *Launch) SpeaksCUDA() bool { return l.Kernel.Program.Target.Dialect.LikeCUDA() }

// SpeaksTriton reports whether the author thinks in programs and tensors, and leaves threads to the compiler.
func (l *Launch) SpeaksTriton() bool { return l.Kernel.Program.Target.Dialect == program.Triton }

// Noun returns the kernel's language's word for the members of a scope: "work-item", "warp".
func (l *Launch) Noun(scope memory.Scope) string {
	if l.SpeaksTriton() && scope == memory.ScopeGroup {
		return "program"
	}
	if l.SpeaksCUDA() {
		return [...]string{"thread", "warp", "block", "device"}[scope]
	}
	return scope.String()
}

// SpaceName returns the kernel's language's word for an address space.
func (l *Launch) SpaceName(space memory.Space) string {
	return l.Kernel.Program.Target.Dialect.SpaceName(space)
}

// Who names a work-item: "work-item (63,0,0), local (63,0,0) of group (0,0,0)".
func (l *Launch) Who(item workitem.Item) string {
	if l.SpeaksTriton() {
		return fmt.Sprintf("program %v, in its thread %d", item.Group, item.Local[0])
	}
	if l.SpeaksCUDA() {
		return fmt.Sprintf("thread %v of block %v", item.Local, item.Group)
	}
	return fmt.Sprintf("work-item %v, local %v of group %v", item.Global, item.Local, item.Group)
}
