package launch

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/oclsim/oclsim/internal/base/usertext"
	"github.com/oclsim/oclsim/internal/front/flatten"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/program"
)

// Signature lists a kernel's parameters, one on each line.
func Signature(k *program.Kernel) string {
	var out strings.Builder
	for _, p := range k.Params {
		fmt.Fprintf(&out, "  %2d  %s\n", p.Index, p)
	}
	return cmp.Or(out.String(), "      no arguments\n")
}

func withSignature(k *program.Kernel, err error) error {
	return fmt.Errorf("%w\nkernel %s takes:\n%s", err, k.Name, strings.TrimSuffix(Signature(k), "\n"))
}

// findParam finds a parameter by its name or index.
func findParam(k *program.Kernel, name string) (*program.Param, error) {
	var names []string
	for _, p := range k.Params {
		if p.Name == name || strconv.Itoa(p.Index) == name {
			return p, nil
		}
		names = append(names, p.Name)
	}
	return nil, unknownWord("parameter", name, names)
}

// sortArgs parts a step's arguments into those for whole parameters, and the assignments to
// members and variables.
func sortArgs(step *Step, k *program.Kernel) (whole, assignments []Arg, err error) {
	for _, arg := range step.Args {
		param, path := splitAtParam(k, arg.Name)
		variable, _ := splitAtVariable(k.Program, arg.Name)
		switch {
		case arg.Name == "":
			whole = append(whole, arg)
		case param != nil && path == "":
			arg.Name = strconv.Itoa(param.Index)
			whole = append(whole, arg)
		case param != nil || hasVariable(k.Program, variable):
			assignments = append(assignments, arg)
		default:
			return nil, nil, arg.Where.wrap(unknownName(k, variable))
		}
	}
	return whole, assignments, nil
}

func unknownName(k *program.Kernel, name string) error {
	var names []string
	for _, p := range k.Params {
		names = append(names, p.Name)
	}
	variables := k.Program.VariableNames()
	if variables == nil {
		return unknownWord("parameter", name, names)
	}
	return unknownWord("parameter or variable", name, append(names, variables...))
}

// impliedArgs returns zeros for each parameter that has only its members or elements set. A buffer
// reaches to the last element that is named.
func impliedArgs(k *program.Kernel, assignments []Arg) []*Arg {
	implied := make([]*Arg, len(k.Params))
	for _, arg := range assignments {
		param, path := splitAtParam(k, arg.Name)
		if param == nil || strings.HasPrefix(path, everyElement) {
			continue
		}
		if implied[param.Index] == nil {
			implied[param.Index] = &Arg{Where: arg.Where, Data: &Data{Where: arg.Where, Source: Zeros, Shape: []int64{1}}}
		}
		if index, _, ok := flatten.Subscript(path); ok && param.Kind == program.BufferParam {
			d := implied[param.Index].Data
			d.Shape[0] = max(d.Shape[0], index+1)
		}
	}
	return implied
}

// matchArgs puts a step's whole arguments in the order of the kernel's parameters.
func matchArgs(step *Step, k *program.Kernel, implied []*Arg) ([]*Arg, error) {
	args := make([]*Arg, len(k.Params))
	for i, arg := range step.Args {
		if arg.Name == "" || arg.Replaces {
			continue
		}
		param, err := findParam(k, arg.Name)
		if err != nil {
			return nil, arg.Where.wrap(err)
		}
		if args[param.Index] != nil {
			return nil, arg.Where.errorf("the argument for %s is given twice", param.Name)
		}
		args[param.Index] = &step.Args[i]
	}
	given := slices.DeleteFunc(slices.Clone(step.Args), func(arg Arg) bool { return arg.Replaces })
	if len(given) < len(args) {
		for i := range args {
			args[i] = cmp.Or(args[i], implied[i])
		}
	}
	for i, arg := range step.Args {
		if arg.Name != "" {
			continue
		}
		free := slices.Index(args, nil)
		if free < 0 {
			return nil, arg.Where.errorf("too many arguments: %d for %s", len(step.Args), usertext.Count(len(k.Params), "parameter"))
		}
		args[free] = &step.Args[i]
	}
	for i, arg := range step.Args {
		if arg.Replaces {
			param, err := findParam(k, arg.Name)
			if err != nil {
				return nil, arg.Where.wrap(err)
			}
			args[param.Index] = &step.Args[i]
		}
	}
	var missing []string
	for i, arg := range args {
		if arg == nil {
			missing = append(missing, k.Params[i].Name)
		}
	}
	if missing != nil {
		return nil, step.Where.errorf("no argument for %s", strings.Join(missing, ", "))
	}
	return args, nil
}

