package interp

import (
	"errors"
	"fmt"
	"math"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp/internal/builtin/native"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/workitem"
)

// External is a function written in Go, for a program that declares it and does not define it.
// It takes the place of a built-in of the same name, other than one of LLVM's own.
type External struct {
	// Name is the symbol in the IR or, for a C++ or overloaded function, its name in the source.
	Name string
	// Do makes one work-item's call. Calls from different work-groups may run at once.
	// If it panics, the launch ends with an error that names the function.
	Do func(*Call)
	// ReadOnly promises that the function neither writes nor releases memory, which spares the race
	// check from following every buffer. A call that passes no pointer can access no memory at all.
	ReadOnly bool
}

// Call is one work-item's call of an External. It is valid only until Do returns.
type Call struct {
	*externalSite
	ctx  code.Context
	site *plugins.Site
	lane int
}

// Pointer is an offset in one of the launch's objects. The zero Pointer is null.
type Pointer struct{ at code.Pointer }

// Add returns p moved by a number of bytes. It stays tied to p's object.
func (p Pointer) Add(bytes int64) Pointer {
	p.at.Offset += bytes
	return p
}

// Offset returns how many bytes into its object p points.
func (p Pointer) Offset() int64 { return p.at.Offset }

// IsNull reports whether p is the null pointer.
func (c *Call) IsNull(p Pointer) bool {
	return p.at.Offset == 0 && (p.at.Object == 0 || c.Object(p).Null)
}

// Launch describes the launch, and takes findings.
func (c *Call) Launch() *plugins.Launch { return c.ctx.Launch() }

// Item returns the work-item that makes the call.
func (c *Call) Item() workitem.Item { return c.Launch().Range.Item(c.ctx.Batch().Locate(c.lane)) }

// Site returns the place of the call.
func (c *Call) Site() *plugins.Site { return c.site }

// Event returns who calls and from where, as Launch.Report wants it.
func (c *Call) Event() *plugins.Event {
	lanes := workitem.Span(c.lane, c.lane+1)
	event := c.ctx.(*nativeCall).r.events.event(c.site, &lanes)
	return &event
}

// NumArgs returns the number of arguments, variadic ones included.
func (c *Call) NumArgs() int { return len(c.args) }

// Arg returns an argument.
func (c *Call) Arg(i int) Value {
	if i < 0 || i >= len(c.args) {
		c.misuse("asks for argument %d of %d", i, len(c.args))
	}
	return Value{operand{c, c.instr.Args[i+1].Type(), c.args[i]}}
}

// Result returns the place for the result, which is zero until it is set.
func (c *Call) Result() ResultValue { return ResultValue{operand{c, c.instr.Typ, c.result}} }

// Read fills data from memory, with every check, and reports whether the read was carried out.
func (c *Call) Read(p Pointer, data []byte) bool {
	c.needs(c.site.Reads, "reads")
	return c.ctx.Read(c.lane, p.at, data, plugins.UseArgument)
}

// Write stores data in memory, with every check, and reports whether the write was carried out.
func (c *Call) Write(p Pointer, data []byte) bool {
	c.needs(c.site.Writes, "writes")
	return c.ctx.Write(c.lane, p.at, data)
}

// ReadString reads a C string of at most limit bytes, and reports whether all of it could be read.
func (c *Call) ReadString(p Pointer, limit int) (string, bool) {
	c.needs(c.site.Reads, "reads")
	text, read := native.AppendString(nil, c.ctx, c.lane, p.at, limit, plugins.UseArgument)
	return string(text), read
}

// Address returns a pointer's integer value, which is how it lies in memory.
func (c *Call) Address(p Pointer) uint64 { return c.ctx.Address(p.at) }

// PointerAt is the inverse of Address.
func (c *Call) PointerAt(address uint64) Pointer { return Pointer{c.ctx.Find(address)} }

// Object describes what p points into.
func (c *Call) Object(p Pointer) *plugins.Object { return c.ctx.Object(p.at.Object) }

// Function returns the function that p points to, or nil.
func (c *Call) Function(p Pointer) *ir.Function {
	static := c.ctx.(*nativeCall).r.bindings.get(uint64(p.at.Object)).static
	if static == nil || static.Kind != code.FunctionObject || p.at.Offset != 0 {
		return nil
	}
	return static.Source
}

// Adopt returns a pointer to the start of a global object, such as one just made by memory.New.
// Mark it as uninitialised first, if it is. The caller still owns it, and may amend what
// Object says of it. With the space Private, it is a variable of a lone work-item that other
// launches can be given: it obeys lifetime markers, and undefined bits may be copied into it.
func (c *Call) Adopt(buffer *memory.Object) Pointer { return Pointer{c.ctx.Adopt(buffer)} }

