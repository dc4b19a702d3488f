package ir

import "fmt"

// MemberType returns the type that the indices of an extractvalue or insertvalue lead to.
func MemberType(t *Type, indices []int) (*Type, error) {
	for _, i := range indices {
		switch {
		case t.Kind == Struct && i >= 0 && i < len(t.Fields):
			t = t.Fields[i]
		case t.Kind == Array && i >= 0 && int64(i) < t.Len:
			t = t.Elem
		default:
			return nil, fmt.Errorf("%s has no member %d", t, i)
		}
	}
	return t, nil
}

// IndexedType returns the type that a getelementptr over t points at. The first index steps over
// whole values of t.
func IndexedType(t *Type, indices []Value) (*Type, error) {
	for _, index := range indices[min(len(indices), 1):] {
		switch t.Kind {
		case Array, Vector:
			t = t.Elem
		case Struct:
			i, ok := FieldIndex(index)
			if !ok {
				return nil, fmt.Errorf("an index into %s must be an i32 constant", t)
			}
			if i >= len(t.Fields) {
				return nil, fmt.Errorf("%s has no member %d", t, i)
			}
			t = t.Fields[i]
		default:
			return nil, fmt.Errorf("too many indices: %s has no elements", t)
		}
	}
	return t, nil
}

// FieldIndex returns the member that a getelementptr's index into a struct picks. The index is
// an i32 constant or, for a vector of addresses, a splat of one.
func FieldIndex(index Value) (int, bool) {
	c, ok := index.(*Const)
	if !ok || c.Typ.Scalar().Kind != Int || c.Typ.Scalar().Bits != 32 {
		return 0, false
	}
	if c.Kind != ConstAggregate || len(c.Elems) == 0 {
		return int(c.Lo), c.IsBits()
	}
	first, ok := FieldIndex(c.Elems[0])
	for _, elem := range c.Elems[1:] {
		i, valid := FieldIndex(elem)
		ok = ok && valid && i == first
	}
	return first, ok
}
