package cuda

import (
	"fmt"

	"github.com/oclsim/oclsim/internal/base/arena"
	"github.com/oclsim/oclsim/internal/host/cuda/blas"
	"github.com/oclsim/oclsim/internal/host/cuda/cu"
	"github.com/oclsim/oclsim/internal/host/hazard"
	"github.com/oclsim/oclsim/internal/host/queue"
	"github.com/oclsim/oclsim/plugins"
)

// A routine is the work of a call of cuBLAS, as an operation.
type routine struct {
	stream        cu.Handle
	onDevice      bool // its scalars and results are
	scalarType    blas.Type
	heap          *heap
	count         int // the members of its batch
	reads, writes []matrix
	compute       func(*routineRun) // for one member
}

func (b *BLAS) newRoutine(h cu.Handle) *routine {
	handle := b.handle(h)
	onDevice := handle.pointerMode == blasDevicePointer
	return &routine{stream: handle.stream, onDevice: onDevice, scalarType: b.element, heap: b.api.rt.heap, count: 1}
}

func (op *routine) batched(count int32) *routine {
	requireValue(count >= 0, "the count of the batch is negative")
	op.count = int(count)
	return op
}

func (op *routine) scalar(name string, address cu.Address) scalar {
	s := newScalar(op.heap, name, address, op.scalarType, op.onDevice)
	if s.device != nil {
		op.reads = append(op.reads, *s.device)
	}
	return s
}

// readsScaled notes operands that are read unless a scalar is zero.
func (op *routine) readsScaled(by scalar, operands ...matrix) {
	if by != zeroScalar {
		op.reads = append(op.reads, operands...)
	}
}

// submit issues a routine that writes some matrices. It fails now if it can be seen that it would go astray.
func (b *BLAS) submit(op *routine, compute func(*routineRun), writes ...matrix) *queue.Event {
	if op.count == 0 || len(writes) > 0 && writes[0].isEmpty() {
		return nil
	}
	op.compute, op.writes = compute, writes
	op.eachOperand(func(m matrix, mode hazard.Mode) { m.locate(op.heap, mode) })
	return b.api.submit(b.api.stream(op.stream), op)
}

// eachOperand visits the matrices whose addresses are known before it runs.
func (op *routine) eachOperand(visit func(matrix, hazard.Mode)) {
	each := func(list []matrix, mode hazard.Mode) {
		for _, m := range list {
			for member := range op.count {
				switch {
				case m.inTable:
					visit(m.entry(member), hazard.Read)
				case !m.isEmpty():
					visit(m.member(member), mode)
				}
			}
		}
	}
	each(op.reads, hazard.Read)
	each(op.writes, hazard.Write)
}

func (*routine) nodeType() cu.GraphNodeType { return cu.GraphNodeTypeKernel }

func (op *routine) expectedUses(h *heap) (uses []hazard.Use) {
	op.eachOperand(func(m matrix, mode hazard.Mode) {
		if owner := h.findLive(m.address); owner != nil {
			uses = append(uses, usesOf(m.locate(h, mode))...)
		}
	})
	return uses
}

func (op *routine) run(w *work) {
	if w.context.fault != cu.Success {
		return
	}
	w.context.rt.config.Recorder.LibraryCall()
	r := &routineRun{work: w}
	for r.member = range op.count {
		op.compute(r)
	}
}

// A routineRun gives a routine its operands, for one member of its batch after another.
type routineRun struct {
	*work
	member       int
	sawUndefined bool
}

// reach checks an access to the member of a matrix, and returns its bytes.
func (r *routineRun) reach(m matrix, mode hazard.Mode) operand {
	if m.inTable {
		entry := r.reach(m.entry(r.member), hazard.Read)
		m.address = addressIn(entry.Object.Bytes()[entry.Start:])
	} else {
		m = m.member(r.member)
	}
	o := m.locate(r.context.rt.heap, mode)
	r.access(o)
	if mode == hazard.Read && !r.sawUndefined {
		r.checkDefined(m, o)
	}
	return o
}

func (r *routineRun) checkDefined(m matrix, o operand) {
	shadow := o.Object.Undefined()
	if shadow == nil {
		return
	}
	for column := range m.Columns {
		first, end := m.UsedRows(column)
		used := shadow[o.Start:][m.Offset(first, column):m.Offset(end, column)]
		at := arena.FirstSet(used)
		if at == len(used) {
			continue
		}
		element := fmt.Sprintf("row %d, column %d", first+int64(at)/m.Type.Size(), column)
		if m.Rows == 1 {
			element = fmt.Sprint("element ", column)
		}
		reason := fmt.Sprintf("reads %s of %s, which is uninitialised", element, m.name)
		draft := plugins.Finding{Kind: plugins.Uninitialized}
		r.context.rt.report(r.site(), &refusal{blame: hostBug, draft: draft, reason: reason, memory: o.owner})
		r.sawUndefined = true
		return
	}
}

func (r *routineRun) load(m matrix) blas.Matrix {
	if m.isEmpty() {
		return blas.NewMatrix(m.Shape())
	}
	o := r.reach(m, hazard.Read)
	return m.Load(o.Object.Bytes()[o.Start:])
}

// loadScaled does not read the matrix if the factor is zero.
func (r *routineRun) loadScaled(factor scalar, m matrix) blas.Matrix {
	by := r.value(factor)
	if by == 0 {
		return blas.NewMatrix(m.Shape())
	}
	values := r.load(m)
	blas.Scale(by, values)
	return values
}

func (r *routineRun) value(s scalar) float64 {
	if s.device == nil {
		return s.value
	}
	return r.load(*s.device).Data[0]
}

func (r *routineRun) store(m matrix, values blas.Matrix) {
	if m.isEmpty() {
		return
	}
	o := r.reach(m, hazard.Write)
	m.Store(o.Object.Bytes()[o.Start:], values)
	if !m.Lower && !m.Upper {
		o.Define()
		return
	}
	for column := range m.Columns {
		first, end := m.UsedRows(column)
		o.Object.Define(int64(o.Start)+m.Offset(first, column), m.Offset(end-first, 0))
	}
}

// A product is alpha a b + beta c.
type product struct {
	alpha, beta scalar
	a, b, c     matrix
}

func (op *routine) readsProduct(p product) {
	op.readsScaled(p.alpha, p.a, p.b)
	op.readsScaled(p.beta, p.c)
}

func (r *routineRun) product(p product) blas.Matrix {
	sum := r.loadScaled(p.beta, p.c)
	if alpha := r.value(p.alpha); alpha != 0 {
		a, b := r.load(p.a), r.load(p.b)
		r.context.rt.commands.Unlocked(func() { blas.AddProduct(alpha, a, b, sum) })
	}
	return sum
}

// multiply submits a product that replaces its c.
func (b *BLAS) multiply(op *routine, p product) {
	op.readsProduct(p)
	b.submit(op, func(r *routineRun) { r.store(p.c, r.product(p)) }, p.c)
}
