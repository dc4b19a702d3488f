package relay

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/oclsim/oclsim/internal/device"
	"github.com/oclsim/oclsim/internal/report"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/plugins"
)

const (
	// maxFindings and maxRemarks bound what one process keeps.
	maxFindings = 10_000
	maxRemarks  = 100
	// News is saved at once, so that a crash cannot lose it, until there is this much of it.
	maxEagerSaves = 200
	// saveDelay is how long mere counts may go unsaved.
	saveDelay = 100 * time.Millisecond
)

// Remarks are what there is to say besides findings.
type Remarks struct {
	Failures []string // what oclsim could not run
	Gaps     []string // what it ran but did not check
	Notes    []string
}

func (r *Remarks) add(other Remarks) (fresh Remarks) {
	merge := func(into *[]string, from []string) (added []string) {
		for _, text := range from {
			if len(*into) < maxRemarks && !slices.Contains(*into, text) {
				*into, added = append(*into, text), append(added, text)
			}
		}
		return added
	}
	return Remarks{merge(&r.Failures, other.Failures), merge(&r.Gaps, other.Gaps), merge(&r.Notes, other.Notes)}
}

// String returns a line for each remark.
func (r Remarks) String() (text string) {
	for _, remark := range slices.Concat(r.Notes, r.Gaps, r.Failures) {
		text += "oclsim: " + remark + "\n"
	}
	return text
}

// outcome is the content of a process's file.
type outcome struct {
	Report  report.Report
	Remarks Remarks
	Running *running
}

// Recorder gathers the outcome of one process, and keeps its file up to date. Goroutines may share it.
type Recorder struct {
	path      string // "" when there is no folder
	stderr    io.Writer
	collector report.Collector
	measured  measurements

	mu      sync.Mutex
	remarks Remarks
	kernels map[string]bool
	running *running
	saves   int
	timer   *time.Timer // set while something is unsaved
}

// NewRecorder returns a recorder for this process. With no folder, it prints news to stderr.
func NewRecorder(s Settings, stderr io.Writer) *Recorder {
	r := &Recorder{stderr: stderr, collector: report.Collector{MaxErrors: maxFindings}, kernels: map[string]bool{}}
	if s.Folder != "" { // names sort by when the processes started
		r.path = filepath.Join(s.Folder, fmt.Sprintf("%020d-%d.json", time.Now().UnixNano(), os.Getpid()))
	}
	if r.measured.Session = s.Measure.Start(); r.path != "" && (s.Measure.Profile || s.Measure.Coverage) {
		r.measured.path = r.path + measuredSuffix
	}
	return r
}

// ForkMarker returns the path of a file whose existence says that a forked child, which cannot
// record anything itself, tried to use OpenCL. It is "" if there is no folder.
func (r *Recorder) ForkMarker() string {
	if r.path == "" {
		return ""
	}
	return r.path + ".forked"
}

// Launch records a launch, and reports whether it had a finding that is new.
func (r *Recorder) Launch(launch interp.Launch, result device.Result) bool {
	r.noteMeasurements()
	fresh := r.collector.AddLaunch(launch.Kernel, launch.Range, report.Result(result))
	r.mu.Lock()
	defer r.mu.Unlock()
	first := !r.kernels[launch.Kernel.Name]
	r.kernels[launch.Kernel.Name] = true
	stale := r.running != nil && r.running.saved
	if r.running = nil; stale && r.path != "" && fresh == nil {
		r.save()
	} else {
		r.changed(fresh, first || result.GroupsRun < result.Groups)
	}
	return len(fresh) > 0
}

// Finding records a finding about the host's own doing.
func (r *Recorder) Finding(f plugins.Finding) {
	fresh := r.collector.Add(f)
	r.mu.Lock()
	defer r.mu.Unlock()
	r.changed(fresh, false)
}

// Remark records remarks, each only once.
func (r *Recorder) Remark(remarks Remarks) {
	r.mu.Lock()
	defer r.mu.Unlock()
	switch text := r.remarks.add(remarks).String(); {
	case text == "":
	case r.path == "":
		r.print(text)
	default:
		r.save()
	}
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
	if r.running != nil {
		r.running.saved = true
	}
	current := outcome{r.collector.Report(), r.remarks, r.running}
	if err := writeJSON(r.path, current); err != nil { // as when this process has outlived `oclsim exec`
		r.path = ""
		r.print(fmt.Sprintf("oclsim: findings follow here, since they cannot be passed on: %v\n%v", err, r.remarks))
		r.changed(current.Report.Findings, false)
	}
}

func (r *Recorder) print(text string) { _, _ = io.WriteString(r.stderr, text) } // there is nowhere left to complain

// Gather merges the files that processes left in a folder into a collector.
func Gather(folder string, into *report.Collector) (remarks Remarks, err error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return remarks, err
	}
	for _, entry := range entries {
		switch filepath.Ext(entry.Name()) {
		case ".forked":
			remarks.add(Remarks{Failures: []string{"a process was forked after its parent had used OpenCL, and its own calls were refused; " +
				"fork before the first OpenCL call, or start the child with exec"}})
		case ".part":
			remarks.add(Remarks{Gaps: []string{"a process could not finish saving its report"}})
		case ".json":
			text, err := os.ReadFile(filepath.Join(folder, entry.Name()))
			if err != nil {
				return remarks, err
			}
			var o outcome
			if err := json.Unmarshal(text, &o); err != nil {
				return remarks, fmt.Errorf("the report of a process is damaged: %w", err)
			}
			into.Merge(o.Report)
			remarks.add(o.Remarks)
			if o.Running != nil {
				into.Merge(report.Report{Findings: o.Running.Findings, Summary: report.Summary{Launches: 1, Kernels: []string{o.Running.Kernel}}})
				remarks.add(Remarks{Gaps: []string{fmt.Sprintf("a launch of kernel %s did not finish", o.Running.Kernel)}})
			}
		}
	}
	return remarks, nil
}
