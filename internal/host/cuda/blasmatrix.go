package cuda

// cuBLAS's level 3.

import (
	"fmt"

	"github.com/oclsim/oclsim/internal/host/cuda/blas"
	"github.com/oclsim/oclsim/internal/host/cuda/cu"
)

// scalarTypes has the type of alpha and beta for each cublasComputeType_t, and for each cudaDataType
// that older programs give in its place.
var scalarTypes = map[int32]blas.Type{
	64: blas.Half, 65: blas.Half, 68: blas.Float, 69: blas.Float, 70: blas.Double, 71: blas.Double,
	72: blas.Int32, 73: blas.Int32, 74: blas.Float, 75: blas.Float, 77: blas.Float,

	int32(blas.Half): blas.Half, int32(blas.Float): blas.Float, int32(blas.Double): blas.Double, int32(blas.Int32): blas.Int32,
}

type mixedTypes struct{ scalar, factors, result blas.Type }

// mixedProducts are the types that cuBLAS can multiply.
var mixedProducts = map[mixedTypes]bool{
	{blas.Half, blas.Half, blas.Half}: true, {blas.Int32, blas.Int8, blas.Int32}: true,
	{blas.Float, blas.Half, blas.Half}: true, {blas.Float, blas.BFloat, blas.BFloat}: true,
	{blas.Float, blas.Half, blas.Float}: true, {blas.Float, blas.BFloat, blas.Float}: true, {blas.Float, blas.Int8, blas.Float}: true,
	{blas.Float, blas.Float, blas.Float}: true, {blas.Double, blas.Double, blas.Double}: true,
}

// gemm submits a product whose scalars are still to be read.
func (b *BLAS) gemm(h cu.Handle, compute, count int32, alpha, beta cu.Address, p product) {
	op := b.newRoutine(h).batched(count)
	scalarType, known := scalarTypes[compute]
	if !known {
		unsupported(fmt.Sprintf("the compute type %d", compute))
	}
	isMultipliable := p.a.Type == p.b.Type && mixedProducts[mixedTypes{scalarType, p.a.Type, p.c.Type}]
	require(isMultipliable, cu.ErrorNotSupported, "the types of A, B and C do not go together with the compute type")
	op.scalarType = scalarType
	p.alpha, p.beta = op.scalar("alpha", alpha), op.scalar("beta", beta)
	b.multiply(op, p)
}

// GemmStridedBatchedEx is cublasGemmStridedBatchedEx.
func (b *BLAS) GemmStridedBatchedEx(h cu.Handle, opA, opB, m, n, k int32, alpha, aAt cu.Address, typeA blas.Type, ldA int32, strideA int64,
	bAt cu.Address, typeB blas.Type, ldB int32, strideB int64, beta, cAt cu.Address, typeC blas.Type, ldC int32, strideC int64,
	count, compute, _ int32,
) {
	b.gemm(h, compute, count, alpha, beta, product{
		a: general("A", aAt, typeA, opA, m, k, ldA).strided(strideA),
		b: general("B", bAt, typeB, opB, k, n, ldB).strided(strideB),
		c: general("C", cAt, typeC, asStored, m, n, ldC).strided(strideC),
	})
}

// GemmBatchedEx is cublasGemmBatchedEx.
func (b *BLAS) GemmBatchedEx(h cu.Handle, opA, opB, m, n, k int32, alpha, aAt cu.Address, typeA blas.Type, ldA int32,
	bAt cu.Address, typeB blas.Type, ldB int32, beta, cAt cu.Address, typeC blas.Type, ldC, count, compute, _ int32,
) {
	b.gemm(h, compute, count, alpha, beta, product{
		a: general("A", aAt, typeA, opA, m, k, ldA).tabled(),
		b: general("B", bAt, typeB, opB, k, n, ldB).tabled(),
		c: general("C", cAt, typeC, asStored, m, n, ldC).tabled(),
	})
}

// GemmEx is cublasGemmEx.
func (b *BLAS) GemmEx(h cu.Handle, opA, opB, m, n, k int32, alpha, aAt cu.Address, typeA blas.Type, ldA int32,
	bAt cu.Address, typeB blas.Type, ldB int32, beta, cAt cu.Address, typeC blas.Type, ldC, compute, algorithm int32,
) {
	b.GemmStridedBatchedEx(h, opA, opB, m, n, k, alpha, aAt, typeA, ldA, 0, bAt, typeB, ldB, 0, beta, cAt, typeC, ldC, 0,
		1, compute, algorithm)
}

