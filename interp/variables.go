package interp

import (
	"slices"

	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/lower"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/program"
)

// Variable returns the memory of a global or constant variable, which gets its first value now if
// no kernel has reached it yet.
func (p *Program) Variable(v *program.Variable) (*memory.Object, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	index := slices.Index(p.source.Variables, v)
	if known := p.variables[index]; known != nil {
		return known, nil
	}
	reached, err := lower.Variable(p.source, v, p.externals)
	if err == nil {
		err = p.allocate(&compiled{Kernel: reached})
	}
	return p.variables[index], err
}

// Bind makes some memory, with the value that it has, that of a variable which nothing has reached
// yet. The caller stays its owner.
func (p *Program) Bind(v *program.Variable, storage *memory.Object) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.variables[slices.Index(p.source.Variables, v)] = storage
	p.bound = append(p.bound, storage)
}

// Reached returns the memory of the global and constant variables that a kernel names, or that
// their initialisers do. It is empty for a kernel that cannot be run.
func (p *Program) Reached(k *program.Kernel) map[*program.Variable]*memory.Object {
	c := p.compile(usualForm(k))
	if c.err != nil {
		return nil
	}
	reached := map[*program.Variable]*memory.Object{}
	for _, o := range c.Objects {
		if o.Kind == code.VariableObject {
			reached[p.source.Variables[o.Index]] = o.Buffer
		}
	}
	return reached
}

// Addresses returns the map that gives the program's pointers their integer values.
func (p *Program) Addresses() *memory.Map { return p.addresses }
