package profile

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/oclsim/oclsim/internal/front/describe"
	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/internal/front/sourcefile"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/program"
)

// A kernel is the counts of all launches of one lowered kernel, by block and site.
type kernel struct {
	*program.Kernel
	blocks []*plugins.BasicBlock
	sites  []site
	// sharing holds the pointers of the IR that may lead outside private memory.
	sharing  map[pointerUse]bool
	root     *path
	launches int
	data     *Data // nil when it is out of date
}

type site struct {
	*plugins.Site
	shared bool // it may access memory that is not private
	block  int
	lone   *loneAccess
}

// A loneAccess is what a site does each time that a warp of one lane enters its block. Such warps
// need no events, which would take many times longer than the accesses themselves.
type loneAccess struct {
	space memory.Space
	size  int64
}

type pointerUse struct {
	pointer ir.Value
	caller  *plugins.Site
}

type blockUse struct {
	block  *ir.Block
	caller *plugins.Site
}

func newKernel(l *plugins.Launch) *kernel {
	k := &kernel{Kernel: l.Kernel, blocks: l.Blocks, sharing: map[pointerUse]bool{}, root: newRoot(l)}
	blockIDs := map[blockUse]int{}
	for _, b := range l.Blocks {
		if b.From == nil {
			blockIDs[blockUse{ir.Of(b), b.Caller}] = b.ID
		}
	}
	for _, s := range l.Sites {
		spaces := l.Spaces(s)
		described := site{Site: s, shared: spaces&^memory.Private.Set() != 0 && !s.Native}
		described.block = blockIDs[blockUse{ir.Of(s).Block, s.Caller}]
		for _, t := range transfers(k.Program, ir.Of(s)) {
			if !described.shared || t.writes != s.Writes {
				continue
			}
			k.sharing[pointerUse{t.pointer, s.Caller}] = true
			space := memory.Space(bits.TrailingZeros8(uint8(spaces)))
			inOneSector := t.scalar && t.size <= 8 && int64(ir.Of(s).Align) >= t.size
			if inOneSector && !s.Atomic && spaces == space.Set() {
				described.lone = &loneAccess{space, t.size}
			}
		}
		k.sites = append(k.sites, described)
	}
	return k
}

// A transfer is a read or write whose pointer and size an instruction states.
type transfer struct {
	pointer        ir.Value
	size           int64
	writes, scalar bool
}

// transfers returns those of a load, a store, or a copy or fill of constant size.
func transfers(p *program.Program, in *ir.Instr) []transfer {
	layout := ir.Of(p).Layout
	switch in.Op {
	case ir.Load:
		return []transfer{{pointer: in.Args[0], size: layout.StoreSize(in.Typ), scalar: isScalar(in.Typ)}}
	case ir.Store:
		value, pointer := in.Args[0], in.Args[1]
		return []transfer{{pointer: pointer, size: layout.StoreSize(value.Type()), writes: true, scalar: isScalar(value.Type())}}
	case ir.Call:
		return intrinsicTransfers(in)
	}
	return nil
}

// isScalar leaves out integers whose width is no power of two.
func isScalar(t *ir.Type) bool {
	return t.Kind == ir.Pointer || t.IsFloat() || t.Kind == ir.Int && bits.OnesCount(uint(t.Bits)) == 1
}

// intrinsicTransfers is transfers for a call of llvm.memcpy, llvm.memmove or llvm.memset.
func intrinsicTransfers(call *ir.Instr) []transfer {
	callee := call.Callee()
	if callee == nil || !strings.HasPrefix(callee.Name, "llvm.mem") || len(call.Args) < 4 {
		return nil
	}
	to, from := call.Args[1], call.Args[2]
	length, known := call.Args[3].(*ir.Const)
	if !known {
		return nil
	}
	size := int64(length.Lo)
	both := []transfer{{pointer: to, size: size, writes: true}, {pointer: from, size: size}}
	return slices.DeleteFunc(both, func(t transfer) bool { return t.pointer.Type().Kind != ir.Pointer }) // a fill's byte
}

// inferAccesses counts the lone accesses, which had no events, from their blocks.
func (k *kernel) inferAccesses(root *path) {
	root.walk(func(p *path) {
		for _, s := range k.sites {
			if s.lone == nil {
				continue
			}
			if times := p.blocks.peek(s.block).lanes; times > 0 {
				counts := &p.sites.at(s.ID).counts
				counts.addBytes(s.lone.space, s.Reads, s.Writes, times*s.lone.size)
				counts.addRequests(s.lone.space, times, times)
			}
		}
	})
}

