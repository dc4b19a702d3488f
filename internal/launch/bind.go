package launch

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/oclsim/oclsim/internal/base/usertext"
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

// matchArgs puts a step's arguments in the order of the kernel's parameters.
func matchArgs(step *Step, k *program.Kernel) ([]*Arg, error) {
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
	args, err := matchArgs(step, k)
	if err != nil {
		return err
	}
	l.Args = make([]interp.Arg, len(args))
	l.buffers = make([]*buffer, len(args))
	for i, param := range k.Params {
		arg := *args[i]
		if arg.Alias != "" {
			arg.Data, err = aliasedData(k, param, args)
			if err != nil {
				return arg.Where.wrap(err)
			}
		}
		l.Args[i], l.buffers[i], err = j.bindArg(k, param, arg)
		if err != nil {
			return arg.errorFor(param, err)
		}
	}
	return nil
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

func (j *Job) bindArg(k *program.Kernel, param *program.Param, arg Arg) (bound interp.Arg, b *buffer, err error) {
	d := arg.Data
	natural := elementOf(k, param)
	switch {
	case d == nil && param.Kind != program.BufferParam:
		err = errors.New("only a pointer to global or constant memory can be null")
	case d == nil:
	case takesObject(param):
		return j.bindObject(param, arg, natural)
	case d.suitsOnlyObjects(param):
		err = errors.New("it does not take a buffer")
	case param.Kind == program.LocalParam:
		bound.LocalSize, err = localSize(d, natural)
	case param.Kind == program.SamplerParam:
		bound.Bytes, err = samplerBytes(d)
	default:
		bound.Bytes, err = valueBytes(d, natural, param.Type)
	}
	return bound, nil, err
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
	switch {
	case !sameKind:
		err = errors.New("an earlier parameter took it as another kind of object")
	case arg.Offset > b.object.Size():
		err = fmt.Errorf("the offset %d is past the buffer's %d bytes", arg.Offset, b.object.Size())
	}
	return interp.Arg{Object: b.object, Offset: arg.Offset}, b, err
}

func localSize(d *Data, natural element) (int64, error) {
	b, err := newBuffer(d, natural)
	if err != nil {
		return 0, err
	}
	hasContents := d.Source == Zeros || countWords(d.Text) > 0
	if d.Shape == nil || hasContents {
		return 0, errors.New("local memory takes a size and no contents: local:COUNT as a flag, or <size=BYTES> in a .sim file")
	}
	return b.statedSize()
}

func valueBytes(d *Data, natural element, t *program.Type) ([]byte, error) {
	b, err := newBuffer(d, natural)
	if err != nil {
		return nil, err
	}
	defer b.release()
	size, err := b.statedSize()
	if err != nil {
		return nil, err
	}
	switch {
	case t.Size == 0: // an empty struct
		return []byte{}, nil
	case size < 0 && (d.Type == "" || d.Source != Values):
		size = t.Size
	case size > t.Size:
		return nil, wrongValueSize(natural, t, size)
	}
	if err := b.build(size); err != nil {
		return nil, err
	}
	// Trailing padding, such as a 3-vector's fourth lane, may be left out.
	size = b.object.Size()
	for at := size; at != t.Size; at++ {
		if !t.IsPadding(at) {
			return nil, wrongValueSize(natural, t, size)
		}
	}
	value := make([]byte, t.Size)
	copy(value, b.object.Bytes())
	return value, nil
}

func wrongValueSize(e element, t *program.Type, size int64) error {
	return fmt.Errorf("a value of type %s takes %s, not %d", e.name, usertext.Count(t.Size, "byte"), size)
}

// buffer returns the one buffer that is made from d. param is the first to take it, or nil.
func (j *Job) buffer(d *Data, natural element, param *program.Param) (*buffer, error) {
	if b := j.buffers[d]; b != nil {
		return b, nil
	}
	b, err := newBuffer(d, natural)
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
