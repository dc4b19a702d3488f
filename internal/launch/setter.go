package launch

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/oclsim/oclsim/internal/base/usertext"
	"github.com/oclsim/oclsim/internal/device"
	"github.com/oclsim/oclsim/internal/front/flatten"
	"github.com/oclsim/oclsim/program"
)

const maxBuffers = 1 << 16

// A setter sets places, for the kernels of one program.
type setter struct {
	job     *Job
	program *device.Program
	launch  *Launch // whose buffers same: may name; nil outside a launch
	// amongSeveral says that the places are set for one launch of several.
	amongSeveral bool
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
	case s.amongSeveral && (p.in.Name != "" || p.in.Variable != ""): // every launch would see the last value
		return errors.New("several launches share it, so set it under the pipeline's buffers or variables")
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
	for at := offset; at < offset+size && len(b.targets) > 0; at++ {
		delete(b.targets, at)
	}
	for at, to := range value.targets {
		b.targets[offset+at] = to
	}
}

// assign carries out a launch's arguments that name members and variables.
func (s setter) assign(assignments []Arg) error {
	// A pointer gets its buffer before a path goes through it, or same: names it.
	rank := func(arg Arg) int {
		if arg.Alias != "" {
			return math.MaxInt
		}
		return strings.Count(arg.Name, ".") + strings.Count(arg.Name, "[")
	}
	slices.SortStableFunc(assignments, func(a, b Arg) int { return cmp.Compare(rank(a), rank(b)) })
	own := s
	own.amongSeveral = len(assignments) > 0 && len(s.job.run.Launches()) > 1
	for _, arg := range assignments {
		if err := own.assignOne(arg); err != nil {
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
	return s.setPath(root, path, arg)
}
