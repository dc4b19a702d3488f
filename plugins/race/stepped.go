package race

import (
	"slices"

	"github.com/oclsim/oclsim/memory"
)

// maxResieved is how many records a log may have for sieving them all again to beat replaying one.
const maxResieved = 48

// checkAtOnce is for a debugger, which must hear of a race at its second access. It sieves a log after
// each access and not only at barriers, and at the first suspicion has it replayed.
func (w *recorder) checkAtOnce(t *accessLog, latest *record) {
	if w.launch.Stepped && !t.replaying && !w.isClear(t, latest) {
		w.replayFromNowOn(t)
	}
}

func (w *recorder) isClear(t *accessLog, latest *record) bool {
	a, older := t.area, len(t.closed)
	if latest.copy != 0 || older+len(t.sinceBarrier)+len(t.open) > maxResieved {
		return false
	}
	w.stepped = append(append(append(w.stepped[:0], t.closed...), t.sinceBarrier...), t.open...)
	if !w.sieves(t, w.stepped[older:], memory.ScopeItem) {
		return false
	}
	if a.space == local {
		return true
	}
	if w.batch.Groups > 1 && (older > 0 || slices.ContainsFunc(w.stepped, isNarrowOrCopy)) &&
		!w.sieves(t, w.stepped, memory.ScopeGroup) {
		return false
	}
	if a.replaying.Load() {
		return false
	}
	for _, c := range a.claims {
		c.describe(&w.request, latest)
		c.check(&w.request, false)
		if len(w.request.conflicts) > 0 {
			return false
		}
	}
	return true
}
