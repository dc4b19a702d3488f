package cuda

// cuBLASLt's product, and the epilogues that follow it.

import (
	"cmp"
	"fmt"

	"github.com/oclsim/oclsim/internal/host/cuda/blas"
	"github.com/oclsim/oclsim/internal/host/cuda/cu"
)

// The bits of a cublasLtEpilogue_t.
const (
	epilogueNone         = 1
	epilogueReLU         = 2
	epilogueBias         = 4
	epilogueReLUGradient = 8
	epilogueBiasGradient = 16
	epilogueGELU         = 32
	epilogueGELUGradient = 64
	epilogueAux          = 128
	epilogueGradientOfA  = 256
	epilogueGradientOfB  = 512
)

const (
	typeOfResult = -1 // the type of a bias, unless it is set
	orderColumns = 0  // the values of cublasLtOrder_t
	orderRows    = 1
)

// Heuristic is cublasLtMatmulHeuristicResult_t.
type Heuristic struct {
	Algorithm [8]uint64
	Workspace uint64
	State     int32
	Waves     float32
	_         [4]int32
}

// LtMatmulAlgoGetHeuristic is cublasLtMatmulAlgoGetHeuristic.
func (b *BLAS) LtMatmulAlgoGetHeuristic(h, _, _, _, _, _, _ cu.Handle, wanted int32, results *Heuristic, count *int32) {
	b.handle(h)
	requireValue(wanted > 0, "no algorithm is asked for")
	store(results, Heuristic{Waves: 1})
	store(count, 1)
}

// laidOut returns the matrix that a layout describes, and the count of its batch.
func (b *BLAS) laidOut(name string, address cu.Address, h cu.Handle) (m matrix, count int32) {
	all := *b.objects().layouts.get(h)
	l := blas.Layout{
		Type: blas.Type(all[layoutType].value),
		Rows: all[layoutRows].value, Columns: all[layoutColumns].value, Leading: all[layoutLeading].value,
	}
	switch all[layoutOrder].value {
	case orderColumns:
	case orderRows:
		l.Rows, l.Columns = l.Columns, l.Rows
		l.Transposed = true
	default:
		unsupported("a tiled order of elements")
	}
	return newMatrix(name, address, l).withRoomForColumns().strided(all[layoutBatchStride].value), int32(all[layoutBatchCount].value)
}

// LtMatmul is cublasLtMatmul.
func (b *BLAS) LtMatmul(h, described cu.Handle, alpha, aAt cu.Address, aLayout cu.Handle, bAt cu.Address, bLayout cu.Handle,
	beta, cAt cu.Address, cLayout cu.Handle, dAt cu.Address, dLayout cu.Handle, _, _ cu.Address, _ uint64, stream cu.Handle,
) {
	how := *b.objects().products.get(described)
	d, count := b.laidOut("D", dAt, dLayout)
	input := func(name string, address cu.Address, layout cu.Handle, operation int64) matrix {
		m, members := b.laidOut(name, address, layout)
		requireValue(members == count, "the layouts differ in the count of their batch")
		if operation != asStored {
			return m.transposed()
		}
		return m
	}
	if how[productPointerMode].value > blasDevicePointer {
		unsupported("a vector of alphas")
	}
	op := b.newRoutine(h).batched(count)
	op.stream = stream
	op.onDevice = how[productPointerMode].value == blasDevicePointer
	op.scalarType = blas.Type(how[productScaleType].value)
	p := product{
		alpha: op.scalar("alpha", alpha), beta: op.scalar("beta", beta),
		a: input("A", aAt, aLayout, how[productOperationA].value),
		b: input("B", bAt, bLayout, how[productOperationB].value),
		c: input("C", cAt, cmp.Or(cLayout, dLayout), asStored),
	}
	requireFit(p, d)
	op.readsProduct(p)
	e := newEpilogue(how, p, d)
	reads, writes := e.operands()
	op.reads = append(op.reads, reads...)
	b.submit(op, func(r *routineRun) { r.store(d, e.apply(r, r.product(p))) }, append([]matrix{d}, writes...)...)
}

func requireFit(p product, d matrix) {
	m, n := d.Shape()
	aRows, aColumns := p.a.Shape()
	bRows, bColumns := p.b.Shape()
	cRows, cColumns := p.c.Shape()
	factorsFit := aRows == m && aColumns == bRows && bColumns == n
	if !factorsFit || cRows != m || cColumns != n {
		refuse(cu.ErrorInvalidValue, "a %d x %d matrix times a %d x %d one, plus a %d x %d one, is not %d x %d",
			aRows, aColumns, bRows, bColumns, cRows, cColumns, m, n)
	}
}

type epilogue struct {
	bits      int64
	bias, aux matrix
	summed    matrix // the factor whose rows give the gradient of a bias
}

func (e epilogue) has(bits int64) bool { return e.bits&bits != 0 }

func newEpilogue(how descriptor, p product, d matrix) epilogue {
	e := epilogue{bits: how[productEpilogue].value, summed: p.a}
	if e.has(epilogueAux) && e.has(epilogueReLU|epilogueReLUGradient) || e.bits > epilogueGradientOfB {
		unsupported(fmt.Sprint("the epilogue ", e.bits))
	}
	if e.has(epilogueGradientOfB) {
		e.summed = p.b.transposed()
	}
	biasType := blas.Type(how[productBiasType].value)
	if biasType == typeOfResult {
		biasType = d.Type
	}
	length, _ := e.summed.Shape()
	e.bias = newMatrix("the bias", cu.Address(how[productBias].value), blas.Vector(biasType, int64(length), 1))
	e.bias.stride = how[productBiasStride].value
	if e.has(epilogueAux) {
		l := d.Layout
		l.Leading = how[productAuxLeading].value
		e.aux = newMatrix("the auxiliary matrix", cu.Address(how[productAux].value), l).withRoomForColumns()
		e.aux.stride = how[productAuxStride].value
	}
	return e
}

func (e epilogue) operands() (reads, writes []matrix) {
	switch {
	case e.has(epilogueBias):
		reads = append(reads, e.bias)
	case e.has(epilogueBiasGradient | epilogueGradientOfA | epilogueGradientOfB):
		writes = append(writes, e.bias)
	}
	switch {
	case e.has(epilogueGELUGradient):
		reads = append(reads, e.aux)
	case e.has(epilogueAux):
		writes = append(writes, e.aux)
	}
	return reads, writes
}

func (e epilogue) apply(r *routineRun, d blas.Matrix) blas.Matrix {
	if e.has(epilogueBias) {
		bias := r.load(e.bias).Data
		blas.Map(d, func(x float64, row, _ int) float64 { return x + bias[row] })
	}
	switch {
	case e.has(epilogueReLU):
		blas.Map(d, func(x float64, _, _ int) float64 { return max(x, 0) })
	case e.has(epilogueGELU):
		r.store(e.aux, d)
		blas.Map(d, func(x float64, _, _ int) float64 { return blas.GELU(x) })
	case e.has(epilogueGELUGradient):
		inputs := r.load(e.aux).Data
		blas.Map(d, func(x float64, row, column int) float64 { return x * blas.GELUSlope(inputs[row*d.Cols+column]) })
	}
	switch {
	case e.has(epilogueBiasGradient):
		r.store(e.bias, blas.RowSums(d))
	case e.has(epilogueGradientOfA | epilogueGradientOfB):
		r.store(e.bias, blas.RowSums(r.load(e.summed)))
	}
	return d
}
