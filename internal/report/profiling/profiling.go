// Package profiling joins the profile and coverage plugins to the files that users ask for. The
// commands, the OpenCL driver and oclsimtest share it.
package profiling

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/oclsim/oclsim/internal/base/atomicfile"
	"github.com/oclsim/oclsim/internal/report"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/plugins/coverage"
	"github.com/oclsim/oclsim/plugins/profile"
)

// Wanted says what to measure.
type Wanted struct{ Profile, Coverage, InstCounts bool }

// Session measures launches.
type Session struct {
	// Plugins are to be given to each launch. There are none if nothing is wanted.
	Plugins []plugins.Plugin

	profiler profile.Profiler
	recorder coverage.Recorder
	keeper   keeper
}

// Start returns a session.
func (w Wanted) Start() *Session {
	s := new(Session)
	if w.Profile {
		s.Plugins = append(s.Plugins, &s.profiler)
	}
	if w.Coverage {
		s.Plugins = append(s.Plugins, &s.recorder)
	}
	if w.InstCounts {
		s.Plugins = append(s.Plugins, instCounts{})
	}
	return s
}

// KeepFindings adds a plugin for Findings, where nothing else gathers those of all launches.
func (s *Session) KeepFindings() { s.Plugins = append(s.Plugins, &s.keeper) }

// Findings returns what KeepFindings has kept.
func (s *Session) Findings() []plugins.Finding { return s.keeper.Report().Findings }

// A keeper is a plugin that merges the findings of all launches.
type keeper struct{ report.Collector }

func (*keeper) Name() string { return "findings" }

func (k *keeper) Attach(l *plugins.Launch) plugins.Subscription {
	return plugins.Subscription{End: func() { k.Add(l.Findings()...) }}
}

// Data is what was measured. It can be stored as JSON.
type Data struct {
	Profile  *profile.Data
	Coverage *coverage.Data
}

// Data returns what has been measured so far.
func (s *Session) Data() Data { return Data{s.profiler.Data(), s.recorder.Data()} }

// Merge adds the measurements of another process.
func (d Data) Merge(other Data) {
	d.Profile.Merge(other.Profile)
	d.Coverage.Merge(other.Coverage)
}

// Outputs says where measurements go.
type Outputs struct {
	Summary  bool     // print the costliest lines
	Profiles []string // pprof files and pages
	Coverage string   // an lcov file
}

// IsProfile reports whether a path's ending is that of a pprof file or a page.
func IsProfile(path string) bool {
	return isPage(path) || endsIn(path, ".pprof", ".prof", ".pb.gz", ".pprof.gz")
}

// IsCoverage reports whether a path's ending is that of an lcov file.
func IsCoverage(path string) bool { return endsIn(path, ".info", ".lcov") }

func isPage(path string) bool { return endsIn(path, ".html", ".htm") }

func endsIn(path string, endings ...string) bool {
	path = strings.ToLower(path)
	return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(path, ending) })
}

// Wanted returns what must be measured.
func (o Outputs) Wanted() Wanted {
	return Wanted{Profile: o.Summary || o.Profiles != nil, Coverage: o.Coverage != ""}
}

// Check reports the failures of Write that can be foreseen.
func (o Outputs) Check() error {
	for _, path := range o.Profiles {
		if !IsProfile(path) {
			return fmt.Errorf("cannot tell the format of the profile %s: end its name in .html, .pprof or .pb.gz", path)
		}
		if err := atomicfile.Check(path); err != nil {
			return err
		}
	}
	switch {
	case o.Coverage == "":
		return nil
	case !IsCoverage(o.Coverage): // so that a forgotten name never costs an input file
		return fmt.Errorf("the coverage file %s must have a name that ends in .info or .lcov", o.Coverage)
	}
	return atomicfile.Check(o.Coverage)
}

// Write writes the files, and returns the text to show.
func (o Outputs) Write(d Data, findings []plugins.Finding) (text string, err error) {
	if o.Summary {
		text = d.Profile.String() + "\n"
	}
	for _, path := range o.Profiles {
		write := d.Profile.WritePprof
		if isPage(path) {
			write = func(w io.Writer) error { return d.Profile.WriteHTML(w, findings) }
		}
		err = errors.Join(err, atomicfile.Write(path, write))
	}
	if o.Coverage != "" {
		text += "oclsim: " + d.Coverage.String() + "\n"
		err = errors.Join(err, d.Coverage.WriteLCOV(o.Coverage))
	}
	return text, err
}
