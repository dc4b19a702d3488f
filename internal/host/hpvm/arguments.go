package hpvm

import (
	"encoding/binary"
	"fmt"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/program"
)

// An argumentStruct is what a call of launch or push points to: the root's parameters, end to end.
type argumentStruct struct {
	call    *interp.Call
	root    *program.Kernel
	start   interp.Pointer
	offsets []int64 // of each parameter, and then of their end
	values  []value
}

// argumentsAt reads the arguments of a graph. That does not count as the host's read, since only
// the graph tells which of them need to be set.
func (h *host) argumentsAt(c *interp.Call, g *graphLaunch, start interp.Pointer) *argumentStruct {
	params := ir.Of(g.root).Params
	a := &argumentStruct{call: c, root: g.root, start: start, offsets: make([]int64, len(params)+1)}
	for i, p := range params {
		a.offsets[i+1] = a.offsets[i] + h.run.code.layout.Size(p.Typ)
	}
	if !a.checkRoom(a.size(), "parameters") {
		c.Abort(h.run.stop("a malformed call"))
	}
	for i, p := range params {
		data := c.Object(start).Buffer.Bytes()[start.Offset():]
		var bytes [wordSize]byte
		copy(bytes[:], data[a.offsets[i]:a.offsets[i+1]])
		a.values = append(a.values, value{typ: p.Typ, bits: []uint64{binary.LittleEndian.Uint64(bytes[:])}})
	}
	return a
}

func (a *argumentStruct) size() int64 { return a.offsets[len(a.offsets)-1] }

// checkRoom reports whether the struct has size bytes, and if not, says that some contents need them.
func (a *argumentStruct) checkRoom(size int64, contents string) bool {
	c := a.call
	o := c.Object(a.start)
	freed := o.Buffer != nil && o.Buffer.Released()
	room := o.Size - a.start.Offset()
	switch {
	case size == 0:
	case o.Null || freed || a.start.Offset() < 0:
		reportCall(c, plugins.InvalidPointer, "the arguments of %s are in no live object", a.root.Name)
		return false
	case o.Buffer == nil:
		c.Abort(fmt.Errorf("the stack variable %s reaches a graph by a way that oclsim cannot follow", o.Name))
	case size > room:
		misuse(c, "the argument struct %s has %d bytes, but the %s of %s take %d", o.Name, room, contents, a.root.Name, size)
		return false
	}
	return true
}

// checkBound reads, with every check, the arguments that the chosen bindings take.
func (a *argumentStruct) checkBound(g *graph, chosen func(*link) bool) {
	read := make([]bool, len(a.values))
	for _, n := range g.children {
		for _, l := range n.inputs {
			isBinding := l.from == nil
			if isBinding && chosen(l) && !read[l.out] {
				read[l.out] = a.checkedRead(l.out)
			}
		}
	}
}

// checkedRead reads an argument as the host would, and reports whether it could.
func (a *argumentStruct) checkedRead(param int) bool {
	c := a.call
	var bytes [wordSize]byte
	start, end := a.offsets[param], a.offsets[param+1]
	ok := c.Read(a.start.Add(start), bytes[:end-start])
	if a.values[param].typ.Kind == ir.Pointer {
		o := c.Object(c.PointerAt(binary.LittleEndian.Uint64(bytes[:])))
		if o.Buffer == nil && !o.Null {
			c.Abort(fmt.Errorf("input %d of %s points to %s, which is not a buffer that a graph can use", param, a.root.Name, o.Name))
		}
	}
	return ok
}
