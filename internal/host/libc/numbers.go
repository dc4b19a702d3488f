package libc

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"syscall"

	"github.com/oclsim/oclsim/interp"
)

// An integer is the text of one, taken apart.
type integer struct {
	sign, digits string
	base         int
	length       int // of all the text; 0 if there is no number
}

// parseInteger finds the number that s starts with, as strtol does.
func parseInteger(s string, base int) integer {
	const all = digits + lowerCase
	if base < 0 || base == 1 || base > len(all) {
		return integer{}
	}
	rest, sign := s, ""
	if strings.HasPrefix(rest, "-") || strings.HasPrefix(rest, "+") {
		sign, rest = rest[:1], rest[1:]
	}
	leading := func(s string, base int) string {
		return s[:len(s)-len(strings.TrimLeft(s, all[:base]+strings.ToUpper(all[:base])))]
	}
	hex := len(rest) > 2 && strings.EqualFold(rest[:2], "0x") && leading(rest[2:], 16) != ""
	switch {
	case hex && (base == 0 || base == 16):
		rest, base = rest[2:], 16
	case base == 0 && strings.HasPrefix(rest, "0"):
		base = 8
	case base == 0:
		base = 10
	}
	number := leading(rest, base)
	if number == "" {
		return integer{}
	}
	return integer{sign: sign, digits: number, base: base, length: len(s) - len(rest) + len(number)}
}

// bits returns the value in 64 bits. One that is out of range saturates, as in C.
func (n integer) bits(signed bool) (value uint64, inRange bool) {
	if n.length == 0 {
		return 0, true
	}
	if signed {
		value, err := strconv.ParseInt(n.sign+n.digits, n.base, 64)
		return uint64(value), err == nil
	}
	value, err := strconv.ParseUint(n.digits, n.base, 64)
	if n.sign == "-" && err == nil {
		value = -value
	}
	return value, err == nil
}

var floatSyntax = regexp.MustCompile(`(?i)^[+-]?(?:0x(?:[\da-f]+\.?[\da-f]*|\.[\da-f]+)(?:p[+-]?\d+)?` +
	`|(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?|inf(?:inity)?|nan(?:\(\w*\))?)`)

// parseFloat reads the number that s starts with, as strtod does, and returns how many bytes it took.
func parseFloat(s string, bits int) (value float64, length int, inRange bool) {
	number := strings.ToLower(floatSyntax.FindString(s))
	length = len(number)
	exponent := "e"
	switch {
	case number == "":
		return 0, 0, true
	case strings.Contains(number, "nan"):
		return math.NaN(), length, true
	case strings.Contains(number, "x"):
		exponent = "p"
		if !strings.Contains(number, exponent) { // which Go requires
			number += "p0"
		}
	}
	value, err := strconv.ParseFloat(number, bits)
	mantissa, _, _ := strings.Cut(number, exponent)
	underflows := value == 0 && strings.Trim(mantissa, "+-.0x") != ""
	return value, length, err == nil && !underflows
}

var inNumber = oneOf(digits + letters + "+-.()_")

// numberText returns as much of the first argument as could be a number, and the space before that.
func numberText(c *interp.Call) (number string, skipped int) {
	p := c.Arg(0).Pointer()
	space, next := span(c, p, oneOf(whitespace))
	if next == 0 {
		return "", 0
	}
	word, _ := span(c, p.Add(int64(len(space))), inNumber)
	return string(word), len(space)
}

// storeEnd tells the caller where a number ends, if it asks.
func storeEnd(c *interp.Call, skipped, length int) {
	if c.NumArgs() < 2 || c.IsNull(c.Arg(1).Pointer()) {
		return
	}
	end := c.Arg(0).Pointer()
	if length > 0 {
		end = end.Add(int64(skipped + length))
	}
	writePointer(c, c.Arg(1).Pointer(), end)
}

// toInteger returns strtol or strtoul. Called with one argument, it is atoi.
func toInteger(e *errno, signed bool) func(*interp.Call) {
	return func(c *interp.Call) {
		base := 10
		if c.NumArgs() > 2 {
			base = int(c.Arg(2).Int())
		}
		s, skipped := numberText(c)
		n := parseInteger(s, base)
		value, inRange := n.bits(signed)
		if !inRange {
			e.set(syscall.ERANGE)
		}
		storeEnd(c, skipped, n.length)
		c.Result().SetUint(value)
	}
}

// toFloat returns strtod or strtof. Called with one argument, it is atof.
func toFloat(e *errno, bits int) func(*interp.Call) {
	return func(c *interp.Call) {
		s, skipped := numberText(c)
		value, length, inRange := parseFloat(s, bits)
		if !inRange {
			e.set(syscall.ERANGE)
		}
		storeEnd(c, skipped, length)
		c.Result().SetFloat(value)
	}
}
