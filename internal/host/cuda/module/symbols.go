package module

import (
	"fmt"
	"slices"

	"github.com/oclsim/oclsim/internal/host/cuda/cu"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/program"
)

// Function is a registered kernel.
type Function struct {
	*program.Kernel // nil until it is loaded
	Image           *Image
	Stub            cu.Address // the host's function
	MangledName     cu.Address // a C string
	Attributes      Attributes

	unit *Unit
}

// Attributes are what the program has set of a kernel. Nil is the default.
type Attributes struct{ MaxDynamicShared, Carveout *int32 }

// Load loads the kernel's unit, if need be.
func (k *Function) Load() error {
	if k.Kernel != nil {
		return nil
	}
	image, err := k.unit.load()
	if err != nil {
		return err
	}
	name := k.MangledName.Text()
	k.Image = image
	k.Kernel = image.kernels[image.linked.Symbol(k.unit.index, name)]
	if k.Kernel == nil {
		return fmt.Errorf("the device code of %s has no kernel %s: only host code instantiates it", k.unit.code.Name, name)
	}
	return nil
}

// Arch returns the architecture that the kernel was compiled for.
func (k *Function) Arch() string { return k.unit.code.Arch }

// Variable is a registered variable.
type Variable struct {
	symbol  string
	unit    *Unit
	storage *memory.Object // of a managed one
}

// IsManaged reports whether the host shares the variable, which then needs Manage.
func (v *Variable) IsManaged() bool { return slices.Contains(v.unit.code.Managed, v.symbol) }

// Object returns the variable's memory.
func (v *Variable) Object() (*memory.Object, error) {
	if v.storage != nil {
		return v.storage, nil
	}
	image, err := v.unit.load()
	if err != nil {
		return nil, err
	}
	return v.objectIn(image, v.unit.index)
}

func (v *Variable) objectIn(image *Image, unit int) (*memory.Object, error) {
	described := image.variable(unit, v.symbol)
	if described == nil {
		return nil, fmt.Errorf("the device code of %s has no variable %s", v.unit.code.Name, v.symbol)
	}
	return image.Program.Variable(described)
}

// Manage makes some memory the variable's own, and puts its name and its first value there.
func (v *Variable) Manage(storage *memory.Object) error {
	u := v.unit
	if u.alone == nil { // the units that it will be linked with may not be registered yet
		image, err := newImage([]*Unit{u}, u.registry.addresses)
		if err != nil {
			return err
		}
		u.alone = image
	}
	first, err := v.objectIn(u.alone, 0)
	if err != nil {
		return err
	}
	storage.Name = first.Name
	copy(storage.Bytes(), first.Bytes())
	v.storage = storage
	u.managed = append(u.managed, v)
	u.alone.bind(0, v)
	if !u.code.Relocatable {
		u.image = u.alone
	}
	return nil
}
