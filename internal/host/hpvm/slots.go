package hpvm

import "github.com/oclsim/oclsim/internal/front/ir"

// slots holds the stores to each variable of a function that is only ever loaded and stored.
// Unoptimised code keeps every parameter and handle in one.
type slots map[ir.Value][]*ir.Instr

func (c *code) slotsOf(f *ir.Function) slots {
	if known := c.slots[f]; known != nil {
		return known
	}
	s := slots{}
	for in := range f.Instrs() {
		if in.Op == ir.Alloca {
			s[in] = nil
		}
	}
	for in := range f.Instrs() {
		for i, arg := range in.Args {
			arg = ir.WithoutCasts(arg)
			switch _, isSlot := s[arg]; {
			case !isSlot || in.Op == ir.Load || in.Op == ir.BitCast || in.IsLifetimeMarker():
			case in.Op == ir.Store && i == 1: // as the address, not as the value
				s[arg] = append(s[arg], in)
			default:
				delete(s, arg)
			}
		}
	}
	c.slots[f] = s
	return s
}

// accessesSlot reports whether a load or a store is of one of its function's slots.
func (c *code) accessesSlot(in *ir.Instr) bool {
	_, isSlot := c.slotsOf(in.Block.Func)[ir.WithoutCasts(in.Address())]
	return isSlot
}

// storesFor returns the stores to the slot that a load reads, if it reads one.
func (c *code) storesFor(load *ir.Instr) []*ir.Instr {
	return c.slotsOf(load.Block.Func)[ir.WithoutCasts(load.Address())]
}

// origin returns the value that v is evidently a copy of.
func (c *code) origin(v ir.Value) ir.Value {
	const mostCopies = 64 // a variable may be assigned to itself
	for range mostCopies {
		v = ir.WithoutCasts(v)
		load, ok := v.(*ir.Instr)
		if !ok || load.Op != ir.Load {
			break
		}
		var source *ir.Instr
		stores := c.storesFor(load)
		for _, store := range stores {
			if len(stores) == 1 || store.Block == load.Block && store.ID < load.ID {
				source = store
			}
		}
		if source == nil || !source.Stored().Type().Equal(load.Typ) {
			break
		}
		v = source.Stored()
	}
	return v
}

// constant returns the integer that v evidently is.
func (c *code) constant(v ir.Value) (n uint64, ok bool) {
	if k, ok := c.origin(v).(*ir.Const); ok && k.IsBits() && k.Typ.Kind == ir.Int {
		return k.Lo, true
	}
	return 0, false
}
