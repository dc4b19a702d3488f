package blas

import "gonum.org/v1/gonum/blas/blas64"

// Matrix is values by rows. A vector is one column.
type Matrix = blas64.General

// NewMatrix returns a matrix of zeros.
func NewMatrix(rows, columns int) Matrix {
	return Matrix{Rows: rows, Cols: columns, Stride: max(columns, 1), Data: make([]float64, rows*columns)}
}

// Layout says where a matrix's elements are: column after column, as BLAS stores them.
type Layout struct {
	Type          Type
	Rows, Columns int64
	Leading       int64 // elements from one column to the next

	// A routine may use only a triangle, and may take the diagonal to be all ones.
	Lower, Upper, UnitDiagonal bool
	Symmetric                  bool // the other triangle mirrors that one, and is not zero
	Backwards                  bool // the columns are in reverse order
	Transposed                 bool // the routine sees the transpose
}

// Vector returns the layout of a vector whose elements are an increment apart.
func Vector(t Type, n, increment int64) Layout {
	return Layout{Type: t, Rows: 1, Columns: n, Leading: max(increment, -increment), Backwards: increment < 0, Transposed: true}
}

// Shape returns the rows and columns that a routine sees.
func (l Layout) Shape() (rows, columns int) {
	if l.Transposed {
		return int(l.Columns), int(l.Rows)
	}
	return int(l.Rows), int(l.Columns)
}

// UsedRows returns the span of a column's rows that are read or written.
func (l Layout) UsedRows(column int64) (first, end int64) {
	first, end = 0, l.Rows
	skipped := int64(0)
	if l.UnitDiagonal {
		skipped = 1
	}
	if l.Lower {
		first = column + skipped
	}
	if l.Upper {
		end = column + 1 - skipped
	}
	return first, end
}

// Offset returns the byte at which an element starts.
func (l Layout) Offset(row, column int64) int64 { return (row + column*l.Leading) * l.Type.Size() }

// index returns where an element is in a Matrix.
func (l Layout) index(row, column int64) int64 {
	if l.Backwards {
		column = l.Columns - 1 - column
	}
	if l.Transposed {
		return column*l.Rows + row
	}
	return row*l.Columns + column
}

// Load returns the whole matrix that some bytes stand for.
func (l Layout) Load(data []byte) Matrix {
	m := NewMatrix(l.Shape())
	for column := range l.Columns {
		first, end := l.UsedRows(column)
		for row := first; row < end; row++ {
			x := l.Type.Decode(data[l.Offset(row, column):])
			m.Data[l.index(row, column)] = x
			if l.Symmetric {
				m.Data[l.index(column, row)] = x
			}
		}
		if l.UnitDiagonal {
			m.Data[l.index(column, column)] = 1
		}
	}
	return m
}

// Store is the counterpart of Load.
func (l Layout) Store(data []byte, m Matrix) {
	for column := range l.Columns {
		first, end := l.UsedRows(column)
		for row := first; row < end; row++ {
			l.Type.Encode(data[l.Offset(row, column):], m.Data[l.index(row, column)])
		}
	}
}

// Number returns a matrix of one element.
func Number(x float64) Matrix { return Matrix{Rows: 1, Cols: 1, Stride: 1, Data: []float64{x}} }
