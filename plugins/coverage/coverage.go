// Package coverage records which lines and branches of a program its launches reach.
package coverage

import (
	"slices"
	"sync"

	"github.com/oclsim/oclsim/internal/front/describe"
	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/internal/front/sourcefile"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/program"
)

// Recorder is the plugin. It adds up any number of launches, which may run at once. The zero value
// is ready for use.
type Recorder struct {
	mu       sync.Mutex
	bySource map[*program.Program]*record
	records  []*record
}

// A record is how many work-items entered each of a program's blocks, and took each of its edges.
type record struct {
	*program.Program
	entered map[edge]int64
	data    *Data // nil when it is out of date
}

// An edge with no from stands for the block itself.
type edge struct{ from, to *ir.Block }

// Name returns "coverage".
func (*Recorder) Name() string { return "coverage" }

// WatchesBlocks returns true.
func (*Recorder) WatchesBlocks() bool { return true }

// Attach counts the lanes that enter each block and edge.
func (r *Recorder) Attach(l *plugins.Launch) plugins.Subscription {
	return plugins.CountBlocks(l, func(entered []int64) {
		r.mu.Lock()
		defer r.mu.Unlock()
		record := r.recordOf(l.Kernel.Program)
		for id, b := range l.Blocks {
			e := edge{to: ir.Of(b).Original()}
			if b.From != nil {
				e.from = ir.Of(b.From).Original()
			}
			record.entered[e] += entered[id]
		}
		record.data = nil
	})
}

func (r *Recorder) recordOf(p *program.Program) *record {
	if r.bySource[p] == nil {
		if r.bySource == nil {
			r.bySource = map[*program.Program]*record{}
		}
		r.bySource[p] = &record{Program: p, entered: map[edge]int64{}}
		r.records = append(r.records, r.bySource[p])
	}
	return r.bySource[p]
}

// Data returns the coverage of the launches that have ended. It has every function of their
// programs, launched or not.
func (r *Recorder) Data() *Data {
	r.mu.Lock()
	defer r.mu.Unlock()
	all := new(Data)
	for _, record := range r.records {
		if record.data == nil {
			record.data = record.describe()
		}
		all.Merge(record.data)
	}
	return all
}

func (r *record) describe() *Data {
	d := new(Data)
	fileOf := sourcefile.Finder(r.Program, d.file)
	for _, f := range ir.Of(r.Program).Functions {
		if !f.IsDeclaration() && !slices.ContainsFunc(f.Blocks[0].Instrs, describe.CallsOwnBody) {
			r.describeFunction(f, fileOf)
		}
	}
	return d
}

// describeFunction counts a line as often as the most entered of its blocks.
func (r *record) describeFunction(f *ir.Function, fileOf func(program.Place) *File) {
	type line struct {
		file   *File
		number int
	}
	lines := map[line]int64{}
	branches := map[program.Place]int{}
	if start := describe.Kernel(r.Program, f).Place; isUsers(start) {
		calls := r.entered[edge{to: f.Blocks[0]}]
		fileOf(start).addFunction(Function{start.Function, start.Line, calls})
		lines[line{fileOf(start), start.Line}] = calls
	}
	for _, block := range f.Blocks {
		for _, in := range block.Instrs {
			place, ok := r.placeOf(in)
			if !ok {
				continue
			}
			if !isBookkeeping(in) {
				at := line{fileOf(place), place.Line}
				lines[at] = max(lines[at], r.entered[edge{to: block}])
			}
			if taken := r.waysOut(in); len(taken) > 1 {
				fileOf(place).addBranch(Branch{place.Line, place.Column, branches[place], taken})
				branches[place]++
			}
		}
	}
	for at, count := range lines {
		at.file.Lines[at.number] += count
	}
}

func isUsers(place program.Place) bool { return place.Line > 0 && !program.IsEmbedded(place.File) }

// placeOf gives no place to what the compiler added, such as the switch after a scope's clean-up.
func (r *record) placeOf(in *ir.Instr) (program.Place, bool) {
	if in.Block.Func.Scope != nil && (in.Loc == nil || in.Loc.Line == 0) {
		return program.Place{}, false
	}
	stack := describe.Stack(r.Program, in)
	i := slices.IndexFunc(stack, isUsers)
	if i < 0 {
		return program.Place{}, false
	}
	// Code from oclsim's own headers counts at the user's call, but its branches are not the user's.
	return stack[i], i == 0 || !in.IsTerminator()
}

// isBookkeeping reports whether an instruction would only make a closing brace count as a line.
func isBookkeeping(in *ir.Instr) bool {
	return in.Op == ir.Unreachable || in.IsLifetimeMarker()
}

// waysOut counts the work-items that left by each different target of a branch or switch.
func (r *record) waysOut(in *ir.Instr) (taken []int64) {
	seen := map[*ir.Block]bool{}
	for _, target := range in.Blocks {
		if in.IsTerminator() && !seen[target] {
			seen[target] = true
			taken = append(taken, r.entered[edge{in.Block, target}])
		}
	}
	return taken
}
