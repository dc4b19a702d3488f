// Package printf has the functions that format text: printf, and what compilers turn it into.
//
// Each call becomes one Go function that runs with the kernel. This file expands the call, site.go
// keeps what the run needs of it, and printer.go reads a lane's format and arguments. AMD's form
// takes several calls, and is in message.go.
package printf

import (
	"slices"
	"strings"

	cformat "github.com/oclsim/oclsim/internal/base/printf"
	"github.com/oclsim/oclsim/internal/front/describe"
	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/builtin/scalars"
	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/program"
)

// Find finds a function by its name.
func Find(name string) call.Entry {
	switch name {
	case "printf":
		return printf
	case "vprintf":
		return vprintf
	case "puts":
		return func(c *call.Call) []emit.Value {
			return request{fixed: "%s\n", args: [][]emit.Value{{c.Pointer(0)}}, result: textLength}.expand(c)
		}
	case "putchar":
		return func(c *call.Call) []emit.Value {
			return request{fixed: "%c", args: [][]emit.Value{{c.Integer(0)}}, result: firstByte}.expand(c)
		}
	}
	return nil
}

// A resultFunc gives the result of a call that has printed.
type resultFunc func(text []byte, format *cformat.Format) int

func zero([]byte, *cformat.Format) int                   { return 0 }
func textLength(text []byte, _ *cformat.Format) int      { return len(text) }
func firstByte(text []byte, _ *cformat.Format) int       { return int(text[0]) }
func argumentCount(_ []byte, format *cformat.Format) int { return format.Consumed() }

func printf(c *call.Call) []emit.Value {
	r := request{format: c.Pointer(0), result: textLength}
	r.args = c.Args[1:]
	if c.Program.Target.Dialect == program.OpenCL {
		r.result = zero
	}
	return r.expand(c)
}

// vprintf is CUDA's, which takes its arguments packed in a buffer.
func vprintf(c *call.Call) []emit.Value {
	if c.Program.Target.Dialect == program.C {
		emit.Refuse("vprintf with a va_list is not supported")
	}
	r := request{format: c.Pointer(0), result: argumentCount}
	buffer := c.Pointer(1)
	if fields, known := packedFields(c.Program, c.Operand(1)); known {
		r.args = slices.Collect(slices.Chunk(c.LoadFields(buffer, fields, emit.Access{}), 1))
	} else {
		r.buffer = buffer
	}
	return r.expand(c)
}

// packedFields returns the arguments in a buffer that clang has packed. Knowing their types is what
// lets the format be checked against them.
func packedFields(p *program.Program, buffer ir.Value) (fields []emit.Field, known bool) {
	if null, ok := buffer.(*ir.Const); ok {
		return nil, null.Kind == ir.ConstZero
	}
	in, _ := buffer.(*ir.Instr)
	if in != nil && in.Op == ir.BitCast {
		in, _ = in.Args[0].(*ir.Instr)
	}
	if in == nil || in.Op != ir.Alloca || !strings.HasPrefix(in.Elem.Name, "printf_args") {
		return nil, false
	}
	layout := ir.Of(p).Layout
	for i, t := range in.Elem.Fields {
		field := emit.Field{Offset: layout.FieldOffset(in.Elem, i)}
		switch {
		case t.Kind == ir.Int && t.Bits <= 128:
			field.Type = emit.IntType(t.Bits)
		case t.Kind == ir.Double:
			field.Type = emit.F64
		case t.Kind == ir.Pointer:
			field.Type = emit.Type{Kind: emit.Pointer, Bits: layout.PointerBits(t.AddrSpace), Space: describe.Space(p, t.AddrSpace)}
		default:
			return nil, false
		}
		fields = append(fields, field)
	}
	return fields, true
}

// A request describes a call to a function of printf's family.
type request struct {
	format emit.Value // a pointer; left out when the format is fixed
	fixed  string
	// The arguments are args or, if buffer is given, lie there, each aligned to its size.
	args   [][]emit.Value
	buffer emit.Value
	result resultFunc
}

// expand builds the call. A format that does not suit its arguments ends the work-item.
func (r request) expand(c *call.Call) []emit.Value {
	s := &site{name: c.Name, format: absent, buffer: absent, result: r.result}
	var operands []emit.Value
	// pass returns the index of the first operand that it adds. What it reports as undefined it
	// freezes, so that the result does not report it again.
	next := 0
	pass := func(use plugins.Use, values ...emit.Value) int {
		c.Use(use, values...)
		operands = append(operands, scalars.Map(values, c.Freeze)...)
		first := next
		next += len(emit.Nodes(nil, values...))
		return first
	}
	if r.format.Valid() {
		s.format = pass(plugins.UseAddress, r.format)
	} else {
		s.parsed.Store(mustParse(r.fixed))
	}
	if r.buffer.Valid() {
		s.buffer = pass(plugins.UseAddress, r.buffer)
	}
	for _, arg := range r.args {
		s.args = append(s.args, argument{printedType(arg), pass(plugins.UsePrint, arg...)})
	}
	result := c.NativeAccess(s.run, false, []emit.Type{emit.I32}, operands...)[0]
	if len(c.Result) == 0 {
		return nil
	}
	return []emit.Value{c.Resize(result, c.ResultType(call.Integers), true)}
}

func mustParse(text string) *cformat.Format {
	format, err := cformat.Parse(text)
	if err != nil {
		panic(err)
	}
	return format
}

func printedType(arg []emit.Value) cformat.Type {
	other := cformat.Type{Kind: cformat.Other}
	types := slices.Compact(scalars.Types(arg))
	if len(types) != 1 || types[0].Bits > 64 {
		return other
	}
	switch t := types[0]; {
	case t.Kind == emit.Int:
		return cformat.Type{Kind: cformat.Integer, Bits: t.Bits, Count: len(arg)}
	case t.Kind == emit.Float:
		return cformat.Type{Kind: cformat.Float, Bits: t.Bits, Count: len(arg)}
	case t.Kind == emit.Pointer && len(arg) == 1:
		return cformat.Type{Kind: cformat.Pointer, Bits: t.Bits, Count: 1}
	}
	return other
}