// describe turns blocks and sites into lines and stacks.
func (k *kernel) describe() *Data {
	d := &Data{Launches: k.launches, Dialect: k.Program.Target.Dialect}
	fileOf := sourcefile.Finder(k.Program, func(f sourcefile.File) int { return d.file(File(f)) })
	stackOf := func(at *plugins.Site, p *path) (stack []Frame) {
		for _, place := range k.placesOf(at, p) {
			stack = append(stack, Frame{fileOf(place), place.Line, place.Function})
		}
		return stack
	}
	inRegisters := registers{kernel: ir.Of(k.Kernel), stored: map[*ir.Function]map[ir.Value][]ir.Value{}}
	k.root.walk(func(p *path) {
		for id, e := range p.blocks.all() {
			b := k.blocks[id]
			if b.From != nil {
				continue
			}
			free := inRegisters.freeIn(ir.Of(b), func(in *ir.Instr) []ir.Value { return k.privatePointers(in, b.Caller) })
			for _, in := range ir.Of(b).Instrs {
				counts := k.privateBytes(in, b.Caller, e)
				if !free[in] {
					counts.add(&Counts{Instructions: e.lanes, WarpInstructions: e.warps, IdleLanes: e.idle})
				}
				site := &plugins.Site{Caller: b.Caller}
				ir.Tie(site, in)
				d.add(stackOf(site, p), &counts)
			}
		}
		for _, s := range k.sites {
			if products := p.blocks.peek(s.block).warps; s.MultiplyAdds > 0 && products > 0 {
				d.add(stackOf(s.Site, p), &Counts{MatrixProducts: products, MatrixMultiplyAdds: products * s.MultiplyAdds})
			}
		}
		for id, t := range p.sites.all() {
			if t.worst != nil {
				d.add(stackOf(k.sites[id].Site, p), &t.counts, *t.worst)
			} else if t.counts != (Counts{}) {
				d.add(stackOf(k.sites[id].Site, p), &t.counts)
			}
		}
	})
	return d
}

// placesOf returns the place of a site on a path, and then those of its callers.
func (k *kernel) placesOf(at *plugins.Site, p *path) []program.Place {
	places := at.Stack(k.Program)
	for ; p.call != nil; p = p.parent {
		if !describe.CallsOwnBody(ir.Of(p.call)) {
			places = append(places, p.call.Stack(k.Program)...)
		}
	}
	if len(places) == 0 {
		return []program.Place{k.Place}
	}
	// A caller that comes again is recursion, whose first level may have been inlined. It is kept
	// once, without the callers in between.
	kept := []program.Place{places[0]}
	for i := 1; i < len(places); i++ {
		kept = append(kept, places[i])
		for j := i + 1; j < len(places); j++ {
			if places[j] == places[i] {
				i = j
			}
		}
	}
	return kept
}

// privateBytes counts those of an instruction from its block. Private variables mostly live in the
// engine's registers, and have no events.
func (k *kernel) privateBytes(in *ir.Instr, caller *plugins.Site, e *entries) (counts Counts) {
	for _, t := range transfers(k.Program, in) {
		if k.isPrivate(t.pointer, caller) {
			counts.addBytes(memory.Private, !t.writes, t.writes, e.lanes*t.size)
		}
	}
	return counts
}

// privatePointers returns those of an instruction that accesses only private memory.
func (k *kernel) privatePointers(in *ir.Instr, caller *plugins.Site) (pointers []ir.Value) {
	for _, t := range transfers(k.Program, in) {
		if !k.isPrivate(t.pointer, caller) {
			return nil
		}
		pointers = append(pointers, t.pointer)
	}
	return pointers
}

func (k *kernel) isPrivate(pointer ir.Value, caller *plugins.Site) bool {
	_, isConstant := pointer.(*ir.Const)
	_, isVariable := pointer.(*ir.Global)
	space := describe.Space(k.Program, pointer.Type().AddrSpace)
	mayBePrivate := space == memory.Private || space == memory.Generic
	mayLeadElsewhere := isConstant || isVariable || k.sharing[pointerUse{pointer, caller}]
	return mayBePrivate && !mayLeadElsewhere
}
