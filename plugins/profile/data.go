package profile

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/oclsim/oclsim/internal/front/sourcefile"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/program"
)

// Metric is something that is counted.
type Metric int

// The metrics.
const (
	Instructions     Metric = iota // once for each work-item
	WarpInstructions               // once for each warp
	IdleLanes                      // that sat out an instruction of their warp
	GlobalRead                     // in bytes, as are the next six
	GlobalWritten
	ConstantRead
	LocalRead
	LocalWritten
	PrivateRead
	PrivateWritten
	GlobalRequests     // accesses to global memory, once for each warp
	Sectors            // that those touch
	ExcessSectors      // beyond the fewest that could hold their bytes
	LocalRequests      // accesses to local memory, once for each warp
	BankConflicts      // the passes that those take because words share a bank
	Atomics            // once for each work-item
	AtomicConflicts    // those that wait for another of their warp, on the same address
	Barriers           // once for each work-item
	MatrixProducts     // once for each warp
	MatrixMultiplyAdds // that those make
	AsyncCopied        // the bytes that asynchronous copies write
	numMetrics
)

// metrics has each metric's name and unit in a pprof profile.
var metrics = [numMetrics]struct{ name, unit string }{
	Instructions:       {"instructions", "count"},
	WarpInstructions:   {"warp_instructions", "count"},
	IdleLanes:          {"idle_lanes", "count"},
	GlobalRead:         {"global_read", "bytes"},
	GlobalWritten:      {"global_written", "bytes"},
	ConstantRead:       {"constant_read", "bytes"},
	LocalRead:          {"local_read", "bytes"},
	LocalWritten:       {"local_written", "bytes"},
	PrivateRead:        {"private_read", "bytes"},
	PrivateWritten:     {"private_written", "bytes"},
	GlobalRequests:     {"global_requests", "count"},
	Sectors:            {"sectors", "count"},
	ExcessSectors:      {"excess_sectors", "count"},
	LocalRequests:      {"local_requests", "count"},
	BankConflicts:      {"bank_conflicts", "count"},
	Atomics:            {"atomics", "count"},
	AtomicConflicts:    {"atomic_conflicts", "count"},
	Barriers:           {"barriers", "count"},
	MatrixProducts:     {"matrix_products", "count"},
	MatrixMultiplyAdds: {"matrix_multiply_adds", "count"},
	AsyncCopied:        {"async_copied", "bytes"},
}

// String returns the metric's name in a pprof profile.
func (m Metric) String() string { return metrics[m].name }

// Counts holds a count for each Metric.
type Counts [numMetrics]int64

func (c *Counts) add(other *Counts) {
	for m := range c {
		c[m] += other[m]
	}
}

// What things cost, in instructions of a warp.
const (
	sectorCost         = 8
	bankConflictCost   = 4
	atomicConflictCost = 8
)

// Cost weighs the counts against each other, to rank lines. It is no estimate of time.
func (c *Counts) Cost() int64 {
	return c[WarpInstructions] + sectorCost*c[Sectors] + bankConflictCost*c[BankConflicts] + atomicConflictCost*c[AtomicConflicts]
}

// Data is a profile. It can be stored as JSON.
type Data struct {
	Launches int
	Dialect  program.Dialect // of the first launch; it chooses the words
	Files    []File
	Samples  []Sample

	files   map[File]int
	samples map[string]int // by stack
}

// File is a source file with its text, since programs that are built from strings may share a name.
type File struct {
	Name string
	Text string // empty if it cannot be found
}

func (f File) lines() []string { return sourcefile.File(f).Lines() }

// Sample is the counts of one line on one call path. They are all zero if it never ran.
type Sample struct {
	Stack    []Frame // the line, then its callers
	Counts   Counts
	Patterns []Pattern `json:",omitempty"`
}

// Frame is a line of a function.
type Frame struct {
	File     int // in Data.Files
	Line     int // 0 in a module that has no text
	Function string
}

