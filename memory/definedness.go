package memory

import "github.com/oclsim/oclsim/internal/base/arena"

// Undefine marks the whole object as not yet initialised.
func (o *Object) Undefine() error {
	_, err := o.ensureShadow(0)
	if err == nil {
		o.root.shadow.Fill(o.offset, o.Size(), 0xff)
		o.forgetProvenance(0, o.Size())
	}
	return err
}

// Define marks size bytes from offset as initialised.
func (o *Object) Define(offset, size int64) {
	if o.Undefined() != nil {
		o.root.shadow.Fill(o.offset+offset, size, 0)
	}
}

// Undefined returns the object's shadow, in which a set bit marks an uninitialised one. It is nil
// when the object is known to be wholly initialised.
func (o *Object) Undefined() []byte {
	root := o.root
	root.mu.Lock()
	defer root.mu.Unlock()
	if root.shadow.Bytes == nil {
		return nil
	}
	root.definedUntil += arena.FirstSet(root.shadow.Bytes[root.definedUntil:])
	if root.definedUntil == len(root.data) {
		return nil
	}
	return root.shadow.Bytes[o.offset:][:len(o.data)]
}

// Shadow returns the object's shadow, making a clear one if it has none. Reconsider must follow the
// setting of any bit.
func (o *Object) Shadow() ([]byte, error) { return o.ensureShadow(o.root.Size() - o.offset) }

// ShadowIfAny returns the object's shadow, even if that is clear, or nil if it has none.
func (o *Object) ShadowIfAny() []byte {
	root := o.root
	root.mu.Lock()
	defer root.mu.Unlock()
	if root.shadow.Bytes == nil {
		return nil
	}
	return root.shadow.Bytes[o.offset:][:len(o.data)]
}

// Reconsider says that bits of the object's shadow may have been set, from an offset on.
func (o *Object) Reconsider(from int64) {
	o.root.mu.Lock()
	defer o.root.mu.Unlock()
	o.root.definedUntil = min(o.root.definedUntil, int(o.offset+from))
}

// Copy copies size bytes, and whether they are initialised, between objects.
func Copy(to *Object, toOffset int64, from *Object, fromOffset, size int64) error {
	source := from.Undefined()
	if source == nil || arena.FirstSet(source[fromOffset:][:size]) == int(size) {
		to.Define(toOffset, size)
	} else {
		shadow, err := to.ensureShadow(toOffset)
		if err == nil {
			err = copyProvenance(to, toOffset, from, fromOffset, source[fromOffset:][:size])
		}
		if err != nil {
			return err
		}
		copy(shadow[toOffset:][:size], source[fromOffset:])
	}
	copy(to.data[toOffset:][:size], from.data[fromOffset:])
	return nil
}

// ensureShadow returns the shadow, in which bits may then be set from the given offset on.
func (o *Object) ensureShadow(from int64) ([]byte, error) {
	root := o.root
	root.mu.Lock()
	defer root.mu.Unlock()
	if root.shadow.Bytes == nil {
		block, err := arena.Allocate(root.Size())
		if err != nil {
			return nil, err
		}
		root.shadow = block
	}
	root.definedUntil = min(root.definedUntil, int(o.offset+from))
	return root.shadow.Bytes[o.offset:][:len(o.data)], nil
}
