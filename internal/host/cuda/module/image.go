package module

import (
	"path/filepath"
	"strings"

	"github.com/oclsim/oclsim/internal/device"
	"github.com/oclsim/oclsim/internal/front/devicecode"
	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/internal/front/sourcefile"
	"github.com/oclsim/oclsim/internal/host/capture"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/program"
)

// Image is units that are linked and loaded on the device.
type Image struct {
	Program *device.Program
	// Managed holds the objects of its managed variables.
	Managed []*memory.Object

	linked    *devicecode.Linked
	units     []*Unit
	addresses *memory.Map
	kernels   map[string]*program.Kernel   // by name in the IR
	variables map[string]*program.Variable // likewise
}

func newImage(units []*Unit, addresses *memory.Map) (*Image, error) {
	codes := make([]devicecode.Unit, len(units))
	for i, u := range units {
		u.code.IR = strings.Clone(u.code.IR) // the program outlives a library that is closed
		codes[i] = u.code
	}
	linked, err := devicecode.Load(codes...)
	if err != nil {
		return nil, err
	}
	image := &Image{
		linked: linked, units: units, addresses: addresses,
		kernels: map[string]*program.Kernel{}, variables: map[string]*program.Variable{},
	}
	for _, k := range linked.Program.Kernels {
		image.kernels[k.Symbol] = k
	}
	for _, v := range linked.Program.Variables {
		image.variables[ir.Of(v).Name] = v
	}
	image.reset()
	return image, nil
}

// reset loads the program afresh.
func (m *Image) reset() {
	if m.Program != nil {
		m.Program.Release()
	}
	m.Program = device.Load(m.linked.Program, m.addresses)
	m.Managed = nil
	for index, u := range m.units {
		for _, v := range u.managed {
			m.bind(index, v)
		}
	}
}

func (m *Image) bind(unit int, v *Variable) {
	if described := m.variable(unit, v.symbol); described != nil {
		m.Program.Bind(described, v.storage)
		m.Managed = append(m.Managed, v.storage)
	}
}

func (m *Image) variable(unit int, registered string) *program.Variable {
	return m.variables[m.linked.Symbol(unit, registered)]
}

// Files implements capture.Source.
func (m *Image) Files() (files []capture.File, options string) {
	taken := sourcefile.Names{}
	for _, u := range m.units {
		files = append(files, capture.File{Name: taken.Take(filepath.Base(u.code.Name) + ".ll"), Text: []byte(u.code.IR)})
	}
	return files, ""
}

// ConstantSize returns the bytes of constant memory that the image declares.
func (m *Image) ConstantSize() (size int64) {
	for _, v := range m.linked.Program.Variables {
		if v.Space == memory.Constant && !ir.Of(v).Constant {
			size += v.Size
		}
	}
	return size
}
