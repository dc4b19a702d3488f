package cuda

// cuBLAS's levels 1 and 2.

import (
	"github.com/oclsim/oclsim/internal/host/cuda/blas"
	"github.com/oclsim/oclsim/internal/host/cuda/cu"
)

// forwardVector is for the routines that take a count or an increment below 1 to mean no elements.
func (b *BLAS) forwardVector(address cu.Address, n, increment int32) matrix {
	if increment < 1 {
		n = 0
	}
	return b.vector("x", address, max(n, 0), increment)
}

func (b *BLAS) vectorPair(n int32, x cu.Address, incX int32, y cu.Address, incY int32) (first, second matrix) {
	return b.vector("x", x, max(n, 0), incX), b.vector("y", y, max(n, 0), incY)
}

// reduce submits a routine with one number as its result. The host waits for one that is its own.
func (b *BLAS) reduce(op *routine, result cu.Address, t blas.Type, compute func(*routineRun) float64) {
	requireValue(result != 0, "the pointer for the result is NULL")
	if op.onDevice {
		to := newMatrix("the result", result, blas.Vector(t, 1, 1))
		b.submit(op, func(r *routineRun) { r.store(to, blas.Number(compute(r))) }, to)
		return
	}
	b.api.stream(op.stream).capture.forbid("a routine whose result is the host's cannot be captured")
	var value float64
	b.api.context().await(b.submit(op, func(r *routineRun) { value = compute(r) }))
	t.Encode(hostBytes(result, uint64(t.Size())), value)
}

func (b *BLAS) reduceVector(h cu.Handle, x matrix, result cu.Address, t blas.Type, f func(blas.Matrix) float64) {
	op := b.newRoutine(h)
	op.reads = []matrix{x}
	b.reduce(op, result, t, func(r *routineRun) float64 { return f(r.load(x)) })
}

// Iamax is cublasIsamax.
func (b *BLAS) Iamax(h cu.Handle, n int32, x cu.Address, incX int32, result cu.Address) {
	b.reduceVector(h, b.forwardVector(x, n, incX), result, blas.Int32, blas.Largest)
}

// Iamin is cublasIsamin.
func (b *BLAS) Iamin(h cu.Handle, n int32, x cu.Address, incX int32, result cu.Address) {
	b.reduceVector(h, b.forwardVector(x, n, incX), result, blas.Int32, blas.Smallest)
}

// Asum is cublasSasum.
func (b *BLAS) Asum(h cu.Handle, n int32, x cu.Address, incX int32, result cu.Address) {
	b.reduceVector(h, b.forwardVector(x, n, incX), result, b.element, blas.SumOfMagnitudes)
}

// Nrm2 is cublasSnrm2.
func (b *BLAS) Nrm2(h cu.Handle, n int32, x cu.Address, incX int32, result cu.Address) {
	b.reduceVector(h, b.forwardVector(x, n, incX), result, b.element, blas.Norm)
}

// Dot is cublasSdot.
func (b *BLAS) Dot(h cu.Handle, n int32, xAt cu.Address, incX int32, yAt cu.Address, incY int32, result cu.Address) {
	op := b.newRoutine(h)
	x, y := b.vectorPair(n, xAt, incX, yAt, incY)
	op.reads = []matrix{x, y}
	b.reduce(op, result, b.element, func(r *routineRun) float64 { return blas.Dot(r.load(x), r.load(y)) })
}

// add submits result = alpha x + beta y.
func (b *BLAS) add(op *routine, alpha scalar, x matrix, beta scalar, y, result matrix) {
	op.readsScaled(alpha, x)
	op.readsScaled(beta, y)
	b.submit(op, func(r *routineRun) {
		sum := r.loadScaled(alpha, x)
		if r.value(beta) != 0 {
			blas.Add(1, r.loadScaled(beta, y), sum)
		}
		r.store(result, sum)
	}, result)
}

// Axpy is cublasSaxpy.
func (b *BLAS) Axpy(h cu.Handle, n int32, alpha, xAt cu.Address, incX int32, yAt cu.Address, incY int32) {
	op := b.newRoutine(h)
	x, y := b.vectorPair(n, xAt, incX, yAt, incY)
	b.add(op, op.scalar("alpha", alpha), x, oneScalar, y, y)
}

// Copy is cublasScopy.
func (b *BLAS) Copy(h cu.Handle, n int32, xAt cu.Address, incX int32, yAt cu.Address, incY int32) {
	x, y := b.vectorPair(n, xAt, incX, yAt, incY)
	b.add(b.newRoutine(h), oneScalar, x, zeroScalar, y, y)
}

// Scal is cublasSscal.
func (b *BLAS) Scal(h cu.Handle, n int32, alpha, xAt cu.Address, incX int32) {
	op := b.newRoutine(h)
	x := b.forwardVector(xAt, n, incX)
	b.add(op, op.scalar("alpha", alpha), x, zeroScalar, x, x)
}

