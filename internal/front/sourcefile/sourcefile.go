// Package sourcefile identifies source files across programs and processes.
package sourcefile

import (
	"fmt"
	"path/filepath"
	"strings"
	"unsafe"

	"github.com/oclsim/oclsim/internal/base/usertext"
	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/program"
)

// File is a source file with its text, since programs that are built from strings may share a name.
type File struct {
	Name string
	Text string // empty if it cannot be found
}

// Of returns the file that a place is in. Where #line gives lines one number, each is in a file of its own.
func Of(p *program.Program, place program.Place) File {
	text, _ := p.SourceAround(place)
	return File{Name: place.File, Text: strings.ToValidUTF8(text, "\uFFFD")} // as it would be after a trip through JSON
}

// Finder returns a function that gives what add makes of a place's file. It calls add once for each file.
func Finder[T any](p *program.Program, add func(File) T) func(program.Place) T {
	type key struct {
		name string
		text *byte // which the program keeps, and which is quicker to compare than the text
	}
	known := map[key]T{}
	return func(place program.Place) T {
		text, _ := p.SourceAround(place)
		k := key{place.File, unsafe.StringData(text)}
		if _, ok := known[k]; !ok {
			known[k] = add(Of(p, place))
		}
		return known[k]
	}
}

// IsOnDisk reports whether the file's name leads to its text.
func (f File) IsOnDisk() bool {
	embedsNothing := &program.Program{}
	ir.Tie(embedsNothing, new(ir.Module))
	return Of(embedsNothing, program.Place{File: f.Name}) == f
}

// Lines returns the text's lines, without their ends.
func (f File) Lines() []string { return usertext.Lines(f.Text) }

// Names hands out names that tell files apart. It starts as an empty map.
type Names map[string]bool

// Take returns name or, if that is taken, one like it: "scan-2.cl".
func (taken Names) Take(name string) string {
	extension := filepath.Ext(name)
	stem := strings.TrimSuffix(name, extension)
	for n := 2; taken[name]; n++ {
		name = fmt.Sprintf("%s-%d%s", stem, n, extension)
	}
	taken[name] = true
	return name
}
