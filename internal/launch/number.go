package launch

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"math/bits"
	"strconv"
	"strings"

	"github.com/oclsim/oclsim/internal/base/scalar"
	"github.com/oclsim/oclsim/internal/base/usertext"
)

type numberKind uint8

const (
	unsigned numberKind = iota
	signed
	eitherSign // IR without source types does not say
	floating
	brainFloating // bfloat16
	floatingE4M3
	floatingE5M2
)

// number is a scalar type. Its values travel as their bits, in a uint64.
type number struct {
	kind numberKind
	size int64
}

var (
	uchar    = number{unsigned, 1}
	bfloat16 = number{brainFloating, 2}
	e4m3     = number{floatingE4M3, 1}
	e5m2     = number{floatingE5M2, 1}
)

var float8Formats = [...]scalar.Float8{floatingE4M3: scalar.E4M3, floatingE5M2: scalar.E5M2}

// float8 returns the number's format if it is an 8-bit float, or else 0.
func (n number) float8() scalar.Float8 { return float8Formats[n.kind] }

// lacksInNumPy reports whether NumPy has no such type, so that an array holds its bits as integers.
func (n number) lacksInNumPy() bool { return n == bfloat16 || n.float8() != 0 }

func (n number) isFloat() bool { return n.kind == floating || n.lacksInNumPy() }

func (n number) String() string {
	if n == bfloat16 {
		return "bfloat16"
	}
	if format := n.float8(); format != 0 {
		return format.String()
	}
	log := bits.TrailingZeros64(uint64(n.size))
	if n.isFloat() {
		return [...]string{1: "half", "float", "double"}[log]
	}
	name := [...]string{"char", "short", "int", "long"}[log]
	if n.kind == unsigned {
		return "u" + name
	}
	return name
}

func numberNamed(name string) (number, bool) {
	for _, n := range [...]number{bfloat16, e4m3, e5m2} {
		if name == n.String() {
			return n, true
		}
	}
	for size := int64(1); size <= 8; size *= 2 {
		for _, kind := range [...]numberKind{unsigned, signed, floating} {
			if n := (number{kind, size}); n.String() == name && name != "" {
				return n, true
			}
		}
	}
	return number{}, false
}

func (n number) bitWidth() int { return 8 * int(n.size) }

// holdsSameBits reports whether two types differ at most in their sign.
func (n number) holdsSameBits(other number) bool {
	return n == other || n.size == other.size && !n.isFloat() && !other.isFloat()
}

func (n number) load(data []byte) uint64 {
	switch n.size {
	case 1:
		return uint64(data[0])
	case 2:
		return uint64(binary.LittleEndian.Uint16(data))
	case 4:
		return uint64(binary.LittleEndian.Uint32(data))
	}
	return binary.LittleEndian.Uint64(data)
}

func (n number) store(data []byte, value uint64) {
	switch n.size {
	case 1:
		data[0] = byte(value)
	case 2:
		binary.LittleEndian.PutUint16(data, uint16(value))
	case 4:
		binary.LittleEndian.PutUint32(data, uint32(value))
	default:
		binary.LittleEndian.PutUint64(data, value)
	}
}

// extend widens an integer to 64 bits, by its sign if it has one.
func (n number) extend(value uint64) uint64 {
	if n.kind == unsigned {
		return value & (1<<n.bitWidth() - 1)
	}
	return uint64(scalar.Int(value, n.bitWidth()))
}

func (n number) toFloat(value uint64) float64 {
	switch {
	case n.kind == unsigned:
		return float64(value)
	case !n.isFloat():
		return float64(int64(n.extend(value)))
	case n == bfloat16:
		return scalar.BFloat(value)
	case n.float8() != 0:
		return n.float8().Float(value)
	}
	return scalar.Float(value, n.bitWidth())
}

// fromFloat rounds to a floating-point type.
func (n number) fromFloat(f float64) uint64 {
	if n == bfloat16 {
		return scalar.BFloatBits(f)
	}
	if format := n.float8(); format != 0 {
		return format.Bits(f)
	}
	return scalar.FloatBits(f, n.bitWidth())
}

// parse reads a number. A leading zero does not make it octal, and a negative one may wrap into
// an unsigned type, as in C.
func (n number) parse(word string, hex bool) (uint64, error) {
	var value uint64
	var err error
	if n.isFloat() {
		value, err = n.parseFloat(strings.ToLower(word))
	} else {
		value, err = n.parseInteger(strings.ToLower(word), hex)
	}
	switch {
	case errors.Is(err, strconv.ErrRange):
		return 0, fmt.Errorf("%s does not fit in %s", usertext.Quote(word), n.withArticle())
	case err != nil:
		return 0, fmt.Errorf("%s is not %s", usertext.Quote(word), n.withArticle())
	}
	return value, nil
}

func (n number) withArticle() string {
	if n.String() == "int" || n.float8() != 0 {
		return "an " + n.String()
	}
	return "a " + n.String()
}

func (n number) parseInteger(word string, hex bool) (uint64, error) {
	switch word {
	case "false":
		return 0, nil
	case "true":
		return 1, nil
	}
	digits, negative := strings.CutPrefix(word, "-")
	if !negative {
		digits = strings.TrimPrefix(digits, "+")
	}
	base := 10
	if rest, prefixed := strings.CutPrefix(digits, "0x"); prefixed || hex {
		digits, base = rest, 16
	}
	value, err := strconv.ParseUint(digits, base, int(8*n.size))
	signBit := uint64(1) << (8*n.size - 1)
	switch {
	case err != nil:
		return 0, err
	case negative && value > signBit:
		return 0, strconv.ErrRange
	case negative:
		return -value, nil
	case value >= signBit && n.kind == signed && base == 10: // hexadecimal may set the sign bit
		return 0, strconv.ErrRange
	}
	return value, nil
}

func (n number) parseFloat(word string) (uint64, error) {
	switch strings.TrimLeft(word, "+-") {
	case "nan", ".nan":
		quiet := math.Float64frombits(0x7ff8 << 48)
		if word[0] == '-' {
			quiet = math.Copysign(quiet, -1)
		}
		return n.fromFloat(quiet), nil
	case "inf", ".inf": // the second is YAML's
		word = strings.Replace(word, ".", "", 1)
	default:
		word = strings.TrimSuffix(word, "f")
	}
	width := 64
	if n.size == 4 {
		width = 32
	}
	f, err := strconv.ParseFloat(word, width)
	value := n.fromFloat(f)
	if err == nil && !isFinite(n.toFloat(value)) && n.toFloat(value) != f {
		err = strconv.ErrRange
	}
	return value, err
}
