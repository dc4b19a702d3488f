package oclsimtest

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/google/go-cmp/cmp"
	"github.com/google/shlex"

	"github.com/oclsim/oclsim/internal/base/usertext"
	"github.com/oclsim/oclsim/internal/launch"
	"github.com/oclsim/oclsim/internal/report"
	"github.com/oclsim/oclsim/plugins"
)

// A label is what the comments of a case say.
type label struct {
	source       string
	wants        map[int]plugins.Kind // by line
	buildOptions string
	sharedMem    int64
	flags        launch.OptionFlags
}

const maxCaseSize = 256 << 20

// directive matches "want: KIND" anywhere on a line, or a line of "options: TEXT" or "flags: TEXT".
var directive = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?://|;)\s*want:\s*([\w-]+)|^(?://|;)\s*(options|flags):(.*)`)
})

func readLabel(source string) (*label, error) {
	text, err := usertext.Read(source, maxCaseSize)
	if err != nil {
		return nil, err
	}
	l := &label{source: source, wants: map[int]plugins.Kind{}}
	for i, line := range strings.Split(text, "\n") {
		if err := l.readLine(i+1, line); err != nil {
			return nil, fmt.Errorf("%s:%d: %w", source, i+1, err)
		}
	}
	return l, nil
}

func (l *label) readLine(number int, line string) error {
	match := directive().FindStringSubmatch(line)
	if match == nil {
		return nil
	}
	kind := match[1]
	keyword, text := match[2], match[3]
	switch keyword {
	case "options":
		l.buildOptions = strings.TrimSpace(l.buildOptions + " " + strings.TrimSpace(text))
	case "flags":
		return l.setFlags(text)
	default:
		l.wants[number] = plugins.Kind(strings.ToLower(kind))
	}
	return nil
}

func (l *label) setFlags(text string) error {
	words, err := shlex.Split(text)
	if err != nil {
		return err
	}
	flags := flag.NewFlagSet("", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	l.flags.Register(flags)
	flags.Int64Var(&l.sharedMem, "shared-mem", l.sharedMem, "")
	if err := flags.Parse(words); err != nil {
		return err
	}
	if flags.NArg() > 0 {
		return fmt.Errorf("%s is not a flag", usertext.Quote(flags.Arg(0)))
	}
	return l.flags.Resolve()
}

func (l *label) kinds() []plugins.Kind { return slices.Compact(slices.Sorted(maps.Values(l.wants))) }

// judge returns all that is wrong with an outcome.
func (l *label) judge(got outcome) error {
	findings := withoutConsequences(got.Findings, l.kinds())
	var wrong []error
	for _, f := range findings {
		if !l.expects(f) {
			wrong = append(wrong, fmt.Errorf("this finding is not marked with \"want\":\n%s", report.Text{}.Finding(f)))
		}
	}
	missing := slices.DeleteFunc(l.kinds(), func(kind plugins.Kind) bool {
		return slices.ContainsFunc(findings, func(f plugins.Finding) bool { return f.Kind == kind })
	})
	for _, line := range slices.Sorted(maps.Keys(l.wants)) {
		if slices.Contains(missing, l.wants[line]) {
			wrong = append(wrong, fmt.Errorf("%s:%d: no %s was found", l.source, line, l.wants[line]))
		}
	}
	if len(l.wants) == 0 {
		wrong = append(wrong, l.judgeOutput(got.Output))
	}
	return errors.Join(wrong...)
}

// expects wants both accesses of a race marked, and any one place of another finding. A hang may
// show in any of the loops that wait for each other.
func (l *label) expects(f plugins.Finding) bool {
	marked := func(at plugins.Location) bool {
		return l.wants[at.Line] != "" && filepath.Base(at.File) == filepath.Base(l.source)
	}
	switch {
	case !slices.Contains(l.kinds(), f.Kind):
		return false
	case f.Kind == plugins.DataRace:
		return len(f.Locations) >= 2 && marked(f.Locations[0]) && marked(f.Locations[1])
	}
	return f.Kind == plugins.Hang || slices.ContainsFunc(f.Locations, marked)
}

func (l *label) judgeOutput(output string) error {
	path := withExtension(l.source, ".out")
	want, err := usertext.Read(path, maxCaseSize)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil || slices.Equal(strings.Fields(want), strings.Fields(output)):
		return err
	}
	return fmt.Errorf("the output differs from %s (-want +got):\n%s", path, cmp.Diff(want, output))
}

// repeatable returns the part of an outcome that no number of threads may change: all of it or,
// where accesses are unordered, the kinds and places of the findings.
func (l *label) repeatable(got outcome) outcome {
	if !slices.ContainsFunc(l.kinds(), dependsOnOrder) {
		return got
	}
	var bare outcome
	for _, f := range withoutConsequences(got.Findings, l.kinds()) {
		var places []string
		for _, at := range f.Locations {
			isSecondAccess := f.Kind == plugins.DataRace && at.Role == plugins.Other
			if at.Role == plugins.Primary || isSecondAccess {
				places = append(places, at.String())
			}
		}
		slices.Sort(places)
		bare.Findings = append(bare.Findings, plugins.Finding{Kind: f.Kind, Message: strings.Join(places, " and ")})
	}
	return bare
}
