package printf

import (
	"bytes"
	"math"
	"math/bits"
	"slices"
	"strconv"

	"github.com/oclsim/oclsim/internal/base/scalar"
)

// The layout of a float64.
const fractionBits, exponentBias = 52, 1023

// insert puts count copies of a byte before text[at].
func insert(text []byte, at int, filler byte, count int) []byte {
	if count <= 0 {
		return text
	}
	text, _ = extend(text, count)
	copy(text[at+count:], text[at:])
	for i := range count {
		text[at+i] = filler
	}
	return text
}

// pad fills the field that begins at start with spaces.
func (f *field) pad(to []byte, start int) []byte {
	missing := f.width - (len(to) - start)
	if f.left {
		start = len(to)
	}
	return insert(to, start, ' ', missing)
}

// padZeros fills the field that begins at start with zeros before its digits, if the flags ask.
func (f *field) padZeros(to []byte, start, digits int) []byte {
	if f.zero && !f.left {
		to = insert(to, digits, '0', f.width-(len(to)-start))
	}
	return to
}

func (f *field) appendSign(to []byte, negative bool) []byte {
	switch {
	case negative:
		return append(to, '-')
	case f.plus:
		return append(to, '+')
	case f.space:
		return append(to, ' ')
	}
	return to
}

// matchCase gives text the letter case of its conversion.
func matchCase(text []byte, verb byte) {
	if verb < 'a' {
		for i, c := range text {
			if c >= 'a' {
				text[i] -= 'a' - 'A'
			}
		}
	}
}

var powersOfTen = [...]uint64{
	1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19,
}

// appendDecimalDigits appends n, padded with zeros to least digits. It writes in place, which for
// short numbers is quicker than strconv.
func appendDecimalDigits(to []byte, n uint64, least int) []byte {
	count := 1
	for count < len(powersOfTen) && n >= powersOfTen[count] {
		count++
	}
	to, digits := extend(to, max(count, least))
	for i := len(digits) - 1; i >= 0; i-- {
		digits[i] = '0' + byte(n%10)
		n /= 10
	}
	return to
}

// appendBitGroups is appendDecimalDigits for digits of 3 or 4 bits.
func appendBitGroups(to []byte, n uint64, width, least int) []byte {
	to, digits := extend(to, max((bits.Len64(n|1)+width-1)/width, least))
	for i := len(digits) - 1; i >= 0; i-- {
		digits[i] = "0123456789abcdef"[n&(1<<width-1)]
		n >>= width
	}
	return to
}

func extend(text []byte, count int) (whole, added []byte) {
	whole = slices.Grow(text, count)[:len(text)+count]
	return whole, whole[len(text):]
}

// appendFixed appends x, which is not negative, with some digits after the point. Numbers of
// everyday size are scaled to an integer exactly, in 128 bits.
func appendFixed(to []byte, x float64, precision int) []byte {
	raw := math.Float64bits(x)
	shift := exponentBias + fractionBits - int(raw>>fractionBits)
	everyday := precision > 0 && precision < len(powersOfTen) && shift >= 1 && shift <= 63
	if !everyday || x*float64(powersOfTen[precision]) > 1e18 {
		return strconv.AppendFloat(to, x, 'f', precision, 64)
	}
	high, low := bits.Mul64(raw&(1<<fractionBits-1)|1<<fractionBits, powersOfTen[precision])
	scaled := high<<(64-shift) | low>>shift
	if lost := low << (64 - shift); lost|scaled&1 > 1<<63 { // to nearest, and a tie to even
		scaled++
	}
	to = append(appendDecimalDigits(to, scaled/powersOfTen[precision], 1), '.')
	return appendDecimalDigits(to, scaled%powersOfTen[precision], precision)
}

