package launch

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/program"
)

// SampleFlags returns the flags of a launch that suits a kernel's parameters, for a user to start
// from. It is a guess: one group, small numbers, and buffers that hold a square of the group's size.
func SampleFlags(k *program.Kernel) [][]string {
	const items = 16
	flags := [][]string{{"--global", strconv.Itoa(items), "--local", strconv.Itoa(items)}}
	if k.Program.Target.Dialect.LikeCUDA() {
		flags = [][]string{{"--grid", "1", "--block", strconv.Itoa(items)}}
		for _, v := range k.Program.Variables {
			if v.Space == memory.Local && v.Size == 0 {
				flags[0] = append(flags[0], "--shared-mem", "4096")
				break
			}
		}
	}
	var prints []string
	for _, param := range k.Params {
		name, e := param.Name, elementOf(k, param)
		if found, _ := findParam(k, name); found != param || !isName(name) {
			name = strconv.Itoa(param.Index)
		}
		count := items * items
		if e.size == 1 && e.untyped {
			count *= 16
		}
		value := ""
		switch param.Kind {
		case program.BufferParam:
			value = fmt.Sprintf("zeros:%d", count)
			if !param.Type.Const && param.Space != memory.Constant && prints == nil {
				prints = []string{"--print", name}
			}
		case program.LocalParam:
			value = fmt.Sprintf("local:%d", count)
		case program.ImageParam:
			value = "zeros:" + sampleExtents(param.Image)
		case program.SamplerParam:
			value = "clamp_to_edge,nearest"
		case program.ValueParam:
			switch {
			case e.untyped || e.width() > 16:
				value = "zeros:1"
			case e.width() == 1 && e.number.kind != floating && e.number.size > 1:
				value = strconv.Itoa(items)
			default:
				value = strings.Repeat("1,", int(e.width())-1) + "1"
			}
		}
		flags = append(flags, []string{"--arg", name + "=" + value})
	}
	if prints != nil {
		flags = append(flags, prints)
	}
	return flags
}
