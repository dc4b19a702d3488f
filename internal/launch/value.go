package launch

import (
	"errors"
	"fmt"
	"slices"

	"github.com/oclsim/oclsim/internal/base/usertext"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/program"
)

// newValue returns a buffer on the Go heap that holds one value of a type. Of an array, it may hold
// only the first elements.
func newValue(d *Data, natural element, t *program.Type) (*buffer, error) {
	if d.Source == Uninitialized {
		return nil, errors.New("only a buffer can be uninitialised")
	}
	b, err := newBuffer(d, natural, 1)
	if err != nil {
		return nil, err
	}
	bytes, err := b.valueBytes(natural, t)
	b.release()
	b.object = memory.Wrap(bytes)
	b.valueType = t
	return b, err
}

func (b *buffer) valueBytes(natural element, t *program.Type) ([]byte, error) {
	size, err := b.statedSize()
	if err != nil {
		return nil, err
	}
	isArray := t.Kind == program.ArrayType
	sizedByContents := b.Source == Values && b.Type != "" || isArray && slices.Contains([]Source{Values, Bytes, File}, b.Source)
	switch {
	case t.Size == 0: // an empty struct
		return []byte{}, nil
	case size < 0 && !sizedByContents:
		size = t.Size
	case size > t.Size:
		return nil, wrongValueSize(t, size)
	}
	if err := b.build(size); err != nil {
		return nil, err
	}
	size = b.object.Size()
	if isArray && size < t.Size && size%natural.size == 0 {
		return slices.Clone(b.object.Bytes()), nil
	}
	// Trailing padding, such as a 3-vector's fourth lane, may be left out.
	for at := size; at != t.Size; at++ {
		if at > t.Size || !t.IsPadding(at) {
			return nil, wrongValueSize(t, size)
		}
	}
	value := make([]byte, t.Size)
	copy(value, b.object.Bytes())
	return value, nil
}

func wrongValueSize(t *program.Type, size int64) error {
	return fmt.Errorf("a value of type %s takes %s, not %d", unqualifiedName(t), usertext.Count(t.Size, "byte"), size)
}
