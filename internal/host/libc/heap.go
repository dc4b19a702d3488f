package libc

import (
	"fmt"
	"math/bits"

	"github.com/oclsim/oclsim/internal/device"
	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/program"
)

const (
	// maxHeap is the most bytes that may be live. Past it, malloc returns null.
	maxHeap = memory.MaxObjectSize
	// maxAllocations bounds what a launch remembers of the blocks that it has seen.
	maxAllocations = 1 << 22
)

type heap struct {
	blocks      map[*memory.Object]bool // the live ones, and whether free may take them
	bytes       int64
	allocations int
	names       map[*ir.Instr]Variable
}

// Variable is what reports call a block.
type Variable struct {
	Name     string
	Type     *program.Type // may be nil
	Elements bool          // Type is that of each element
	Place    program.Place
	OnStack  bool
}

// Malloc returns an uninitialised block that the program may free, or null. It is named after the
// variable that takes the call's result.
func (l *Library) Malloc(c *interp.Call, size uint64) interp.Pointer {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.allocate(c, size, l.assignedVariable(c), true)
}

// Reserve returns an uninitialised block that only Release ends. A nil variable is found as by Malloc.
func (l *Library) Reserve(c *interp.Call, size uint64, v *Variable) interp.Pointer {
	l.mu.Lock()
	defer l.mu.Unlock()
	if v == nil {
		assigned := l.assignedVariable(c)
		v = &assigned
	}
	p := l.allocate(c, size, *v, false)
	if c.IsNull(p) {
		c.Abort(fmt.Errorf("there is no room for the %d bytes of %s", int64(size), v.Name))
	}
	return p
}

// Release ends the life of a block.
func (l *Library) Release(block *memory.Object) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.release(block)
}

func (l *Library) allocate(c *interp.Call, size uint64, v Variable, freeable bool) interp.Pointer {
	if l.allocations++; l.allocations > maxAllocations {
		c.Abort(fmt.Errorf("the program has made more than the limit of %d allocations", maxAllocations))
	}
	if size > uint64(maxHeap-l.bytes) {
		return interp.Pointer{}
	}
	block, err := memory.New(int64(size))
	if err != nil {
		return interp.Pointer{}
	}
	if l.Skip&device.CheckUninit == 0 && c.Site().Builtin != "calloc" && block.Undefine() != nil {
		block.Release()
		return interp.Pointer{}
	}
	block.Name, l.blocks[block] = v.Name, freeable
	l.bytes += block.Size()
	p := c.Adopt(block)
	described := c.Object(p)
	described.Type, described.Elements, described.Place = v.Type, v.Elements, v.Place
	if v.OnStack {
		described.Space = memory.Private
	}
	return p
}

func (l *Library) release(block *memory.Object) {
	if _, live := l.blocks[block]; live {
		delete(l.blocks, block)
		l.bytes -= block.Size()
		block.Release()
	}
}

func (l *Library) releaseAll() {
	for block := range l.blocks {
		l.release(block)
	}
}

func (l *Library) assignedVariable(c *interp.Call) Variable {
	call := ir.Of(c.Site())
	v, known := l.names[call]
	if !known {
		v = Variable{Place: c.Launch().Place(c.Site()), Elements: true}
		v.Name = fmt.Sprintf("the block from line %d", v.Place.Line)
		if target := assignedTo(call); target != nil && target.Type != nil && target.Type.Kind == ir.SourcePointer {
			v.Name, v.Type = target.Name, target.Type.Elem
		}
		l.names[call] = v
	}
	return v
}

// assignedTo returns the source variable that takes a call's result, or nil.
func assignedTo(call *ir.Instr) *ir.Variable {
	var slot ir.Value
	for _, in := range call.Block.Instrs {
		if in.Op == ir.Store && ir.WithoutCasts(in.Args[0]) == call {
			slot = in.Args[1]
		}
	}
	if global, ok := slot.(*ir.Global); ok {
		return global.Var
	}
	for in := range call.Block.Func.Instrs() {
		for _, b := range in.Bindings {
			if b.Value != nil && (b.Address && b.Value == slot || !b.Address && ir.WithoutCasts(b.Value) == call) {
				return b.Var
			}
		}
	}
	return nil
}

func (l *Library) malloc(c *interp.Call) {
	c.Result().SetPointer(l.allocate(c, c.Arg(0).Uint(), l.assignedVariable(c), true))
}

func (l *Library) calloc(c *interp.Call) {
	if overflow, size := bits.Mul64(c.Arg(0).Uint(), c.Arg(1).Uint()); overflow == 0 {
		c.Result().SetPointer(l.allocate(c, size, l.assignedVariable(c), true))
	}
}

func (l *Library) realloc(c *interp.Call) {
	old := c.Arg(0).Pointer()
	if !c.IsNull(old) && !l.mayFree(c, old) {
		return
	}
	p := l.allocate(c, c.Arg(1).Uint(), l.assignedVariable(c), true)
	if c.Result().SetPointer(p); c.IsNull(p) || c.IsNull(old) {
		return
	}
	to, from := c.Object(p).Buffer, c.Object(old).Buffer
	if err := memory.Copy(to, 0, from, 0, min(to.Size(), from.Size())); err != nil {
		c.Abort(err)
	}
	l.freeBlock(c, old)
}

func (l *Library) free(c *interp.Call) {
	if p := c.Arg(0).Pointer(); !c.IsNull(p) && l.mayFree(c, p) {
		l.freeBlock(c, p)
	}
}

func (l *Library) freeBlock(c *interp.Call, p interp.Pointer) {
	if l.BeforeFree != nil {
		l.BeforeFree(c, p)
	}
	l.release(c.Object(p).Buffer)
}

// mayFree reports a pointer that is not to the start of a live block from malloc.
func (l *Library) mayFree(c *interp.Call, p interp.Pointer) bool {
	switch o := c.Object(p); {
	case o.Null:
		l.reportPointer(c, "address %#x, which is in no object", p.Offset())
	case o.Buffer != nil && o.Buffer.Released():
		l.reportPointer(c, "%s, which has been released already", o.Name)
	case !l.blocks[o.Buffer]:
		l.reportPointer(c, "%s, which did not come from malloc", o.Name)
	case p.Offset() != 0:
		l.reportPointer(c, "a pointer %d bytes into %s", p.Offset(), o.Name)
	default:
		return true
	}
	return false
}

func (l *Library) strdup(c *interp.Call) {
	s, _ := text(c, 0)
	p := l.allocate(c, uint64(len(s))+1, l.assignedVariable(c), true)
	if c.Result().SetPointer(p); !c.IsNull(p) {
		writeText(c, p, s)
	}
}
