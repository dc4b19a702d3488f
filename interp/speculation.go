package interp

import (
	"context"
	"sync/atomic"

	"github.com/oclsim/oclsim/memory"
)

// Most launches have no bug, and a check can often show that far more cheaply than it can explain one.
// So it may speculate: it takes the cheap way, and at any doubt has the launch run again from the
// same state. Results and findings are those of the run that was not given up.
//
// A buffer that the kernel only writes needs no saving, since the second run writes it again. One that
// it also reads is copied first, unless the launch is a trial whose writes are undone in any case.
//
// Nobody may see what will be taken back. So a launch is given up before it calls Go code, such as printf.
// If it has company, it keeps other commands waiting, and is given up as soon as it may be waiting for them.

type speculation struct {
	saved standIns
	// failed says that a restart was asked for, even if an error had ended the launch already.
	failed atomic.Bool
}

// runToEnd runs a launch, or a trial of it, and does so again if speculating fails. It returns the
// launch that counts, which is nil if none could be made.
func (p *Program) runToEnd(ctx context.Context, request Launch, options Options, t *trial) (*launch, Result, error) {
	l, result, err := p.runOnce(ctx, request, options, t)
	if l == nil {
		return nil, result, err
	}
	defer l.speculation.saved.release()
	if !l.speculation.failed.Load() {
		return l, result, err
	}
	if ctx.Err() != nil {
		return l, result, context.Cause(ctx)
	}
	if err := l.rollBack(); err != nil {
		return l, result, err
	}
	options.Restart()
	options.Restart = nil
	return p.runOnce(ctx, request, options, t)
}

func (p *Program) runOnce(ctx context.Context, request Launch, options Options, t *trial) (*launch, Result, error) {
	if options.Stalled != nil {
		if isAnyRunning() { // it may be using the same buffers
			options.Restart = nil
		}
		concurrent.RLock()
		defer concurrent.RUnlock()
	}
	l, err := p.newLaunch(request, options, t, false)
	if err != nil {
		return nil, Result{}, err
	}
	result, err := l.run(ctx)
	return l, result, err
}

// offerSpeculation lets plugins ask for it as they attach.
func (l *launch) offerSpeculation(isExclusive bool) {
	if l.kernel.wasRestarted.Load() {
		return
	}
	l.Speculate = func(mostSaved int64) bool {
		l.Speculative = l.Speculative || l.prepareRestart(mostSaved, isExclusive)
		return l.Speculative
	}
}

func (l *launch) prepareRestart(mostSaved int64, isExclusive bool) bool {
	if l.trial != nil && l.trial.standIns == nil {
		return true
	}
	use, isKnown := l.bufferUse()
	if !isKnown {
		return false
	}
	roots := use.rewritten
	if use.signals && l.stalled != nil { // with help, the second run may write elsewhere
		roots = use.written
	}
	if len(roots) == 0 {
		return true
	}
	mayPutBack := (isExclusive || l.trial != nil) && !anyIsHosts(roots)
	if !mayPutBack || sizeOf(roots) > mostSaved {
		return false
	}
	l.speculation.saved = copyBuffers(roots)
	return l.speculation.saved != nil
}

// keepsCompanyWaiting reports whether other commands cannot start, only because the launch speculates.
func (l *launch) keepsCompanyWaiting() bool { return l.Speculative && l.stalled != nil }

// rollBack leaves what the kernel reads as it was before the launch.
func (l *launch) rollBack() error {
	l.kernel.wasRestarted.Store(true)
	if t := l.trial; t != nil {
		t.undo.undo()
		t.undo = undoLog{}
	}
	for root, saved := range l.speculation.saved {
		if err := memory.Copy(root, 0, saved, 0, root.Size()); err != nil {
			return err
		}
	}
	return nil
}
