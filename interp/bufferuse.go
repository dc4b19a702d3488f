package interp

import (
	"slices"

	"github.com/oclsim/oclsim/memory"
)

// bufferUse is the roots of the buffers that a launch may change or signal through.
type bufferUse struct {
	written []*memory.Object
	// rewritten holds those of them that it may also read, or whose changes others may be polling for.
	rewritten []*memory.Object
	// followsPointers says that it may read buffers that it does not name, or those that it does by other names.
	followsPointers bool
	signals         bool // it has atomic or volatile accesses to them
}

// bufferUse reports whether the code shows all that the launch may change.
func (l *launch) bufferUse() (use bufferUse, isKnown bool) {
	var read []*memory.Object
	for _, site := range l.Sites {
		signals := site.Atomic || site.Volatile
		if site.Targets == nil && site.Space.Reaches(memory.Global) && (site.Writes || signals) {
			return use, false
		}
		use.followsPointers = use.followsPointers || site.Targets == nil && site.Reads && !site.Native
		for _, id := range site.Targets {
			buffer := l.Objects[id].Buffer
			if buffer == nil {
				continue
			}
			if buffer.Released() {
				return use, false
			}
			root, _ := buffer.Root()
			use.signals = use.signals || signals
			if (site.Writes || signals) && !slices.Contains(use.written, root) {
				use.written = append(use.written, root)
			}
			if (site.Reads || signals) && !slices.Contains(read, root) {
				read = append(read, root)
			}
		}
	}
	use.rewritten = use.written
	if !use.followsPointers {
		use.rewritten = slices.DeleteFunc(read, func(root *memory.Object) bool { return !slices.Contains(use.written, root) })
	}
	return use, true
}

func anyIsHosts(roots []*memory.Object) bool {
	return slices.ContainsFunc(roots, func(root *memory.Object) bool { return root.HostAddress != 0 })
}

func sizeOf(roots []*memory.Object) (size int64) {
	for _, root := range roots {
		size += root.Size()
	}
	return size
}
