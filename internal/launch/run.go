// Package launch describes a run and carries it out.
//
// Flags, .sim files and pipeline files all become a Run, which is plain data and knows nothing of
// the kernels. Prepare loads the programs and binds the arguments: only then does a parameter say
// what its argument's numbers mean, and whether they are a value, a buffer or a size. A Job runs
// the launches in order, and then prints, saves and compares the outputs.
package launch

import (
	"errors"
	"fmt"
	"strings"

	"github.com/oclsim/oclsim/internal/base/spell"
	"github.com/oclsim/oclsim/internal/base/usertext"
	"github.com/oclsim/oclsim/memory"
)

// Run is kernels to launch in order, and what to do with their buffers afterwards.
type Run struct {
	Programs []*Program
	Buffers  []*Data // the named ones, which launches share; variables among them
	Steps    []*Step
	Outputs  []Output
	Threads  int // that fill, print and compare buffers; 0 for one on each core
}

// Program is files that are linked together.
type Program struct {
	Name         string
	Files        []string
	BuildOptions string
}

// Step is a launch or, if it has Steps, a sequence.
type Step struct {
	Where  Where
	Repeat int // at least 1
	Steps  []*Step

	Program               *Program
	Kernel                string // a name or an index; empty for the only kernel
	Global, Local, Offset []uint64
	SharedMem             int64
	Args                  []Arg
}

// Arg is an argument.
type Arg struct {
	Where  Where
	Name   string // a parameter or variable, and any path into it; empty for the first parameter that no other names
	Data   *Data  // nil for a null pointer
	Alias  string // in place of Data: another parameter, whose buffer this one shares
	Offset int64  // bytes into the buffer
	// Replaces lets a named argument take the place of another, as a flag does with a file's.
	Replaces bool
}

// Data describes the bytes of a buffer, image or value, or the size of local memory.
type Data struct {
	Where   Where
	Name    string  // of one of Run.Buffers
	Type    string  // "float4"; empty for the type of the first parameter that takes it
	Shape   []int64 // extents in elements; nil for as many as the contents hold
	InBytes bool    // Shape counts bytes
	Flat    bool    // the fourth lane of a 3-vector takes a number too
	Hex     bool    // integers are written in hexadecimal
	Mode    memory.Mode
	ModeSet bool // a part without a mode of its own has its parent's

	Source Source
	Text   string // what Source says it is
	Mask   string // a file with a set bit for each bit that is not initialised

	// These are stored over the contents, which may then be left out for zeros.
	Members  []Arg // each named by a path: "rows[2]"
	Pointers []Pointer
	// Scope holds the buffers that a list of values may name in place of a pointer.
	Scope map[string]*Data
	// Variable names the program-scope variable whose memory this is.
	Variable string

	Parent *Data // the buffer that this is a part of
	Offset int64 // bytes into Parent

	// An image's Shape starts with its width.
	Format               string // "rgba/unorm_int8"; empty for the one that suits the contents
	RowPitch, SlicePitch int    // in bytes; 0 for the least
}

// Pointer is a pointer inside Data, at an offset in bytes.
type Pointer struct {
	Arg
	At int64
}

// Source says where Data's contents come from.
type Source uint8

// The sources, and what Data.Text holds for each.
const (
	Unspecified   Source = iota // local memory, or a part of another buffer
	Uninitialized               // no text
	Zeros                       // no text
	Fill                        // one number, or one for each of an element's
	Ramp                        // "START STEP", and optionally the last value
	Values                      // numbers, parted by white space or commas
	Bytes                       // hexadecimal digits
	File                        // the path of a .npy, .png or raw file
)

// Output is something to do with a buffer after the last launch.
type Output struct {
	Where  Where
	Buffer string // the name of one of Run.Buffers, or what Arg.Name may be
	Print  bool
	Save   string
	Expect *Data // with Source Values, Fill, Ramp, Zeros or File
	Within Tolerance
}

// Where is the part of the user's input that something came from: a file's line, or a flag.
type Where struct {
	File string
	Line int
}

func (w Where) errorf(format string, args ...any) error { return w.wrap(fmt.Errorf(format, args...)) }

func (w Where) wrap(err error) error {
	switch {
	case err == nil || w.File == "":
		return err
	case w.Line > 0:
		return fmt.Errorf("%s:%d: %w", w.File, w.Line, err)
	}
	return fmt.Errorf("%s: %w", w.File, err)
}

// Launches returns the steps that launch a kernel, once each.
func (r *Run) Launches() []*Step { return appendLaunches(nil, r.Steps) }

func appendLaunches(list, steps []*Step) []*Step {
	for _, s := range steps {
		if s.Steps == nil {
			list = append(list, s)
		}
		list = appendLaunches(list, s.Steps)
	}
	return list
}

func (d *Data) setSource(source Source, text string) error {
	if d.Source != Unspecified {
		return errors.New("the contents are given twice")
	}
	d.Source, d.Text = source, text
	return nil
}

func (d *Data) setMode(mode memory.Mode) error {
	if d.ModeSet && d.Mode != mode {
		return errors.New("it cannot be both read-only and write-only")
	}
	d.Mode, d.ModeSet = mode, true
	return nil
}

func unknownWord(what, word string, known []string) error {
	hint := spell.Hint(word, known)
	if len(known) == 0 {
		return fmt.Errorf("unknown %s %s; there are none", what, usertext.Quote(word))
	}
	return fmt.Errorf("unknown %s %s%s; choose from %s", what, usertext.Quote(word), hint, strings.Join(known, ", "))
}
