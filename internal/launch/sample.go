package launch

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/oclsim/oclsim/internal/front/flatten"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/program"
)

// SampleFlags returns the flags of a launch that suits a kernel's parameters, for a user to start
// from. It is a guess: one group, small numbers, and buffers that hold a square of the group's size.
// Their elements differ, since racing writes of one value are excused.
func SampleFlags(k *program.Kernel) [][]string {
	flags := [][]string{sampleSizes(k.Program)}
	var prints []string
	for _, param := range k.Params {
		name := param.Name
		if found, _ := findParam(k, name); found != param || !isName(name) {
			name = strconv.Itoa(param.Index)
		}
		flags = append(flags, []string{"--arg", name + "=" + sampleArg(param, elementOf(k, param))})
		isOutput := param.Kind == program.BufferParam && !param.Type.Const && param.Space != memory.Constant
		if isOutput && prints == nil {
			prints = []string{"--print", name}
		}
	}
	if prints != nil {
		flags = append(flags, prints)
	}
	return flags
}

const sampleItems = 16

func sampleSizes(p *program.Program) []string {
	items := strconv.Itoa(sampleItems)
	if !p.Target.Dialect.LikeCUDA() {
		return []string{"--global", items, "--local", items}
	}
	flags := []string{"--grid", "1", "--block", items}
	for _, v := range p.Variables {
		if v.Space == memory.Local && v.Size == 0 { // dynamic shared memory
			return append(flags, "--shared-mem", "4096")
		}
	}
	return flags
}

func sampleArg(param *program.Param, e element) string {
	count := sampleItems * sampleItems
	if e.size == 1 && e.untyped {
		count *= 16 // room for elements of up to 16 bytes
	}
	switch param.Kind {
	case program.BufferParam:
		return fmt.Sprintf("%s:%d", sampleContents(param.Type, e), count)
	case program.LocalParam:
		return fmt.Sprintf("local:%d", count)
	case program.ImageParam:
		return "range:" + sampleExtents(param.Image)
	case program.SamplerParam:
		return "clamp_to_edge,nearest"
	}
	mayBeSize := e.width() == 1 && !e.number.isFloat() && e.number.size > 1
	switch {
	case e.untyped || e.width() > 16:
		return "zeros:1"
	case mayBeSize:
		return strconv.Itoa(sampleItems)
	}
	return strings.Repeat("1,", int(e.width())-1) + "1"
}

// sampleContents counts up, unless that would make invalid values or the numbers have several types.
func sampleContents(t *program.Type, e element) string {
	scalars, _ := flatten.Scalars(t)
	restricted := slices.ContainsFunc(scalars, func(s flatten.Scalar) bool {
		return s.Type.Kind == program.PointerType || s.Type.Kind == program.BoolType || s.Type.Enumerators != nil
	})
	if restricted || e.untyped || e.mixed {
		return "zeros"
	}
	return "range"
}
