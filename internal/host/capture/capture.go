// Package capture saves a host program's launches that had a finding, as pipelines that replay them.
package capture

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/oclsim/oclsim/internal/device"
	"github.com/oclsim/oclsim/internal/host/relay"
	"github.com/oclsim/oclsim/internal/launch"
	"github.com/oclsim/oclsim/internal/report"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/program"
)

// maxRepeats bounds the launches that a process saves although their findings are not new.
const maxRepeats = 20

// File is a file of a program.
type File = launch.SourceFile

// Source is a program that can be saved.
type Source interface {
	// Files returns the files and the build options that give the program again.
	Files() (files []File, options string)
}

// Capturer saves the launches of one process. Goroutines may share it.
type Capturer struct {
	folder   string
	silenced []report.Suppression
	recorder *relay.Recorder
	repeats  atomic.Int64

	mu   sync.Mutex
	kept map[string]Snapshot // by kernel
}

// New returns a capturer that tells the recorder what it saves, or nil if the settings want none.
func New(settings relay.Settings, recorder *relay.Recorder) *Capturer {
	if settings.Capture == "" {
		return nil
	}
	return &Capturer{folder: settings.Capture, silenced: settings.Silenced(), recorder: recorder, kept: map[string]Snapshot{}}
}

// Snapshot is a launch as it was before it ran.
type Snapshot struct {
	state  *launch.Snapshot // nil if it uses textures, which no pipeline can hold
	kernel *program.Kernel
	source Source
}

// Take copies a launch that is about to run. A released buffer is saved as a null pointer.
func Take(p *device.Program, l interp.Launch, source Source) Snapshot {
	if usesTextures(l.Kernel) {
		return Snapshot{kernel: l.Kernel}
	}
	l.Args = slices.Clone(l.Args)
	for i, arg := range l.Args {
		if arg.Object != nil && arg.Object.Released() {
			l.Args[i] = interp.Arg{}
		}
	}
	return Snapshot{state: launch.NewSnapshot(p, l), kernel: l.Kernel, source: source}
}

// Save writes a snapshot if its launch had a finding that is not silenced. Novel says that one of
// the findings is new to this process.
func (c *Capturer) Save(s Snapshot, findings []plugins.Finding, novel bool) {
	filter := report.Collector{Suppressions: c.silenced}
	if len(filter.Add(findings...)) == 0 {
		return
	}
	if s.state == nil {
		const refusal = "did not save a launch of kernel %s: it uses a texture or a surface, which a replay cannot have"
		c.recorder.Note(fmt.Sprintf(refusal, s.kernel.Name))
		return
	}
	if !novel && c.repeats.Add(1) > maxRepeats {
		c.recorder.Note("further launches that only repeat a finding were not saved")
		return
	}
	path, err := c.write(s)
	if err != nil {
		c.recorder.Failure(fmt.Sprintf("cannot save a launch of kernel %s: %v", s.kernel.Name, err))
		return
	}
	note := fmt.Sprintf("saved a launch of kernel %s in %s", s.kernel.Name, path)
	if s.state.Omitted != "" {
		note += ", without " + s.state.Omitted
	}
	c.recorder.Note(note)
}

// Keep holds on to a launch that has no finding yet, but may have stored undefined bits. It takes
// the place of the kernel's launch before.
func (c *Capturer) Keep(s Snapshot) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.kept[s.kernel.Name] = s
}

// SaveKept is Save for the kept launch of a finding's kernel, if there is one.
func (c *Capturer) SaveKept(f plugins.Finding, novel bool) {
	c.mu.Lock()
	s, found := c.kept[f.Kernel]
	delete(c.kept, f.Kernel)
	c.mu.Unlock()
	if found {
		c.Save(s, []plugins.Finding{f}, novel)
	}
}

func (c *Capturer) write(s Snapshot) (path string, err error) {
	folder, err := newFolder(c.folder, s.kernel.Name)
	if err != nil {
		return "", err
	}
	files, options := s.source.Files()
	return s.state.Write(folder, files, options)
}

// newFolder makes a numbered folder that no other process or earlier run has used.
func newFolder(parent, name string) (string, error) {
	const maxName = 100
	name = regexp.MustCompile(`\W+`).ReplaceAllString(name, "_") // a template's has much that a shell would mind
	name = name[:min(len(name), maxName)]
	for serial := 1; ; serial++ {
		path := filepath.Join(parent, fmt.Sprintf("%s-%d", name, serial))
		err := os.Mkdir(path, 0o777)
		if !errors.Is(err, fs.ErrExist) {
			return path, err
		}
	}
}
