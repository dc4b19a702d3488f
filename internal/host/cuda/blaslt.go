package cuda

// cuBLASLt's handle and descriptors.

import (
	"cmp"
	"encoding/binary"
	"fmt"

	"github.com/oclsim/oclsim/internal/host/cuda/blas"
	"github.com/oclsim/oclsim/internal/host/cuda/cu"
)

// An attribute of a descriptor is an integer or a pointer.
type attribute struct {
	size  uint64
	value int64
}

// A descriptor, of any kind, has every attribute that is supported, by its number.
type descriptor map[int32]attribute

// The attributes of a product.
const (
	productComputeType = 0
	productScaleType   = 1
	productPointerMode = 2
	productOperationA  = 3
	productOperationB  = 4
	productEpilogue    = 7
	productBias        = 8
	productBiasStride  = 10
	productAux         = 11
	productAuxLeading  = 12
	productAuxStride   = 13
	productSMCount     = 15
	productFastSums    = 25
	productBiasType    = 26
)

// The attributes of a layout.
const (
	layoutType = iota
	layoutOrder
	layoutRows
	layoutColumns
	layoutLeading
	layoutBatchCount
	layoutBatchStride
)

// LtCreate is cublasLtCreate.
func (b *BLAS) LtCreate(created *cu.Handle) { b.Create(created) }

// LtDestroy is cublasLtDestroy.
func (b *BLAS) LtDestroy(h cu.Handle) { b.Destroy(h) }

func newProduct(compute, scale int32) *descriptor {
	return &descriptor{
		productComputeType: {4, int64(compute)}, productScaleType: {4, int64(scale)}, productPointerMode: {size: 4},
		productOperationA: {size: 4}, productOperationB: {size: 4}, productEpilogue: {4, epilogueNone},
		productBias: {size: 8}, productBiasStride: {size: 8}, productBiasType: {4, typeOfResult},
		productAux: {size: 8}, productAuxLeading: {size: 8}, productAuxStride: {size: 8},
		productSMCount: {size: 4}, productFastSums: {size: 1},
	}
}

func newLayout(t blas.Type, rows, columns, leading int64) *descriptor {
	return &descriptor{
		layoutType: {4, int64(t)}, layoutOrder: {size: 4}, layoutRows: {8, rows}, layoutColumns: {8, columns},
		layoutLeading: {8, leading}, layoutBatchCount: {4, 1}, layoutBatchStride: {size: 8},
	}
}

// newPreference returns attributes of which none matters, since there is one algorithm.
func newPreference() *descriptor {
	const maxWorkspace, count = 1, 10
	all := descriptor{}
	for number := range int32(count) {
		all[number] = attribute{size: 4}
	}
	all[maxWorkspace] = attribute{size: 8}
	return &all
}

// LtMatmulDescCreate is cublasLtMatmulDescCreate.
func (b *BLAS) LtMatmulDescCreate(created *cu.Handle, compute, scale int32) {
	store(created, b.objects().products.add(newProduct(compute, scale)))
}

// LtMatrixLayoutCreate is cublasLtMatrixLayoutCreate.
func (b *BLAS) LtMatrixLayoutCreate(created *cu.Handle, t blas.Type, rows, columns, leading int64) {
	store(created, b.objects().layouts.add(newLayout(t, rows, columns, leading)))
}

// LtMatmulPreferenceCreate is cublasLtMatmulPreferenceCreate.
func (b *BLAS) LtMatmulPreferenceCreate(created *cu.Handle) {
	store(created, b.objects().preferences.add(newPreference()))
}

// LtMatmulDescInit is cublasLtMatmulDescInit.
func (b *BLAS) LtMatmulDescInit(h cu.Handle, compute, scale int32) {
	b.objects().products.addAt(h, newProduct(compute, scale))
}

// LtMatrixLayoutInit is cublasLtMatrixLayoutInit.
func (b *BLAS) LtMatrixLayoutInit(h cu.Handle, t blas.Type, rows, columns, leading int64) {
	b.objects().layouts.addAt(h, newLayout(t, rows, columns, leading))
}

// LtMatmulPreferenceInit is cublasLtMatmulPreferenceInit.
func (b *BLAS) LtMatmulPreferenceInit(h cu.Handle) { b.objects().preferences.addAt(h, newPreference()) }

func (all descriptor) find(number int32, size uint64) attribute {
	a, known := all[number]
	if !known {
		unsupported(fmt.Sprint("cuBLASLt's attribute ", number))
	}
	if size != a.size {
		refuse(cu.ErrorInvalidValue, "the attribute has %d bytes, not %d", a.size, size)
	}
	return a
}

func (all descriptor) set(number int32, from *byte, size uint64) {
	a := all.find(number, size)
	var word [8]byte
	copy(word[:], sliceOf(from, size))
	spare := 64 - 8*size
	a.value = int64(binary.LittleEndian.Uint64(word[:])) << spare >> spare
	all[number] = a
}

func (all descriptor) get(number int32, to *byte, size uint64, written *uint64) {
	a := all.find(number, cmp.Or(size, all[number].size))
	copy(sliceOf(to, size), binary.LittleEndian.AppendUint64(nil, uint64(a.value)))
	storeOptional(written, a.size)
}

// LtMatmulDescDestroy is cublasLtMatmulDescDestroy.
func (b *BLAS) LtMatmulDescDestroy(h cu.Handle) { delete(b.objects().products.live, h) }

// LtMatmulDescSetAttribute is cublasLtMatmulDescSetAttribute.
func (b *BLAS) LtMatmulDescSetAttribute(h cu.Handle, number int32, value *byte, size uint64) {
	b.objects().products.get(h).set(number, value, size)
}

// LtMatmulDescGetAttribute is cublasLtMatmulDescGetAttribute.
func (b *BLAS) LtMatmulDescGetAttribute(h cu.Handle, number int32, value *byte, size uint64, written *uint64) {
	b.objects().products.get(h).get(number, value, size, written)
}

// LtMatrixLayoutDestroy is cublasLtMatrixLayoutDestroy.
func (b *BLAS) LtMatrixLayoutDestroy(h cu.Handle) { delete(b.objects().layouts.live, h) }

// LtMatrixLayoutSetAttribute is cublasLtMatrixLayoutSetAttribute.
func (b *BLAS) LtMatrixLayoutSetAttribute(h cu.Handle, number int32, value *byte, size uint64) {
	b.objects().layouts.get(h).set(number, value, size)
}

// LtMatrixLayoutGetAttribute is cublasLtMatrixLayoutGetAttribute.
func (b *BLAS) LtMatrixLayoutGetAttribute(h cu.Handle, number int32, value *byte, size uint64, written *uint64) {
	b.objects().layouts.get(h).get(number, value, size, written)
}

// LtMatmulPreferenceDestroy is cublasLtMatmulPreferenceDestroy.
func (b *BLAS) LtMatmulPreferenceDestroy(h cu.Handle) { delete(b.objects().preferences.live, h) }

// LtMatmulPreferenceSetAttribute is cublasLtMatmulPreferenceSetAttribute.
func (b *BLAS) LtMatmulPreferenceSetAttribute(h cu.Handle, number int32, value *byte, size uint64) {
	b.objects().preferences.get(h).set(number, value, size)
}

// LtMatmulPreferenceGetAttribute is cublasLtMatmulPreferenceGetAttribute.
func (b *BLAS) LtMatmulPreferenceGetAttribute(h cu.Handle, number int32, value *byte, size uint64, written *uint64) {
	b.objects().preferences.get(h).get(number, value, size, written)
}
