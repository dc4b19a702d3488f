// Package sourcefile identifies source files across programs and processes.
package sourcefile

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/oclsim/oclsim/internal/base/usertext"
	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/program"
)

// File is a source file with its text, since programs that are built from strings may share a name.
type File struct {
	Name string
	Text string // empty if it cannot be found
}

// Of returns the file that a program's places call name.
func Of(p *program.Program, name string) File {
	text, _ := p.Source(name)
	return File{Name: name, Text: strings.ToValidUTF8(text, "\uFFFD")} // as it would be after a trip through JSON
}

// IsOnDisk reports whether the file's name leads to its text.
func (f File) IsOnDisk() bool {
	embedsNothing := &program.Program{}
	ir.Tie(embedsNothing, new(ir.Module))
	return Of(embedsNothing, f.Name) == f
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
