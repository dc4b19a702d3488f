package launch

import (
	"cmp"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/program"
	"github.com/oclsim/oclsim/workitem"
)

const (
	sampleItems     = 16   // in a group of which nothing is known, unless it needs whole warps
	maxSampleItems  = 1024 // that every GPU allows
	sharedPerThread = 32   // bytes of dynamic shared memory
	minSampleShared = 4096
)

// kernelUses is what a kernel, and the functions that it calls, name.
type kernelUses struct {
	variables []*program.Variable
	usesY     bool // it reads a work-item's second id
	subGroups bool // it calls a function of OpenCL's sub-groups
}

func usesOf(k *program.Kernel) (uses kernelUses) {
	seen := map[ir.Value]bool{}
	for pending := []ir.Value{ir.Of(k)}; len(pending) > 0; pending = pending[1:] {
		value := pending[0]
		if seen[value] {
			continue
		}
		seen[value] = true
		switch value := value.(type) {
		case *ir.Const:
			if value.Expr != nil {
				pending = append(pending, value.Expr.Args...)
			}
		case *ir.Function:
			uses.subGroups = uses.subGroups || strings.Contains(value.Name, "sub_group")
			for in := range value.Instrs() {
				uses.usesY = uses.usesY || readsSecondID(in)
				pending = append(pending, in.Args...)
			}
		}
	}
	for _, v := range k.Program.Variables {
		if seen[ir.Of(v)] {
			uses.variables = append(uses.variables, v)
		}
	}
	return uses
}

func readsSecondID(in *ir.Instr) bool {
	callee := in.Callee()
	if callee == nil {
		return false
	}
	if strings.HasSuffix(callee.Name, "sreg.tid.y") || strings.HasSuffix(callee.Name, "workitem.id.y") {
		return true
	}
	if !strings.Contains(callee.Name, "get_local_id") || len(in.Arguments()) != 1 {
		return false
	}
	dimension, ok := in.Arguments()[0].(*ir.Const)
	return ok && dimension.Lo == 1
}

// sampleGroup guesses the size of group that a kernel was written for. What the kernel states comes
// first, then the shape of its largest local array.
func sampleGroup(k *program.Kernel, uses kernelUses) workitem.ID {
	info := ir.Of(k).Info
	if required := info.RequiredGroupSize; required[0] > 0 {
		return workitem.ID{uint64(required[0]), uint64(max(required[1], 1)), uint64(max(required[2], 1))}
	}
	least := uint64(sampleItems)
	if target := k.Program.Target; target.Dialect.LikeCUDA() || uses.subGroups {
		least = uint64(cmp.Or(info.SubGroupSize, target.SubGroupSize, 32))
	}
	bound := uint64(cmp.Or(info.MaxGroupSize, maxSampleItems))
	rows, columns := largestLocalArray(uses)
	if side := roundDown(min(rows, columns)); uses.usesY && side > 1 && side*side <= bound {
		return workitem.ID{side, side, 1}
	}
	items := max(roundDown(min(max(rows, columns), bound)), least)
	if isStated := bound < maxSampleItems; isStated { // HIP gives every kernel the largest bound
		items = max(bound/least*least, min(bound, least))
	}
	return workitem.ID{min(items, bound), 1, 1}
}

// largestLocalArray returns the last two extents of that array, of which the first may be 1.
func largestLocalArray(uses kernelUses) (rows, columns uint64) {
	var largest int64
	for _, v := range uses.variables {
		if v.Space != memory.Local || v.Size <= largest || v.Type.Kind != program.ArrayType {
			continue
		}
		largest = v.Size
		rows, columns = 1, 1
		for t := v.Type; t != nil && t.Kind == program.ArrayType; t = t.Elem {
			rows, columns = columns, uint64(t.Len)
		}
	}
	return rows, columns
}

// roundDown returns the greatest power of two up to n, which drops an array's halo or padding.
func roundDown(n uint64) uint64 { return 1 << bits.Len64(n) >> 1 }

// sharedMem returns the dynamic shared memory to give a group.
func (uses kernelUses) sharedMem(group workitem.ID) int64 {
	isDynamic := func(v *program.Variable) bool { return v.Space == memory.Local && v.Size == 0 }
	if !slices.ContainsFunc(uses.variables, isDynamic) {
		return 0
	}
	return max(minSampleShared, sharedPerThread*int64(group.Volume()))
}

func formatSize(size workitem.ID) string {
	text := strconv.FormatUint(size[0], 10)
	for d := 1; d < len(size) && slices.Max(size[d:]) > 1; d++ {
		text += "x" + strconv.FormatUint(size[d], 10)
	}
	return text
}
