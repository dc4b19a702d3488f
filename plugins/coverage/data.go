package coverage

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/oclsim/oclsim/internal/front/sourcefile"
)

// Data is the coverage of some files. Each count is of work-items. It can be stored as JSON.
type Data struct {
	Files []*File

	bySource map[sourcefile.File]*File
}

// File is the coverage of one source file.
type File struct {
	Name      string
	Text      string        // empty if it cannot be found; programs that are built from strings may share a name
	Lines     map[int]int64 // of those that have code
	Functions []Function    // in the order of the source, as are Branches
	Branches  []Branch
}

func (f *File) source() sourcefile.File { return sourcefile.File{Name: f.Name, Text: f.Text} }

// Function says how often a function was entered.
type Function struct {
	Name  string
	Line  int
	Calls int64
}

// Branch says how often each way out of a branch or switch was taken.
type Branch struct {
	Line, Column int
	Serial       int // among the branches of one function at this place, as from a macro
	Taken        []int64
}

func (d *Data) file(source sourcefile.File) *File {
	if d.bySource[source] == nil {
		if d.bySource == nil {
			d.bySource = map[sourcefile.File]*File{}
		}
		d.bySource[source] = &File{Name: source.Name, Text: source.Text, Lines: map[int]int64{}}
		d.Files = append(d.Files, d.bySource[source])
	}
	return d.bySource[source]
}

// Merge adds other coverage to d, which must have started as the zero Data.
func (d *Data) Merge(other *Data) {
	for _, from := range other.Files {
		into := d.file(from.source())
		for line, count := range from.Lines {
			into.Lines[line] += count
		}
		for _, function := range from.Functions {
			into.addFunction(function)
		}
		for _, branch := range from.Branches {
			into.addBranch(branch)
		}
	}
}

func (f *File) addFunction(function Function) {
	i, known := slices.BinarySearchFunc(f.Functions, function, func(a, b Function) int {
		return cmp.Or(cmp.Compare(a.Line, b.Line), cmp.Compare(a.Name, b.Name))
	})
	if known {
		f.Functions[i].Calls += function.Calls
	} else {
		f.Functions = slices.Insert(f.Functions, i, function)
	}
}

func (f *File) addBranch(branch Branch) {
	i, known := slices.BinarySearchFunc(f.Branches, branch, func(a, b Branch) int {
		return cmp.Or(
			cmp.Compare(a.Line, b.Line),
			cmp.Compare(a.Column, b.Column),
			cmp.Compare(a.Serial, b.Serial),
			cmp.Compare(len(a.Taken), len(b.Taken)),
		)
	})
	if !known {
		f.Branches = slices.Insert(f.Branches, i, Branch{branch.Line, branch.Column, branch.Serial, make([]int64, len(branch.Taken))})
	}
	for way, count := range branch.Taken {
		f.Branches[i].Taken[way] += count
	}
}

// A share is how many of some things were reached.
type share struct{ reached, all int }

func (s *share) add(count int64) {
	s.all++
	if count > 0 {
		s.reached++
	}
}

// String says how many lines and branches were reached.
func (d *Data) String() string {
	var lines, branches share
	for _, f := range d.Files {
		for _, count := range f.Lines {
			lines.add(count)
		}
		for _, branch := range f.Branches {
			for _, count := range branch.Taken {
				branches.add(count)
			}
		}
	}
	return fmt.Sprintf("coverage: %d of %d lines, %d of %d branches", lines.reached, lines.all, branches.reached, branches.all)
}
