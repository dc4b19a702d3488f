package interp

import (
	"slices"

	"github.com/oclsim/oclsim/internal/base/arena"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
)

// Groups that order one another take turns, which leaves the other cores idle. So where copying the
// buffers that a launch writes is cheap beside running it, its trial runs on copies. It then needs no
// undoing, and can run at the same time as the run that counts.

const (
	minItemsForCopies = 2048
	maxCopiedPerItem  = 256 // bytes
)

// standIns holds the copy of each root.
type standIns map[*memory.Object]*memory.Object

// makeStandIns returns copies of the buffers that a launch may write, or nil if none can stand in for
// them or that would not pay.
func (l *launch) makeStandIns() standIns {
	use, isKnown := l.bufferUse()
	if !isKnown || use.followsPointers || anyIsHosts(use.written) {
		return nil
	}
	items := l.Range.Global.Volume()
	if items < minItemsForCopies || uint64(sizeOf(use.written))/maxCopiedPerItem > items {
		return nil
	}
	return copyBuffers(use.written)
}

// copyBuffers returns nil if there is no memory for that, or if some may take hardly any so far.
func copyBuffers(roots []*memory.Object) standIns {
	if slices.ContainsFunc(roots, func(root *memory.Object) bool { return root.Size() >= arena.SparseSize }) {
		return nil
	}
	copies := standIns{}
	for _, root := range roots {
		own, err := memory.New(root.Size())
		if err == nil {
			copies[root] = own
			err = memory.Copy(own, 0, root, 0, root.Size())
		}
		if err != nil {
			copies.release()
			return nil
		}
	}
	return copies
}

// substitute returns an object whose buffer is the copy, if it has one.
func (s standIns) substitute(o *plugins.Object) *plugins.Object {
	if o.Buffer == nil {
		return o
	}
	root, start := o.Buffer.Root()
	if s[root] == nil {
		return o
	}
	own := *o
	own.Buffer = s[root].Part(start, o.Buffer.Size())
	own.Buffer.Mode, own.Buffer.Name = o.Buffer.Mode, o.Buffer.Name
	own.Buffer.Image = o.Buffer.Image
	return &own
}

func (s standIns) release() {
	for _, own := range s {
		own.Release()
	}
}
