package oclsim

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
	"sync/atomic"
	"unsafe"

	"github.com/oclsim/oclsim/internal/device"
	"github.com/oclsim/oclsim/internal/report"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/program"
)

// ErrClosed is the error for a Program or Buffer that is used after Close.
var ErrClosed = errors.New("used after Close")

// Buffer is global memory that lasts across launches, as does the record of which of its bytes are
// initialised. It is an [Arg] for any program. T is a number, or an array or struct of numbers.
//
// Launches that run at once may share a buffer only if none of them writes it. Keep a buffer
// reachable while kernels hold pointers to it in memory.
type Buffer[T any] struct {
	object  *memory.Object
	life    *lifetime
	length  int
	chained atomic.Bool // a chained launch has had it, and may have left findings to Read
}

// NewBuffer returns a buffer that holds a copy of data.
func NewBuffer[T any](data []T) (*Buffer[T], error) {
	b, err := allocate[T](len(data))
	if err == nil {
		err = b.Write(0, data)
	}
	return b, err
}

// NewOutput returns a buffer of n elements that are not yet initialised. A kernel that depends on
// one before anything has written it gets a finding.
func NewOutput[T any](n int) (*Buffer[T], error) {
	b, err := allocate[T](n)
	if err == nil {
		err = b.object.Undefine()
	}
	return b, err
}

// NewImage returns a buffer for an image parameter, with a copy of its texels' bytes.
func NewImage[T any](description memory.Image, texels []T) (*Buffer[T], error) {
	image, err := memory.NewImage(description)
	if err != nil {
		return nil, err
	}
	if size := int64(len(bytesOf(texels))); size != image.Size() {
		return nil, fmt.Errorf("the image takes %d bytes, not %d", image.Size(), size)
	}
	b, err := NewBuffer(texels)
	if err == nil {
		b.object.Image = image
	}
	return b, err
}

func allocate[T any](n int) (*Buffer[T], error) {
	size, err := sizeOf[T](n)
	if err != nil {
		return nil, err
	}
	object, err := memory.New(size)
	if err != nil {
		return nil, err
	}
	b := &Buffer[T]{object: object, length: n}
	b.life = newLifetime(b, object.Release)
	return b, nil
}

func sizeOf[T any](n int) (int64, error) {
	t := reflect.TypeFor[T]()
	if n < 0 || int64(n) > memory.MaxObjectSize/max(int64(t.Size()), 1) {
		return 0, fmt.Errorf("%d elements of %v are not from 0 to the limit of %d GiB", n, t, memory.MaxObjectSize>>30)
	}
	return int64(n) * int64(t.Size()), checkPlain(t)
}

func bytesOf[T any](data []T) []byte {
	first := unsafe.SliceData(data)
	return unsafe.Slice((*byte)(unsafe.Pointer(first)), len(data)*int(unsafe.Sizeof(*first)))
}

// Len returns the number of elements.
func (b *Buffer[T]) Len() int { return b.length }

// UninitializedError says that a [Buffer] holds uninitialised values that a chained launch stored.
type UninitializedError struct{ Findings []Finding }

func (e *UninitializedError) Error() string {
	var text strings.Builder
	for _, f := range e.Findings {
		text.WriteString("\n" + report.Text{}.Finding(f))
	}
	return "the buffer holds uninitialised values:" + strings.TrimSuffix(text.String(), "\n")
}

// Read returns a copy of the elements. Those that nothing wrote are zero. After a chained launch,
// it may return an [*UninitializedError] beside them.
func (b *Buffer[T]) Read() ([]T, error) {
	if err := b.enter(); err != nil {
		return nil, err
	}
	defer b.life.leave()
	data := make([]T, b.length)
	copy(bytesOf(data), b.object.Bytes())
	if b.chained.Load() {
		var found report.Collector
		if found.Add(device.ReachHost(b.object, 0, b.object.Size(), device.Options{})...) != nil {
			return data, &UninitializedError{found.Report().Findings}
		}
	}
	return data, nil
}

// Write copies data to the elements from first on, which are then initialised.
func (b *Buffer[T]) Write(first int, data []T) error {
	if err := b.enter(); err != nil {
		return err
	}
	defer b.life.leave()
	if first < 0 || first > b.length-len(data) {
		return fmt.Errorf("%d elements from index %d do not fit a buffer of %d", len(data), first, b.length)
	}
	offset := int64(first) * int64(unsafe.Sizeof(*new(T)))
	copied := copy(b.object.Bytes()[offset:], bytesOf(data))
	b.object.Define(offset, int64(copied))
	return nil
}

// Close gives the buffer's memory back once the launches that it was passed to end. Dropping the
// buffer does the same, later. The error is always nil.
func (b *Buffer[T]) Close() error {
	if b.life != nil {
		b.life.close()
	}
	return nil
}

func (b *Buffer[T]) enter() error {
	if b == nil || b.life == nil {
		return errors.New("the buffer was not made by NewBuffer, NewOutput, NewImage or Variable")
	}
	if !b.life.enter() {
		return fmt.Errorf("the buffer is %w", ErrClosed)
	}
	return nil
}

func (b *Buffer[T]) bind(to *binding, p *program.Param) error {
	if err := b.enter(); err != nil {
		return err
	}
	to.entered = append(to.entered, b.life)
	to.chained = append(to.chained, &b.chained)
	to.args[p.Index].Object = b.object
	to.lasting[b.object] = true
	if p.Kind == program.ImageParam {
		return nil // the engine checks that it is the right kind of image
	}
	return to.takes(p, program.BufferParam, reflect.TypeFor[T]())
}
