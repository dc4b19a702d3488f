package report

import (
	"io"
	"slices"
	"sync"
	"time"

	"github.com/oclsim/oclsim/plugins"
)

const (
	// liveDelay is how long a run takes before its findings are printed as they happen.
	liveDelay = 2 * time.Second
	// liveInterval is how long a later finding waits, so that one near the end is printed whole.
	liveInterval = 250 * time.Millisecond
)

// Live prints the findings of a long run as they happen, each bug once. As a plugin it hears of
// those of a launch that is running. Goroutines may share it.
type Live struct {
	out   io.Writer
	style Text
	gate  Collector // silences and merges as the final report will
	start time.Time

	mu     sync.Mutex
	timer  *time.Timer // set while findings are waiting
	shown  []plugins.Finding
	closed bool
}

// StartLive starts a run's clock, and sets c.Live. It must come before c's first finding.
func (c *Collector) StartLive(out io.Writer, style Text) *Live {
	c.Live = &Live{
		out: out, style: style, start: time.Now(),
		gate: Collector{MaxErrors: c.MaxErrors, Suppressions: c.Suppressions},
	}
	return c.Live
}

// Name implements plugins.Plugin.
func (*Live) Name() string { return "live" }

// Attach implements plugins.Plugin.
func (l *Live) Attach(launch *plugins.Launch) plugins.Subscription {
	earlier := launch.OnFinding
	launch.OnFinding = func(f plugins.Finding) {
		if earlier != nil {
			earlier(f)
		}
		l.Add(f)
	}
	return plugins.Subscription{}
}

// Restart implements plugins.Restartable. A finding that comes again is still printed once.
func (*Live) Restart() {}

// Add takes findings, which may be silenced or may have been given before.
func (l *Live) Add(findings ...plugins.Finding) {
	if len(l.gate.Add(findings...)) == 0 {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.timer == nil && !l.closed {
		l.timer = time.AfterFunc(max(liveDelay-time.Since(l.start), liveInterval), l.flush)
	}
}

func (l *Live) flush() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.timer = nil
	if l.closed {
		return
	}
	for _, f := range l.gate.Report().Findings[len(l.shown):] {
		f.Count, f.Also = 1, nil // how widespread it is will be known at the end
		l.shown = append(l.shown, f)
		_, _ = io.WriteString(l.out, l.style.Finding(f)+"\n") // the summary and the exit status still tell
	}
}

// Close ends the printing, and returns the findings that were printed, for Text.Shown.
func (l *Live) Close() []plugins.Finding {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.closed = true
	if l.timer != nil {
		l.timer.Stop()
	}
	return l.shown
}

// pairShown returns what was shown early of each final finding, by the index of that. A launch
// settles on which sighting to describe only as it ends, so the callers may have changed.
func pairShown(shown, final []plugins.Finding) map[int]plugins.Finding {
	if len(shown) == 0 {
		return nil
	}
	byIdentity := map[string]int{}
	for i := range final {
		for _, f := range Flatten(final[i : i+1]) {
			byIdentity[identity(f)] = i
		}
	}
	pairs := map[int]plugins.Finding{}
	var changed []plugins.Finding
	for _, early := range shown {
		if i, ok := byIdentity[identity(early)]; ok {
			pairs[i] = early
		} else {
			changed = append(changed, early)
		}
	}
	for _, early := range changed {
		matches := func(f plugins.Finding) bool { return sameAccesses(f, early) }
		for i := range final {
			_, taken := pairs[i]
			if !taken && slices.ContainsFunc(Flatten(final[i:i+1]), matches) {
				pairs[i] = early
				break
			}
		}
	}
	return pairs
}

// sameAccesses reports whether two findings differ at most in how their accesses were reached.
func sameAccesses(a, b plugins.Finding) bool {
	otherA, _ := otherAccess(a)
	otherB, _ := otherAccess(b)
	inOrder := placeOf(a) == placeOf(b) && otherA == otherB
	swapped := placeOf(a) == otherB && otherA == placeOf(b)
	return a.Kind == b.Kind && a.Kernel == b.Kernel && (inOrder || swapped)
}
