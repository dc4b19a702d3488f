package lower

import (
	"encoding/binary"
	"fmt"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/interp/internal/flow"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/program"
)

// Variable returns code that has no functions, and as its objects a variable and all that its initialiser reaches.
func Variable(p *program.Program, v *program.Variable, externals Externals) (*code.Kernel, error) {
	if v.Space == memory.Local || ir.Of(v).Init == nil {
		return nil, fmt.Errorf("%v: the variable %s has no definition in global or constant memory", v.Place, v.Name)
	}
	l := newLowerer(p, externals, Options{})
	l.startObjects(&program.Kernel{})
	l.global(ir.Of(v))
	l.initialize()
	if len(l.problems) > 0 {
		return nil, fmt.Errorf("%v: %s", l.problems[0].place, l.problems[0].text)
	}
	return l.kernel, nil
}

// initialize translates the initialisers of the variables reached so far, and of those that they reach.
func (l *lowerer) initialize() {
	for len(l.uninitialized) > 0 {
		g := l.uninitialized[0]
		l.uninitialized = l.uninitialized[1:]
		o := l.candidates[l.symbols[g]]
		l.attempt(func() program.Place { return o.Place }, func() { o.Initialize = l.initializer(g) })
	}
}

// initializer returns the function that stores a variable's first value. Numbers are stored as they
// are. Whatever involves an address is translated now, which brings in the objects that it names,
// and evaluated once those have addresses.
func (l *lowerer) initializer(g *ir.Global) func([]byte, func(int32) uint64) {
	type patch struct {
		offset, size int64
		value        *flow.Node
	}
	var patches []patch
	l.eachConstant(g.Init, 0, func(v ir.Value, offset int64) {
		if c, ok := v.(*ir.Const); ok && c.Kind != ir.ConstExpr {
			return
		}
		if l.constants == nil {
			l.constants = &frame{unit: &unit{lowerer: l, Builder: emit.NewBuilder()}}
		}
		f := l.constants
		for i, value := range f.value(v) {
			if value.Type.Bits > 64 {
				emit.Refuse("the initialiser of %s is not supported", g.Name)
			}
			bits := f.Bitcast(value, emit.IntType(value.Type.Bits)).Node()
			patches = append(patches, patch{offset + l.fieldsOf(v.Type())[i].Offset, value.Type.Size(), bits})
		}
	})
	evaluate := func(n *flow.Node, address func(index uint64) uint64) uint64 {
		var other func(*flow.Node) uint64
		other = func(n *flow.Node) uint64 {
			switch {
			case n.Op == code.Address && n.Args[0].Op == flow.Object:
				return address(n.Args[0].Imm) + flow.Evaluate(n.Args[1], other)
			case n.Op == code.Address || n.Op == code.FindOffset: // of a pointer that was an integer
				return flow.Evaluate(n.Args[len(n.Args)-1], other)
			}
			return 0
		}
		return flow.Evaluate(n, other)
	}
	ids := map[uint64]int32{}
	for _, p := range patches {
		evaluate(p.value, func(index uint64) uint64 {
			if l.candidates[index].Space == memory.Local {
				emit.Refuse("the initialiser of %s points to local memory", g.Name)
			}
			ids[index] = l.objectID(index)
			l.kernel.UsesAddresses = true
			return 0
		})
	}
	layout := &lowerer{layout: l.layout} // so that the code does not keep the rest alive
	return func(data []byte, address func(int32) uint64) {
		put := func(offset, size int64, low, high uint64) {
			var bytes [16]byte
			binary.LittleEndian.PutUint64(bytes[:], low)
			binary.LittleEndian.PutUint64(bytes[8:], high)
			copy(data[offset:offset+size], bytes[:])
		}
		layout.eachConstant(g.Init, 0, func(v ir.Value, offset int64) {
			if c, ok := v.(*ir.Const); ok && c.Kind == ir.ConstScalar && !hasLimbs(c.Typ) {
				put(offset, layout.layout.StoreSize(c.Typ), c.Lo, c.Hi)
			} else if ok {
				copy(data[offset:], c.Bytes)
			}
		})
		for _, p := range patches {
			put(p.offset, p.size, evaluate(p.value, func(index uint64) uint64 { return address(ids[index]) }), 0)
		}
	}
}

// eachConstant visits the parts of a constant that are not aggregates, with their offsets.
func (l *lowerer) eachConstant(v ir.Value, offset int64, visit func(ir.Value, int64)) {
	c, ok := v.(*ir.Const)
	if !ok || c.Kind != ir.ConstAggregate {
		visit(v, offset)
		return
	}
	if _, packed := l.packed(c.Typ); packed {
		emit.Refuse("an initialiser of type %v is not supported", c.Typ)
	}
	for i, element := range c.Elems {
		if c.Typ.Kind == ir.Struct {
			l.eachConstant(element, offset+l.layout.FieldOffset(c.Typ, i), visit)
		} else {
			l.eachConstant(element, offset+int64(i)*l.layout.Size(c.Typ.Elem), visit)
		}
	}
}
