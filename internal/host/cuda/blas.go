package cuda

// cuBLAS. Each method of BLAS is the C function of that name, less its prefix and the letter for its
// type. A routine describes its operands and submits one operation, which blasrun.go checks and runs.

import (
	"fmt"
	"strings"

	"github.com/oclsim/oclsim/internal/host/cuda/blas"
	"github.com/oclsim/oclsim/internal/host/cuda/cu"
	"github.com/oclsim/oclsim/internal/host/region"
)

// The values of cublasStatus_t.
const (
	blasNotInitialized  = 1
	blasInvalidValue    = 7
	blasExecutionFailed = 13
	blasNotSupported    = 15
)

const (
	blasMajorVersion  = 13
	blasDevicePointer = 1 // a cublasPointerMode_t
)

type blasHandle struct {
	stream                             cu.Handle
	pointerMode, mathMode, atomicsMode int32
}

type blasObjects struct {
	handles                        table[blasHandle]
	products, layouts, preferences table[descriptor]
}

func newBLASObjects(r *Runtime) *blasObjects {
	return &blasObjects{
		handles:     newTable[blasHandle](r, "handle", cu.ErrorInitializationError),
		products:    newTable[descriptor](r, "product's descriptor", cu.ErrorInvalidValue),
		layouts:     newTable[descriptor](r, "layout", cu.ErrorInvalidValue),
		preferences: newTable[descriptor](r, "preference", cu.ErrorInvalidValue),
	}
}

// BLAS is one call of cuBLAS in progress.
type BLAS struct {
	api     *API
	element blas.Type // that its name gives
}

// CallBLAS makes a call one of cuBLAS, which has statuses of its own and leaves the thread's last error alone.
func CallBLAS(a *API, element blas.Type, method func(*BLAS)) {
	a.call.Name = strings.Replace(a.call.Name, "cudablas", "cublas", 1)
	failure := refusals.Attempt(func() { method(&BLAS{a, element}) })
	if failure == nil {
		return
	}
	var status string
	a.status, status = blasStatus(failure.status)
	switch {
	case failure.blame != hostMisuse:
		a.rt.report(a.site(), failure)
	case a.rt.config.CheckAPI || a.call.Stack.DiscardsResult():
		library, _, _ := strings.Cut(a.call.Name, "blas")
		message := fmt.Sprintf("%s fails with %sBLAS_STATUS_%s: %s", a.call.Name, strings.ToUpper(library), status, failure.reason)
		a.rt.config.Recorder.Finding(failure.finding(a.site(), message))
	}
}

func blasStatus(e cu.Error) (status cu.Error, name string) {
	switch e {
	case cu.ErrorInitializationError:
		return blasNotInitialized, "NOT_INITIALIZED"
	case cu.ErrorInvalidValue, cu.ErrorInvalidPitchValue:
		return blasInvalidValue, "INVALID_VALUE"
	case cu.ErrorNotSupported:
		return blasNotSupported, "NOT_SUPPORTED"
	}
	return blasExecutionFailed, "EXECUTION_FAILED"
}

func (b *BLAS) objects() *blasObjects          { return b.api.context().blas }
func (b *BLAS) handle(h cu.Handle) *blasHandle { return b.objects().handles.get(h) }

// Create is cublasCreate.
func (b *BLAS) Create(created *cu.Handle) { store(created, b.objects().handles.add(&blasHandle{})) }

// Destroy is cublasDestroy, which waits for the device. It is harmless after a reset or a fault.
func (b *BLAS) Destroy(h cu.Handle) {
	if c := b.api.rt.context; c != nil {
		c.blas.handles.take(h)
		c.finish(c.streams.lastOfEach())
	}
}

// GetVersion is cublasGetVersion.
func (*BLAS) GetVersion(_ cu.Handle, version *int32) { store(version, blasMajorVersion*10000) }

// GetProperty is cublasGetProperty.
func (*BLAS) GetProperty(property int32, value *int32) {
	version := [...]int32{blasMajorVersion, 0, 0}
	requireValue(uint32(property) < uint32(len(version)), "there is no such property")
	store(value, version[property])
}

// SetStream is cublasSetStream.
func (b *BLAS) SetStream(h, stream cu.Handle) { b.handle(h).stream = stream }

// GetStream is cublasGetStream.
func (b *BLAS) GetStream(h cu.Handle, stream *cu.Handle) { store(stream, b.handle(h).stream) }

// SetPointerMode is cublasSetPointerMode.
func (b *BLAS) SetPointerMode(h cu.Handle, mode int32) {
	requireChoice(mode, 2, "pointer mode")
	b.handle(h).pointerMode = mode
}

