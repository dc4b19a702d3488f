package blas

import (
	"cmp"
	"math"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
)

func asVector(m Matrix) blas64.Vector { return blas64.Vector{N: len(m.Data), Inc: 1, Data: m.Data} }

// Scale multiplies a matrix by a number.
func Scale(alpha float64, m Matrix) { blas64.Scal(alpha, asVector(m)) }

// Add adds alpha times x to y.
func Add(alpha float64, x, y Matrix) { blas64.Axpy(alpha, asVector(x), asVector(y)) }

// AddProduct adds alpha times a times b to c.
func AddProduct(alpha float64, a, b, c Matrix) {
	if a.Cols > 0 {
		blas64.Gemm(blas.NoTrans, blas.NoTrans, alpha, a, b, 1, c)
	}
}

// Rotate turns each pair of elements of two vectors.
func Rotate(x, y Matrix, cosine, sine float64) { blas64.Rot(asVector(x), asVector(y), cosine, sine) }

// Dot returns the inner product of two vectors.
func Dot(x, y Matrix) float64 { return blas64.Dot(asVector(x), asVector(y)) }

// Norm returns a vector's Euclidean length.
func Norm(x Matrix) float64 { return blas64.Nrm2(asVector(x)) }

// SumOfMagnitudes returns a vector's 1-norm.
func SumOfMagnitudes(x Matrix) float64 { return blas64.Asum(asVector(x)) }

// Largest returns the position, from 1, of the first element of the greatest magnitude.
func Largest(x Matrix) float64 { return float64(blas64.Iamax(asVector(x)) + 1) }

// Smallest is the counterpart of Largest.
func Smallest(x Matrix) float64 {
	least := -1
	for i, value := range x.Data {
		if least < 0 || math.Abs(value) < math.Abs(x.Data[least]) {
			least = i
		}
	}
	return float64(least + 1)
}

// Solve replaces b by the x for which a times x is b or, if onRight is set, x times a. The layout is that of a.
func Solve(a Matrix, l Layout, b Matrix, onRight bool) {
	triangle := blas64.Triangular{N: a.Rows, Stride: a.Stride, Data: a.Data, Uplo: blas.Upper, Diag: blas.NonUnit}
	if l.Lower != l.Transposed {
		triangle.Uplo = blas.Lower
	}
	side := blas.Left
	if onRight {
		side = blas.Right
	}
	blas64.Trsm(side, blas.NoTrans, 1, triangle, b)
}

// Factor replaces a square matrix by its lower and upper factors. It returns the row that was swapped
// with each, and the first diagonal element that is zero, or 0. Both count from 1.
func Factor(a Matrix, pivoting bool) (pivots Matrix, firstZero int) {
	n := a.Rows
	rowFrom := func(i, j int) blas64.Vector { return blas64.Vector{N: n - j, Inc: 1, Data: a.Data[i*n+j:]} }
	pivots = NewMatrix(n, 1)
	for k := range n {
		pivot := k
		if pivoting {
			pivot += blas64.Iamax(blas64.Vector{N: n - k, Inc: n, Data: a.Data[k*n+k:]})
		}
		pivots.Data[k] = float64(pivot + 1)
		blas64.Swap(rowFrom(k, 0), rowFrom(pivot, 0))
		diagonal := a.Data[k*n+k]
		if diagonal == 0 {
			firstZero = cmp.Or(firstZero, k+1)
			continue
		}
		for i := k + 1; i < n; i++ {
			a.Data[i*n+k] /= diagonal
			blas64.Axpy(-a.Data[i*n+k], rowFrom(k, k+1), rowFrom(i, k+1))
		}
	}
	return pivots, firstZero
}

// Map replaces each element of a matrix by a function of it and its place.
func Map(m Matrix, f func(x float64, row, column int) float64) {
	for i, x := range m.Data {
		m.Data[i] = f(x, i/m.Cols, i%m.Cols)
	}
}

// RowSums returns the sum of each row, as a vector.
func RowSums(m Matrix) Matrix {
	sums := NewMatrix(m.Rows, 1)
	for i, x := range m.Data {
		sums.Data[i/m.Cols] += x
	}
	return sums
}

// The GELU of cuBLASLt is the approximation by tanh.
const (
	geluScale = math.Sqrt2 / math.SqrtPi
	geluCubic = 0.044715
)

// GELU is the Gaussian error linear unit.
func GELU(x float64) float64 { return x * (1 + math.Tanh(geluScale*(x+geluCubic*x*x*x))) / 2 }

// GELUSlope is its derivative.
func GELUSlope(x float64) float64 {
	tanh := math.Tanh(geluScale * (x + geluCubic*x*x*x))
	return (1 + tanh + x*(1-tanh*tanh)*geluScale*(1+3*geluCubic*x*x)) / 2
}
