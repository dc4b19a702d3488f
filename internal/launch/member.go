package launch

// A struct argument, a variable and a buffer are all bytes with a type, and so each is a buffer here.
// A path such as job.rows[2] leads from one of them to a place. Setting a place that is a pointer
// stores the address of another buffer, and remembers that buffer as the pointer's target, so that a
// path may go on through it.

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/oclsim/oclsim/internal/base/usertext"
	"github.com/oclsim/oclsim/internal/device"
	"github.com/oclsim/oclsim/internal/front/flatten"
	"github.com/oclsim/oclsim/program"
)

const (
	everyElement = "[*]" // in a path
	maxBuffers   = 1 << 16
)

// A place is some bytes of a buffer, with their type.
type place struct {
	flatten.Part
	in   *buffer
	name string
}

// elements returns the place of all of a buffer, as an array.
func (b *buffer) elements(name string) place {
	t := cmp.Or(b.element.declared, &program.Type{Kind: program.VoidType})
	return place{flatten.Part{Type: flatten.Row(t, b.object.Size())}, b, name}
}

// whole returns the place of all of a value, a variable or a buffer.
func (b *buffer) whole(name string) place {
	if b.valueType == nil {
		return b.elements(name)
	}
	return place{flatten.Part{Type: b.valueType}, b, name}
}

func (p place) isPointer() bool { return p.Type.Kind == program.PointerType }

// pointee returns the buffer that a pointer was given, as an array of what it points to.
func (p place) pointee() (place, error) {
	target := p.in.targets[p.Offset]
	if target == nil {
		return place{}, fmt.Errorf("%s has not been given a buffer", p.name)
	}
	row := flatten.Row(flatten.Pointee(p.Type), target.object.Size()-target.offset)
	return place{flatten.Part{Type: row, Offset: target.offset}, target.buffer, p.name}, nil
}

// follow returns the place that a path leads to. A member of an array is that of its first element.
func (p place) follow(path string) (_ place, err error) {
	name := p.name + path
	for path != "" {
		if p.isPointer() {
			p, err = p.pointee()
			if err != nil {
				return place{}, err
			}
		}
		if p.Type.Kind == program.ArrayType && path[0] == '.' {
			path = "[0]" + path
		}
		part, rest, err := flatten.Member(p.Type, path)
		if err != nil {
			return place{}, err
		}
		part.Offset += p.Offset
		p = place{part, p.in, strings.TrimSuffix(name, rest)}
		path = rest
	}
	return p, nil
}

// A target is where a stored pointer points.
type target struct {
	*buffer
	offset int64
}

// withTargets returns some buffers, then those that their pointers lead to, each once.
func withTargets(buffers []*buffer) (all []*buffer) {
	seen := map[*buffer]bool{nil: true}
	add := func(b *buffer) {
		if !seen[b] {
			seen[b] = true
			all = append(all, b)
		}
	}
	for _, b := range buffers {
		add(b)
	}
	for i := 0; i < len(all); i++ {
		for _, offset := range slices.Sorted(maps.Keys(all[i].targets)) {
			add(all[i].targets[offset].buffer)
		}
	}
	return all
}

// A setter sets places, for the kernels of one program.
type setter struct {
	job     *Job
	program *device.Program
	launch  *Launch // whose buffers same: may name; nil outside a launch
}

// finishBuffers sets the members and pointers of the buffers that were made since the last call.
// That is put off until now because pointers may form cycles.
func (s setter) finishBuffers() error {
	for len(s.job.unfinished) > 0 {
		b := s.job.unfinished[0]
		s.job.unfinished = s.job.unfinished[1:]
		if err := s.finish(b); err != nil {
			return err
		}
	}
	return nil
}

func (s setter) finish(b *buffer) error {
	for _, pointer := range slices.Concat(b.listed, b.Pointers) {
		if err := s.setPointerAt(b, pointer); err != nil {
			return pointer.Where.errorf("the pointer at byte %d of %s: %w", pointer.At, b.object.Name, err)
		}
	}
	for _, member := range b.Members {
		if err := s.setPath(b.whole(b.object.Name), flatten.AsPath(member.Name), member); err != nil {
			return member.Where.errorf("member %s of %s: %w", member.Name, b.object.Name, err)
		}
	}
	return nil
}

func (s setter) setPointerAt(b *buffer, pointer Pointer) error {
	t := &program.Type{Kind: program.PointerType, Size: int64(s.program.Target.PointerBits / 8)}
	t = cmp.Or(flatten.PointerAt(b.element.declared, pointer.At), t)
	if pointer.At > b.object.Size()-t.Size {
		return fmt.Errorf("there are only %s", usertext.Count(b.object.Size(), "byte"))
	}
	name := fmt.Sprintf("%s+%d", b.object.Name, pointer.At)
	return s.setPointer(place{flatten.Part{Type: t, Offset: pointer.At}, b, name}, pointer.Arg)
}

// setPath sets the place that a path leads to or, for [*], each such place.
func (s setter) setPath(from place, path string, arg Arg) error {
	path, rest, each := strings.Cut(path, everyElement)
	p, err := from.follow(path)
	switch {
	case err != nil:
		return err
	case each:
		return s.setEach(p, rest, arg)
	case p.isPointer():
		return s.setPointer(p, arg)
	}
	return s.setValue(p, arg)
}

