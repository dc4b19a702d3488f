package libc

import (
	"bufio"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp"
)

// A scanner is one call of the scanf family. As in C, it looks one byte ahead, so a field that
// turns out not to be a number stays consumed.
type scanner struct {
	call     *interp.Call
	input    *stream
	nextArg  int
	consumed int
	assigned int
	ended    bool // the input ran out

	field []byte // of the conversion in progress
	width int    // the most bytes that it may have
}

func fscanf(c *interp.Call, s *stream) { scan(c, s, 1) }

func scanf(c *interp.Call, s *stream) { scan(c, s, 0) }

func sscanf(c *interp.Call) {
	input, _ := text(c, 0)
	scan(c, &stream{reader: bufio.NewReaderSize(strings.NewReader(input), 0)}, 1)
}

func scan(c *interp.Call, input *stream, formatArg int) {
	format, _ := text(c, formatArg)
	s := scanner{call: c, input: input, nextArg: formatArg + 1}
	matches := true
	for matches && format != "" {
		format, matches = s.directive(format)
	}
	c.Result().SetInt(int64(s.assigned))
	if !matches && s.ended && s.assigned == 0 && len(s.field) == 0 {
		c.Result().SetInt(eof)
	}
}

// directive carries out the first directive of a format.
func (s *scanner) directive(format string) (rest string, matches bool) {
	s.begin(0)
	if strings.Contains(whitespace, format[:1]) {
		s.skipSpace()
		return format[1:], true
	}
	if format[0] != '%' {
		return format[1:], s.take(oneOf(format[:1]))
	}
	v, rest, err := parseConversion(format)
	if errors.Is(err, errNotSupported) {
		s.call.Abort(fmt.Errorf("%s: %w", s.call.Site().Builtin, err))
	}
	if err != nil {
		s.trap(err.Error())
		return "", false
	}
	return rest, s.convert(v)
}

func (s *scanner) trap(problem string) { s.call.Trap(s.call.Site().Builtin + ": " + problem) }

func (s *scanner) convert(v conversion) bool {
	if v.verb == 'n' {
		return v.discards || s.store(integerData(uint64(s.consumed), v))
	}
	if v.verb != 'c' && v.verb != '[' {
		s.skipSpace()
	}
	s.begin(v.width)
	var data []byte
	switch {
	case v.verb == '%':
		return s.take(oneOf("%"))
	case v.accepts != nil:
		data = s.characters(v)
	case v.isFloat():
		data = s.float(v)
	default:
		data = s.integer(v)
	}
	if data == nil || v.discards {
		return data != nil
	}
	s.assigned++
	return s.store(data)
}

// store writes through the next argument.
func (s *scanner) store(data []byte) bool {
	c := s.call
	if s.nextArg == c.NumArgs() || c.Arg(s.nextArg).Type().Kind != ir.Pointer {
		s.trap(fmt.Sprintf("the format needs a pointer as argument %d", s.nextArg+1))
		return false
	}
	c.Write(c.Arg(s.nextArg).Pointer(), data)
	s.nextArg++
	return true
}

func (s *scanner) begin(width int) {
	s.field = nil
	s.width = cmp.Or(width, maxLine)
}

// take adds the next byte to the field, if there is room and it is accepted.
func (s *scanner) take(accept func(byte) bool) bool {
	if len(s.field) == s.width {
		return false
	}
	b := s.input.readByte()
	if b == eof {
		s.ended = true
		return false
	}
	if !accept(byte(b)) {
		s.input.unread(byte(b))
		return false
	}
	s.field = append(s.field, byte(b))
	s.consumed++
	return true
}

func (s *scanner) takeAll(accept func(byte) bool) {
	for more := true; more; {
		more = s.take(accept)
	}
}

// takeWord takes as much of a lower-case word as follows, in either case.
func (s *scanner) takeWord(word string) bool {
	for _, letter := range []byte(word) {
		if !s.take(func(b byte) bool { return toLower(b) == letter }) {
			return false
		}
	}
	return true
}

func (s *scanner) skipSpace() { s.takeAll(oneOf(whitespace)) }

// characters, integer and float read a field, and return the bytes to store or nil.
func (s *scanner) characters(v conversion) []byte {
	s.takeAll(v.accepts)
	if v.verb == 'c' || s.field == nil {
		return s.field
	}
	return append(s.field, 0)
}

func (s *scanner) integer(v conversion) []byte {
	base := integerBases[v.verb]
	s.take(oneOf("+-"))
	hasZero := s.takeWord("0")
	allowed := digits
	switch {
	case hasZero && (base == 0 || base == 16) && s.takeWord("x"), base == 16:
		allowed = hexDigits
	case hasZero && base == 0, base == 8:
		allowed = digits[:8]
	}
	s.takeAll(oneOf(allowed))
	n := parseInteger(string(s.field), base)
	if n.length == 0 {
		return nil
	}
	value, _ := n.bits(v.verb == 'd' || v.verb == 'i')
	return integerData(value, v)
}

func integerData(value uint64, v conversion) []byte {
	return binary.LittleEndian.AppendUint64(nil, value)[:integerBytes[v.length]]
}

func (s *scanner) float(v conversion) []byte {
	s.take(oneOf("+-"))
	switch {
	case s.takeWord("inf"):
		s.takeWord("inity")
	case s.takeWord("nan"):
	case s.takeWord("0x"):
		s.takeFinite(hexDigits, "p")
	default:
		s.takeFinite(digits, "e")
	}
	bits := 32
	if v.length == "l" {
		bits = 64
	}
	value, length, _ := parseFloat(string(s.field), bits)
	switch {
	case length == 0:
		return nil
	case bits == 32:
		return binary.LittleEndian.AppendUint32(nil, math.Float32bits(float32(value)))
	}
	return binary.LittleEndian.AppendUint64(nil, math.Float64bits(value))
}

func (s *scanner) takeFinite(allowed, exponent string) {
	s.takeAll(oneOf(allowed))
	if s.takeWord(".") {
		s.takeAll(oneOf(allowed))
	}
	hasDigits := strings.ContainsAny(string(s.field), allowed)
	if hasDigits && s.takeWord(exponent) {
		s.take(oneOf("+-"))
		s.takeAll(oneOf(digits))
	}
}
