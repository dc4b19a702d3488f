package lower

import (
	"slices"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp/internal/emit"
)

// Clang compiles v.x as a load of all of v, and v.x = a as a load and a store of all of v, yet the
// program touches only that element. Two work-items may each own one element, and the others may be
// uninitialised or write-only. So each vector load and store is narrowed to the elements that count.

// maxNarrowed is the length of the longest vector that is narrowed.
const maxNarrowed = 64

// skippedElements gives, for a load or store, a bit for each element that it leaves alone.
type skippedElements map[*ir.Instr]uint64

func narrowable(t *ir.Type) bool { return t.Kind == ir.Vector && t.Len <= maxNarrowed }

func findSkippedElements(blocks []*ir.Block) skippedElements {
	skipped := skippedElements{}
	needed := map[*ir.Instr]uint64{} // by vector: the elements that its uses so far need
	need := func(v ir.Value, elements uint64) {
		if in, ok := v.(*ir.Instr); ok && narrowable(in.Typ) {
			needed[in] |= elements
		}
	}
	for _, block := range blocks {
		for _, in := range block.Instrs {
			if in.Op == ir.Phi {
				for _, arg := range in.Args {
					need(arg, ^uint64(0))
				}
			}
		}
	}
	for _, block := range slices.Backward(blocks) {
		for at, in := range slices.Backward(block.Instrs) {
			wanted := ^uint64(0)
			if narrowable(in.Typ) {
				if elements, used := needed[in]; used || isOverwritten(in, block.Instrs[at+1:]) {
					wanted = elements
				}
			}
			index, known := constantInt(in.Args, len(in.Args)-1)
			switch {
			case len(in.Args) == 0:
			case subscripted(in, block.Instrs[:at]) != nil:
				need(in.Args[0], 0)
			case in.Op == ir.InsertElement && !known && wanted == 0:
				need(in.Args[0], 0)
			case in.Op == ir.Load && narrowable(in.Typ) && ^wanted != 0:
				skipped[in] = ^wanted
			case in.Op == ir.Store && narrowable(in.Args[0].Type()):
				unchanged := unchangedElements(in, block.Instrs[:at])
				need(in.Args[0], ^unchanged)
				if unchanged != 0 {
					skipped[in] = unchanged
				}
			case in.Op == ir.ExtractElement && known:
				need(in.Args[0], 1<<uint64(index))
			case in.Op == ir.InsertElement && known:
				need(in.Args[0], wanted&^(1<<uint64(index)))
			case in.Op == ir.ShuffleVector && narrowable(in.Typ):
				need(in.Args[0], 0)
				need(in.Args[1], 0)
				for i, from := range in.Indices {
					if width := int(in.Args[0].Type().Len); from >= 0 && wanted>>i&1 != 0 {
						need(in.Args[from/width], 1<<(from%width))
					}
				}
			default:
				for _, arg := range in.Args {
					need(arg, ^uint64(0))
				}
			}
		}
	}
	return skipped
}

// isOverwritten recognises the load that clang leaves unused in v.yx = a, given what follows it.
func isOverwritten(load *ir.Instr, after []*ir.Instr) bool {
	if load.Op != ir.Load || load.Volatile {
		return false
	}
	next := slices.IndexFunc(after, func(in *ir.Instr) bool { return in.Op != ir.ShuffleVector })
	return after[next].Op == ir.Store && after[next].Args[1] == load.Args[0]
}

// subscripted recognises v[i] and v[i] = x with an index that is not constant, given the
// extractelement or the store. It returns the load of all of v, or nil. A private v is left whole,
// so that it can live in registers.
func subscripted(in *ir.Instr, before []*ir.Instr) *ir.Instr {
	picking := in
	if in.Op == ir.Store {
		picking = ir.AsInstr(in.Args[0])
		if picking == nil || picking.Op != ir.InsertElement {
			return nil
		}
	} else if in.Op != ir.ExtractElement {
		return nil
	}
	load := ir.AsInstr(picking.Args[0])
	if _, known := constantInt(picking.Args, len(picking.Args)-1); known || in.Block.Func.Optimized {
		return nil
	}
	if load == nil || load.Op != ir.Load || !narrowable(load.Typ) || load.Typ.Elem.Bits%8 != 0 {
		return nil
	}
	variable := ir.AsInstr(ir.WithoutCasts(load.Args[0]))
	isPrivate := variable != nil && variable.Op == ir.Alloca
	storesElsewhere := in.Op == ir.Store && in.Args[1] != load.Args[0]
	if isPrivate || storesElsewhere || !follows(load, before) {
		return nil
	}
	return load
}

// element returns the pointer, field and checks with which an instruction accesses just the element
// that its index picks, if it is one that subscripted recognises.
func (f *frame) element(in *ir.Instr, index ir.Value) (p emit.Value, field []emit.Field, how emit.Access, ok bool) {
	if _, known := constantInt([]ir.Value{index}, 0); known || in.Block == nil {
		return p, nil, how, false
	}
	load := subscripted(in, in.Block.Instrs[:slices.Index(in.Block.Instrs, in)])
	if load == nil {
		return p, nil, how, false
	}
	field, how = f.fieldsOf(load.Typ.Elem), f.access(load, load.Args[0])
	size := f.layout.Size(load.Typ.Elem)
	how.Align = min(how.Align, size)
	how.Subscripts = append(how.Subscripts, emit.Subscript{Index: f.scalar(index), Bound: load.Typ.Len})
	return f.Offset(f.scalar(load.Args[0]), f.scalar(index), size), field, how, true
}

// unchangedElements returns the elements that a store puts back just as it loaded them.
func unchangedElements(store *ir.Instr, before []*ir.Instr) (unchanged uint64) {
	for i := range int(store.Args[0].Type().Len) {
		source, element := elementSource(store.Args[0], i)
		load, ok := source.(*ir.Instr)
		if ok && load.Op == ir.Load && source != store.Args[0] && element == i && load.Args[0] == store.Args[1] && follows(load, before) {
			unchanged |= 1 << i
		}
	}
	return unchanged
}

// follows reports whether a load is among the last of before, with nothing after it that may write.
func follows(load *ir.Instr, before []*ir.Instr) bool {
	for _, in := range slices.Backward(before) {
		switch in.Op {
		case ir.Store, ir.Call, ir.AtomicRMW, ir.CmpXchg, ir.Fence:
			return false
		case ir.Load:
			if in == load {
				return true
			}
		}
	}
	return false
}

// elementSource follows an element of a vector back through inserts and shuffles. It returns the
// vector and index that it came from; a scalar and -1; or nil for an element that is undef.
func elementSource(v ir.Value, element int) (ir.Value, int) {
	for range 2 * maxNarrowed {
		if c, ok := v.(*ir.Const); ok && c.Kind == ir.ConstUndef {
			return nil, -1
		} else if ok && c.Kind == ir.ConstAggregate {
			v, element = c.Elems[element], -1
			continue
		}
		in, ok := v.(*ir.Instr)
		if !ok {
			break
		}
		if index, known := constantInt(in.Args, 2); in.Op == ir.InsertElement && known {
			if int(index) == element {
				return in.Args[1], -1
			}
			v = in.Args[0]
		} else if in.Op == ir.ShuffleVector {
			from, width := in.Indices[element], int(in.Args[0].Type().Len)
			if from < 0 {
				return nil, -1
			}
			v, element = in.Args[from/width], from%width
		} else {
			break
		}
	}
	return v, element
}
