package relay

import "github.com/oclsim/oclsim/plugins"

// A process that is killed in the midst of a launch, as by a timeout, is the one whose findings are
// wanted most. So the file of a process also has the launch that is running, and what it has found.

type running struct {
	Kernel   string
	Findings []plugins.Finding
	saved    bool
}

// Name implements plugins.Plugin.
func (*Recorder) Name() string { return "relay" }

// Attach implements plugins.Plugin. It notes a launch as running, until Launch records its end.
func (r *Recorder) Attach(launch *plugins.Launch) plugins.Subscription {
	current := &running{Kernel: launch.Kernel.Name}
	r.update(func() { r.running = current })
	launch.OnFinding = func(f plugins.Finding) {
		r.update(func() { current.Findings = append(current.Findings, f) })
	}
	return plugins.Subscription{}
}

func (r *Recorder) update(change func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	change()
	r.changed(nil, false)
}
