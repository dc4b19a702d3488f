package relay

import (
	"slices"

	"github.com/oclsim/oclsim/internal/device"
	"github.com/oclsim/oclsim/internal/report"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/plugins"
)

// A process that is killed in the midst of a launch is the one whose findings are wanted most. So
// the file of a process also has the launches that are running, and what they have found.

// An unfinished is what a file says of a launch that was running.
type unfinished struct {
	Kernel   string
	Findings []plugins.Finding
}

// Running is a launch between Recorder.Start and End. Several may run at once.
type Running struct {
	// Explain, if set, adds to each finding what only the host API knows. Goroutines may call it at once.
	Explain func(*plugins.Finding)

	recorder *Recorder
	launch   interp.Launch
	// The recorder's lock guards these.
	findings []plugins.Finding
	saved    bool // the file has it as unfinished
}

// Start notes that a launch is about to run.
func (r *Recorder) Start(launch interp.Launch) *Running {
	r.sources.remember(launch.Kernel)
	l := &Running{recorder: r, launch: launch}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.running = append(r.running, l)
	r.changed(nil, false)
	return l
}

// Plugins returns those that the launch must have.
func (l *Running) Plugins() []plugins.Plugin {
	return append([]plugins.Plugin{l}, l.recorder.measured.Plugins...)
}

// Name implements plugins.Plugin.
func (*Running) Name() string { return "relay" }

// Attach implements plugins.Plugin.
func (l *Running) Attach(launch *plugins.Launch) plugins.Subscription {
	launch.OnFinding = l.found
	return plugins.Subscription{}
}

// Restart implements plugins.Restartable.
func (l *Running) Restart() {
	l.recorder.mu.Lock()
	defer l.recorder.mu.Unlock()
	l.findings = nil
}

func (l *Running) found(f plugins.Finding) {
	r := l.recorder
	l.complete(&f)
	r.mu.Lock()
	defer r.mu.Unlock()
	l.findings = append(l.findings, f)
	r.changed(nil, false)
}

func (l *Running) complete(f *plugins.Finding) {
	f.Locations = slices.Clip(l.recorder.sources.locate(f.Locations, l.launch.Kernel.Program))
	if l.Explain != nil {
		l.Explain(f)
	}
}

// End records the launch's result, whole or not, and reports whether it has a finding that is new.
func (l *Running) End(result device.Result) bool {
	r, kernel := l.recorder, l.launch.Kernel
	r.noteMeasurements()
	result.Findings = slices.Clone(result.Findings)
	for i := range result.Findings {
		l.complete(&result.Findings[i])
	}
	result.Stopped = r.sources.locate(result.Stopped, kernel.Program)

	r.mu.Lock()
	defer r.mu.Unlock()
	fresh := r.collector.AddLaunch(kernel, l.launch.Range, report.Result(result))
	first := !r.kernels[kernel.Name]
	r.kernels[kernel.Name] = true
	r.running = slices.DeleteFunc(r.running, func(other *Running) bool { return other == l })
	if l.saved && r.path != "" {
		r.save()
	} else {
		r.changed(fresh, first || result.GroupsRun < result.Groups)
	}
	return len(fresh) > 0
}
