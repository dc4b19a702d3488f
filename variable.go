package oclsim

import (
	"fmt"
	"reflect"

	"github.com/oclsim/oclsim/internal/front/flatten"
)

// Variable returns the memory of a program-scope, __constant__ or __device__ variable, to read, write
// or pass to a kernel. T is its type or, for an array, that of its elements. The program's memory lasts
// until the buffer too is closed or dropped.
func Variable[T any](p *Program, name string) (*Buffer[T], error) {
	if !p.life.enter() {
		return nil, fmt.Errorf("the program is %w", ErrClosed)
	}
	b, err := variableBuffer[T](p, name)
	if err != nil {
		p.life.leave()
		return nil, err
	}
	b.life = newLifetime(b, p.life.leave)
	return b, nil
}

func variableBuffer[T any](p *Program, name string) (*Buffer[T], error) {
	v, err := p.device.Program.Variable(name)
	if err != nil {
		return nil, err
	}
	given := reflect.TypeFor[T]()
	if err := checkPlain(given); err != nil {
		return nil, err
	}
	size := int64(given.Size())
	if size == 0 || v.Size%size != 0 {
		return nil, fmt.Errorf("variable %s has %d bytes, which is no whole number of Go's %v", name, v.Size, given)
	}
	if element := flatten.Innermost(v.Type); given.Kind() != reflect.Uint8 && element.Size > 0 {
		if err := comparePointee(element, given); err != nil {
			return nil, fmt.Errorf("the layout of Go's %v does not match %s: %w", given, v.Type.Declare(name), err)
		}
	}
	object, err := p.device.Variable(v)
	return &Buffer[T]{object: object, length: int(v.Size / size)}, err
}
