package report

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/program"
)

// bugs merges findings in two steps. Repeats at the same places in the same kernel become one, with
// their counts added. Those that share only the places, or a cause, become one bug: the first, with
// the others as its Also. So a report can be taken apart again, and a suppression for one place or
// kernel leaves the rest.
//
// A program that is built from a string is named by a digest of its text. Hosts build many variants
// of one text, so a place counts as shared there if its function, position and line are the same.
type bugs struct {
	list    []*bug
	byKey   map[bugKey]*bug
	repeats map[repeatKey]*plugins.Finding
}

type bug struct {
	index   int // in bugs.list
	members []*plugins.Finding
}

// A bugKey has an identity, or else a kind and a cause.
type bugKey struct {
	identity string
	kind     plugins.Kind
	cause    string
}

type repeatKey struct{ identity, kernel string }

// add reports whether f is no repeat, and belongs to one of the first limit bugs. 0 is no limit.
func (b *bugs) add(f plugins.Finding, limit int) (fresh bool) {
	f.Count = max(f.Count, 1)
	if f.Locations == nil {
		f.Locations = []plugins.Location{} // so that the JSON has a list
	}
	key := repeatKey{identity(f), f.Kernel}
	if first := b.repeats[key]; first != nil {
		addCounts(first, f)
		return false
	}
	if b.repeats == nil {
		b.repeats, b.byKey = map[repeatKey]*plugins.Finding{}, map[bugKey]*bug{}
	}
	b.repeats[key] = &f
	owner := b.find(bugKeys(f))
	owner.members = append(owner.members, &f)
	return limit == 0 || owner.index < limit
}

// bugKeys returns the keys of a finding's cause, if it has one, and of its places.
func bugKeys(f plugins.Finding) []bugKey {
	cause := f.Cause
	f.Locations = slices.Clone(f.Locations)
	for i, l := range f.Locations {
		name := filepath.Base(l.File)
		if l.Source == "" || withoutDigest(name) == name {
			continue
		}
		anyVariant := fmt.Sprintf("%s %s %q", withoutDigest(name), l.Function, l.Source)
		cause = strings.ReplaceAll(cause, fmt.Sprintf("%s:%d", name, l.Line), fmt.Sprintf("%s:%d", anyVariant, l.Line))
		f.Locations[i].File = anyVariant
	}
	places := bugKey{identity: identity(f)}
	if cause == "" {
		return []bugKey{places}
	}
	return []bugKey{{kind: f.Kind, cause: cause}, places}
}

var digest = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`-[0-9a-f]{8,}\b`) })

// withoutDigest turns "input-0123abcd.cl" into "input-*.cl".
func withoutDigest(name string) string { return digest().ReplaceAllString(name, "-*") }

// find returns the bug of the first key that has one, or else a new bug. Keys that had none then lead to it.
func (b *bugs) find(keys []bugKey) *bug {
	found := &bug{index: len(b.list)}
	if i := slices.IndexFunc(keys, func(key bugKey) bool { return b.byKey[key] != nil }); i >= 0 {
		found = b.byKey[keys[i]]
	} else {
		b.list = append(b.list, found)
	}
	for _, key := range keys {
		if b.byKey[key] == nil {
			b.byKey[key] = found
		}
	}
	return found
}

// findings returns one finding for each bug.
func (b *bugs) findings() []plugins.Finding {
	findings := make([]plugins.Finding, len(b.list))
	for i, bug := range b.list {
		findings[i] = *bug.members[0]
		for _, other := range bug.members[1:] {
			findings[i].Also = append(findings[i].Also, *other)
		}
	}
	return findings
}

// Flatten undoes the merging of bugs: each finding is followed by those of its Also.
func Flatten(findings []plugins.Finding) (flat []plugins.Finding) {
	for _, f := range findings {
		others := f.Also
		f.Also = nil
		flat = append(flat, f)
		flat = append(flat, Flatten(others)...)
	}
	return flat
}

func addCounts(into *plugins.Finding, f plugins.Finding) {
	into.Count += f.Count
	into.AtLeast = into.AtLeast || f.AtLeast
	into.Groups += f.Groups
	into.OfGroups += f.OfGroups
	if into.Elements != f.Elements {
		into.Elements = ""
	}
}

// identity is the same for repeats of a bug. Either access of a race may come first, so places
// are sorted. Programs built from strings may share a file name, so the line's text counts too.
func identity(f plugins.Finding) string {
	var places []string
	for _, l := range f.Locations {
		if l.Role != plugins.Declaration && l.Role != plugins.HostCall {
			places = append(places, fmt.Sprintf("%q:%d:%d %q %q", l.File, l.Line, l.Column, l.Instruction, l.Source))
		}
	}
	if at := placeOf(f); at.Line == 0 && at.Instruction == "" {
		places = append(places, f.Message)
	}
	if f.Kind == plugins.Mismatch { // one line may give the expected values of several buffers
		places = append(places, f.Object)
	}
	slices.Sort(places)
	return string(f.Kind) + " " + strings.Join(places, " ")
}

// placeOf returns where a finding happened, or the zero Place.
func placeOf(f plugins.Finding) program.Place {
	if len(f.Locations) == 0 {
		return program.Place{}
	}
	return f.Locations[0].Place
}

// otherAccess returns the place of a race's second access.
func otherAccess(f plugins.Finding) (program.Place, bool) {
	if len(f.Locations) < 2 || f.Locations[1].Role != plugins.Other {
		return program.Place{}, false
	}
	return f.Locations[1].Place, true
}
