// Package module keeps the device code that a program registers as it starts, and loads a unit when
// one of its kernels or variables is first used. Until then it holds only pointers.
package module

import (
	"fmt"
	"slices"

	"github.com/oclsim/oclsim/internal/front/devicecode"
	"github.com/oclsim/oclsim/internal/host/cuda/cu"
	"github.com/oclsim/oclsim/memory"
)

// Registry holds the units of a process. It is for one goroutine at a time.
type Registry struct {
	addresses *memory.Map
	units     []*Unit
	kernels   map[cu.Address]*Function // by the address of the host's stub
	variables map[cu.Address]*Variable // by the address of the host's shadow
}

// Unit is the device side of a translation unit.
type Unit struct {
	code     devicecode.Unit
	err      error      // why it has no code
	owner    cu.Address // the start of the executable or library that has it
	unloaded bool
	managed  []*Variable

	registry *Registry
	image    *Image // nil until it is loaded
	index    int    // among the image's units
	alone    *Image // of the unit by itself, which gives its managed variables their first values
}

// NewRegistry returns an empty registry, whose programs will share addresses.
func NewRegistry(addresses *memory.Map) *Registry {
	return &Registry{addresses: addresses, kernels: map[cu.Address]*Function{}, variables: map[cu.Address]*Variable{}}
}

// AddUnit registers the device code at an address, and returns the unit's index.
func (r *Registry) AddUnit(code, owner cu.Address) int {
	u := &Unit{owner: owner, registry: r}
	data := code.Bytes(uint64(devicecode.HeaderSize))
	if size, ours := devicecode.Size(data); ours {
		data = code.Bytes(uint64(size))
	}
	u.code, u.err = devicecode.Decode(data)
	r.units = append(r.units, u)
	return len(r.units) - 1
}

// RemoveUnit says that a unit's text may be about to go. What has been loaded of it stays, for
// destructors that run later.
func (r *Registry) RemoveUnit(unit int) { r.units[unit].unloaded = true }

// AddKernel registers a kernel, whose name is a C string. Of several units that have a template's
// kernel, the first counts.
func (r *Registry) AddKernel(unit int, stub, name cu.Address) {
	if known := r.kernels[stub]; known == nil || known.unit.unloaded {
		r.kernels[stub] = &Function{Stub: stub, MangledName: name, unit: r.units[unit]}
	}
}

// AddVariable registers a variable, unless it is known.
func (r *Registry) AddVariable(unit int, shadow, name cu.Address) (v *Variable, isNew bool) {
	if known := r.variables[shadow]; known != nil && !known.unit.unloaded {
		return known, false
	}
	v = &Variable{symbol: name.Text(), unit: r.units[unit]}
	r.variables[shadow] = v
	return v, true
}

// Kernel returns the kernel whose stub is at an address, or nil.
func (r *Registry) Kernel(stub cu.Address) *Function { return r.kernels[stub] }

// Variable returns the variable whose shadow is at an address, or nil.
func (r *Registry) Variable(shadow cu.Address) *Variable { return r.variables[shadow] }

// Archs returns the architecture that each unit was compiled for.
func (r *Registry) Archs() (archs []string) {
	for _, u := range r.units {
		archs = append(archs, u.code.Arch)
	}
	return archs
}

// Reset gives all variables but managed ones their first values again, and kernels their first attributes.
func (r *Registry) Reset() {
	for _, u := range r.units {
		if u.image != nil && u.index == 0 {
			u.image.reset()
		}
	}
	for _, k := range r.kernels {
		k.Attributes = Attributes{}
	}
}

// load returns the image that the unit is part of. Relocatable units are linked with those of the
// same executable or library.
func (u *Unit) load() (*Image, error) {
	if u.image != nil || u.err != nil {
		return u.image, u.err
	}
	units := []*Unit{u}
	if u.code.Relocatable {
		units = slices.DeleteFunc(slices.Clone(u.registry.units), func(other *Unit) bool { return !u.linksWith(other) })
	}
	image, err := newImage(units, u.registry.addresses)
	if err != nil {
		u.err = fmt.Errorf("cannot load the device code of %s: %w", u.code.Name, err)
		return nil, u.err
	}
	for i, linked := range units {
		linked.image, linked.index = image, i
	}
	return image, nil
}

func (u *Unit) linksWith(other *Unit) bool {
	isEarlierLibrary := other.unloaded && !u.unloaded
	return other.code.Relocatable && other.owner == u.owner && other.image == nil && !isEarlierLibrary
}