// GetPointerMode is cublasGetPointerMode.
func (b *BLAS) GetPointerMode(h cu.Handle, mode *int32) { store(mode, b.handle(h).pointerMode) }

// SetMathMode is cublasSetMathMode. No mode changes a result.
func (b *BLAS) SetMathMode(h cu.Handle, mode int32) { b.handle(h).mathMode = mode }

// GetMathMode is cublasGetMathMode.
func (b *BLAS) GetMathMode(h cu.Handle, mode *int32) { store(mode, b.handle(h).mathMode) }

// SetAtomicsMode is cublasSetAtomicsMode.
func (b *BLAS) SetAtomicsMode(h cu.Handle, mode int32) { b.handle(h).atomicsMode = mode }

// GetAtomicsMode is cublasGetAtomicsMode.
func (b *BLAS) GetAtomicsMode(h cu.Handle, mode *int32) { store(mode, b.handle(h).atomicsMode) }

// SetWorkspace is cublasSetWorkspace. No routine needs one.
func (b *BLAS) SetWorkspace(h cu.Handle, _ cu.Address, _ uint64) { b.handle(h) }

func requireChoice(value, choices int32, what string) {
	if value < 0 || value >= choices {
		refuse(cu.ErrorInvalidValue, "%d is not a %s", value, what)
	}
}

func matrixCopy(rows, columns, size int32, from cu.Address, ldFrom int32, to cu.Address, ldTo int32, kind cu.MemcpyKind) *cu.Memcpy3DParms {
	requireValue(min(rows, columns) >= 0 && min(size, ldFrom, ldTo) > 0, "a count is negative, or a size or a step is not positive")
	bytes := func(elements int32) uint64 { return uint64(elements) * uint64(size) }
	if hasGaps := ldFrom != rows || ldTo != rows; !hasGaps {
		return copy1D(to, from, region.MulAdd(bytes(rows), uint64(columns), 0), kind)
	}
	return copy2D(to, bytes(ldTo), from, bytes(ldFrom), bytes(rows), uint64(columns), kind)
}

// SetMatrix is cublasSetMatrix.
func (b *BLAS) SetMatrix(rows, columns, size int32, from cu.Address, ldFrom int32, to cu.Address, ldTo int32) {
	b.api.Memcpy3D(matrixCopy(rows, columns, size, from, ldFrom, to, ldTo, cu.MemcpyHostToDevice))
}

// GetMatrix is cublasGetMatrix.
func (b *BLAS) GetMatrix(rows, columns, size int32, from cu.Address, ldFrom int32, to cu.Address, ldTo int32) {
	b.api.Memcpy3D(matrixCopy(rows, columns, size, from, ldFrom, to, ldTo, cu.MemcpyDeviceToHost))
}

// SetMatrixAsync is cublasSetMatrixAsync.
func (b *BLAS) SetMatrixAsync(rows, columns, size int32, from cu.Address, ldFrom int32, to cu.Address, ldTo int32, stream cu.Handle) {
	b.api.Memcpy3DAsync(matrixCopy(rows, columns, size, from, ldFrom, to, ldTo, cu.MemcpyHostToDevice), stream)
}

// GetMatrixAsync is cublasGetMatrixAsync.
func (b *BLAS) GetMatrixAsync(rows, columns, size int32, from cu.Address, ldFrom int32, to cu.Address, ldTo int32, stream cu.Handle) {
	b.api.Memcpy3DAsync(matrixCopy(rows, columns, size, from, ldFrom, to, ldTo, cu.MemcpyDeviceToHost), stream)
}

// SetVector is cublasSetVector.
func (b *BLAS) SetVector(n, size int32, from cu.Address, incFrom int32, to cu.Address, incTo int32) {
	b.SetMatrix(1, n, size, from, incFrom, to, incTo)
}

// SetVectorAsync is cublasSetVectorAsync.
func (b *BLAS) SetVectorAsync(n, size int32, from cu.Address, incFrom int32, to cu.Address, incTo int32, stream cu.Handle) {
	b.SetMatrixAsync(1, n, size, from, incFrom, to, incTo, stream)
}

// GetVector is cublasGetVector.
func (b *BLAS) GetVector(n, size int32, from cu.Address, incFrom int32, to cu.Address, incTo int32) {
	b.GetMatrix(1, n, size, from, incFrom, to, incTo)
}

// GetVectorAsync is cublasGetVectorAsync.
func (b *BLAS) GetVectorAsync(n, size int32, from cu.Address, incFrom int32, to cu.Address, incTo int32, stream cu.Handle) {
	b.GetMatrixAsync(1, n, size, from, incFrom, to, incTo, stream)
}
