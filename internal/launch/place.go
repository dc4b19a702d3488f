package launch

// A struct argument, a variable and a buffer are all bytes with a type, and so each is a buffer here.
// A path such as job.rows[2] leads from one of them to a place. Setting a place that is a pointer
// stores the address of another buffer, and remembers that buffer as the pointer's target, so that a
// path may go on through it.

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/oclsim/oclsim/internal/front/flatten"
	"github.com/oclsim/oclsim/program"
)

// everyElement is the subscript in a path that stands for each element.
const everyElement = "[*]"

// A place is some bytes of a buffer, with their type.
type place struct {
	flatten.Part
	in   *buffer
	name string
}

// whole returns the place of all of a value, a variable or a buffer.
func (b *buffer) whole(name string) place {
	t := b.valueType
	if t == nil {
		t = flatten.Row(cmp.Or(b.element.declared, &program.Type{Kind: program.VoidType}), b.object.Size())
	}
	return place{flatten.Part{Type: t}, b, name}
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
	return param, trimPath(path, flatten.WrapperPath(k, param))
}

// trimPath removes whole members from the start of a path: ".p" from ".p[2]", but not from ".pos".
func trimPath(path, start string) string {
	rest := strings.TrimPrefix(path, start)
	if partOfName, _ := flatten.SplitPath(rest); partOfName != "" {
		return path
	}
	return rest
}
