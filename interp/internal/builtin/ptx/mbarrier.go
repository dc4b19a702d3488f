package ptx

import (
	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/builtin/numeric"
	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
)

// An mbarrier is a word of shared memory, so that its bounds and definedness are checked as any
// other's. The word only counts, with relaxed updates. What the barrier orders is told to the plugins.
// An arrival's token is the word as it was before.

// The fields of the word.
const (
	countBits     = 20
	countMask     = 1<<countBits - 1 // the arrivals that the phase still lacks
	expectedShift = countBits        // those of a whole phase
	parityShift   = 63
)

// drops is set in arrived's operand for arrivals that later phases no longer expect.
const drops = 1 << 32

// arrived returns the word after some arrivals.
func arrived(word, operand uint64) uint64 {
	count, pending := operand&countMask, word&countMask
	expected, parity := word>>expectedShift&countMask, word>>parityShift
	if operand&drops != 0 {
		expected -= min(count, expected)
	}
	if count < pending {
		return parity<<parityShift | expected<<expectedShift | (pending - count)
	}
	return (parity^1)<<parityShift | expected<<expectedShift | expected
}

// A barrierObject builds the operations on one mbarrier.
type barrierObject struct {
	*call.Call
	pointer, address emit.Value
}

func takeBarrierObject(c *call.Call, in *instruction) barrierObject {
	in.takeOneOf("shared", "shared::cta")
	in.take("cta")
	in.space = memory.Local
	c.Here.Builtin = "an mbarrier"
	p := in.address()
	return barrierObject{c, p, c.Bitcast(p, emit.I64)}
}

func mbarrier(c *call.Call, in *instruction) []emit.Value {
	form := in.needOneOf("init", "inval", "arrive", "arrive_drop", "test_wait", "pending_count")
	if form == "pending_count" {
		return []emit.Value{numeric.Masked(c, in.word(0), countMask)}
	}
	b := takeBarrierObject(c, in)
	switch form {
	case "init":
		b.init(in.word(1))
		return nil
	case "inval": // libcu++ orders this after the last use by a relaxed count alone
		b.AtomicStore(b.pointer, c.Int(emit.I64, 0), b.relaxed())
		return nil
	case "test_wait":
		in.take("acquire")
		if in.take("parity") {
			return []emit.Value{b.test(c.Resize(numeric.Masked(c, in.word(1), 1), emit.I64, false))}
		}
		return []emit.Value{b.test(c.ShiftRight(in.source(1), parityShift, false))}
	}
	in.take("release")
	mayComplete := !in.take("noComplete")
	count := c.Int(emit.I32, 1)
	if len(in.sources) > 1 {
		count = in.word(1)
	}
	c.Sync(plugins.SyncArrive, b.address, emit.Value{})
	return []emit.Value{b.count(count, form == "arrive_drop", mayComplete)}
}

// trackCopies is cp.async.mbarrier.arrive. Without noinc it adds the arrival that it makes.
func trackCopies(c *call.Call, in *instruction) {
	in.need(in.take("arrive"))
	b := takeBarrierObject(c, in)
	c.Sync(plugins.SyncTrack, b.address, emit.Value{})
	if in.take("noinc") {
		b.count(c.Int(emit.I32, 1), false, true)
	} else {
		b.read()
	}
}

func (b barrierObject) relaxed() emit.Ordering { return b.Ordering(memory.Relaxed, memory.ScopeGroup) }

func (b barrierObject) read() emit.Value { return b.AtomicLoad(b.pointer, emit.I64, b.relaxed()) }

func (b barrierObject) init(count emit.Value) {
	count = b.Resize(numeric.Masked(b.Call, count, countMask), emit.I64, false)
	b.Store(b.pointer, []emit.Value{b.Or(count, b.Shl(count, b.Int(emit.I64, expectedShift)))}, 8)
}

// count takes some arrivals off the phase, and returns their token.
func (b barrierObject) count(arrivals emit.Value, drop, mayComplete bool) emit.Value {
	arrivals = b.Resize(arrivals, emit.I64, false)
	operand := arrivals
	if drop {
		operand = b.Or(operand, b.Int(emit.I64, drops))
	}
	token := b.AtomicApply(arrived, b.pointer, operand, b.relaxed())
	pending := numeric.Masked(b.Call, token, countMask)
	b.If(b.Not(b.Less(arrivals, pending, false)), func() {
		excess := b.And(b.Less(b.Freeze(pending), arrivals, false), b.NonZero(b.Freeze(token)))
		b.TrapIf(b.Or(excess, b.Bool(!mayComplete)), "more arrivals than the barrier's phase allows")
		b.Sync(plugins.SyncComplete, b.address, emit.Value{})
	}, nil)
	return token
}

// test reports whether the phase that has an I64 parity is over.
func (b barrierObject) test(parity emit.Value) emit.Value {
	word := b.read()
	over := b.Not(b.Equal(b.ShiftRight(word, parityShift, false), parity))
	b.If(over,
		func() { b.Sync(plugins.SyncPass, b.address, emit.Value{}) },
		func() { b.Sync(plugins.SyncPoll, b.address, numeric.Masked(b.Call, word, countMask)) })
	return b.Freeze(over)
}
