package parse

import (
	"encoding/binary"
	"errors"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/oclsim/oclsim/internal/front/ir"
)

// maxLiteralLength is enough digits for the widest integer, and for any double written exactly.
const maxLiteralLength = 4096

func (p *parser) numberLiteral(t *ir.Type) *ir.Const {
	c := p.newConst(ir.ConstScalar, t)
	if len(p.tok.text) > maxLiteralLength {
		p.fail("a number is longer than the limit of %d digits", maxLiteralLength)
	}
	switch t.Kind {
	case ir.Int:
		p.require(setInteger(c, p.tok.text), t)
	case ir.ExoticFloat:
		p.require(setExoticFloat(c, p.tok.text), t)
	default:
		p.require(t.IsFloat(), t)
		c.Lo = p.floatLiteral(t)
	}
	p.next()
	return c
}

// setInteger reads an integer which, as in LLVM, wraps to the width of its type.
func setInteger(c *ir.Const, text string) bool {
	width := c.Typ.Bits
	if n, err := strconv.ParseInt(text, 10, 64); err == nil && width <= 64 {
		c.Lo = uint64(n) & (math.MaxUint64 >> (64 - width))
		return true
	}
	digits, base := text, 10
	if isPrefixedHex(text) && (text[0] == 'u' || text[0] == 's') {
		digits, base = text[len("u0x"):], 16
	}
	n, ok := new(big.Int).SetString(digits, base)
	if !ok {
		return false
	}
	powerOfTwo := func(exponent int) *big.Int { return new(big.Int).Lsh(big.NewInt(1), uint(exponent)) }
	if text[0] == 's' && n.Sign() > 0 { // the highest bit that is set is the sign
		n.Sub(n, powerOfTwo(n.BitLen()))
	}
	bytes := n.Mod(n, powerOfTwo(width)).FillBytes(make([]byte, max((width+7)/8, 16)))
	slices.Reverse(bytes)
	c.Lo, c.Hi = binary.LittleEndian.Uint64(bytes), binary.LittleEndian.Uint64(bytes[8:])
	if width > 128 {
		c.Bytes = bytes
	}
	return true
}

// setExoticFloat keeps the bits of a hexadecimal literal. These types never run, so a decimal
// literal is only checked.
func setExoticFloat(c *ir.Const, text string) bool {
	if len(text) < 4 || !strings.HasPrefix(text, "0x") && !strings.HasPrefix(text, "f0x") {
		_, err := strconv.ParseFloat(text, 64)
		return err == nil || errors.Is(err, strconv.ErrRange) || strings.HasSuffix(text, "nan")
	}
	ok := setInteger(c, "u0x"+text[3:])
	if text[2] == 'L' || text[2] == 'M' { // these put the low half first
		c.Lo, c.Hi = c.Hi, c.Lo
	}
	return ok
}

// A floatFormat is the widths of an IEEE 754 number's fields.
type floatFormat struct{ exponent, fraction int }

func formatOf(t *ir.Type) floatFormat {
	switch t.Kind {
	case ir.Half:
		return floatFormat{exponent: 5, fraction: 10}
	case ir.BFloat:
		return floatFormat{exponent: 8, fraction: 7}
	case ir.Float:
		return floatFormat{exponent: 8, fraction: 23}
	}
	return floatFormat{exponent: 11, fraction: 52}
}

func (f floatFormat) infinity() uint64 { return (1<<f.exponent - 1) << f.fraction }
func (f floatFormat) quietBit() uint64 { return 1 << (f.fraction - 1) }
func (f floatFormat) signBit() uint64  { return 1 << (f.exponent + f.fraction) }

// narrow rounds a double to the format, to nearest and even. A NaN keeps the top of its payload
// and stays signalling, which a conversion in hardware would not ensure.
func (f floatFormat) narrow(double uint64) uint64 {
	if f.fraction == 52 {
		return double
	}
	sign := double >> 63 * f.signBit()
	x := math.Abs(math.Float64frombits(double))
	switch {
	case math.IsNaN(x):
		payload := double & (1<<52 - 1) >> (52 - f.fraction)
		if payload == 0 {
			payload = f.quietBit()
		}
		return sign | f.infinity() | payload
	case math.IsInf(x, 0):
		return sign | f.infinity()
	case x == 0:
		return sign
	}
	least := 2 - 1<<(f.exponent-1)
	exponent := max(math.Ilogb(x), least)
	significand := uint64(math.RoundToEven(math.Ldexp(x, f.fraction-exponent)))
	// The leading bit of a normal significand, and any carry from rounding, add to the exponent.
	return sign | min(uint64(exponent-least)<<f.fraction+significand, f.infinity())
}

// floatLiteral returns the bits of the current literal, and leaves its last token current.
func (p *parser) floatLiteral(t *ir.Type) uint64 {
	text := p.tok.text
	format := formatOf(t)
	switch {
	case strings.HasPrefix(text, "0xH") && t.Kind == ir.Half,
		strings.HasPrefix(text, "0xR") && t.Kind == ir.BFloat,
		strings.HasPrefix(text, "f0x"): // the bits of the type itself
		return p.hexBits(text[3:], t.Bits, t)
	case strings.HasPrefix(text, "0x") && !strings.ContainsAny(text, "pP"): // the bits of a double
		return format.narrow(p.hexBits(text[2:], 64, t))
	case text[1:] == "qnan", text[1:] == "nan", text[1:] == "snan":
		return p.nanLiteral(t)
	}
	// Rounding a decimal to double and then to float could round it the wrong way.
	precision := 64
	if t.Kind == ir.Float {
		precision = 32
	}
	x, err := strconv.ParseFloat(text, precision)
	p.require(err == nil, t)
	return format.narrow(math.Float64bits(x))
}

// nanLiteral reads a sign and then qnan, nan(payload) or snan(payload).
func (p *parser) nanLiteral(t *ir.Type) uint64 {
	sign, name := p.tok.text[0], p.tok.text[1:]
	format := formatOf(t)
	bits := format.infinity()
	if sign == '-' {
		bits |= format.signBit()
	}
	if name != "snan" {
		bits |= format.quietBit()
	}
	if name != "qnan" {
		p.next()
		p.expect('(')
		bits |= p.hexBits(strings.TrimPrefix(p.tok.text, "0x"), format.fraction, t)
		p.next()
		p.require(p.tok.kind == ')', t)
	}
	return bits
}

// hexBits reads the digits of a literal of type t, which must fit a width.
func (p *parser) hexBits(digits string, width int, t *ir.Type) uint64 {
	bits, err := strconv.ParseUint(digits, 16, width)
	p.require(err == nil, t)
	return bits
}
