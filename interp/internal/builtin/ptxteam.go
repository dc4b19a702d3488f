package builtin

import (
	"strings"

	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/memory"
)

// ptxTeam finds the instructions in which the threads of a warp or block work together.
func ptxTeam(opcode string) ptxOp {
	switch opcode {
	case "bar", "barrier":
		return ptxBarrier
	case "shfl":
		return ptxShuffle
	case "vote":
		return single(ptxVote)
	case "match":
		return ptxMatch
	case "redux":
		return single(func(in *ptxInstr) emit.Value {
			operator := in.take("add", "min", "max", "and", "or", "xor")
			in.need(operator != "" && !in.IsFloat())
			return in.combined(memory.ScopeSubGroup, code.Reduce, operator, in.isSigned, in.source(0), in.meet("reduction", 1))
		})
	case "activemask":
		return single(func(in *ptxInstr) emit.Value { return in.ballot(emit.I32, in.Bool(true), emit.Value{}) })
	}
	return nil
}

// specialRegister returns an id or size by PTX's name, as an I32.
func (c *Call) specialRegister(name string) (emit.Value, bool) {
	name, axis, _ := strings.Cut(strings.Replace(name, "lanemask.", "lanemask_", 1), ".")
	if d := strings.Index("xyz", axis); len(axis) == 1 && d >= 0 {
		q, ok := map[string]code.Question{"tid": code.LocalID, "ntid": code.LocalSize, "ctaid": code.GroupID, "nctaid": code.NumGroups}[name]
		return c.Resize(c.Query(q, d), emit.I32, false), ok
	}
	mine := c.laneBit(emit.I32)
	lower := c.Sub(mine, c.int32(1))
	switch name {
	case "laneid":
		return c.subGroupLocalID(), true
	case "warpid":
		return c.wholeSubGroups(c.indexInGroup()), true
	case "warpsize", "WARP_SZ":
		return c.fullSubGroupSize(), true
	case "smid":
		return c.int32(0), true
	case "nsmid":
		return c.int32(1), true
	case "dynamic_smem_size":
		return c.Resize(c.Query(code.SharedMemSize, 0), emit.I32, false), true
	case "lanemask_eq":
		return mine, true
	case "lanemask_lt":
		return lower, true
	case "lanemask_le":
		return c.Or(lower, mine), true
	case "lanemask_ge":
		return c.Not(lower), true
	case "lanemask_gt":
		return c.Not(c.Or(lower, mine)), true
	}
	return emit.Value{}, false
}

func (c *Call) laneBit(t emit.Type) emit.Value {
	return c.Shl(c.Int(t, 1), c.Resize(c.subGroupLocalID(), t, false))
}

// blockBarrier is __syncthreads.
func (c *Call) blockBarrier(uniform ...emit.Uniform) {
	c.Here.Builtin = "__syncthreads"
	c.Converge(emit.Barrier{Scope: memory.ScopeGroup, Fences: c.sharedSpaces(), ExcuseExited: true, Uniform: uniform})
}

// warpBarrier is __syncwarp.
func (c *Call) warpBarrier(mask emit.Value) {
	c.Here.Builtin = "__syncwarp"
	c.Converge(emit.Barrier{Scope: memory.ScopeSubGroup, Fences: c.sharedSpaces(), Mask: mask, ExcuseExited: true})
}

// warpMeeting waits for the lanes that a mask names before an operation, and orders no memory.
func (c *Call) warpMeeting(operation string, mask emit.Value) {
	c.Here.Builtin = "a warp " + operation
	c.Converge(emit.Barrier{Scope: memory.ScopeSubGroup, Mask: mask, ExcuseExited: true})
}

// ballot returns a bit for each active lane with the same mask where an I1 is true. Without a mask
// that is every active lane of the warp.
func (c *Call) ballot(t emit.Type, predicate, mask emit.Value) emit.Value {
	return c.combined(memory.ScopeSubGroup, code.Reduce, "or", false, c.And(c.laneBit(t), c.Resize(predicate, t, true)), mask)
}

// peers returns a bit for each lane of the mask that has the same key.
func (c *Call) peers(mask, key emit.Value) emit.Value {
	return c.And(c.combined(memory.ScopeSubGroup, code.Reduce, "or", false, c.laneBit(mask.Type), key), mask)
}

