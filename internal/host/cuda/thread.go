package cuda

import (
	"fmt"

	"github.com/oclsim/oclsim/internal/host/cuda/cu"
)

// A program reads an error from the call's own result, or later from cudaGetLastError. An error
// whose result it discards is kept, and becomes a finding when another takes its place as the
// thread's last error, or when the program ends.

// A thread is one of the host's.
type thread struct {
	lastError   cu.Error
	unread      []*unreadError // all have the status lastError
	captureMode cu.StreamCaptureMode
}

type unreadError struct {
	site
	*refusal
	stackKey string
	count    int64
}

// maxUnread bounds the calls, each with its own stack, whose errors a thread keeps.
const maxUnread = 100

func (r *Runtime) threadOf(id uint64) *thread {
	t := r.threads[id]
	if t == nil {
		t = &thread{}
		r.threads[id] = t
	}
	return t
}

// fail gives the call its error.
func (a *API) fail(failure *refusal) {
	t := a.thread
	a.status = failure.status
	if !a.call.FromDriver && failure.status != t.lastError {
		a.rt.reportUnread(t)
		t.lastError = failure.status
	}
	switch {
	case failure.blame != hostMisuse:
		a.rt.report(a.site(), failure)
	case a.rt.config.CheckAPI:
		a.rt.config.Recorder.Finding(failure.finding(a.site(), a.rt.failed(a.call.Name, failure, "")))
	case a.call.FromDriver:
	case a.call.FromStub || a.call.Stack.DiscardsResult():
		t.keepUnread(&unreadError{site: a.site(), refusal: failure, stackKey: fmt.Sprint(a.call.Stack), count: 1})
	}
}

func (t *thread) keepUnread(e *unreadError) {
	for _, earlier := range t.unread {
		if earlier.stackKey == e.stackKey {
			earlier.count++
			return
		}
	}
	if len(t.unread) < maxUnread {
		t.unread = append(t.unread, e)
	}
}

func (r *Runtime) failed(call string, failure *refusal, remark string) string {
	subject := call
	if kernel := failure.draft.Kernel; kernel != "" {
		subject = "the launch of kernel " + kernel
	}
	return fmt.Sprintf("%s fails with %s%s: %s", subject, failure.status.Name(r.device.api), remark, failure.reason)
}

func (r *Runtime) reportUnread(t *thread) {
	for _, e := range t.unread {
		f := e.finding(e.site, r.failed(e.name, e.refusal, ", which the program never reads"))
		f.Count = e.count
		r.config.Recorder.Finding(f)
	}
	t.unread = nil
}

// PeekAtLastError is cudaPeekAtLastError.
func (a *API) PeekAtLastError() {
	a.status = a.thread.lastError
	a.thread.unread = nil
	if c := a.rt.context; c != nil && c.sticky != cu.Success {
		a.status = c.sticky
	}
}

// GetLastError is cudaGetLastError.
func (a *API) GetLastError() {
	a.PeekAtLastError()
	a.thread.lastError = cu.Success
}
