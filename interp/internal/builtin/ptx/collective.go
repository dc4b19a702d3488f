package ptx

import (
	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/builtin/collective"
	"github.com/oclsim/oclsim/interp/internal/builtin/numeric"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/interp/internal/lanes"
	"github.com/oclsim/oclsim/memory"
)

// findCollective finds the instructions in which the threads of a warp or block work together.
func findCollective(opcode string) operation {
	switch opcode {
	case "bar", "barrier":
		return barrier
	case "shfl":
		return shuffle
	case "vote":
		return single(vote)
	case "match":
		return match
	case "redux":
		return single(reduce)
	case "activemask":
		return single(func(c *call.Call, _ *instruction) emit.Value { return collective.ActiveMask(c, emit.I32) })
	}
	return nil
}

// takeSync waits, if the instruction has .sync, for the mask in the given source, and returns it.
func takeSync(c *call.Call, in *instruction, operation string, maskSource int) emit.Value {
	if !in.take("sync") {
		return collective.NoMask
	}
	mask := in.word(maskSource)
	collective.AwaitLanes(c, operation, in.text, mask)
	return mask
}

func barrier(c *call.Call, in *instruction) []emit.Value {
	in.take("cta")
	aligned := in.take("aligned") || in.opcode == "bar"
	if in.take("warp") {
		in.need(in.take("sync"))
		collective.SyncWarp(c, in.word(0))
		return nil
	}
	form := in.needOneOf("sync", "arrive", "red")
	switch {
	case form == "arrive" || form == "sync" && (len(in.sources) > 1 || !aligned):
		numberedBarrier(c, in, emit.Arrival{Waits: form == "sync", Aligned: aligned})
		return nil
	case form == "red" && len(in.sources) > 2:
		emit.Refuse("%s: a reduction over only some of a block's threads is not supported", in.text)
	}
	number := in.word(0)
	if _, known := number.Constant(); known {
		collective.SyncThreads(c)
	} else {
		collective.SyncThreads(c, emit.Uniform{Name: "barrier number", Value: number})
	}
	if form == "sync" {
		return nil
	}
	op := numeric.Add
	if !in.take("popc") {
		op = numeric.Operator(in.needOneOf("and", "or"))
	}
	return []emit.Value{collective.Reduction(memory.ScopeGroup, op).Of(c, c.Resize(in.predicate(1), emit.I32, false))}
}

// numberedBarrier takes a number, and may take a count of threads.
func numberedBarrier(c *call.Call, in *instruction, arrival emit.Arrival) {
	arrival.Number, arrival.Count = in.word(0), c.Int(emit.I32, 0)
	valid := c.Less(arrival.Number, c.Int(emit.I32, code.NumberedBarriers), false)
	if len(in.sources) > 1 {
		arrival.Count = in.word(1)
		valid = c.And(valid, c.Not(c.NonZero(numeric.Masked(c, arrival.Count, lanes.WarpSize-1))))
	}
	c.TrapIf(c.Not(valid), "a barrier's number must be below 16, and its count a multiple of 32")
	c.Here.Builtin = "a numbered barrier"
	warp := emit.Barrier{Scope: memory.ScopeSubGroup, ExcuseExited: true}
	if !arrival.Aligned {
		warp.Mask, warp.Operation = c.Int(emit.I32, -1), "barrier"
	}
	c.Converge(warp)
	c.Arrive(arrival)
}

// shuffle also says whether the source lane was in range. A lane whose source is not keeps its value.
func shuffle(c *call.Call, in *instruction) []emit.Value {
	const laneBits = 31
	mask := takeSync(c, in, "shuffle", 3)
	lane := collective.SubGroupLocalID(c)
	operand := numeric.Masked(c, in.word(1), laneBits)
	bound := numeric.Masked(c, in.word(2), laneBits)
	segmentMask := numeric.Masked(c, c.ShiftRight(in.word(2), 8, false), laneBits)
	first := c.And(lane, segmentMask)
	limit := c.Or(first, c.And(bound, c.Not(segmentMask)))

	var source emit.Value
	mode := in.needOneOf("up", "down", "bfly", "idx")
	switch mode {
	case "up":
		source = c.Sub(lane, operand)
	case "down":
		source = c.Add(lane, operand)
	case "bfly":
		source = c.Xor(lane, operand)
	default:
		source = c.Or(first, c.And(operand, c.Not(segmentMask)))
	}
	outside := c.Less(limit, source, true)
	if mode == "up" {
		outside = c.Less(source, limit, true)
	}
	return []emit.Value{collective.FromLane(c, in.word(0), c.Select(outside, lane, source), mask), c.Not(outside)}
}

func vote(c *call.Call, in *instruction) emit.Value {
	mask := takeSync(c, in, "vote", 1)
	predicate := in.predicate(0)
	combined := func(op numeric.Operator) emit.Value {
		return collective.Reduction(memory.ScopeSubGroup, op).Among(mask).Vote(c, predicate)
	}
	switch in.needOneOf("all", "any", "uni", "ballot") {
	case "all":
		return combined(numeric.And)
	case "any":
		return combined(numeric.Or)
	case "uni":
		return c.Or(combined(numeric.And), c.Not(combined(numeric.Or)))
	}
	return collective.Ballot(c, emit.I32, predicate, mask)
}

func match(c *call.Call, in *instruction) []emit.Value {
	mask := takeSync(c, in, "match", 1)
	in.need(mask.Valid())
	peers := collective.Match(c, mask, in.source(0))
	if in.needOneOf("any", "all") == "any" {
		return []emit.Value{peers}
	}
	same := c.Equal(peers, collective.Ballot(c, emit.I32, c.Bool(true), mask))
	return []emit.Value{c.Select(same, peers, c.Int(emit.I32, 0)), same}
}

func reduce(c *call.Call, in *instruction) emit.Value {
	op := numeric.Operator(in.needOneOf("add", "min", "max", "and", "or", "xor"))
	in.need(!in.IsFloat())
	x := in.source(0)
	mask := takeSync(c, in, "reduction", 1)
	scan := collective.Reduction(memory.ScopeSubGroup, op).Among(mask)
	scan.Signed = in.signed
	return scan.Of(c, x)
}
