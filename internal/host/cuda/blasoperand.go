package cuda

import (
	"fmt"

	"github.com/oclsim/oclsim/internal/base/usertext"
	"github.com/oclsim/oclsim/internal/host/cuda/blas"
	"github.com/oclsim/oclsim/internal/host/cuda/cu"
	"github.com/oclsim/oclsim/internal/host/hazard"
	"github.com/oclsim/oclsim/internal/host/region"
	"github.com/oclsim/oclsim/plugins"
)

// A matrix is an operand of cuBLAS in device memory: one, or one for each member of a batch.
type matrix struct {
	blas.Layout
	name    string
	address cu.Address
	stride  int64 // in elements, from one member of a batch to the next
	inTable bool  // the address is that of a pointer for each member
}

// The values of cublasOperation_t, cublasFillMode_t, cublasDiagType_t and cublasSideMode_t.
const (
	asStored     = 0
	fillLower    = 0
	unitDiagonal = 1
	sideRight    = 1
)

func newMatrix(name string, address cu.Address, l blas.Layout) matrix {
	if l.Type.Size() == 0 {
		unsupported(fmt.Sprintf("%s's data type, %d,", name, l.Type))
	}
	if min(l.Rows, l.Columns) < 0 {
		refuse(cu.ErrorInvalidValue, "a dimension of %s is negative", name)
	}
	return matrix{Layout: l, name: name, address: address}
}

// general returns a matrix that has so many rows and columns once an operation has been applied to it.
func general(name string, address cu.Address, t blas.Type, operation, rows, columns, leading int32) matrix {
	requireChoice(operation, 3, "cublasOperation_t")
	l := blas.Layout{Type: t, Rows: int64(rows), Columns: int64(columns), Leading: int64(leading), Transposed: operation != asStored}
	if l.Transposed {
		l.Rows, l.Columns = l.Columns, l.Rows
	}
	return newMatrix(name, address, l).withRoomForColumns()
}

func (m matrix) withRoomForColumns() matrix {
	if m.Leading < max(m.Rows, 1) {
		refuse(cu.ErrorInvalidValue, "%s is stored with %d rows, and its leading dimension is %d", m.name, m.Rows, m.Leading)
	}
	return m
}

func (b *BLAS) matrix(name string, address cu.Address, operation, rows, columns, leading int32) matrix {
	return general(name, address, b.element, operation, rows, columns, leading)
}

func (b *BLAS) vector(name string, address cu.Address, n, increment int32) matrix {
	return newMatrix(name, address, blas.Vector(b.element, int64(n), int64(increment)))
}

func (m matrix) transposed() matrix {
	m.Transposed = !m.Transposed
	return m
}

func (m matrix) strided(stride int64) matrix {
	m.stride = stride
	return m
}

func (m matrix) tabled() matrix {
	m.inTable = true
	return m
}

func (m matrix) triangular(fill, diagonal int32) matrix {
	requireChoice(fill, 2, "lower or upper cublasFillMode_t")
	requireChoice(diagonal, 2, "cublasDiagType_t")
	m.Lower = fill == fillLower
	m.Upper = !m.Lower
	m.UnitDiagonal = diagonal == unitDiagonal
	return m
}

func (m matrix) symmetric(fill int32) matrix {
	m.Symmetric = true
	return m.triangular(fill, 0)
}

func (m matrix) isEmpty() bool { return m.Rows == 0 || m.Columns == 0 }

// entry returns where a table has a member's pointer.
func (m matrix) entry(member int) matrix {
	address := m.address + cu.Address(member*pointerSize)
	return matrix{Layout: blas.Vector(blas.Double, 1, 1), name: "the table of pointers to " + m.name, address: address}
}

// member returns one of a batch that is not in a table.
func (m matrix) member(member int) matrix {
	m.address += cu.Address(int64(member) * m.stride * m.Type.Size())
	return m
}

// locate returns the bytes of a matrix that is not empty, and refuses any that a GPU could not reach.
func (m matrix) locate(h *heap, mode hazard.Mode) operand {
	size := uint64(m.Type.Size())
	owner, offset := h.find(m.address)
	if owner == nil {
		refuseBug(plugins.InvalidPointer, nil, "%s %s at %#x, which is not device memory", mode.Verb(), m.name, m.address)
	}
	if owner.object.Released() {
		refuseFreed(owner, mode)
	}
	if uint64(m.address)%size != 0 {
		refuseBug(plugins.InvalidPointer, owner, "%s %s, whose address is not a multiple of %d", mode.Verb(), m.name, size)
	}
	box := region.Region{
		Object: owner.object, Start: uint64(offset), RowPitch: region.MulAdd(uint64(m.Leading), size, 0),
		Extent: region.Extent{Width: region.MulAdd(uint64(m.Rows), size, 0), Height: uint64(m.Columns), Depth: 1},
	}
	if offset < 0 || region.MulAdd(box.Start, 1, box.Span()) > owner.size() {
		refuseBug(plugins.OutOfBounds, owner, "%s %s as %s, which is %d bytes at offset %d of %v, which has %d",
			mode.Verb(), m.name, m.describe(), box.Span(), offset, owner, owner.size())
	}
	if m.Leading == 0 {
		box.Height = 1
	}
	return operand{box, mode, owner}
}

func (m matrix) describe() string {
	if m.Rows == 1 {
		return fmt.Sprintf("%s with an increment of %d", usertext.Count(m.Columns, "element"), m.Leading)
	}
	return fmt.Sprintf("a %d x %d matrix with a leading dimension of %d", m.Rows, m.Columns, m.Leading)
}

// A scalar is an alpha or a beta: a value that was read from the host, or one element in device memory.
type scalar struct {
	value  float64
	device *matrix
}

var (
	zeroScalar = scalar{}
	oneScalar  = scalar{value: 1}
)

func newScalar(h *heap, name string, address cu.Address, t blas.Type, onDevice bool) scalar {
	m := newMatrix(name, address, blas.Vector(t, 1, 1))
	if address == 0 {
		refuse(cu.ErrorInvalidValue, "%s is NULL", name)
	}
	if onDevice {
		return scalar{device: &m}
	}
	if h.isClosedToHost(address) {
		refuseBug(plugins.InvalidPointer, nil, "reads %s from device memory, and the pointer mode says that it is the host's", name)
	}
	return scalar{value: t.Decode(hostBytes(address, uint64(t.Size())))}
}
