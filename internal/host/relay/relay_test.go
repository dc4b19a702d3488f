package relay

import (
	"io"
	"path/filepath"
	"strings"
	"testing"

	"github.com/oclsim/oclsim/internal/device"
	"github.com/oclsim/oclsim/internal/report"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/program"
)

func gather(t *testing.T, folder string) (report.Report, Remarks) {
	t.Helper()
	var found report.Collector
	remarks, err := Gather(folder, &found)
	if err != nil {
		t.Fatal(err)
	}
	return found.Report(), remarks
}

func TestLaunchThatNeverEndsKeepsItsFindings(t *testing.T) {
	folder := t.TempDir()
	r := NewRecorder(Settings{Folder: folder}, io.Discard)
	launch := &plugins.Launch{Kernel: &program.Kernel{Name: "spin", Program: &program.Program{}}}
	finding := plugins.Finding{Kind: plugins.OutOfBounds, Message: "too far", Count: 1}
	running := r.Start(interp.Launch{Kernel: launch.Kernel})
	running.Attach(launch)
	launch.OnFinding(finding)
	r.Flush()
	if got, remarks := gather(t, folder); len(got.Findings) != 1 || len(remarks.Gaps) != 1 {
		t.Errorf("while it runs: got %+v with %v", got, remarks)
	}

	follower := Follow(folder)
	if first, again := follower.Changed(), follower.Changed(); len(first) != 1 || len(again) != 0 {
		t.Errorf("a follower got %v, and then %v", first, again)
	}

	finding.Count = 5
	running.End(device.Result{Findings: []plugins.Finding{finding}})
	if got, remarks := gather(t, folder); got.Findings[0].Count != 5 || got.Summary.Launches != 1 || len(remarks.Gaps) != 0 {
		t.Errorf("once it has ended: got %+v with %v", got, remarks)
	}
}

func TestFindingsArePrintedWhenThereIsNoFolder(t *testing.T) {
	for _, folder := range []string{"", filepath.Join(t.TempDir(), "gone")} {
		var stderr strings.Builder
		r := NewRecorder(Settings{Folder: folder}, &stderr)
		for range 2 {
			r.Finding(plugins.Finding{Kind: plugins.APIError, Message: "it failed"})
		}
		if strings.Count(stderr.String(), "it failed") != 1 {
			t.Errorf("with folder %q, it printed:\n%s", folder, &stderr)
		}
	}
}
