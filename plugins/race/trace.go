package race

import "github.com/oclsim/oclsim/workitem"

// A trace is, in one word, who has accessed a cell and when: a work-item, all of a group, or a list of
// those. Zero is nobody.
type trace uint64

const (
	// The lowest bits hold the local ID, which is wholeGroup if any of the group may have made the access.
	wholeGroup trace = workitem.MaxGroupSize
	localBits        = 2*wholeGroup - 1

	groupShift, groupWidth = 11, 25
	timeShift, timeWidth   = groupShift + groupWidth, 24

	groupBits trace = (1<<groupWidth - 1) << groupShift
	timeBits  trace = (1<<timeWidth - 1) << timeShift

	isTraced trace = 1 << 60
	// isList says that the lowest 32 bits are the index of a traceNode.
	isList trace = 1 << 61
	// readsPlainly and writesAtomically are the usages that conflict without a plain write.
	readsPlainly     trace = 1 << 62
	writesAtomically trace = 1 << 63
	usageBits              = readsPlainly | writesAtomically
)

// A traceNode is one element of a list.
type traceNode struct {
	trace trace
	next  uint32 // 0 at the end
}

func (t trace) group() uint32 { return uint32(t & groupBits >> groupShift) }

func (t trace) time() uint32 { return uint32(t & timeBits >> timeShift) }

// sameItem and sameGroup are false if one of the two is a list.
func (t trace) sameItem(other trace) bool { return (t^other)&(isList|groupBits|localBits) == 0 }

func (t trace) sameGroup(other trace) bool { return (t^other)&(isList|groupBits) == 0 }

func (t trace) witness() witness {
	return witness{group: t.group(), local: uint16(t & localBits), time: t.time()}
}
