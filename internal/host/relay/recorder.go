package relay

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/oclsim/oclsim/internal/report"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/program"
)

const (
	// maxFindings bounds what one process keeps.
	maxFindings = 10_000
	// News is saved at once, so that a crash cannot lose it, until there is this much of it.
	maxEagerSaves = 200
	// saveDelay is how long mere counts may go unsaved.
	saveDelay = 100 * time.Millisecond
)

// outcome is the content of a process's file.
type outcome struct {
	Report  report.Report
	Remarks Remarks
	Running []unfinished
}

// Recorder gathers the outcome of one process, and keeps its file up to date. Goroutines may share it.
type Recorder struct {
	path      string // "" when there is no folder
	stderr    io.Writer
	collector report.Collector
	measured  measurements
	sources   sources

	mu      sync.Mutex
	remarks Remarks
	kernels map[string]bool
	running []*Running
	saves   int
	timer   *time.Timer // set while something is unsaved
}

// NewRecorder returns a recorder for this process. With no folder, it prints news to stderr.
func NewRecorder(s Settings, stderr io.Writer) *Recorder {
	r := &Recorder{
		stderr:    stderr,
		collector: report.Collector{MaxErrors: maxFindings, AsksOrders: s.AsksOrders()},
		kernels:   map[string]bool{},
	}
	if s.Folder != "" { // names sort by when the processes started
		r.path = filepath.Join(s.Folder, fmt.Sprintf("%020d-%d", time.Now().UnixNano(), os.Getpid())+outcomeSuffix)
	}
	r.sources = sources{folder: s.Sources, texts: map[string]string{}, paths: map[string]string{}}
	r.measured.Session = s.Measure.Start()
	if r.path != "" && (s.Measure.Profile || s.Measure.Coverage) {
		r.measured.path = r.path + measuredSuffix
	}
	return r
}

// ForkMarker returns the path of a file whose existence says that a forked child, which cannot
// record anything itself, tried to use the driver. It is "" if there is no folder.
func (r *Recorder) ForkMarker() string {
	if r.path == "" {
		return ""
	}
	return r.path + forkedSuffix
}

// Finding records a finding about the host's own doing, and reports whether it is new. Its places
// may lie in the given programs.
func (r *Recorder) Finding(f plugins.Finding, programs ...*program.Program) bool {
	f.Locations = r.sources.locate(f.Locations, programs...)
	fresh := r.collector.Add(f)
	r.mu.Lock()
	defer r.mu.Unlock()
	r.changed(fresh, false)
	return len(fresh) > 0
}

// LibraryCall records a call that does a library's work without a kernel.
func (r *Recorder) LibraryCall() {
	r.collector.AddLibraryCall()
	r.mu.Lock()
	defer r.mu.Unlock()
	r.changed(nil, r.saves == 0)
}

// Remark records remarks, each only once.
func (r *Recorder) Remark(remarks Remarks) {
	r.mu.Lock()
	defer r.mu.Unlock()
	text := r.remarks.add(remarks).String()
	switch {
	case text == "":
	case r.path == "":
		r.print(text)
	default:
		r.save()
	}
}

// Failure records something that oclsim could not run.
func (r *Recorder) Failure(text string) { r.Remark(Remarks{Failures: []string{text}}) }

// Gap records something that oclsim ran but did not check.
func (r *Recorder) Gap(text string) { r.Remark(Remarks{Gaps: []string{text}}) }

// Note records something else that the user should know.
func (r *Recorder) Note(text string) { r.Remark(Remarks{Notes: []string{text}}) }

// FailedBuild records that a program could not be built through a fault of its own. The host may
// carry on without it, so the user has to learn that its kernels were not checked.
func (r *Recorder) FailedBuild(reason string) {
	r.Remark(Remarks{FailedBuilds: []string{reason}})
}

// Flush saves what is unsaved. The process should call it as it exits.
func (r *Recorder) Flush() {
	r.saveMeasurements()
	r.flushOutcome()
}

func (r *Recorder) flushOutcome() {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.timer != nil {
		r.save()
	}
}

// changed passes on a change: at once if it is urgent or has fresh findings, and otherwise soon.
func (r *Recorder) changed(fresh []plugins.Finding, urgent bool) {
	switch {
	case r.path == "":
		for _, f := range fresh {
			r.print(report.TextFor(r.stderr).Finding(f) + "\n")
		}
	case (urgent || len(fresh) > 0) && r.saves < maxEagerSaves:
		r.saves++
		r.save()
	case r.timer == nil:
		r.timer = time.AfterFunc(saveDelay, r.flushOutcome)
	}
}

func (r *Recorder) save() {
	if r.timer != nil {
		r.timer.Stop()
		r.timer = nil
	}
	current := outcome{Report: r.collector.Report(), Remarks: r.remarks}
	for _, l := range r.running {
		l.saved = true
		current.Running = append(current.Running, unfinished{l.launch.Kernel.Name, l.findings})
	}
	if err := writeJSON(r.path, current); err != nil { // as when this process has outlived `oclsim exec`
		r.path = ""
		r.print(fmt.Sprintf("oclsim: findings follow here, since they cannot be passed on: %v\n%v", err, r.remarks))
		r.changed(current.Report.Findings, false)
	}
}

// print ignores errors, since there is nowhere left to complain.
func (r *Recorder) print(text string) { _, _ = io.WriteString(r.stderr, text) }
