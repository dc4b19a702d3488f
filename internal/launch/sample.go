package launch

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/oclsim/oclsim/internal/front/flatten"
	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/program"
	"github.com/oclsim/oclsim/workitem"
)

const (
	maxSampleElements = 1 << 20
	ampleElements     = 1 << 18
	maxSampleSize     = 256
	maxSamplePrinted  = 1024
	maxSampleMembers  = 64 // that are named for one argument
)

// Sample is a launch that suits a kernel, for a user to start from. It is a guess: one group, sizes
// that equal its width, and buffers that hold a square or a cube of that. Their elements differ,
// since racing writes of one value are excused.
type Sample struct {
	// Launch has no arguments.
	Launch interp.Launch

	args     []string // as --arg takes them
	size     int64    // of the integers that may be sizes
	elements int64    // in a buffer
	output   string
}

// samples returns the launches that may suit a kernel, the likeliest first.
func samples(k *program.Kernel) []*Sample {
	uses := usesOf(k)
	groups := sampleGroups(k, uses)
	all := []*Sample{newSample(k, uses, groups[0], 0)}
	for _, group := range groups {
		all = append(all, newSample(k, uses, group, ampleElements))
	}
	return all
}

func newSample(k *program.Kernel, uses kernelUses, group workitem.ID, minElements int64) *Sample {
	s := &Sample{size: min(int64(group[0]), maxSampleSize)}
	space := workitem.Range{Dims: len(group), Global: group, Local: group}
	s.Launch = interp.Launch{Kernel: k, Range: space, SharedMem: uses.sharedMem(group)}
	s.elements = max(s.size*s.size, sampleItems*int64(group.Volume()))
	if countSizes(k) > 2 {
		s.elements *= s.size
	}
	s.elements = min(max(s.elements, minElements), maxSampleElements)
	for _, param := range k.Params {
		s.addParam(k, param)
	}
	for _, v := range uses.variables {
		s.addVariable(k, v)
	}
	return s
}

// Flags returns the words of each line of the launch's command.
func (s *Sample) Flags() [][]string {
	flags := [][]string{s.sizeFlags()}
	for _, arg := range s.args {
		flags = append(flags, []string{"--arg", arg})
	}
	if s.output != "" && s.elements <= maxSamplePrinted {
		flags = append(flags, []string{"--print", s.output})
	}
	return flags
}

func countSizes(k *program.Kernel) (count int) {
	for _, param := range k.Params {
		if param.Kind != program.ValueParam {
			continue
		}
		for _, scalar := range flatten.Sample(param.Type, 2) {
			if mayBeSize(scalar.Type) {
				count++
			}
		}
	}
	return count
}

func mayBeSize(t *program.Type) bool {
	isInteger := t.Kind == program.SignedType || t.Kind == program.UnsignedType
	return isInteger && t.Size > 1 && t.Enumerators == nil
}

func (s *Sample) sizeFlags() []string {
	group := formatSize(s.Launch.Range.Local)
	flags := []string{"--global", group, "--local", group}
	if s.Launch.Kernel.Program.Target.Dialect.LikeCUDA() {
		flags = []string{"--grid", "1", "--block", group}
	}
	if s.Launch.SharedMem > 0 {
		flags = append(flags, "--shared-mem", fmt.Sprint(s.Launch.SharedMem))
	}
	return flags
}

func (s *Sample) addArg(name, value string) { s.args = append(s.args, name+"="+value) }

func (s *Sample) addParam(k *program.Kernel, param *program.Param) {
	name := param.Name
	if found, _ := findParam(k, name); found != param || !isName(name) || strings.Contains(name, ".") {
		name = strconv.Itoa(param.Index)
	}
	e := elementOf(k, param)
	switch {
	case param.Kind == program.BufferParam:
		s.addBuffer(name, e, 0)
		if !param.Type.Const && param.Space != memory.Constant && !holdsPointers(param.Type) {
			s.output = cmp.Or(s.output, name)
		}
	case param.Kind == program.LocalParam:
		s.addArg(name, fmt.Sprintf("local:%d", roomFor(e, sampleItems*int64(s.Launch.Range.Local.Volume()))))
	case param.Kind == program.ImageParam:
		s.addArg(name, "range:"+sampleExtents(param.Image))
	case param.Kind == program.SamplerParam:
		s.addArg(name, "clamp_to_edge,nearest")
	case holdsPointers(param.Type) && param.Type.Kind != program.PointerType:
		before := len(s.args)
		s.addMembers(name, param.Type, 0)
		if len(s.args) == before {
			s.addArg(name, "zeros:1")
		}
	default:
		s.addArg(name, s.value(e))
	}
}

