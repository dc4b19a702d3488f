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
	l.Args, l.buffers = make([]interp.Arg, len(args)), make([]*buffer, len(args))
	for i, param := range k.Params {
		arg := *args[i]
		if arg.Alias != "" {
			other, err := findParam(k, arg.Alias)
			if err == nil && (args[other.Index].Data == nil || other.Kind != param.Kind || param.Kind != program.BufferParam && param.Kind != program.ImageParam) {
				err = fmt.Errorf("%s has no buffer of its own that %s could share", other.Name, param.Name)
			}
			if err != nil {
				return arg.Where.wrap(err)
			}
			arg.Data = args[other.Index].Data
		}
		if l.Args[i], l.buffers[i], err = j.bindArg(k, param, arg); err != nil {
			purpose := fmt.Sprintf("argument %d (%s)", i, param)
			if _, inValues := errors.AsType[lineError](err); inValues {
				return arg.Data.errorIn(purpose, err)
			}
			if arg.Data != nil && arg.Data.Name != "" {
				purpose += ", buffer " + arg.Data.Name
			}
			return arg.Where.errorf("%s: %w", purpose, err)
		}
	}
	return nil
}

func (j *Job) bindArg(k *program.Kernel, param *program.Param, arg Arg) (bound interp.Arg, b *buffer, err error) {
	d, natural := arg.Data, elementOf(k, param)
	isObject := param.Kind == program.BufferParam || param.Kind == program.ImageParam
	switch {
	case d == nil && param.Kind != program.BufferParam:
		err = errors.New("only a pointer to global or constant memory can be null")
	case d == nil:
	case !isObject && (d.Name != "" || d.ModeSet || d.Format != "" || d.Source == Uninitialized && param.Kind != program.LocalParam):
		err = errors.New("it does not take a buffer")
	case param.Kind == program.LocalParam:
		bound.LocalSize, err = localSize(d, natural)
	case param.Kind == program.SamplerParam:
		bound.Bytes, err = samplerBytes(d)
	case param.Kind == program.ValueParam:
		bound.Bytes, err = valueBytes(d, natural, param.Type)
	default:
		if b, err = j.buffer(d, natural, param); err != nil {
			break
		}
		bound.Object, bound.Offset = b.object, arg.Offset
		if image := b.object.Image; (image != nil) != (param.Kind == program.ImageParam) || image != nil && image.Kind != param.Image {
			err = errors.New("an earlier parameter took it as another kind of object")
		} else if arg.Offset > b.object.Size() {
			err = fmt.Errorf("the offset %d is past the buffer's %d bytes", arg.Offset, b.object.Size())
		}
	}
	return bound, b, err
}

func localSize(d *Data, natural element) (int64, error) {
	b, err := newBuffer(d, natural)
	if err != nil {
		return 0, err
	}
	if d.Shape == nil || d.Source != Unspecified && d.Source != Uninitialized && countWords(d.Text) > 0 || d.Source == Zeros {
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
		var size int64
		if size, err = b.statedSize(); err == nil {
			err = j.allocate(b, size)
		}
	}
	if err != nil {
		return nil, err
	}
	b.object.Name = d.Name
	if d.Parent == nil || d.ModeSet {
		b.object.Mode = d.Mode
	}
	if d.Mask != "" {
		err = b.applyMask()
	}
	return b, err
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