// Pattern is the worst warp of a line's reads of an object, or of its writes.
type Pattern struct {
	Object  string
	Space   memory.Space
	Verb    string  // "reads", "writes" or "updates"
	Size    int64   // that each lane accesses
	Offsets []int64 // by lane; -1 for one that takes no part
	Waste   int64   // the cost of its excess sectors and its conflicts
	Group   uint64  // linear index
}

// compare orders patterns worst first, and then so that the choice does not depend on timing.
func (p *Pattern) compare(q *Pattern) int {
	return cmp.Or(cmp.Compare(q.Waste, p.Waste), cmp.Compare(p.Group, q.Group))
}

func mergePatterns(into []Pattern, from ...Pattern) []Pattern {
	for _, p := range from {
		i := slices.IndexFunc(into, func(q Pattern) bool { return q.Object == p.Object && q.Verb == p.Verb })
		switch {
		case i < 0:
			into = append(into, p)
		case p.compare(&into[i]) < 0:
			into[i] = p
		}
	}
	return into
}

// Merge adds another profile to d, which must have started as the zero Data.
func (d *Data) Merge(other *Data) {
	if d.Launches == 0 {
		d.Dialect = other.Dialect
	}
	d.Launches += other.Launches
	files := make([]int, len(other.Files))
	for i, file := range other.Files {
		files[i] = d.file(file)
	}
	for _, s := range other.Samples {
		stack := slices.Clone(s.Stack)
		for i := range stack {
			stack[i].File = files[stack[i].File]
		}
		d.add(stack, &s.Counts, s.Patterns...)
	}
}

// file returns the index of a file, which it adds if it is new.
func (d *Data) file(f File) int {
	if i, known := d.files[f]; known {
		return i
	}
	if d.files == nil {
		d.files = map[File]int{}
		d.samples = map[string]int{}
	}
	d.files[f] = len(d.Files)
	d.Files = append(d.Files, f)
	return d.files[f]
}

func (d *Data) add(stack []Frame, counts *Counts, patterns ...Pattern) {
	key := fmt.Sprint(stack)
	i, known := d.samples[key]
	if !known {
		i = len(d.Samples)
		d.Samples = append(d.Samples, Sample{Stack: stack})
		d.samples[key] = i
	}
	s := &d.Samples[i]
	s.Counts.add(counts)
	s.Patterns = mergePatterns(s.Patterns, patterns...)
}

// Total returns the counts of all lines together.
func (d *Data) Total() (total Counts) {
	for i := range d.Samples {
		total.add(&d.Samples[i].Counts)
	}
	return total
}

// Line is the counts of a source line, on all call paths together.
type Line struct {
	Frame
	Counts   Counts
	Patterns []Pattern // worst first

	dialect program.Dialect
}

// Lines returns each line that has code, costliest first.
func (d *Data) Lines() []Line {
	var lines []Line
	indices := map[Frame]int{}
	for _, s := range d.Samples {
		key := s.Stack[0]
		if key.Line > 0 {
			key.Function = "" // a template's instances share their lines
		}
		i, known := indices[key]
		if !known {
			i = len(lines)
			lines = append(lines, Line{Frame: s.Stack[0], dialect: d.Dialect})
			indices[key] = i
		}
		lines[i].Counts.add(&s.Counts)
		lines[i].Patterns = mergePatterns(lines[i].Patterns, s.Patterns...)
	}
	for _, line := range lines {
		slices.SortStableFunc(line.Patterns, func(p, q Pattern) int { return p.compare(&q) })
	}
	slices.SortFunc(lines, func(a, b Line) int {
		return cmp.Or(
			cmp.Compare(b.Counts.Cost(), a.Counts.Cost()),
			cmp.Compare(a.File, b.File),
			cmp.Compare(a.Line, b.Line),
			cmp.Compare(a.Function, b.Function),
		)
	})
	return lines
}

// fileNames returns a different name for each of Files.
func (d *Data) fileNames() (names []string) {
	taken := sourcefile.Names{}
	for _, file := range d.Files {
		names = append(names, taken.Take(file.Name))
	}
	return names
}
