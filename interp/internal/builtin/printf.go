package builtin

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"sync"
	"sync/atomic"

	cformat "github.com/oclsim/oclsim/internal/base/printf"
	"github.com/oclsim/oclsim/internal/front/describe"
	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/program"
)

// printFunction finds printf, and what compilers turn it into.
func printFunction(name string) Entry {
	switch name {
	case "printf", "__spirv_ocl_printf":
		return printf
	case "vprintf":
		return printfFromBuffer
	case "puts":
		return func(c *Call) []emit.Value {
			return c.formatted(formatting{fixed: "%s\n", args: [][]emit.Value{{c.pointer(0)}}, deliver: printCounting})
		}
	case "putchar":
		return func(c *Call) []emit.Value {
			return c.formatted(formatting{fixed: "%c", args: [][]emit.Value{{c.integer(0)}},
				deliver: func(ctx code.Context, lane int, text []byte, _ *cformat.Format) int {
					ctx.Print(lane, text)
					return int(text[0])
				}})
		}
	}
	return nil
}

func printf(c *Call) []emit.Value {
	f := formatting{format: c.pointer(0), args: c.Args[1:], deliver: printCounting}
	if c.Program.Target.Dialect == program.OpenCL {
		f.deliver = func(ctx code.Context, lane int, text []byte, _ *cformat.Format) int {
			ctx.Print(lane, text)
			return 0
		}
	}
	return c.formatted(f)
}

func printCounting(ctx code.Context, lane int, text []byte, _ *cformat.Format) int {
	ctx.Print(lane, text)
	return len(text)
}

// printfFromBuffer is CUDA's vprintf, which returns the number of arguments that it took.
func printfFromBuffer(c *Call) []emit.Value {
	if c.Program.Target.Dialect == program.C {
		emit.Refuse("vprintf with a va_list is not supported")
	}
	f := formatting{format: c.pointer(0), buffer: c.pointer(1),
		deliver: func(ctx code.Context, lane int, text []byte, format *cformat.Format) int {
			ctx.Print(lane, text)
			return format.Consumed()
		}}
	if fields, known := c.printfFields(c.Instr.Args[2]); known {
		for _, v := range c.LoadFields(f.buffer, fields, emit.Access{}) {
			f.args = append(f.args, []emit.Value{v})
		}
		f.buffer = emit.Value{}
	}
	return c.formatted(f)
}

// printfFields returns the arguments in a buffer that clang has packed. Knowing their types is what
// lets the format be checked against them.
func (c *Call) printfFields(buffer ir.Value) (fields []emit.Field, known bool) {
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
	layout := ir.Of(c.Program).Layout
	for i, t := range in.Elem.Fields {
		field := emit.Field{Type: emit.IntType(t.Bits), Offset: layout.FieldOffset(in.Elem, i)}
		switch t.Kind {
		case ir.Int:
		case ir.Double:
			field.Type = emit.F64
		case ir.Pointer:
			field.Type = emit.Type{Kind: emit.Pointer, Bits: layout.PointerBits(t.AddrSpace), Space: describe.Space(c.Program, t.AddrSpace)}
		default:
			return nil, false
		}
		fields = append(fields, field)
	}
	return fields, true
}

// formatting describes a call to a function of printf's family.
type formatting struct {
	format emit.Value // a pointer; left out when the format is fixed
	fixed  string
	// The arguments are args or, if buffer is given, lie there, each aligned to its size.
	args   [][]emit.Value
	buffer emit.Value
	// deliver takes one lane's text, and returns the call's result. It finds operands, such as a
	// stream or a destination, as the first of its context's. If it writes memory, writes says so.
	deliver  func(ctx code.Context, lane int, text []byte, format *cformat.Format) int
	operands []emit.Value
	writes   bool
}

// printSite is what a formatting call keeps for the run. Operands are known by their indices.
type printSite struct {
	name           string
	format, buffer int // -1 if there is none
	args           []printOperand
	deliver        func(code.Context, int, []byte, *cformat.Format) int
	parsed         atomic.Pointer[cformat.Format] // the last that was used
}

type printOperand struct {
	cformat.Type
	index int
}

// formatted expands a call that formats text. A format that does not suit its arguments ends the work-item.
func (c *Call) formatted(f formatting) []emit.Value {
	site := &printSite{name: c.Name, deliver: f.deliver}
	operands, count := f.operands, len(emit.Nodes(nil, f.operands...))
	// What is reported as undefined is frozen, so that the result does not report it again.
	add := func(use plugins.Use, values ...emit.Value) int {
		if len(values) == 0 || !values[0].Valid() {
			return -1
		}
		c.Use(use, values...)
		first := count
		operands, count = append(operands, mapScalars(values, c.Freeze)...), count+len(emit.Nodes(nil, values...))
		return first
	}
	site.format, site.buffer = add(plugins.UseAddress, f.format), add(plugins.UseAddress, f.buffer)
	for _, arg := range f.args {
		site.args = append(site.args, printOperand{printedType(arg), add(plugins.UsePrint, arg...)})
	}
	if site.format < 0 {
		fixed, err := cformat.Parse(f.fixed)
		c.fits(err == nil)
		site.parsed.Store(fixed)
	}
	result := c.NativeAccess(site.run, f.writes, []emit.Type{emit.I32}, operands...)[0]
	if len(c.Result) == 0 {
		return nil
	}
	return []emit.Value{c.Resize(result, emit.IntType(c.resultType().Bits), true)}
}

func printedType(arg []emit.Value) cformat.Type {
	other := cformat.Type{Kind: cformat.Other}
	for _, v := range arg {
		if v.Type != arg[0].Type || v.Type.Bits > 64 {
			return other
		}
	}
	switch {
	case len(arg) == 0:
	case arg[0].Type.Kind == emit.Int:
		return cformat.Type{Kind: cformat.Integer, Bits: arg[0].Type.Bits, Count: len(arg)}
	case arg[0].Type.Kind == emit.Float:
		return cformat.Type{Kind: cformat.Float, Bits: arg[0].Type.Bits, Count: len(arg)}
	case arg[0].Type.Kind == emit.Pointer && len(arg) == 1:
		return cformat.Type{Kind: cformat.Pointer, Bits: arg[0].Type.Bits, Count: 1}
	}
	return other
}

var printers = sync.Pool{New: func() any { return new(printer) }}

func (s *printSite) run(ctx code.Context) {
	p := printers.Get().(*printer)
	defer printers.Put(p)
	p.start(s, ctx)
	for lane := range ctx.Lanes().All() {
		p.seek(lane)
		format, err := p.format()
		if format != nil {
			p.text, err = format.Append(p.text[:0], p)
		}
		switch {
		case errors.Is(err, cformat.ErrLimit):
			ctx.Abort(fmt.Errorf("%s: %w", s.name, err))
		case err != nil:
			ctx.Trap(lane, s.name+": "+err.Error())
		case format == nil:
			ctx.SetResult(0, lane, math.MaxUint32)
		default:
			ctx.SetResult(0, lane, uint64(uint32(s.deliver(ctx, lane, p.text, format))))
		}
	}
	p.start(nil, nil)
}
