package relay

import (
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/oclsim/oclsim/internal/report/profiling"
)

// measurements keeps a process's profile and coverage in a file of their own. They hold all its
// source, so they are saved at exit and otherwise just often enough to outlast a crash.
type measurements struct {
	*profiling.Session
	path string // "" when there is nothing to save

	mu    sync.Mutex
	saved bool          // ever
	took  time.Duration // to save, last time
	timer *time.Timer   // set while something is unsaved
}

// savingShare is how many times longer than it takes to save is left between saves.
const savingShare = 20

func (r *Recorder) noteMeasurements() {
	m := &r.measured
	if m.path == "" {
		return
	}
	m.mu.Lock()
	first := !m.saved
	if m.timer == nil {
		m.timer = time.AfterFunc(max(saveDelay, savingShare*m.took), r.saveMeasurements)
	}
	m.mu.Unlock()
	if first {
		r.saveMeasurements()
	}
}

func (r *Recorder) saveMeasurements() {
	m := &r.measured
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.timer == nil {
		return
	}
	m.timer.Stop()
	start := time.Now()
	if err := writeJSON(m.path, m.Data()); err != nil {
		r.Failure(fmt.Sprintf("cannot pass on the profile: %v", err))
	}
	m.timer = nil
	m.saved = true
	m.took = time.Since(start)
}

// GatherMeasurements merges the profiles and coverage that processes left in a folder.
func GatherMeasurements(folder string) (profiling.Data, error) {
	all := profiling.Wanted{}.Start().Data()
	entries, err := os.ReadDir(folder)
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) != measuredSuffix {
			continue
		}
		one := profiling.Wanted{}.Start().Data()
		if err := readJSON(filepath.Join(folder, entry.Name()), "profile", &one); err != nil {
			return all, err
		}
		all.Merge(one)
	}
	return all, err
}
