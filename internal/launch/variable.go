package launch

import (
	"errors"
	"fmt"
	"slices"

	"github.com/oclsim/oclsim/internal/device"
	"github.com/oclsim/oclsim/internal/front/flatten"
	"github.com/oclsim/oclsim/program"
)

// splitAtVariable parts a variable's name, or its symbol, from the path that follows.
func splitAtVariable(p *program.Program, text string) (name, path string) {
	if hasVariable(p, text) { // a symbol may hold a dot
		return text, ""
	}
	return flatten.SplitPath(text)
}

func hasVariable(p *program.Program, name string) bool {
	_, err := p.Variable(name)
	return !errors.Is(err, program.ErrNoVariable)
}

// variable returns the one buffer that stands for a variable's memory.
func (j *Job) variable(p *device.Program, name string) (*buffer, error) {
	v, err := p.Program.Variable(name)
	if err != nil {
		return nil, err
	}
	if b := j.variables[v]; b != nil {
		return b, nil
	}
	object, err := p.Variable(v)
	if err != nil {
		return nil, err
	}
	b := &buffer{Data: &Data{Variable: name}, element: elementOfType(flatten.Innermost(v.Type), true), valueType: v.Type, object: object}
	j.variables[v] = b
	return b, nil
}

// programWith returns the one program that has a variable or, if none has, the first.
func (j *Job) programWith(name string) (*device.Program, error) {
	having := slices.DeleteFunc(slices.Clone(j.Programs), func(p *device.Program) bool { return !hasVariable(p.Program, name) })
	if len(having) > 1 {
		return nil, fmt.Errorf("%d programs have a variable of that name", len(having))
	}
	return append(having, j.Programs[0])[0], nil
}

// bindVariables gives a pipeline's variables their contents.
func (j *Job) bindVariables() error {
	owners := map[*Data]*device.Program{}
	for _, d := range j.run.Buffers {
		if d.Variable == "" {
			continue
		}
		p, err := j.programWith(d.Variable)
		if err == nil {
			err = j.bindVariable(p, d)
		}
		if err != nil {
			return d.errorIn("variable "+d.Name, err)
		}
		owners[d] = p
	}
	for _, d := range j.run.Buffers { // only now, since one may point to another
		if p := owners[d]; p != nil {
			j.unfinished = append(j.unfinished, j.buffers[d])
			if err := (setter{job: j, program: p}).finishBuffers(); err != nil {
				return err
			}
		}
	}
	return nil
}

func (j *Job) bindVariable(p *device.Program, d *Data) error {
	b, err := j.variable(p, d.Variable)
	if err != nil {
		return err
	}
	if b.Name != "" {
		return fmt.Errorf("it is the same variable as %s", b.Name)
	}
	b.Data = d
	j.buffers[d] = b
	switch d.Source {
	case Unspecified:
	case Uninitialized:
		err = b.object.Undefine()
	default:
		err = b.initialize()
	}
	if err == nil && d.Mask != "" {
		err = b.applyMask()
	}
	return err
}

// initialize stores the contents that a variable's data describes.
func (b *buffer) initialize() error {
	value, err := newValue(b.Data, b.element, b.valueType)
	if err != nil {
		return err
	}
	b.overwrite(0, value)
	b.listed = value.listed
	if b.Type != "" {
		b.element = value.element
	}
	return nil
}
