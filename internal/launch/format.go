package launch

import (
	"math"
	"slices"
	"strconv"
)

// The precisions of floats.
const (
	shortest  = -1 // as few digits as still give the same number back
	sixDigits = 6  // as %g has by default
)

// format appends a number as C's %d or %g would.
func (n number) format(out []byte, value uint64, precision int) []byte {
	signBit := uint64(1) << (8*n.size - 1)
	if n.kind != unsigned && value&signBit != 0 {
		out = append(out, '-')
		if n.isFloat() {
			value &^= signBit
		} else {
			value = -n.extend(value)
		}
	}
	if !n.isFloat() {
		return appendDecimal(out, value)
	}
	f := n.toFloat(value)
	switch {
	case f < 1e6 && f == float64(int32(f)):
		return appendDecimal(out, uint64(f))
	case math.IsNaN(f):
		return append(out, "nan"...)
	case math.IsInf(f, 0):
		return append(out, "inf"...)
	case precision == sixDigits:
		if digits, exponent, ok := roundToSixDigits(f); ok {
			return appendGeneral(out, digits, exponent)
		}
	}
	return strconv.AppendFloat(out, f, 'g', precision, int(max(8*n.size, 32)))
}

// appendDecimal spares the commonest numbers a trip through strconv's scratch space.
func appendDecimal(out []byte, value uint64) []byte {
	switch {
	case value < 10:
		return append(out, digit(value))
	case value < 100:
		return append(out, digit(value/10), digit(value))
	case value < 1000:
		return append(out, digit(value/100), digit(value/10), digit(value))
	}
	return strconv.AppendUint(out, value, 10)
}

// digit returns the last one of a number.
func digit(value uint64) byte { return '0' + byte(value%10) }

// roundToSixDigits returns the leading digits of a positive number, and the power of ten that the first
// stands for. It scales by a power of ten, and gives up where the error in that could change a digit.
func roundToSixDigits(f float64) (digits uint64, exponent int, ok bool) {
	const least, limit, margin = 1e5, 1e6, 1e-6
	if f < 1e-99 || f >= 1e99 {
		return 0, 0, false
	}
	_, binaryExponent := math.Frexp(f)
	exponent = int(math.Floor(float64(binaryExponent-1) * (math.Ln2 / math.Ln10))) // or one too few
	scaled := f * math.Pow10(sixDigits-1-exponent)
	if scaled >= limit {
		exponent++
		scaled /= 10
	}
	rounded := math.Floor(scaled + 0.5)
	isNearTie := math.Abs(scaled-rounded) > 0.5-margin
	return uint64(rounded), exponent, !isNearTie && rounded >= least && rounded < limit
}

// appendGeneral appends six digits as %g does, given an exponent of up to two.
func appendGeneral(out []byte, digits uint64, exponent int) []byte {
	var all [sixDigits]byte
	for i := range slices.Backward(all[:]) {
		all[i] = digit(digits)
		digits /= 10
	}
	switch {
	case exponent >= sixDigits:
		out = appendPointed(out, all[:], 1)
		return append(out, 'e', '+', digit(uint64(exponent)/10), digit(uint64(exponent)))
	case exponent < -4:
		out = appendPointed(out, all[:], 1)
		return append(out, 'e', '-', digit(uint64(-exponent)/10), digit(uint64(-exponent)))
	case exponent < 0:
		out = append(out, "0.000"[:1-exponent]...)
		return append(out, withoutLastZeros(all[:])...)
	}
	return appendPointed(out, all[:], exponent+1)
}

// appendPointed appends digits with a point after some of them, unless only zeros would follow.
func appendPointed(out, digits []byte, whole int) []byte {
	out = append(out, digits[:whole]...)
	if fraction := withoutLastZeros(digits[whole:]); len(fraction) > 0 {
		out = append(out, '.')
		out = append(out, fraction...)
	}
	return out
}

func withoutLastZeros(digits []byte) []byte {
	for len(digits) > 0 && digits[len(digits)-1] == '0' {
		digits = digits[:len(digits)-1]
	}
	return digits
}

// formatHex follows Oclgrind, which widens a char to an int and leaves a float decimal.
func (n number) formatHex(out []byte, value uint64, precision int) []byte {
	var scratch [32]byte
	var digits []byte
	switch {
	case n.isFloat():
		digits = n.format(scratch[:0], value, precision)
	case n.size == 1:
		digits = strconv.AppendUint(scratch[:0], uint64(uint32(n.extend(value))), 16)
	default:
		digits = strconv.AppendUint(scratch[:0], value, 16)
	}
	out = append(out, "0x"...)
	for range 2*int(n.size) - len(digits) {
		out = append(out, '0')
	}
	return append(out, digits...)
}
