package libc

import (
	"bytes"
	"encoding/binary"
	"math"
	"strconv"
	"strings"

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

func strlen(c *interp.Call) {
	s, _ := text(c, 0)
	c.Result().SetInt(int64(len(s)))
}

// strcmp is also strncmp.
func strcmp(c *interp.Call) {
	limit := math.MaxInt
	if c.NumArgs() > 2 {
		limit = int(min(c.Arg(2).Uint(), math.MaxInt))
	}
	a, _ := c.ReadString(c.Arg(0).Pointer(), limit)
	b, _ := c.ReadString(c.Arg(1).Pointer(), limit)
	c.Result().SetInt(int64(strings.Compare(a, b)))
}

func memcmp(c *interp.Call) {
	size := c.Arg(2).Uint()
	c.Result().SetInt(int64(bytes.Compare(contents(c, 0, size), contents(c, 1, size))))
}

// strcpy is also stpcpy, which returns the end of the copy.
func strcpy(c *interp.Call) {
	to := c.Arg(0).Pointer()
	s, _ := text(c, 1)
	writeText(c, to, s)
	if c.Site().Builtin == "stpcpy" {
		to = to.Add(int64(len(s)))
	}
	c.Result().SetPointer(to)
}

func atoi(c *interp.Call) {
	s, _ := text(c, 0)
	value, _ := parseInteger(s, 10)
	c.Result().SetInt(value)
}

func strtol(c *interp.Call) {
	s, _ := text(c, 0)
	value, length := parseInteger(s, int(c.Arg(2).Int()))
	if end := c.Arg(1).Pointer(); !c.IsNull(end) {
		rest := c.Arg(0).Pointer().Add(int64(length))
		c.Write(end, binary.LittleEndian.AppendUint64(nil, c.Address(rest)))
	}
	c.Result().SetInt(value)
}

// parseInteger reads the number that s starts with, as strtol does, and returns how many bytes it took.
func parseInteger(s string, base int) (value int64, length int) {
	const digits = "0123456789abcdefghijklmnopqrstuvwxyz"
	if base < 0 || base == 1 || base > len(digits) {
		return 0, 0
	}
	rest, sign := strings.TrimLeft(s, " \t\n\v\f\r"), ""
	if strings.HasPrefix(rest, "-") || strings.HasPrefix(rest, "+") {
		sign, rest = rest[:1], rest[1:]
	}
	span := func(s string, base int) string {
		return s[:len(s)-len(strings.TrimLeft(s, digits[:base]+strings.ToUpper(digits[:base])))]
	}
	hex := len(rest) > 2 && strings.EqualFold(rest[:2], "0x") && span(rest[2:], 16) != ""
	switch {
	case hex && (base == 0 || base == 16):
		rest, base = rest[2:], 16
	case base == 0 && strings.HasPrefix(rest, "0"):
		base = 8
	case base == 0:
		base = 10
	}
	number := span(rest, base)
	if number == "" {
		return 0, 0
	}
	value, _ = strconv.ParseInt(sign+number, base, 64) // out of range, it saturates as C does
	return value, len(s) - len(rest) + len(number)
}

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

// formatted applies the format in an argument to those after it, and makes the text's length the
// call's result. As with printf, a format that does not suit its arguments is a trap.
func formatted(c *interp.Call, arg int) (out []byte, ok bool) {
	c.Result().SetInt(-1)
	source, ok := text(c, arg)
	if !ok {
		return nil, false
	}
	format, err := printf.Parse(source)
	if err == nil {
		out, err = format.Append(nil, &variadic{c, arg + 1})
	}
	if err != nil {
		c.Trap(c.Site().Builtin + ": " + err.Error())
		return nil, false
	}
	c.Result().SetInt(int64(len(out)))
	return out, true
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