// SgemmEx is cublasSgemmEx.
func (b *BLAS) SgemmEx(h cu.Handle, opA, opB, m, n, k int32, alpha, aAt cu.Address, typeA blas.Type, ldA int32,
	bAt cu.Address, typeB blas.Type, ldB int32, beta, cAt cu.Address, typeC blas.Type, ldC int32,
) {
	b.GemmEx(h, opA, opB, m, n, k, alpha, aAt, typeA, ldA, bAt, typeB, ldB, beta, cAt, typeC, ldC, int32(blas.Float), 0)
}

// Gemm is cublasSgemm.
func (b *BLAS) Gemm(h cu.Handle, opA, opB, m, n, k int32, alpha, aAt cu.Address, ldA int32,
	bAt cu.Address, ldB int32, beta, cAt cu.Address, ldC int32,
) {
	b.GemmStridedBatched(h, opA, opB, m, n, k, alpha, aAt, ldA, 0, bAt, ldB, 0, beta, cAt, ldC, 0, 1)
}

// GemmBatched is cublasSgemmBatched.
func (b *BLAS) GemmBatched(h cu.Handle, opA, opB, m, n, k int32, alpha, aAt cu.Address, ldA int32,
	bAt cu.Address, ldB int32, beta, cAt cu.Address, ldC, count int32,
) {
	t := b.element
	b.GemmBatchedEx(h, opA, opB, m, n, k, alpha, aAt, t, ldA, bAt, t, ldB, beta, cAt, t, ldC, count, int32(t), 0)
}

// GemmStridedBatched is cublasSgemmStridedBatched.
func (b *BLAS) GemmStridedBatched(h cu.Handle, opA, opB, m, n, k int32, alpha, aAt cu.Address, ldA int32, strideA int64,
	bAt cu.Address, ldB int32, strideB int64, beta, cAt cu.Address, ldC int32, strideC int64, count int32,
) {
	t := b.element
	b.GemmStridedBatchedEx(h, opA, opB, m, n, k, alpha, aAt, t, ldA, strideA, bAt, t, ldB, strideB, beta, cAt, t, ldC, strideC,
		count, int32(t), 0)
}

// Geam is cublasSgeam.
func (b *BLAS) Geam(h cu.Handle, opA, opB, m, n int32, alpha, aAt cu.Address, ldA int32,
	beta, bAt cu.Address, ldB int32, cAt cu.Address, ldC int32,
) {
	op := b.newRoutine(h)
	first, second := b.matrix("A", aAt, opA, m, n, ldA), b.matrix("B", bAt, opB, m, n, ldB)
	b.add(op, op.scalar("alpha", alpha), first, op.scalar("beta", beta), second, b.matrix("C", cAt, asStored, m, n, ldC))
}

// orderOnSide returns the size of the square matrix that multiplies one of m rows and n columns.
func orderOnSide(side, m, n int32) int32 {
	requireChoice(side, 2, "cublasSideMode_t")
	if side == sideRight {
		return n
	}
	return m
}

// onSide returns the product with its a on the given side.
func (p product) onSide(side int32) product {
	if side == sideRight {
		p.a, p.b = p.b, p.a
	}
	return p
}

// Dgmm is cublasSdgmm.
func (b *BLAS) Dgmm(h cu.Handle, side, m, n int32, aAt cu.Address, ldA int32, xAt cu.Address, incX int32, cAt cu.Address, ldC int32) {
	op := b.newRoutine(h)
	a, c := b.matrix("A", aAt, asStored, m, n, ldA), b.matrix("C", cAt, asStored, m, n, ldC)
	x := b.vector("x", xAt, orderOnSide(side, m, n), incX)
	op.reads = []matrix{a, x}
	b.submit(op, func(r *routineRun) {
		values, diagonal := r.load(a), r.load(x).Data
		blas.Map(values, func(value float64, row, column int) float64 {
			if side == sideRight {
				return value * diagonal[column]
			}
			return value * diagonal[row]
		})
		r.store(c, values)
	}, c)
}

