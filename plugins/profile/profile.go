// Package profile counts what a kernel does, for each source line and call path.
//
// The counts are exact for this model of a GPU. A work-group is cut, in linear order, into warps of
// the launch's sub-group size. A warp issues an instruction of the IR once for all its lanes that
// are there; lanes that part at a branch rejoin as early as they can. A warp's access to global
// memory costs the 32-byte sectors that it touches. Local memory has 32 banks of 4-byte words, and
// serves 128 bytes' worth of lanes at a time, each bank one word a pass. Atomic operations of one
// warp on one address are serialised. There are no caches.
//
// Instructions, and the bytes of private memory, are the lanes that enter a basic block times what
// the block holds, so they are those of the program as it was given, whatever the engine makes of it.
// Those that only serve variables which a GPU keeps in registers are left out.
package profile

import (
	"sync"

	"github.com/oclsim/oclsim/plugins"
)

// Profiler is the plugin. It adds up any number of launches, which may run at once. The zero value
// is ready for use.
type Profiler struct {
	mu      sync.Mutex
	byCode  map[*plugins.BasicBlock]*kernel // by its first block
	kernels []*kernel
}

// Name returns "profile".
func (*Profiler) Name() string { return "profile" }

// WatchesBlocks returns true.
func (*Profiler) WatchesBlocks() bool { return true }

// Attach gives each runner counters of its own, and adds them up at the end.
func (p *Profiler) Attach(l *plugins.Launch) plugins.Subscription {
	k := p.kernelOf(l)
	solitary := l.Range.Local.Volume() == 1
	var counters []*counter
	return plugins.Subscription{
		Wants: func(s *plugins.Site) bool {
			isInferred := solitary && k.sites[s.ID].lone != nil
			return k.sites[s.ID].shared && !isInferred
		},
		Events: func(plugins.Runner) plugins.Events {
			c := newCounter(l)
			p.mu.Lock()
			defer p.mu.Unlock()
			counters = append(counters, c)
			return plugins.Events{Start: c.warps.reshape, Block: c.block, Access: c.access, Barrier: c.barrier}
		},
		End: func() {
			p.mu.Lock()
			defer p.mu.Unlock()
			for _, c := range counters {
				if solitary {
					k.inferAccesses(c.root)
				}
				k.root.add(c.root)
			}
			k.launches++
			k.data = nil
		},
	}
}

func (p *Profiler) kernelOf(l *plugins.Launch) *kernel {
	p.mu.Lock()
	defer p.mu.Unlock()
	k := p.byCode[l.Blocks[0]]
	if k == nil {
		k = newKernel(l)
		if p.byCode == nil {
			p.byCode = map[*plugins.BasicBlock]*kernel{}
		}
		p.byCode[l.Blocks[0]] = k
		p.kernels = append(p.kernels, k)
	}
	return k
}

// Data returns the counts of the launches that have ended.
func (p *Profiler) Data() *Data {
	p.mu.Lock()
	defer p.mu.Unlock()
	all := new(Data)
	for _, k := range p.kernels {
		if k.data == nil {
			k.data = k.describe()
		}
		all.Merge(k.data)
	}
	return all
}
