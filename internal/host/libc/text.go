package libc

import (
	"encoding/binary"
	"math"

	"github.com/oclsim/oclsim/internal/base/printf"
	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp"
)

// text returns the string that an argument points to, and whether all of it could be read.
func text(c *interp.Call, arg int) (string, bool) {
	return c.ReadString(c.Arg(arg).Pointer(), math.MaxInt)
}

func writeText(c *interp.Call, to interp.Pointer, s string) { c.Write(to, append([]byte(s), 0)) }

// bounded shortens a length that overruns p's object. It still overruns, but is safe to make room for.
func bounded(c *interp.Call, p interp.Pointer, size uint64) int64 {
	return int64(min(size, 2*uint64(c.Object(p).Size)+1<<16))
}

// contents returns size bytes that an argument points to, or nothing if they cannot be read.
func contents(c *interp.Call, arg int, size uint64) []byte {
	p := c.Arg(arg).Pointer()
	data := make([]byte, bounded(c, p, size))
	if !c.Read(p, data) {
		return nil
	}
	return data
}

// readWord returns the 64 bits that p points to, which are zero if they cannot be read.
func readWord(c *interp.Call, p interp.Pointer) uint64 {
	var word [8]byte
	if !c.Read(p, word[:]) {
		return 0
	}
	return binary.LittleEndian.Uint64(word[:])
}

func readPointer(c *interp.Call, p interp.Pointer) interp.Pointer { return c.PointerAt(readWord(c, p)) }

func writePointer(c *interp.Call, to, p interp.Pointer) { writeLongs(c, to, int64(c.Address(p))) }

// variadic hands a call's arguments to a format.
type variadic struct {
	call *interp.Call
	next int
}

func (v *variadic) Next(want printf.Type) (printf.Type, []uint64) {
	if v.next == v.call.NumArgs() {
		return want, nil
	}
	arg := v.call.Arg(v.next)
	v.next++
	switch t := arg.Type(); {
	case t.Kind == ir.Int:
		return printf.Type{Kind: printf.Integer, Bits: t.Bits, Count: 1}, []uint64{arg.Uint()}
	case t.IsFloat():
		return printf.Type{Kind: printf.Float, Bits: 64, Count: 1}, []uint64{math.Float64bits(arg.Float())}
	case t.Kind == ir.Pointer:
		return printf.Type{Kind: printf.Pointer, Bits: 64, Count: 1}, []uint64{v.call.Address(arg.Pointer())}
	}
	return printf.Type{Kind: printf.Other}, []uint64{0}
}

func (v *variadic) Text(to []byte, limit int) []byte {
	s, _ := v.call.ReadString(v.call.Arg(v.next-1).Pointer(), limit)
	return append(to, s...)
}

// format applies the format in an argument to those after it. As with printf, a format that does
// not suit its arguments is a trap.
func format(c *interp.Call, arg int) (out []byte, ok bool) {
	source, ok := text(c, arg)
	if !ok {
		return nil, false
	}
	parsed, err := printf.Parse(source)
	if err == nil {
		out, err = parsed.Append(nil, &variadic{c, arg + 1})
	}
	if err != nil {
		c.Trap(c.Site().Builtin + ": " + err.Error())
		return nil, false
	}
	return out, true
}

// formatted is format that makes the text's length the call's result.
func formatted(c *interp.Call, arg int) (out []byte, ok bool) {
	c.Result().SetInt(-1)
	out, ok = format(c, arg)
	if ok {
		c.Result().SetInt(int64(len(out)))
	}
	return out, ok
}

func sprintf(c *interp.Call) {
	if out, ok := formatted(c, 1); ok {
		c.Write(c.Arg(0).Pointer(), append(out, 0))
	}
}

func snprintf(c *interp.Call) {
	out, ok := formatted(c, 2)
	if room := c.Arg(1).Uint(); ok && room > 0 {
		out = out[:min(uint64(len(out)), room-1)]
		c.Write(c.Arg(0).Pointer(), append(out, 0))
	}
}