// bindArgs makes the arguments of a launch.
func (j *Job) bindArgs(step *Step, l *Launch) error {
	k := l.Kernel
	whole, assignments, err := sortArgs(step, k)
	if err != nil {
		return err
	}
	args, err := matchArgs(&Step{Where: step.Where, Args: whole}, k, impliedArgs(k, assignments))
	if err != nil {
		return err
	}
	l.Args = make([]interp.Arg, len(args))
	l.buffers = make([]*buffer, len(args))
	l.values = make([]*buffer, len(args))
	for i, param := range k.Params {
		arg := *args[i]
		if arg.Alias != "" {
			arg.Data, err = aliasedData(k, param, args)
			if err != nil {
				return arg.Where.wrap(err)
			}
		}
		if err := j.bindArg(l, param, arg); err != nil {
			return arg.errorFor(param, err)
		}
	}
	s := setter{job: j, program: l.Program, launch: l}
	if err := s.finishBuffers(); err != nil {
		return err
	}
	return s.assign(assignments)
}

func takesObject(p *program.Param) bool {
	return p.Kind == program.BufferParam || p.Kind == program.ImageParam
}

// aliasedData returns the data of the other parameter that param's argument names.
func aliasedData(k *program.Kernel, param *program.Param, args []*Arg) (*Data, error) {
	other, err := findParam(k, args[param.Index].Alias)
	if err != nil {
		return nil, err
	}
	data := args[other.Index].Data
	if data == nil || other.Kind != param.Kind || !takesObject(param) {
		return nil, fmt.Errorf("%s has no buffer of its own that %s could share", other.Name, param.Name)
	}
	return data, nil
}

// errorFor places an error from binding the argument to a parameter.
func (a *Arg) errorFor(param *program.Param, err error) error {
	purpose := fmt.Sprintf("argument %d (%s)", param.Index, param)
	if _, inValues := errors.AsType[lineError](err); inValues {
		return a.Data.errorIn(purpose, err)
	}
	if a.Data != nil && a.Data.Name != "" {
		purpose += ", buffer " + a.Data.Name
	}
	return a.Where.errorf("%s: %w", purpose, err)
}

func (j *Job) bindArg(l *Launch, param *program.Param, arg Arg) (err error) {
	d := arg.Data
	bound := &l.Args[param.Index]
	natural := elementOf(l.Kernel, param)
	switch {
	case d == nil && param.Kind != program.BufferParam:
		err = errors.New("only a pointer to global or constant memory can be null")
	case d == nil:
	case takesObject(param):
		*bound, l.buffers[param.Index], err = j.bindObject(param, arg, natural)
	case d.suitsOnlyObjects(param):
		err = errors.New("it does not take a buffer")
	case param.Kind == program.LocalParam:
		bound.LocalSize, err = localSize(d, natural)
	case param.Kind == program.SamplerParam:
		bound.Bytes, err = samplerBytes(d)
	default:
		*bound, l.values[param.Index], err = j.bindValue(param, d, natural)
	}
	return err
}

