package libc

import (
	"context"
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/internal/front/load"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/program"
)

// writtenInC lists the functions that Go cannot supply, mostly because they call the program back,
// under the header that defines them.
var writtenInC = [...]struct {
	header    string
	functions []string
}{
	{"oclsim/stdlib_code.h", []string{"qsort", "bsearch", "div", "ldiv", "lldiv"}},
	{"oclsim/argp_code.h", []string{"argp_parse", "argp_usage"}},
}

// Link returns a program with the parts of the library that it needs and that are written in C, and
// with the standard streams. It edits p's module.
func Link(ctx context.Context, p *program.Program) (*program.Program, error) {
	module := ir.Of(p)
	var source []byte
	var needed string
	for _, part := range writtenInC {
		isNeeded := func(f *ir.Function) bool { return f.IsDeclaration() && slices.Contains(part.functions, f.Name) }
		if i := slices.IndexFunc(module.Functions, isNeeded); i >= 0 {
			needed = module.Functions[i].Name
			source = fmt.Appendf(source, "#include <%s>\n", part.header)
		}
	}
	if source != nil {
		unit, err := load.Module(ctx, load.Source{Name: "libc.c", Text: source}, load.Options{Triple: module.Triple})
		if err == nil {
			p, err = load.Link(module, unit.Module)
		}
		if err != nil {
			return nil, fmt.Errorf("supplying the C library's %s: %w", needed, err)
		}
	}
	defineStreams(ir.Of(p))
	return p, nil
}

// refuse is how the parts in C end a run that asks for what they lack.
func refuse(c *interp.Call) {
	what, _ := text(c, 0)
	c.Abort(fmt.Errorf("%s is %w", what, errNotSupported))
}

// argpError is in Go, unlike the rest of argp, because it takes a format.
func argpError(c *interp.Call, stderr *stream) {
	const (
		flagsOffset, nameOffset = 28, 64 // in struct argp_state
		noErrors, noExit        = 0x02, 0x20
		usageStatus             = 64
	)
	state := c.Arg(0).Pointer()
	var field [4]byte
	c.Read(state.Add(flagsOffset), field[:])
	flags := binary.LittleEndian.Uint32(field[:])
	message, ok := format(c, 1)
	if !ok || flags&noErrors != 0 {
		return
	}
	name, _ := c.ReadString(readPointer(c, state.Add(nameOffset)), maxLine)
	stderr.write(c, fmt.Appendf(nil, "%s: %s\n", name, message))
	if flags&noExit == 0 {
		c.Abort(Exit(usageStatus))
	}
}
