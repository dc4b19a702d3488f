package interp

import (
	"github.com/oclsim/oclsim/interp/internal/sched"
	"github.com/oclsim/oclsim/plugins"
)

// Nothing outside can help a trial, or a speculative launch that keeps its company waiting. So either
// is given up when its batches seem to wait for such help, though they are not provably stuck.

// giveUpIfWaiting follows each run of a batch, with the turn unless the batch has finished.
func (l *launch) giveUpIfWaiting(r *runner, outcome sched.Outcome) {
	hasPolledLong := outcome != sched.Finished && r.progress.hasPolledLong()
	switch {
	case l.trial != nil:
		hasStartedTooMany := l.resident > 0 && len(l.aside) > l.resident+2*sched.MaxWindow
		if l.hasWaitedLong(outcome) || hasStartedTooMany || l.trial.hasCompany && hasPolledLong {
			l.fail(waitsInVain)
		}
	case l.keepsCompanyWaiting():
		hasOwnReason := outcome == sched.Finished || l.kernel.GroupsInteract && l.batches > 1
		if l.hasWaitedLong(outcome) || !hasOwnReason || hasPolledLong {
			l.fail(plugins.ErrRestart)
		}
	}
}

func (l *launch) hasWaitedLong(outcome sched.Outcome) bool {
	const rounds, least = 16, 4096
	switch outcome {
	case sched.Waiting:
		return l.waiting.Add(1) > int64(rounds*len(l.aside)+least)
	case sched.Finished, sched.Yielded:
		if l.waiting.Load() != 0 {
			l.waiting.Store(0)
		}
	}
	return false
}
