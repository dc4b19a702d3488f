package libc

import (
	"fmt"
	"math/bits"
	"syscall"

	"github.com/oclsim/oclsim/internal/device"
	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/internal/host/region"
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

// A heap is the blocks of a program.
type heap struct {
	*Config
	errno       *errno
	blocks      map[*memory.Object]bool // the live ones, and whether free may take them
	bytes       int64
	allocations int
	names       map[*ir.Instr]Variable
}

func newHeap(config *Config, e *errno) *heap {
	return &heap{Config: config, errno: e, blocks: map[*memory.Object]bool{}, names: map[*ir.Instr]Variable{}}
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
	return l.heap.allocateFreeable(c, size)
}

// Reserve returns an uninitialised block that only Release ends. A nil variable is found as by Malloc.
func (l *Library) Reserve(c *interp.Call, size uint64, v *Variable) interp.Pointer {
	l.mu.Lock()
	defer l.mu.Unlock()
	if v == nil {
		assigned := l.heap.assignedVariable(c)
		v = &assigned
	}
	p := l.heap.allocate(c, size, *v, false)
	if c.IsNull(p) {
		c.Abort(fmt.Errorf("there is no room for the %d bytes of %s", int64(size), v.Name))
	}
	return p
}

// Release ends the life of a block.
func (l *Library) Release(block *memory.Object) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.heap.release(block)
}

// allocateFreeable is malloc: the block is named after the variable that takes the call's result.
func (h *heap) allocateFreeable(c *interp.Call, size uint64) interp.Pointer {
	return h.allocate(c, size, h.assignedVariable(c), true)
}

func (h *heap) allocate(c *interp.Call, size uint64, v Variable, freeable bool) interp.Pointer {
	h.allocations++
	if h.allocations > maxAllocations {
		c.Abort(fmt.Errorf("the program has made more than the limit of %d allocations", maxAllocations))
	}
	block := h.newBlock(size, c.Site().Builtin == "calloc")
	if block == nil {
		h.errno.set(syscall.ENOMEM)
		return interp.Pointer{}
	}
	block.Name = v.Name
	h.blocks[block] = freeable
	h.bytes += block.Size()
	p := c.Adopt(block)
	described := c.Object(p)
	described.Type, described.Elements = v.Type, v.Elements
	described.Place = v.Place
	if v.OnStack {
		described.Space = memory.Private
	}
	return p
}

// newBlock returns nil if there is no room.
func (h *heap) newBlock(size uint64, zeroed bool) *memory.Object {
	if size > uint64(maxHeap-h.bytes) {
		return nil
	}
	block, err := memory.New(int64(size))
	if err != nil {
		return nil
	}
	if !zeroed && h.Options.Checks(device.CheckUninit) {
		if err := block.Undefine(); err != nil {
			block.Release()
			return nil
		}
	}
	return block
}

func (h *heap) release(block *memory.Object) {
	if _, live := h.blocks[block]; live {
		delete(h.blocks, block)
		h.bytes -= block.Size()
		block.Release()
	}
}

func (h *heap) releaseAll() {
	for block := range h.blocks {
		h.release(block)
	}
}

func (h *heap) assignedVariable(c *interp.Call) Variable {
	call := ir.Of(c.Site())
	v, known := h.names[call]
	if !known {
		v = Variable{Place: c.Launch().Place(c.Site()), Elements: true}
		v.Name = fmt.Sprintf("the block from line %d", v.Place.Line)
		if target := assignedTo(call); target != nil && target.Type != nil && target.Type.Kind == ir.SourcePointer {
			v.Name, v.Type = target.Name, target.Type.Elem
		}
		h.names[call] = v
	}
	return v
}

// assignedTo returns the source variable that takes a call's result, or nil.
func assignedTo(call *ir.Instr) *ir.Variable {
	var slot ir.Value
	for _, in := range call.Block.Instrs {
		if in.Op == ir.Store && ir.WithoutCasts(in.Stored()) == call {
			slot = in.Address()
		}
	}
	if global, ok := slot.(*ir.Global); ok {
		return global.Var
	}
	for in := range call.Block.Func.Instrs() {
		for _, b := range in.Bindings {
			livesInSlot := b.Address && b.Value != nil && b.Value == slot
			isResult := !b.Address && ir.WithoutCasts(b.Value) == call
			if livesInSlot || isResult {
				return b.Var
			}
		}
	}
	return nil
}

func (h *heap) malloc(c *interp.Call) {
	c.Result().SetPointer(h.allocateFreeable(c, c.Arg(0).Uint()))
}

func (h *heap) calloc(c *interp.Call) {
	size := region.MulAdd(c.Arg(0).Uint(), c.Arg(1).Uint(), 0)
	c.Result().SetPointer(h.allocateFreeable(c, size))
}

