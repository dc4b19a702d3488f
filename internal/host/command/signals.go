package command

import (
	"slices"

	"github.com/oclsim/oclsim/internal/host/hazard"
	"github.com/oclsim/oclsim/internal/host/queue"
)

// In CUDA a kernel may wait at a flag in memory that a command of another stream sets. A footprint
// does not say which accesses came before the flag and which after. So the whole kernel counts as
// following the whole of that command. That can hide a race between the two, or with what the
// command follows, and never invents one.
//
// A kernel reads a flag if it loads it atomically, or as volatile where a loop waits on it, where it
// is a lone word, or where the kernel fences or waits. Any other volatile read is of data. Where two
// commands update bytes atomically and either fences or waits, those are a flag too, as a lock is.
// Counters that several streams add to are thus no flags.
//
// Commands are checked as they end. If the one that reads the flag ends first, and the two ran side
// by side, it is too late to order its successors. Then both are settled.

// maxWord is the size of the largest lone word.
const maxWord = 8

// markFlags adds hazard.Flag to those uses of a kernel that only their size or the whole run shows to be flags.
func markFlags(uses []hazard.Use, signals bool) {
	for i, use := range uses {
		isLoneWord := !use.Mode.Writes() && use.Bytes.Size() <= maxWord
		if use.Mode&hazard.Atomic != 0 && (signals || isLoneWord) {
			uses[i].Mode |= hazard.Flag
		}
	}
}

// mayTakeSignal reports whether an access may learn something from an earlier one to the same bytes.
func mayTakeSignal(later, earlier hazard.Mode) bool {
	const update = hazard.Atomic | hazard.Write
	exchange := later&earlier&update == update && (later|earlier)&hazard.Flag != 0
	return later.Polls() && earlier.Writes() || exchange
}

// orderBySignals orders the command that is running after those whose flags it may have waited for.
func (c *Context) orderBySignals(t Touch, task *hazard.Task) {
	if !c.Signals {
		return
	}
	if t.mode.Writes() {
		c.settleWithWaiters(t, task)
	}
	maySend := func(earlier hazard.Mode) bool { return mayTakeSignal(t.mode, earlier) }
	for {
		senders := c.races.Unordered(t.root, task, t.bytes, maySend)
		if len(senders) == 0 {
			return
		}
		for _, sender := range senders {
			task.Join(sender.Task)
		}
	}
}

// settleWithWaiters settles a command with the kernels that may have waited for its write, and have ended before it.
func (c *Context) settleWithWaiters(t Touch, task *hazard.Task) {
	mayWait := func(earlier hazard.Mode) bool { return mayTakeSignal(earlier, t.mode) }
	for _, other := range c.races.Unordered(t.root, task, t.bytes, mayWait) {
		if slices.Contains(other.By.kernel.outlivedBy, task) {
			other.Task.Settle()
			task.Settle()
		}
	}
}

// joinRunning orders a kernel that has flags after what precedes the commands still running beside
// it, since their footprints are not known yet. It returns those commands.
func (c *Context) joinRunning(e *queue.Event, uses []hazard.Use) (beside []*hazard.Task) {
	if !slices.ContainsFunc(uses, func(use hazard.Use) bool { return use.Mode&hazard.Flag != 0 }) {
		return nil
	}
	for _, other := range c.runner.Running() {
		if other != e {
			e.Task.JoinPredecessors(other.Task)
			beside = append(beside, other.Task)
		}
	}
	return beside
}