// fromLane returns x as a lane of the warp has it, which is undefined if the mask leaves that lane out.
func (c *Call) fromLane(x, lane, mask emit.Value) emit.Value {
	if mask.Valid() {
		const nobody = 1 << 16
		named := c.bitSet(c.Shr(mask, c.Resize(lane, mask.Type, false), false), 0)
		lane = c.Select(c.Or(named, c.Equal(mask, c.Int(mask.Type, -1))), lane, c.int32(nobody))
	}
	return c.Shuffle(memory.ScopeSubGroup, x, lane)
}

// meet waits, if the instruction has .sync, for the mask in the given operand, and returns it.
func (in *ptxInstr) meet(operation string, operand int) (mask emit.Value) {
	if in.has("sync") {
		mask = in.word(operand)
		in.warpMeeting(operation, mask)
	}
	return mask
}

func ptxBarrier(in *ptxInstr) []emit.Value {
	in.has("cta")
	in.has("aligned")
	if in.has("warp") {
		in.need(in.has("sync"))
		in.warpBarrier(in.word(0))
		return nil
	}
	operands, form := 1, in.take("sync", "red")
	if form == "red" {
		operands++
	}
	if form == "" || len(in.sources) != operands {
		emit.Refuse("%s: a barrier for only some of a block's threads is not supported", in.text)
	}
	if _, known := in.word(0).Constant(); known {
		in.blockBarrier()
	} else {
		in.blockBarrier(emit.Uniform{Name: "barrier number", Value: in.word(0)})
	}
	if form == "sync" {
		return nil
	}
	operator := in.take("popc", "and", "or")
	if operator == "popc" {
		operator = "add"
	}
	in.need(operator != "")
	vote := in.Resize(in.sourceAs(1, emit.I1), emit.I32, false)
	return []emit.Value{in.combined(memory.ScopeGroup, code.Reduce, operator, false, vote, emit.Value{})}
}

// ptxShuffle also says whether the source lane was in range. A lane whose source is not keeps its value.
func ptxShuffle(in *ptxInstr) []emit.Value {
	mask, lane := in.meet("shuffle", 3), in.subGroupLocalID()
	operand, bound, segment := in.masked(in.word(1), 31), in.masked(in.word(2), 31), in.masked(in.ShiftRight(in.word(2), 8, false), 31)
	first := in.And(lane, segment)
	limit := in.Or(first, in.And(bound, in.Not(segment)))
	var source emit.Value
	mode := in.take("up", "down", "bfly", "idx")
	switch mode {
	case "up":
		source = in.Sub(lane, operand)
	case "down":
		source = in.Add(lane, operand)
	case "bfly":
		source = in.Xor(lane, operand)
	default:
		in.need(mode == "idx")
		source = in.Or(first, in.And(operand, in.Not(segment)))
	}
	outside := in.Less(limit, source, true)
	if mode == "up" {
		outside = in.Less(source, limit, true)
	}
	return []emit.Value{in.fromLane(in.word(0), in.Select(outside, lane, source), mask), in.Not(outside)}
}

func ptxVote(in *ptxInstr) emit.Value {
	mask, predicate := in.meet("vote", 1), in.sourceAs(0, emit.I1)
	vote := func(operator string) emit.Value {
		return in.vote(memory.ScopeSubGroup, code.Reduce, operator, predicate, mask)
	}
	switch in.take("all", "any", "uni", "ballot") {
	case "all":
		return vote("and")
	case "any":
		return vote("or")
	case "uni":
		return in.Or(vote("and"), in.Not(vote("or")))
	}
	return in.ballot(emit.I32, predicate, mask)
}

func ptxMatch(in *ptxInstr) []emit.Value {
	mask := in.meet("match", 1)
	in.need(mask.Valid())
	peers := in.peers(mask, in.source(0))
	if in.take("any", "all") == "any" {
		return []emit.Value{peers}
	}
	same := in.Equal(peers, in.ballot(emit.I32, in.Bool(true), mask))
	return []emit.Value{in.Select(same, peers, in.int32(0)), same}
}
