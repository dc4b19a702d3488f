package interp

import "github.com/oclsim/oclsim/interp/internal/alu"

// maxLoggedBytes is how many bytes a loop may write and still be found stuck.
const maxLoggedBytes = 1 << 18

// A journal keeps what memory held before it was written: for a debugger, which goes back; for a
// trial, which is undone; and for a probe, which asks whether a loop leaves memory as it found it.
type journal struct {
	history *history // nil unless a debugger runs the launch
	undo    *undoLog // nil unless the run is a trial
	// log holds the first value of each byte written, while a probe wants that.
	log        map[*byte]byte
	overflowed bool
}

// isOn reports whether writes must go through beforeWrite.
func (j *journal) isOn() bool { return j.history != nil || j.log != nil || j.undo != nil }

func (j *journal) isLogging() bool { return j.log != nil }

func (j *journal) stopLog() {
	j.log = nil
	j.overflowed = false
}

// beforeWrite is called before some of a binding's data changes.
func (j *journal) beforeWrite(b *binding, at, size int64) {
	if j.history != nil && b.object.Buffer != nil {
		j.history.keepPages(b, at, size)
	}
	if j.undo != nil && b.object.Buffer != nil {
		j.undo.keep(b, at, size)
	}
	if j.log == nil {
		return
	}
	if int64(len(j.log))+size > maxLoggedBytes {
		j.log = nil
		j.overflowed = true
		return
	}
	for i := at; i < at+size; i++ {
		if _, known := j.log[&b.data[i]]; !known {
			j.log[&b.data[i]] = b.data[i]
		}
	}
}

// beforeStore is beforeWrite for all the lanes of a reach.
func (j *journal) beforeStore(b *binding, x *reach, size int64, set *alu.LaneSet) {
	if j.log == nil && j.undo == nil && j.history.keepReach(b, x, size, set.Count) {
		return
	}
	if j.log == nil && j.history == nil {
		j.undo.keepReach(b, x, size, set)
		return
	}
	for lane := range set.All() {
		b.eachRun(lane, x.offset(lane), size, func(at, from, to int64) { j.beforeWrite(b, at, to-from) })
	}
}

// unchanged reports whether every byte in the log has its first value again.
func (j *journal) unchanged() bool {
	for at, value := range j.log {
		if *at != value {
			return false
		}
	}
	return true
}
