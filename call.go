package oclsim

import (
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/workitem"
)

// Func gives a body in Go to a function that the program only declares. The name is the symbol in
// the IR or, for a C++ or overloaded function, its name in the source. Calls from different
// work-groups may run at once. Its accesses through pointers are checked as the kernel's are.
func Func(name string, do func(*Call)) Input {
	return external(interp.External{Name: name, Do: forEngine(do)})
}

// ReadOnlyFunc is Func for a function that writes no memory, which makes the race check quicker.
func ReadOnlyFunc(name string, do func(*Call)) Input {
	return external(interp.External{Name: name, Do: forEngine(do), ReadOnly: true})
}

func external(e interp.External) Input {
	return Input{func(r *recipe) error {
		r.functions = append(r.functions, e)
		return nil
	}}
}

func forEngine(do func(*Call)) func(*engineCall) {
	if do == nil {
		return nil // the engine refuses it by name
	}
	return func(c *engineCall) { do((*Call)(c)) }
}

// Call is one work-item's call of a function written in Go. It and its values are valid only until
// the function returns. A call that passes no pointer cannot access memory.
type Call engineCall

// A Call is the engine's call with other methods, so that making one allocates nothing.
type engineCall = interp.Call

func (c *Call) engine() *engineCall { return (*engineCall)(c) }

// Item returns the work-item that makes the call.
func (c *Call) Item() workitem.Item { return c.engine().Item() }

// NumArgs returns the number of arguments, variadic ones included.
func (c *Call) NumArgs() int { return c.engine().NumArgs() }

// Arg returns an argument, counted from 0.
func (c *Call) Arg(i int) CallArg { return CallArg{c.engine().Arg(i)} }

// Result returns the place for the result, which is zero until it is set.
func (c *Call) Result() CallResult { return CallResult{c.engine().Result()} }

// IsNull reports whether p is the null pointer.
func (c *Call) IsNull(p Pointer) bool { return c.engine().IsNull(p.at) }

// Read fills data from memory, with every check, and reports whether the read was carried out.
func (c *Call) Read(p Pointer, data []byte) bool { return c.engine().Read(p.at, data) }

// Write stores data in memory, with every check, and reports whether the write was carried out.
func (c *Call) Write(p Pointer, data []byte) bool { return c.engine().Write(p.at, data) }

// ReadString reads a C string of at most limit bytes, and reports whether all of it could be read.
func (c *Call) ReadString(p Pointer, limit int) (string, bool) {
	return c.engine().ReadString(p.at, limit)
}

// Print adds to the launch's output, in the order of work-groups.
func (c *Call) Print(text []byte) { c.engine().Print(text) }

// Trap reports a finding, and ends the work-item when the function returns.
func (c *Call) Trap(message string) { c.engine().Trap(message) }

// Abort ends the launch with an error that wraps err and adds the place. It does not return.
func (c *Call) Abort(err error) { c.engine().Abort(err) }

// Pointer is an offset in one of the launch's objects. The zero Pointer is null.
type Pointer struct{ at interp.Pointer }

// Add returns p moved by a number of bytes. It stays tied to p's object.
func (p Pointer) Add(bytes int64) Pointer { return Pointer{p.at.Add(bytes)} }

// CallArg is an argument of a [Call], or one scalar of it. Asking for the wrong kind of value ends
// the launch with an error.
type CallArg struct{ value interp.Value }

// Len returns the number of scalars: a vector's elements, or an aggregate's leaves.
func (a CallArg) Len() int { return a.value.Len() }

// At returns one scalar of a vector or aggregate.
func (a CallArg) At(i int) CallArg { return CallArg{a.value.At(i)} }

// Int returns an integer, sign-extended.
func (a CallArg) Int() int64 { return a.value.Int() }

// Uint returns an integer, zero-extended.
func (a CallArg) Uint() uint64 { return a.value.Uint() }

// Float returns a floating-point value of any width.
func (a CallArg) Float() float64 { return a.value.Float() }

// Pointer returns a pointer.
func (a CallArg) Pointer() Pointer { return Pointer{a.value.Pointer()} }

// CallResult is the result of a [Call], or one scalar of it. Setting the wrong kind of value ends
// the launch with an error.
type CallResult struct{ value interp.ResultValue }

// Len returns the number of scalars: a vector's elements, or an aggregate's leaves.
func (r CallResult) Len() int { return r.value.Len() }

// At returns one scalar of a vector or aggregate.
func (r CallResult) At(i int) CallResult { return CallResult{r.value.At(i)} }

// SetInt sets an integer, truncated to its width.
func (r CallResult) SetInt(x int64) { r.value.SetInt(x) }

// SetUint sets an integer, truncated to its width.
func (r CallResult) SetUint(x uint64) { r.value.SetUint(x) }

// SetFloat sets a floating-point value, rounded to its width.
func (r CallResult) SetFloat(x float64) { r.value.SetFloat(x) }

// SetPointer sets a pointer.
func (r CallResult) SetPointer(p Pointer) { r.value.SetPointer(p.at) }
