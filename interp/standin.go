package interp

import (
	"slices"

	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
)

// Groups that order one another take turns, which leaves the other cores idle. So where copying the
// buffers that a launch writes is cheap beside running it, its trial runs on copies, at the same time
// as the run that counts, and needs no undoing.

const (
	minItemsForCopies = 2048
	maxCopiedPerItem  = 256 // bytes
)

// standIns holds the copy of each root.
type standIns map[*memory.Object]*memory.Object

// writtenRoots returns the buffers that a launch may write, and whether copies can stand in for them.
func (l *launch) writtenRoots() (roots []*memory.Object, ok bool) {
	var size int64
	for _, site := range l.Sites {
		if site.Targets == nil && (site.Reads || site.Writes) || site.Native {
			return nil, false
		}
		for _, id := range site.Targets {
			buffer := l.Objects[id].Buffer
			if buffer == nil || !site.Writes && !site.Atomic && !site.Volatile {
				continue
			}
			root, _ := buffer.Root()
			if root.HostAddress != 0 || buffer.Released() {
				return nil, false
			}
			if !slices.Contains(roots, root) {
				roots = append(roots, root)
				size += root.Size()
			}
		}
	}
	items := l.Range.Global.Volume()
	return roots, !l.kernel.UsesAddresses && items >= minItemsForCopies && uint64(size)/maxCopiedPerItem <= items
}

// copyBuffers returns nil if there is no memory for that.
func copyBuffers(roots []*memory.Object) standIns {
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