// addVariable gives buffers to the pointers of a variable that only the host can have set.
func (s *Sample) addVariable(k *program.Kernel, v *program.Variable) {
	initial, _ := ir.Of(v).Init.(*ir.Const)
	isUnset := initial != nil && (initial.Kind == ir.ConstZero || initial.Kind == ir.ConstUndef)
	found, _ := k.Program.Variable(v.Name)
	param, _ := findParam(k, v.Name)
	if isUnset && found == v && param == nil && v.InSource() && holdsPointers(v.Type) {
		s.addMembers(v.Name, v.Type, 0)
	}
}

func isDataPointer(t *program.Type) bool {
	return t.Kind == program.PointerType && flatten.Pointee(t).Kind != program.OpaqueType
}

func holdsPointers(t *program.Type) bool {
	return slices.ContainsFunc(flatten.Sample(t, 1), func(s flatten.Scalar) bool { return isDataPointer(s.Type) })
}

// addBuffer gives a pointer a buffer, and one to each of the pointers in that.
func (s *Sample) addBuffer(name string, e element, depth int) {
	if !holdsPointers(e.declared) || depth > 0 {
		s.addArg(name, fmt.Sprintf("%s:%d", sampleContents(e), roomFor(e, s.elements)))
		return
	}
	count := int64(s.Launch.Range.Local.Volume())
	s.addArg(name, fmt.Sprintf("zeros:%d", count))
	inner := *s
	inner.elements = min(s.elements, maxSampleElements/count)
	inner.addMembers(name+everyElement, e.declared, depth+1)
	s.args = inner.args
}

// addMembers sets the numbers and pointers of a type one by one.
func (s *Sample) addMembers(name string, t *program.Type, depth int) {
	if t.Kind == program.ArrayType && t.Elem != nil {
		s.addMembers(name+everyElement, t.Elem, depth)
		return
	}
	scalars := flatten.Sample(t, maxSampleMembers)
	for _, scalar := range scalars[:min(len(scalars), maxSampleMembers)] {
		part, rest, err := flatten.Member(t, scalar.Path)
		isNameable := err == nil && rest == "" && part.Offset == scalar.Offset && isPath(name+scalar.Path)
		switch {
		case !isNameable || scalar.MaybePadding:
		case isDataPointer(scalar.Type) && 8*scalar.Type.Size == int64(s.Launch.Kernel.Program.Target.PointerBits):
			s.addBuffer(name+scalar.Path, elementOfType(flatten.Pointee(scalar.Type), true), depth)
		case scalar.Type.Kind != program.PointerType:
			s.addArg(name+scalar.Path, s.value(elementOfType(scalar.Type, true)))
		}
	}
}

// roomFor returns how many elements to give for count of them, which is more if their type is unknown.
func roomFor(e element, count int64) int64 {
	const largestElement = 16
	if e.size == 1 && e.untyped {
		return count * largestElement
	}
	return max(min(count, maxSampleElements*largestElement/e.size), 1)
}

func (s *Sample) value(e element) string {
	switch {
	case e.untyped || e.width() > 16 || e.declared.Kind == program.PointerType:
		return "zeros:1"
	case e.width() == 1 && !e.number.isFloat() && e.number.size > 1 && e.declared.Enumerators == nil:
		return fmt.Sprint(s.size)
	}
	return strings.Repeat("1,", int(e.width())-1) + "1"
}

// sampleContents counts up, unless that would make invalid values or the numbers have several types.
func sampleContents(e element) string {
	scalars, _ := flatten.Scalars(e.declared)
	restricted := slices.ContainsFunc(scalars, func(s flatten.Scalar) bool {
		return s.Type.Kind == program.PointerType || s.Type.Kind == program.BoolType || s.Type.Enumerators != nil
	})
	if restricted || e.untyped || e.mixed {
		return "zeros"
	}
	return "range"
}