func (s setter) setEach(array place, path string, arg Arg) (err error) {
	if array.isPointer() {
		array, err = array.pointee()
		if err != nil {
			return err
		}
	}
	if array.Type.Elem == nil {
		return fmt.Errorf("%v is not an array", array.Type)
	}
	for i := range array.Type.Len {
		own := arg
		if arg.Data != nil && arg.Data.Name == "" {
			own.Data = new(*arg.Data)
		}
		if err := s.setPath(array, fmt.Sprintf("[%d]%s", i, path), own); err != nil {
			return err
		}
	}
	return nil
}

func (s setter) setPointer(p place, arg Arg) error {
	to, err := s.targetOf(p, arg)
	if err != nil {
		return err
	}
	bytes := p.in.object.Bytes()[p.Offset : p.Offset+p.Type.Size]
	p.in.object.Define(p.Offset, p.Type.Size)
	if to == nil {
		clear(bytes)
		delete(p.in.targets, p.Offset)
		return nil
	}
	if err := to.checkOffset(arg.Offset); err != nil {
		return err
	}
	if p.in.targets == nil {
		p.in.targets = map[int64]*target{}
	}
	p.in.targets[p.Offset] = &target{to, arg.Offset}
	return s.program.StorePointer(bytes, to.object, arg.Offset)
}

// targetOf returns the buffer that an argument gives a pointer, or nil for null.
func (s setter) targetOf(p place, arg Arg) (*buffer, error) {
	switch {
	case arg.Alias != "" && s.launch != nil:
		_, b, err := s.job.findBufferOf(s.launch, arg.Alias)
		return b, err
	case arg.Data == nil:
		return nil, nil
	case len(s.job.buffers) >= maxBuffers:
		return nil, fmt.Errorf("the run is past the limit of %d buffers", maxBuffers)
	}
	b, err := s.job.buffer(arg.Data, elementOfType(flatten.Pointee(p.Type), true), nil)
	if err != nil {
		return nil, err
	}
	b.object.Name = cmp.Or(b.object.Name, p.name)
	return b, nil
}

func (s setter) setValue(p place, arg Arg) error {
	d := arg.Data
	if d == nil || d.Name != "" || d.ModeSet || d.Format != "" {
		return fmt.Errorf("%s is not a pointer, so it takes a value", p.Type.Declare(p.name))
	}
	value, err := newValue(d, elementOfType(flatten.Innermost(p.Type), true), p.Type)
	if err != nil {
		return err
	}
	value.object.Name = p.name
	if err := s.finish(value); err != nil {
		return err
	}
	p.in.overwrite(p.Offset, value)
	return nil
}

// overwrite copies a value into the buffer, with the targets of its pointers.
func (b *buffer) overwrite(offset int64, value *buffer) {
	size := int64(copy(b.object.Bytes()[offset:], value.object.Bytes()))
	b.object.Define(offset, size)
	if b.targets == nil {
		b.targets = map[int64]*target{}
	}
	maps.DeleteFunc(b.targets, func(at int64, _ *target) bool { return offset <= at && at < offset+size })
	for at, to := range value.targets {
		b.targets[offset+at] = to
	}
}

// assign carries out a launch's arguments that name members and variables.
func (s setter) assign(assignments []Arg) error {
	// A pointer gets its buffer before a path goes through it, or same: names it.
	depth := func(arg Arg) int { return strings.Count(arg.Name, ".") + strings.Count(arg.Name, "[") }
	slices.SortStableFunc(assignments, func(a, b Arg) int {
		return cmp.Or(min(len(a.Alias), 1)-min(len(b.Alias), 1), depth(a)-depth(b))
	})
	for _, arg := range assignments {
		if err := s.assignOne(arg); err != nil {
			return arg.Where.errorf("%s: %w", arg.Name, err)
		}
		if err := s.finishBuffers(); err != nil {
			return err
		}
	}
	return nil
}

func (s setter) assignOne(arg Arg) error {
	root, path, err := s.job.rootOf(s.launch, arg.Name)
	if err != nil {
		return err
	}
	lasts := root.in.Name != "" || root.in.Variable != ""
	if lasts && len(s.job.run.Launches()) > 1 {
		return errors.New("several launches share it, so set it under the pipeline's buffers or variables")
	}
	return s.setPath(root, path, arg)
}

// rootOf returns the argument or the variable that a name starts with, and the path that follows.
func (j *Job) rootOf(l *Launch, text string) (root place, path string, err error) {
	param, path := splitAtParam(l.Kernel, text)
	if param == nil {
		name, path := splitAtVariable(l.Program.Program, text)
		b, err := j.variable(l.Program, name)
		if err != nil {
			return place{}, "", err
		}
		return b.whole(name), path, nil
	}
	b := cmp.Or(l.buffers[param.Index], l.values[param.Index])
	if b == nil {
		return place{}, "", fmt.Errorf("argument %d (%s) has no contents", param.Index, param)
	}
	if param.Kind != program.BufferParam {
		return b.whole(param.Name), path, nil
	}
	offset := l.Args[param.Index].Offset
	row := flatten.Row(param.Type, b.object.Size()-offset)
	return place{flatten.Part{Type: row, Offset: offset}, b, strings.TrimSuffix(text, path)}, path, nil
}

// splitAtParam returns the parameter that a name starts with, or nil, and the path that follows.
func splitAtParam(k *program.Kernel, text string) (*program.Param, string) {
	if param, err := findParam(k, text); err == nil { // a name in IR may hold a dot
		return param, ""
	}
	name, path := flatten.SplitPath(text)
	param, err := findParam(k, name)
	if err != nil {
		return nil, ""
	}
	return param, strings.TrimPrefix(path, flatten.WrapperPath(k, param))
}
