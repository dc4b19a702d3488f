// Package repair lets clang compile source that nvcc accepts and clang has no option to accept.
//
// It reads clang's errors, edits copies of the files where it knows the cause, and has clang read
// those under the files' own names. No edit adds or removes a line, so places stay right.
package repair

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// maxRounds bounds the compilations of a file. One error may hide another, but seldom for long.
const maxRounds = 4

// Set is the repairs of one translation unit.
type Set struct {
	dir    string
	copies map[string]string // from a file to its edited copy
	macros []string
	rounds int
}

// New returns an empty set, which keeps its copies in dir.
func New(dir string) *Set { return &Set{dir: dir, copies: map[string]string{}} }

// Flags returns the arguments that have clang apply the repairs, and list all that needs more.
func (s *Set) Flags() []string {
	flags := slices.Clone(s.macros)
	for _, file := range slices.Sorted(maps.Keys(s.copies)) {
		flags = append(flags, "-Xclang", "-remap-file", "-Xclang", file+";"+s.copies[file])
	}
	if s.rounds > 0 {
		flags = append(flags, "-ferror-limit=200")
	}
	return flags
}

// Learn adds the repairs for the errors in clang's log, and reports whether to compile again.
func (s *Set) Learn(log string) bool {
	s.rounds++
	if s.rounds > maxRounds {
		return false
	}
	learned := s.learnMacros(log)
	byFile := map[string][]diagnostic{}
	for _, d := range diagnostics(log) {
		byFile[d.file] = append(byFile[d.file], d)
	}
	for file, found := range byFile {
		learned = s.edit(file, found) || learned
	}
	return learned
}

// leftOut lists what our headers leave out for speed: how its names start, and the macro that brings it in.
var leftOut = [...]struct{ names, macro string }{
	{"assoc_l|beta|comp_ellint|cyl_|ellint|expint|hermite|laguerre|legendre|riemann|sph_", "__OCLSIM_SPECIAL_FUNCTIONS"},
	{"__nv_atomic_|__NV_ATOMIC_|__NV_THREAD_SCOPE_", "__OCLSIM_ORDERED_ATOMICS"},
	{"__vi(add|b)?m(ax|in)", "__OCLSIM_DPX"},
}

// learnMacros brings in the parts of our headers that the log misses, and reports whether any is new.
func (s *Set) learnMacros(log string) (learned bool) {
	for _, part := range leftOut {
		flag := "-D" + part.macro
		missed, _ := regexp.MatchString(`(no member named|undeclared identifier) '(`+part.names+`)`, log)
		if missed && !slices.Contains(s.macros, flag) {
			s.macros = append(s.macros, flag)
			learned = true
		}
	}
	return learned
}

// edit repairs one file, and reports whether it changed.
func (s *Set) edit(file string, found []diagnostic) bool {
	data, err := os.ReadFile(cmp.Or(s.copies[file], file))
	if err != nil {
		return false
	}
	text := string(data)
	var edits []edit
	for _, d := range found {
		if at, ok := offset(text, d.line, d.column); ok {
			edits = append(edits, editsFor(d, text, at)...)
		}
	}
	if len(edits) == 0 {
		return false
	}
	path := cmp.Or(s.copies[file], filepath.Join(s.dir, fmt.Sprintf("repaired-%d", len(s.copies))))
	if err := os.WriteFile(path, []byte(apply(text, edits)), 0o600); err != nil {
		return false
	}
	s.copies[file] = path
	return true
}

// A diagnostic is an error or one of its notes.
type diagnostic struct {
	file         string
	line, column int
	message      string
	parent       string // for a note, its error's message
}

func diagnostics(log string) []diagnostic {
	var found []diagnostic
	var parent string
	pattern := regexp.MustCompile(`(?m)^(?<file>\S.*?):(?<line>\d+):(?<column>\d+): (?<severity>error|warning|note): (?<message>.*)$`)
	for _, match := range pattern.FindAllStringSubmatch(log, -1) {
		part := func(name string) string { return match[pattern.SubexpIndex(name)] }
		d := diagnostic{file: filepath.Clean(part("file")), message: part("message")}
		d.line, _ = strconv.Atoi(part("line"))
		d.column, _ = strconv.Atoi(part("column"))
		switch part("severity") {
		case "warning":
			parent = ""
			continue
		case "error":
			parent = d.message
		default:
			d.parent = parent
		}
		if parent != "" {
			found = append(found, d)
		}
	}
	return found
}

// offset returns where a line and column, counted from 1, lie in text.
func offset(text string, line, column int) (int, bool) {
	start := 0
	for range line - 1 {
		length := strings.IndexByte(text[start:], '\n')
		if length < 0 {
			return 0, false
		}
		start += length + 1
	}
	at := start + column - 1
	return at, column > 0 && at < len(text)
}

// An edit replaces the bytes from start up to end.
type edit struct {
	start, end int
	text       string
}

func insert(at int, text string) edit { return edit{at, at, text} }

// apply makes each edit once, though a template's errors repeat, and drops one that overlaps another.
func apply(text string, edits []edit) string {
	slices.SortFunc(edits, func(a, b edit) int {
		return cmp.Or(cmp.Compare(a.start, b.start), cmp.Compare(a.end, b.end), strings.Compare(a.text, b.text))
	})
	var out strings.Builder
	done := 0
	for _, e := range slices.Compact(edits) {
		if e.start >= done {
			out.WriteString(text[done:e.start] + e.text)
			done = e.end
		}
	}
	return out.String() + text[done:]
}
