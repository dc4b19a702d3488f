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

// sampleGroups guesses the size of group that a kernel was written for, the likeliest first. What
// the kernel states comes before the shape of its largest local array, and that before the usual sizes.
func sampleGroups(k *program.Kernel, uses kernelUses) (groups []workitem.ID) {
	info := ir.Of(k).Info
	if required := info.RequiredGroupSize; required[0] > 0 {
		return []workitem.ID{{uint64(required[0]), uint64(max(required[1], 1)), uint64(max(required[2], 1))}}
	}
	bound := uint64(cmp.Or(info.MaxGroupSize, maxSampleItems))
	unit := uint64(sampleItems)
	if target := k.Program.Target; target.Dialect.LikeCUDA() || uses.subGroups {
		unit = uint64(cmp.Or(info.SubGroupSize, target.SubGroupSize, 32))
	}
	unit = min(unit, bound)
	add := func(x, y uint64) {
		group := workitem.ID{x, y, 1}
		fits := x*y > 0 && x*y <= bound && x*y%unit == 0
		if fits && (y == 1 || uses.usesY) && !slices.Contains(groups, group) {
			groups = append(groups, group)
		}
	}
	rows, columns := largestLocalArray(uses)
	side := roundDown(min(rows, columns))
	add(side, side)
	if bound < maxSampleItems { // HIP gives every kernel the largest bound
		add(bound/unit*unit, 1)
	}
	add(roundDown(max(rows, columns)), 1)
	for items := unit; items <= bound; items *= 2 {
		add(items, 1)
	}
	add(16, 16)
	add(8, 8)
	add(32, 8)
	return groups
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
