package interp

import (
	"cmp"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/oclsim/oclsim/interp/internal/builtin"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/lower"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/program"
)

// Program is a program that is ready to run. It lowers each kernel once, and holds the
// program-scope variables, which keep their values between launches. Goroutines may share it.
type Program struct {
	source    *program.Program
	addresses *memory.Map
	externals lower.Externals

	mu        sync.Mutex
	kernels   map[form]*compiled
	variables map[int]*memory.Object // by index in source.Variables
	bound     []*memory.Object       // those of them that the caller owns
}

// A form is one way of lowering a kernel.
type form struct {
	kernel *program.Kernel
	lower.Options
}

// usualForm is that of a launch with the default checks.
func usualForm(k *program.Kernel) form { return form{k, lower.Options{Marked: plugins.MarkUndefined}} }

type compiled struct {
	*code.Kernel
	source  *program.Program
	err     error
	objects []*plugins.Object // by ID; those of arguments are templates
	// privateSize and localSize are the bytes that a work-item and a group declare.
	privateSize, localSize int64
	accesses               []usersAccess
	groupAccesses          sync.Once
	atomicsEnd             int32 // of the entry
	machineCode            machineCode
	// wasRestarted says that speculating has failed once, and so is likely to again.
	wasRestarted atomic.Bool
	// Idle runners, without and with definedness.
	runners, trackingRunners sync.Pool
}

// Load readies a program. Programs that pass each other pointers through memory must share
// addresses, which may otherwise be nil.
func Load(source *program.Program, addresses *memory.Map, externals ...External) *Program {
	if addresses == nil {
		addresses = &memory.Map{}
	}
	return &Program{
		source: source, addresses: addresses, externals: findExternals(externals),
		kernels: map[form]*compiled{}, variables: map[int]*memory.Object{},
	}
}

// Prepare lowers a kernel. Its error lists everything that the kernel needs and that cannot be run.
// It returns the bytes that a group's local variables take, and a work-item's private ones that are
// not kept in registers.
func (p *Program) Prepare(k *program.Kernel) (localSize, privateSize int64, err error) {
	c := p.compile(usualForm(k))
	return c.localSize, c.privateSize, c.err
}

// HasBuiltin reports whether a symbol is that of a built-in function of a target.
func HasBuiltin(symbol string, target program.Target) bool {
	entry, _ := builtin.Lookup(symbol, target)
	return entry != nil
}

// Lowered returns the flat code of a kernel, as text.
func (p *Program) Lowered(k *program.Kernel) (string, error) {
	c := p.compile(usualForm(k))
	if c.err != nil {
		return "", c.err
	}
	return code.Print(c.Kernel, k.Program), nil
}

// Release gives back the memory of the program-scope variables. No launch may follow.
func (p *Program) Release() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, variable := range p.variables {
		if !slices.Contains(p.bound, variable) {
			variable.Release()
		}
	}
}

func (p *Program) compile(f form) *compiled {
	p.mu.Lock()
	defer p.mu.Unlock()
	c := p.kernels[f]
	if c == nil {
		c = &compiled{source: p.source}
		c.Kernel, c.err = lower.Kernel(f.kernel, p.externals, f.Options)
		if c.err == nil {
			c.atomicsEnd = c.Entry.AtomicsEnd()
			c.err = p.allocate(c)
		}
		p.kernels[f] = c
	}
	return c
}

// allocate makes the variables that a kernel is the first to reach. All are allocated before any is
// initialised, so that an initialiser may point at any of them.
func (p *Program) allocate(c *compiled) (err error) {
	var fresh []*code.Object
	for _, static := range c.Objects {
		o := &static.Object
		switch static.Kind {
		case code.PrivateObject, code.FrameObject:
			c.privateSize += o.Size
		case code.LocalObject:
			c.localSize += o.Size
		case code.VariableObject:
			if p.variables[static.Index] == nil {
				buffer, err := memory.New(o.Size)
				if err != nil {
					return fmt.Errorf("%v: %s: %w", o.Place, o.Name, err)
				}
				buffer.Mode, buffer.Name = o.Mode, o.Name
				p.variables[static.Index] = buffer
				fresh = append(fresh, static)
			}
			o.Buffer = p.variables[static.Index]
		}
		c.objects = append(c.objects, o)
	}
	address := func(id int32) uint64 {
		o := c.Objects[id]
		if o.Kind == code.FunctionObject {
			return functionAddress(o)
		}
		address, placing := p.addresses.Place(o.Buffer, p.source.Target.PointerBits)
		err = cmp.Or(err, placing)
		return address
	}
	for _, static := range fresh {
		if static.Initialize != nil {
			static.Initialize(static.Buffer.Bytes(), address)
		}
	}
	return err
}

func functionAddress(o *code.Object) uint64 {
	return firstFunctionAddress + functionSpacing*uint64(o.Index)
}
