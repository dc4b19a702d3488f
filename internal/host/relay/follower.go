package relay

import (
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/oclsim/oclsim/internal/report"
	"github.com/oclsim/oclsim/plugins"
)

// Follower reads the findings of processes that are still running.
type Follower struct {
	folder string
	read   map[string]fs.FileInfo // by name: the files as they were when last read
}

// Follow returns a follower that has read nothing of a folder yet.
func Follow(folder string) *Follower {
	return &Follower{folder: folder, read: map[string]fs.FileInfo{}}
}

// Changed returns all the findings of the files that have changed since the last call. It passes
// over what it cannot read, which Gather will report.
func (f *Follower) Changed() (findings []plugins.Finding) {
	entries, _ := os.ReadDir(f.folder)
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) != outcomeSuffix {
			continue
		}
		info, err := entry.Info()
		if err != nil || unchanged(f.read[entry.Name()], info) {
			continue
		}
		f.read[entry.Name()] = info
		o, err := readOutcome(filepath.Join(f.folder, entry.Name()))
		if err != nil {
			continue
		}
		findings = append(findings, o.Report.Findings...)
		for _, launch := range o.Running {
			findings = append(findings, launch.Findings...)
		}
	}
	return findings
}

// Feed gives findings to a printer as they are saved, until stop is called.
func (f *Follower) Feed(live *report.Live) (stop func()) {
	const period = 250 * time.Millisecond
	stopping := make(chan struct{})
	var feeder sync.WaitGroup
	feeder.Go(func() {
		for {
			select {
			case <-stopping:
				return
			case <-time.After(period):
				live.Add(f.Changed()...)
			}
		}
	})
	return func() {
		close(stopping)
		feeder.Wait()
	}
}

func unchanged(before, now fs.FileInfo) bool {
	return before != nil && before.Size() == now.Size() && before.ModTime().Equal(now.ModTime())
}