func (j *Job) bindValue(param *program.Param, d *Data, natural element) (interp.Arg, *buffer, error) {
	value, err := newValue(d, natural, param.Type)
	if err != nil {
		return interp.Arg{}, nil, err
	}
	if size := value.object.Size(); size != param.Type.Size {
		return interp.Arg{}, nil, wrongValueSize(param.Type, size)
	}
	value.object.Name = param.Name
	j.unfinished = append(j.unfinished, value)
	return interp.Arg{Bytes: value.object.Bytes()}, value, nil
}

// suitsOnlyObjects reports whether, as param's argument, d can only mean a buffer or an image.
func (d *Data) suitsOnlyObjects(param *program.Param) bool {
	if d.Source == Uninitialized && param.Kind != program.LocalParam {
		return true
	}
	return d.Name != "" || d.ModeSet || d.Format != ""
}

func (j *Job) bindObject(param *program.Param, arg Arg, natural element) (interp.Arg, *buffer, error) {
	b, err := j.buffer(arg.Data, natural, param)
	if err != nil {
		return interp.Arg{}, nil, err
	}
	sameKind := param.Kind == program.BufferParam
	if image := b.object.Image; image != nil {
		sameKind = param.Kind == program.ImageParam && image.Kind == param.Image
	}
	if !sameKind {
		return interp.Arg{}, nil, errors.New("an earlier parameter took it as another kind of object")
	}
	return interp.Arg{Object: b.object, Offset: arg.Offset}, b, b.checkOffset(arg.Offset)
}

func (b *buffer) checkOffset(offset int64) error {
	if offset > b.object.Size() {
		return fmt.Errorf("the offset %d is past the buffer's %d bytes", offset, b.object.Size())
	}
	return nil
}

func localSize(d *Data, natural element) (int64, error) {
	b, err := newBuffer(d, natural, 1)
	if err != nil {
		return 0, err
	}
	hasContents := d.Source == Zeros || countWords(d.Text) > 0
	if d.Shape == nil || hasContents {
		return 0, errors.New("local memory takes a size and no contents: local:COUNT as a flag, or <size=BYTES> in a .sim file")
	}
	return b.statedSize()
}

// buffer returns the one buffer that is made from d. param is the first to take it, or nil.
func (j *Job) buffer(d *Data, natural element, param *program.Param) (*buffer, error) {
	if b := j.buffers[d]; b != nil {
		return b, nil
	}
	b, err := newBuffer(d, natural, j.workers())
	if err != nil {
		return nil, err
	}
	j.buffers[d] = b
	switch {
	case param != nil && param.Kind == program.ImageParam:
		err = j.buildImage(b, param)
	case d.Format != "" || d.RowPitch != 0 || d.SlicePitch != 0:
		err = errors.New("it describes an image, but no image parameter takes it")
	default:
		err = j.buildBuffer(b)
	}
	if err != nil {
		return nil, err
	}
	j.unfinished = append(j.unfinished, b)
	b.object.Name = d.Name
	if d.Name == "" && param != nil {
		b.object.Name = param.Name
	}
	if d.Parent == nil || d.ModeSet {
		b.object.Mode = d.Mode
	}
	if d.Mask != "" {
		err = b.applyMask()
	}
	return b, err
}

func (j *Job) buildBuffer(b *buffer) error {
	size, err := b.statedSize()
	if err != nil {
		return err
	}
	return j.allocate(b, size)
}

// allocate gives a buffer bytes of its own, or a part of its parent's.
func (j *Job) allocate(b *buffer, size int64) error {
	if b.Parent == nil {
		return b.build(size)
	}
	parent, err := j.buffer(b.Parent, b.element, nil)
	if err != nil {
		return fmt.Errorf("buffer %s: %w", b.Parent.Name, err)
	}
	room := parent.object.Size() - b.Offset
	if size < 0 {
		size = max(room, 0)
	}
	if size > room {
		return fmt.Errorf("%d bytes from offset %d do not lie in %s, which has %d", size, b.Offset, b.Parent.Name, parent.object.Size())
	}
	b.object = parent.object.Part(b.Offset, size)
	return nil
}
