package race

import (
	"slices"

	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/workitem"
)

// maxResieved is how many records a trail may have for sieving them all again to beat replaying one.
const maxResieved = 48

// vet is for a debugger, which must hear of a race at its second access. It sieves a trail after
// each access and not only at barriers, and at the first doubt has it replayed.
func (w *watcher) vet(t *trail, latest *record) {
	if w.launch.Stepped && !t.direct && !w.isClear(t, latest) {
		w.goDirect(t)
	}
}

func (w *watcher) isClear(t *trail, latest *record) bool {
	a, older := t.area, len(t.closed)
	if latest.copy != 0 || older+len(t.sinceBarrier)+len(t.open) > maxResieved {
		return false
	}
	w.vetted = append(append(append(w.vetted[:0], t.closed...), t.sinceBarrier...), t.open...)
	if !w.sieve.passes(w.vetted[older:], memory.ScopeItem, 1, a.space == local) {
		return false
	}
	if a.space == local {
		return true
	}
	if w.batch.Groups > 1 && (older > 0 || slices.ContainsFunc(w.vetted, isNarrowOrCopy)) &&
		!w.sieve.passes(w.vetted, memory.ScopeGroup, workitem.MaxGroupSize, false) {
		return false
	}
	return a.cells == nil && !a.claims.meets(latest)
}