// Symm is cublasSsymm.
func (b *BLAS) Symm(h cu.Handle, side, fill, m, n int32, alpha, aAt cu.Address, ldA int32,
	bAt cu.Address, ldB int32, beta, cAt cu.Address, ldC int32,
) {
	op := b.newRoutine(h)
	order := orderOnSide(side, m, n)
	b.multiply(op, product{
		alpha: op.scalar("alpha", alpha), beta: op.scalar("beta", beta),
		a: b.matrix("A", aAt, asStored, order, order, ldA).symmetric(fill),
		b: b.matrix("B", bAt, asStored, m, n, ldB), c: b.matrix("C", cAt, asStored, m, n, ldC),
	}.onSide(side))
}

// Syrk is cublasSsyrk.
func (b *BLAS) Syrk(h cu.Handle, fill, operation, n, k int32, alpha, aAt cu.Address, ldA int32, beta, cAt cu.Address, ldC int32) {
	op := b.newRoutine(h)
	a, c := b.matrix("A", aAt, operation, n, k, ldA), b.matrix("C", cAt, asStored, n, n, ldC).symmetric(fill)
	b.multiply(op, product{alpha: op.scalar("alpha", alpha), beta: op.scalar("beta", beta), a: a, b: a.transposed(), c: c})
}

// Trmm is cublasStrmm.
func (b *BLAS) Trmm(h cu.Handle, side, fill, operation, diagonal, m, n int32, alpha, aAt cu.Address, ldA int32,
	bAt cu.Address, ldB int32, cAt cu.Address, ldC int32,
) {
	op := b.newRoutine(h)
	order := orderOnSide(side, m, n)
	b.multiply(op, product{
		alpha: op.scalar("alpha", alpha),
		a:     b.matrix("A", aAt, operation, order, order, ldA).triangular(fill, diagonal),
		b:     b.matrix("B", bAt, asStored, m, n, ldB), c: b.matrix("C", cAt, asStored, m, n, ldC),
	}.onSide(side))
}

// solve submits the division of alpha x by a triangular matrix.
func (b *BLAS) solve(op *routine, a matrix, alpha scalar, x matrix, onRight bool) {
	op.readsScaled(alpha, a)
	b.submit(op, func(r *routineRun) {
		values := r.loadScaled(alpha, x)
		if r.value(alpha) != 0 {
			blas.Solve(r.load(a), a.Layout, values, onRight)
		}
		r.store(x, values)
	}, x)
}

// Trsm is cublasStrsm.
func (b *BLAS) Trsm(h cu.Handle, side, fill, operation, diagonal, m, n int32, alpha, aAt cu.Address, ldA int32, bAt cu.Address, ldB int32) {
	op := b.newRoutine(h)
	order := orderOnSide(side, m, n)
	a := b.matrix("A", aAt, operation, order, order, ldA).triangular(fill, diagonal)
	b.solve(op, a, op.scalar("alpha", alpha), b.matrix("B", bAt, asStored, m, n, ldB), side == sideRight)
}

// TrsmBatched is cublasStrsmBatched.
func (b *BLAS) TrsmBatched(h cu.Handle, side, fill, operation, diagonal, m, n int32, alpha, aAt cu.Address, ldA int32,
	bAt cu.Address, ldB, count int32,
) {
	op := b.newRoutine(h).batched(count)
	order := orderOnSide(side, m, n)
	a := b.matrix("A", aAt, operation, order, order, ldA).triangular(fill, diagonal).tabled()
	b.solve(op, a, op.scalar("alpha", alpha), b.matrix("B", bAt, asStored, m, n, ldB).tabled(), side == sideRight)
}

// GetrfBatched is cublasSgetrfBatched.
func (b *BLAS) GetrfBatched(h cu.Handle, n int32, aAt cu.Address, ldA int32, pivotsAt, infoAt cu.Address, count int32) {
	integers := func(name string, address cu.Address, length int64) matrix {
		if address == 0 {
			length = 0
		}
		return newMatrix(name, address, blas.Vector(blas.Int32, length, 1)).strided(length)
	}
	a := b.matrix("A", aAt, asStored, n, n, ldA).tabled()
	pivots, info := integers("the pivots", pivotsAt, int64(n)), integers("the info", infoAt, 1)
	b.submit(b.newRoutine(h).batched(count), func(r *routineRun) {
		values := r.load(a)
		swapped, firstZero := blas.Factor(values, pivotsAt != 0)
		r.store(a, values)
		r.store(pivots, swapped)
		r.store(info, blas.Number(float64(firstZero)))
	}, a, pivots, info)
}
