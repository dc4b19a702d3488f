package printf

import (
	"bytes"
	"math"
	"slices"
	"strconv"
)

// insert puts count copies of a byte before text[at].
func insert(text []byte, at int, filler byte, count int) []byte {
	if count <= 0 {
		return text
	}
	text = slices.Grow(text, count)[:len(text)+count]
	copy(text[at+count:], text[at:])
	for i := range count {
		text[at+i] = filler
	}
	return text
}

// pad fills the field that begins at start with spaces.
func (f *field) pad(to []byte, start int) []byte {
	missing := f.width - (len(to) - start)
	if missing <= 0 {
		return to
	}
	if f.left {
		start = len(to)
	}
	return insert(to, start, ' ', missing)
}

// padZeros fills the field that begins at start with zeros before its digits, if the flags ask.
func (f *field) padZeros(to []byte, start, digits int) []byte {
	if !f.zero || f.left {
		return to
	}
	return insert(to, digits, '0', f.width-(len(to)-start))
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

func (f *field) appendInteger(to []byte, verb byte, bits uint64, width int) []byte {
	start, base, magnitude := len(to), 10, bits<<(64-width)>>(64-width)
	switch verb {
	case 'd', 'i':
		n := signExtend(bits, width)
		if to = f.appendSign(to, n < 0); n < 0 {
			magnitude = uint64(-n)
		}
	case 'o':
		base = 8
	case 'x', 'X':
		if base = 16; f.alternate && magnitude != 0 {
			to = append(to, "0x"...)
		}
	}
	digits := len(to)
	if magnitude != 0 || f.precision != 0 {
		to = strconv.AppendUint(to, magnitude, base)
	}
	to = insert(to, digits, '0', f.precision-(len(to)-digits))
	if verb == 'o' && f.alternate && (len(to) == digits || to[digits] != '0') {
		to = insert(to, digits, '0', 1)
	}
	if f.precision == absent {
		to = f.padZeros(to, start, digits)
	}
	matchCase(to[start:], verb)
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
		to = f.padZeros(f.appendHexadecimal(append(to, "0x"...), x), start, len(to)+len("0x"))
	default:
		to = f.padZeros(f.appendDecimal(to, style, math.Abs(x)), start, len(to))
	}
	matchCase(to[start:], verb)
	return to
}

func (f *field) appendDecimal(to []byte, style byte, x float64) []byte {
	start, precision := len(to), f.precision
	if precision == absent {
		precision = 6
	}
	if style == 'g' {
		precision = max(precision, 1) - 1
		to = strconv.AppendFloat(to, x, 'e', precision, 64)
		exponent, _ := strconv.Atoi(string(to[bytes.LastIndexByte(to, 'e')+1:]))
		if -4 <= exponent && exponent <= precision {
			precision -= exponent
			to = strconv.AppendFloat(to[:start], x, 'f', precision, 64)
		}
	} else {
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
	const fractionBits, bias = 52, 1023
	bits := math.Float64bits(math.Abs(x))
	mantissa, exponent := bits&(1<<fractionBits-1), int(bits>>fractionBits)-bias
	switch {
	case x == 0:
		exponent = 0
	case exponent == -bias:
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
		mantissa, digits = (mantissa+1<<(drop-1)-1+mantissa>>drop&1)>>drop, f.precision
	}
	start := len(to)
	to = strconv.AppendUint(to, mantissa, 16)
	if to = insert(to, start, '0', digits+1-(len(to)-start)); digits > 0 || f.alternate {
		to = insert(to, start+1, '.', 1)
	}
	if to = append(insert(to, len(to), '0', f.precision-digits), 'p'); exponent >= 0 {
		to = append(to, '+')
	}
	return strconv.AppendInt(to, int64(exponent), 10)
}
