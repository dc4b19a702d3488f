package opencl

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/oclsim/oclsim/internal/host/relay"
	"github.com/oclsim/oclsim/internal/launch"
	"github.com/oclsim/oclsim/internal/report"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/program"
)

// maxRepeatCaptures bounds the launches that a process saves although their findings are not new.
const maxRepeatCaptures = 20

// A capturer saves launches as pipeline files. Only the running command uses it.
type capturer struct {
	config       *Config
	suppressions []report.Suppression
	repeats      int
}

// newCapturer returns nil if nothing is to be captured.
func newCapturer(config *Config) *capturer {
	if config.Capture == "" {
		return nil
	}
	c := &capturer{config: config}
	for _, path := range config.Suppressions {
		list, _ := report.ReadSuppressions(path) // exec has checked it; at worst, more is saved
		c.suppressions = append(c.suppressions, list...)
	}
	return c
}

// snapshot copies a launch that is about to run. A released buffer is saved as a null pointer.
func (c *capturer) snapshot(l interp.Launch) *launch.Snapshot {
	if c == nil {
		return nil
	}
	l.Args = slices.Clone(l.Args)
	for i, arg := range l.Args {
		if arg.Object != nil && arg.Object.Released() {
			l.Args[i] = interp.Arg{}
		}
	}
	return launch.NewSnapshot(l)
}

// save writes a snapshot if its launch had a finding that is not silenced.
func (c *capturer) save(s *launch.Snapshot, p *programObject, k *program.Kernel, findings []plugins.Finding, novel bool) {
	if c == nil || len((&report.Collector{Suppressions: c.suppressions}).Add(findings...)) == 0 {
		return
	}
	if !novel {
		if c.repeats++; c.repeats > maxRepeatCaptures {
			c.config.Recorder.Remark(relay.Remarks{Notes: []string{"further launches that only repeat a finding were not saved"}})
			return
		}
	}
	folder, err := newFolder(c.config.Capture, k.Symbol)
	var path string
	if err == nil {
		sources, options := p.savedForm(c.config.BuildOptions)
		path, err = s.Write(folder, sources, options)
	}
	if err != nil {
		c.config.Recorder.Remark(relay.Remarks{Failures: []string{fmt.Sprintf("cannot save a launch of kernel %s: %v", k.Name, err)}})
		return
	}
	note := fmt.Sprintf("saved a launch of kernel %s in %s", k.Name, path)
	if p.globalVariablesSize() > 0 {
		note += "; its program-scope variables start afresh there"
	}
	c.config.Recorder.Remark(relay.Remarks{Notes: []string{note}})
}

// newFolder makes a numbered folder that no other process or earlier run has used.
func newFolder(parent, name string) (string, error) {
	const maxName = 100
	name = strings.Map(func(r rune) rune {
		if r == '/' || r == '\\' || r < ' ' {
			return '_'
		}
		return r
	}, name[:min(len(name), maxName)])
	for serial := 1; ; serial++ {
		path := filepath.Join(parent, fmt.Sprintf("%s-%d", name, serial))
		if err := os.Mkdir(path, 0o777); !errors.Is(err, fs.ErrExist) {
			return path, err
		}
	}
}

// savedForm returns the program as source, which can be edited, if that needs no other file, and
// otherwise as IR.
func (p *programObject) savedForm(addedOptions string) (files []launch.SourceFile, options string) {
	options = strings.TrimSpace(p.options + " " + addedOptions)
	includes := bytes.Contains(p.input.Text, []byte("include")) || strings.Contains(options, "-include") || strings.Contains(options, "-imacros")
	if p.fromSource() && !includes {
		return []launch.SourceFile{{Name: p.input.Name, Text: p.input.Text}}, options
	}
	for _, unit := range p.units {
		files = append(files, launch.SourceFile{Name: unit.Name, Text: unit.Text})
	}
	return files, ""
}
