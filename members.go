package oclsim

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/oclsim/oclsim/internal/front/flatten"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/program"
)

// Struct passes a struct by its members' names, or a pointer to one such struct. A name may be a path,
// such as "dims.x" or "rows[2]". A pointer takes what a pointer parameter does, and any other member
// a [Value], a Struct or an [Array]. The members that are left out are zero.
type Struct map[string]Arg

func (s Struct) bind(to *binding, p *program.Param) error {
	members := map[string]Arg{}
	for name, arg := range s {
		members[flatten.AsPath(name)] = arg
	}
	if wrapped := to.wrapperPath(p); wrapped != "" && len(members) == 1 {
		if arg, ok := members[wrapped]; ok {
			return to.bindOne(arg, p)
		}
	}
	return to.bindMembers(p, p.Type, members)
}

// Array passes an array element by element, or a pointer to such an array. It is for elements that
// are or hold pointers.
func Array(elements ...Arg) Arg { return array(elements) }

type array []Arg

func (a array) bind(to *binding, p *program.Param) error {
	t := p.Type
	if p.Kind == program.BufferParam {
		t = flatten.Row(t, int64(len(a))*t.Size)
	}
	members := map[string]Arg{}
	for i, arg := range a {
		members[fmt.Sprintf("[%d]", i)] = arg
	}
	return to.bindMembers(p, t, members)
}

// A boundMember is bound as a parameter of its own would be, and then stored in what holds it.
type boundMember struct {
	param *program.Param
	bytes []byte // in the struct or array
}

// bindMembers binds p to a value of type t, or to a buffer that holds one. Members are keyed by path.
func (b *binding) bindMembers(p *program.Param, t *program.Type, members map[string]Arg) error {
	var bytes []byte
	switch {
	case t.Size > memory.MaxObjectSize:
		return fmt.Errorf("%v is past the limit of %d GiB", t, memory.MaxObjectSize>>30)
	case p.Kind == program.ValueParam:
		bytes = make([]byte, t.Size)
		b.args[p.Index].Bytes = bytes
	case p.Kind == program.BufferParam:
		object, err := memory.New(t.Size)
		if err != nil {
			return err
		}
		bytes = object.Bytes()
		b.owned = append(b.owned, object)
		b.args[p.Index].Object = object
	default:
		return checkKind(p, program.ValueParam)
	}
	for _, path := range slices.Sorted(maps.Keys(members)) {
		if err := b.bindMember(p.Name+path, t, path, members[path], bytes); err != nil {
			return fmt.Errorf("%s%s: %w", p.Name, path, err)
		}
	}
	return nil
}

func (b *binding) bindMember(name string, t *program.Type, path string, arg Arg, holder []byte) error {
	part, rest, err := flatten.Member(t, path)
	if err != nil {
		return err
	}
	if rest != "" {
		return errors.New("the path goes through a pointer; give that a Struct or an Array")
	}
	param := &program.Param{Name: name, Index: len(b.args), Type: part.Type}
	if part.Type.Kind == program.PointerType {
		param.Kind, param.Type = program.BufferParam, flatten.Pointee(part.Type)
	}
	b.args = append(b.args, interp.Arg{})
	if err := b.bindOne(arg, param); err != nil {
		return err
	}
	b.members = append(b.members, boundMember{param, holder[part.Offset : part.Offset+part.Type.Size]})
	return nil
}

// storeMembers must follow copyIn, which gives slices their objects. A member is listed after its own members.
func (b *binding) storeMembers() error {
	for _, m := range b.members {
		arg := b.args[m.param.Index]
		if arg.Object == nil {
			clear(m.bytes)
			copy(m.bytes, arg.Bytes)
			continue
		}
		if !b.lasting[arg.Object] { // another launch may be reading the name
			arg.Object.Name = m.param.Name
		}
		if err := b.program.device.StorePointer(m.bytes, arg.Object, 0); err != nil {
			return fmt.Errorf("%s: %w", m.param.Name, err)
		}
	}
	return nil
}

// isMember reports whether p stands for a member, and is none of the kernel's parameters.
func isMember(k *program.Kernel, p *program.Param) bool { return p.Index >= len(k.Params) }

func (b *binding) wrapperPath(p *program.Param) string {
	if isMember(b.kernel, p) {
		return ""
	}
	return flatten.WrapperPath(b.kernel, p)
}
