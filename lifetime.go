package oclsim

import (
	"runtime"
	"sync"
)

// A lifetime releases memory outside the Go heap when its owner is closed or dropped, but never
// under a launch that is using it.
type lifetime struct {
	mu      sync.Mutex
	users   int
	closed  bool
	release func() // nil once called
}

// newLifetime must be given a release that does not refer to owner.
func newLifetime[T any](owner *T, release func()) *lifetime {
	l := &lifetime{release: release}
	runtime.AddCleanup(owner, (*lifetime).close, l)
	return l
}

// enter reports whether the memory may be used. If so, leave must follow.
func (l *lifetime) enter() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.closed {
		l.users++
	}
	return !l.closed
}

func (l *lifetime) leave() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.users--
	l.releaseIfUnused()
}

func (l *lifetime) close() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.closed = true
	l.releaseIfUnused()
}

func (l *lifetime) releaseIfUnused() {
	if l.closed && l.users == 0 && l.release != nil {
		l.release()
		l.release = nil
	}
}