// Release ends an object's life: later accesses are reported. No other work-group may be using it.
func (c *Call) Release(buffer *memory.Object) {
	c.needs(c.site.Writes, "releases")
	buffer.Release()
}

// AskWants asks the plugins again which sites they want, so that one may subscribe for just a part of
// the run. The launch must have only one work-item.
func (c *Call) AskWants() {
	l := c.ctx.(*nativeCall).r.launch
	if !l.alone {
		c.misuse("changes what plugins want in a launch of several work-items")
	}
	l.askWants()
}

// Print adds to the launch's output, in the order of work-groups.
func (c *Call) Print(text []byte) { c.ctx.Print(c.lane, text) }

// Trap reports a finding, and ends the work-item when Do returns.
func (c *Call) Trap(message string) { c.ctx.Trap(c.lane, message) }

// Abort ends the launch with an error that wraps err and adds the place. It does not return.
func (c *Call) Abort(err error) { c.ctx.Abort(err) }

func (c *Call) needs(allowed bool, verb string) {
	switch {
	case allowed:
	case c.site.Reads:
		c.misuse("%s memory, but is marked ReadOnly", verb)
	default:
		c.misuse("%s memory, but is passed no pointer", verb)
	}
}

func (c *Call) misuse(format string, args ...any) {
	c.Abort(errors.New("the Go function " + c.name + " " + fmt.Sprintf(format, args...)))
}

// An operand is an argument or a result, or one scalar of it.
type operand struct {
	call    *Call
	typ     *ir.Type
	scalars []externalScalar
}

// Type returns the type in the IR.
func (o operand) Type() *ir.Type { return o.typ }

// Len returns the number of scalars: a vector's elements, or an aggregate's leaves.
func (o operand) Len() int { return len(o.scalars) }

func (o operand) at(i int) operand {
	if i < 0 || i >= len(o.scalars) {
		o.call.misuse("asks for element %d of %v", i, o.typ)
	}
	return operand{o.call, o.scalars[i].typ, o.scalars[i : i+1]}
}

// index returns where a lone scalar of the given kind is among the operands or results.
func (o operand) index(kind emit.Kind) int {
	if len(o.scalars) != 1 || o.scalars[0].kind != kind {
		o.call.misuse("takes %v for %s", o.typ, [...]string{emit.Int: "an integer", emit.Float: "a float", emit.Pointer: "a pointer"}[kind])
	}
	return o.scalars[0].index
}

// Value is an argument of a Call. Asking for the wrong kind of value ends the launch with an error.
type Value struct{ operand }

// At returns one scalar of a vector or aggregate.
func (v Value) At(i int) Value { return Value{v.at(i)} }

// Uint returns an integer, zero-extended.
func (v Value) Uint() uint64 { return v.call.ctx.Arg(v.index(emit.Int), v.call.lane) }

// Int returns an integer, sign-extended.
func (v Value) Int() int64 {
	bits := v.Uint()
	spare := 64 - v.scalars[0].typ.Bits
	return int64(bits) << spare >> spare
}

// Float returns a floating-point value of any width.
func (v Value) Float() float64 {
	return math.Float64frombits(v.call.ctx.Arg(v.index(emit.Float), v.call.lane))
}

// Pointer returns a pointer.
func (v Value) Pointer() Pointer {
	c, i := v.call, v.index(emit.Pointer)
	return Pointer{code.Pointer{Object: uint32(c.ctx.Arg(i, c.lane)), Offset: int64(c.ctx.Arg(i+1, c.lane))}}
}

// ResultValue is the result of a Call. Setting the wrong kind of value ends the launch with an error.
type ResultValue struct{ operand }

// At returns one scalar of a vector or aggregate.
func (v ResultValue) At(i int) ResultValue { return ResultValue{v.at(i)} }

// SetUint sets an integer, truncated to its width.
func (v ResultValue) SetUint(x uint64) { v.call.ctx.SetResult(v.index(emit.Int), v.call.lane, x) }

// SetInt sets an integer, truncated to its width.
func (v ResultValue) SetInt(x int64) { v.SetUint(uint64(x)) }

// SetFloat sets a floating-point value, rounded to its width.
func (v ResultValue) SetFloat(x float64) {
	v.call.ctx.SetResult(v.index(emit.Float), v.call.lane, math.Float64bits(x))
}

// SetPointer sets a pointer.
func (v ResultValue) SetPointer(p Pointer) {
	c, i := v.call, v.index(emit.Pointer)
	c.ctx.SetResult(i, c.lane, uint64(p.at.Object))
	c.ctx.SetResult(i+1, c.lane, uint64(p.at.Offset))
}