func (f *field) appendInteger(to []byte, verb byte, raw uint64, width int) []byte {
	start := len(to)
	magnitude := raw << (64 - width) >> (64 - width)
	if verb == 'd' || verb == 'i' {
		n := scalar.Int(raw, width)
		to = f.appendSign(to, n < 0)
		magnitude = uint64(max(n, -n))
	}
	digits := len(to)
	switch {
	case verb == 'o' && f.alternate:
		to = appendBitGroups(to, magnitude, 3, max(f.precision, (bits.Len64(magnitude)+2)/3+1))
	case magnitude == 0 && f.precision == 0:
	case verb == 'o':
		to = appendBitGroups(to, magnitude, 3, f.precision)
	case verb == 'x' || verb == 'X':
		if f.alternate && magnitude != 0 {
			to = append(to, "0x"...)
			digits = len(to)
		}
		to = appendBitGroups(to, magnitude, 4, f.precision)
		matchCase(to[start:], verb)
	default:
		to = appendDecimalDigits(to, magnitude, f.precision)
	}
	if f.zero && f.precision == absent {
		to = f.padZeros(to, start, digits)
	}
	return to
}

func (f *field) appendFloat(to []byte, verb byte, x float64) []byte {
	start := len(to)
	to = f.appendSign(to, math.Signbit(x))
	switch style := verb | ('a' - 'A'); {
	case math.IsNaN(x):
		to = append(to, "nan"...)
	case math.IsInf(x, 0):
		to = append(to, "inf"...)
	case style == 'a':
		to = append(to, "0x"...)
		digits := len(to)
		to = f.appendHexadecimal(to, x)
		to = f.padZeros(to, start, digits)
	default:
		digits := len(to)
		to = f.appendDecimal(to, style, math.Abs(x))
		to = f.padZeros(to, start, digits)
	}
	matchCase(to[start:], verb)
	return to
}

func (f *field) appendDecimal(to []byte, style byte, x float64) []byte {
	start := len(to)
	precision := f.precision
	if precision == absent {
		precision = 6
	}
	switch style {
	case 'g':
		precision = max(precision, 1) - 1
		to = strconv.AppendFloat(to, x, 'e', precision, 64)
		exponent, _ := strconv.Atoi(string(to[bytes.LastIndexByte(to, 'e')+1:]))
		if -4 <= exponent && exponent <= precision {
			precision -= exponent
			to = appendFixed(to[:start], x, precision)
		}
	case 'f':
		to = appendFixed(to, x, precision)
	default:
		to = strconv.AppendFloat(to, x, style, precision, 64)
	}
	switch {
	case f.alternate && precision == 0:
		return insert(to, fractionEnd(to, start), '.', 1)
	case style == 'g' && !f.alternate && precision > 0:
		end := fractionEnd(to, start)
		return append(bytes.TrimSuffix(bytes.TrimRight(to[:end], "0"), []byte(".")), to[end:]...)
	}
	return to
}

// fractionEnd returns where the exponent of the number at start begins, or would.
func fractionEnd(text []byte, start int) int {
	if at := bytes.IndexByte(text[start:], 'e'); at >= 0 {
		return start + at
	}
	return len(text)
}

// appendHexadecimal differs from strconv's 'x', which normalises subnormals and rounded values.
func (f *field) appendHexadecimal(to []byte, x float64) []byte {
	raw := math.Float64bits(math.Abs(x))
	mantissa, exponent := raw&(1<<fractionBits-1), int(raw>>fractionBits)-exponentBias
	switch {
	case x == 0:
		exponent = 0
	case exponent == -exponentBias:
		exponent++
	default:
		mantissa |= 1 << fractionBits
	}
	digits := fractionBits / 4
	if f.precision == absent {
		for ; digits > 0 && mantissa%16 == 0; digits-- {
			mantissa /= 16
		}
	} else if drop := 4 * (digits - f.precision); drop > 0 {
		odd := mantissa >> drop & 1 // so that a tie goes to even
		mantissa = (mantissa + 1<<(drop-1) - 1 + odd) >> drop
		digits = f.precision
	}
	start := len(to)
	to = appendBitGroups(to, mantissa, 4, digits+1)
	if digits > 0 || f.alternate {
		to = insert(to, start+1, '.', 1)
	}
	to = insert(to, len(to), '0', f.precision-digits)
	to = append(to, 'p')
	if exponent >= 0 {
		to = append(to, '+')
	}
	return strconv.AppendInt(to, int64(exponent), 10)
}