func (h *heap) realloc(c *interp.Call) {
	old := c.Arg(0).Pointer()
	if !c.IsNull(old) && !h.mayFree(c, old) {
		return
	}
	p := h.allocateFreeable(c, c.Arg(1).Uint())
	c.Result().SetPointer(p)
	if c.IsNull(p) || c.IsNull(old) {
		return
	}
	to, from := c.Object(p).Buffer, c.Object(old).Buffer
	if err := memory.Copy(to, 0, from, 0, min(to.Size(), from.Size())); err != nil {
		c.Abort(err)
	}
	h.freeBlock(c, old)
}

func (h *heap) free(c *interp.Call) {
	if p := c.Arg(0).Pointer(); !c.IsNull(p) && h.mayFree(c, p) {
		h.freeBlock(c, p)
	}
}

func (h *heap) freeBlock(c *interp.Call, p interp.Pointer) {
	if h.BeforeFree != nil {
		h.BeforeFree(c, p)
	}
	h.release(c.Object(p).Buffer)
}

// mayFree reports a pointer that is not to the start of a live block from malloc.
func (h *heap) mayFree(c *interp.Call, p interp.Pointer) bool {
	switch o := c.Object(p); {
	case o.Null:
		h.reportPointer(c, "address %#x, which is in no object", p.Offset())
	case o.Buffer != nil && o.Buffer.Released():
		h.reportPointer(c, "%s, which has been released already", o.Name)
	case !h.blocks[o.Buffer]:
		h.reportPointer(c, "%s, which did not come from malloc", o.Name)
	case p.Offset() != 0:
		h.reportPointer(c, "a pointer %d bytes into %s", p.Offset(), o.Name)
	default:
		return true
	}
	return false
}

// strdup is also strndup.
func (h *heap) strdup(c *interp.Call) {
	s, _ := c.ReadString(c.Arg(0).Pointer(), limitIn(c, 1))
	p := h.allocateFreeable(c, uint64(len(s))+1)
	c.Result().SetPointer(p)
	if !c.IsNull(p) {
		writeText(c, p, s)
	}
}

// allocateAligned returns a block or an error. Blocks start at multiples of any usual alignment.
func (h *heap) allocateAligned(c *interp.Call, alignment, size uint64) (interp.Pointer, error) {
	if bits.OnesCount64(alignment) != 1 {
		return interp.Pointer{}, syscall.EINVAL
	}
	p := h.allocateFreeable(c, size)
	if c.IsNull(p) || c.Address(p)%alignment != 0 {
		h.release(c.Object(p).Buffer)
		return interp.Pointer{}, syscall.ENOMEM
	}
	return p, nil
}

func (h *heap) alignedAlloc(c *interp.Call) {
	p, _ := h.allocateAligned(c, c.Arg(0).Uint(), c.Arg(1).Uint())
	c.Result().SetPointer(p)
}

func (h *heap) posixMemalign(c *interp.Call) {
	const pointerSize = 8
	alignment := c.Arg(1).Uint()
	if alignment < pointerSize {
		c.Result().SetInt(int64(errorNumber(syscall.EINVAL)))
		return
	}
	p, err := h.allocateAligned(c, alignment, c.Arg(2).Uint())
	if err != nil {
		c.Result().SetInt(int64(errorNumber(err)))
		return
	}
	writePointer(c, c.Arg(0).Pointer(), p)
}

func (h *heap) getline(c *interp.Call, s *stream) { h.storeLine(c, s.readThrough('\n', maxLine)) }

func (h *heap) getdelim(c *interp.Call, s *stream) {
	h.storeLine(c, s.readThrough(byte(c.Arg(2).Uint()), maxLine))
}

// storeLine puts a line in the block that getline's arguments describe, or in a larger one.
func (h *heap) storeLine(c *interp.Call, line []byte) {
	c.Result().SetInt(eof)
	if len(line) == maxLine {
		c.Abort(fmt.Errorf("a line reaches the limit of %d bytes", maxLine))
	}
	blockAt, sizeAt := c.Arg(0).Pointer(), c.Arg(1).Pointer()
	block := readPointer(c, blockAt)
	var room uint64
	if !c.IsNull(block) {
		room = readWord(c, sizeAt)
	}
	if len(line) == 0 {
		return
	}
	if room <= uint64(len(line)) {
		size := 2 * int64(len(line))
		larger := h.allocateFreeable(c, uint64(size))
		if c.IsNull(larger) {
			return
		}
		if room > 0 && h.mayFree(c, block) { // as on GNU/Linux, a size of zero means that there is no block
			h.freeBlock(c, block)
		}
		block = larger
		writePointer(c, blockAt, block)
		writeLongs(c, sizeAt, size)
	}
	c.Write(block, append(line, 0))
	c.Result().SetInt(int64(len(line)))
}