// Swap is cublasSswap.
func (b *BLAS) Swap(h cu.Handle, n int32, xAt cu.Address, incX int32, yAt cu.Address, incY int32) {
	x, y := b.vectorPair(n, xAt, incX, yAt, incY)
	b.submit(b.newRoutine(h), func(r *routineRun) {
		old := r.load(x)
		r.store(x, r.load(y))
		r.store(y, old)
	}, x, y)
}

// Rot is cublasSrot.
func (b *BLAS) Rot(h cu.Handle, n int32, xAt cu.Address, incX int32, yAt cu.Address, incY int32, cosineAt, sineAt cu.Address) {
	op := b.newRoutine(h)
	x, y := b.vectorPair(n, xAt, incX, yAt, incY)
	cosine, sine := op.scalar("the cosine", cosineAt), op.scalar("the sine", sineAt)
	b.submit(op, func(r *routineRun) {
		xs, ys := r.load(x), r.load(y)
		blas.Rotate(xs, ys, r.value(cosine), r.value(sine))
		r.store(x, xs)
		r.store(y, ys)
	}, x, y)
}

// Gemv is cublasSgemv.
func (b *BLAS) Gemv(h cu.Handle, operation, m, n int32, alpha, a cu.Address, ldA int32,
	x cu.Address, incX int32, beta, y cu.Address, incY int32,
) {
	b.GemvStridedBatched(h, operation, m, n, alpha, a, ldA, 0, x, incX, 0, beta, y, incY, 0, 1)
}

// GemvStridedBatched is cublasSgemvStridedBatched.
func (b *BLAS) GemvStridedBatched(h cu.Handle, operation, m, n int32, alpha, a cu.Address, ldA int32, strideA int64,
	x cu.Address, incX int32, strideX int64, beta, y cu.Address, incY int32, strideY int64, count int32,
) {
	if operation != asStored {
		m, n = n, m
	}
	op := b.newRoutine(h).batched(count)
	b.multiply(op, product{
		alpha: op.scalar("alpha", alpha), beta: op.scalar("beta", beta),
		a: b.matrix("A", a, operation, m, n, ldA).strided(strideA),
		b: b.vector("x", x, n, incX).strided(strideX),
		c: b.vector("y", y, m, incY).strided(strideY),
	})
}

// Ger is cublasSger.
func (b *BLAS) Ger(h cu.Handle, m, n int32, alpha, x cu.Address, incX int32, y cu.Address, incY int32, a cu.Address, ldA int32) {
	op := b.newRoutine(h)
	b.multiply(op, product{
		alpha: op.scalar("alpha", alpha), beta: oneScalar,
		a: b.vector("x", x, m, incX), b: b.vector("y", y, n, incY).transposed(), c: b.matrix("A", a, asStored, m, n, ldA),
	})
}

// Symv is cublasSsymv.
func (b *BLAS) Symv(h cu.Handle, fill, n int32, alpha, a cu.Address, ldA int32, x cu.Address, incX int32, beta, y cu.Address, incY int32) {
	op := b.newRoutine(h)
	b.multiply(op, product{
		alpha: op.scalar("alpha", alpha), beta: op.scalar("beta", beta),
		a: b.matrix("A", a, asStored, n, n, ldA).symmetric(fill), b: b.vector("x", x, n, incX), c: b.vector("y", y, n, incY),
	})
}

// Syr is cublasSsyr.
func (b *BLAS) Syr(h cu.Handle, fill, n int32, alpha, xAt cu.Address, incX int32, a cu.Address, ldA int32) {
	op := b.newRoutine(h)
	x := b.vector("x", xAt, n, incX)
	c := b.matrix("A", a, asStored, n, n, ldA).symmetric(fill)
	b.multiply(op, product{alpha: op.scalar("alpha", alpha), beta: oneScalar, a: x, b: x.transposed(), c: c})
}

// Trmv is cublasStrmv.
func (b *BLAS) Trmv(h cu.Handle, fill, operation, diagonal, n int32, a cu.Address, ldA int32, xAt cu.Address, incX int32) {
	x := b.vector("x", xAt, n, incX)
	b.multiply(b.newRoutine(h), product{alpha: oneScalar, a: b.matrix("A", a, operation, n, n, ldA).triangular(fill, diagonal), b: x, c: x})
}

// Trsv is cublasStrsv.
func (b *BLAS) Trsv(h cu.Handle, fill, operation, diagonal, n int32, a cu.Address, ldA int32, x cu.Address, incX int32) {
	b.solve(b.newRoutine(h), b.matrix("A", a, operation, n, n, ldA).triangular(fill, diagonal), oneScalar, b.vector("x", x, n, incX), false)
}
