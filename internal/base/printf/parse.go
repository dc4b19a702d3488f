// Package printf formats text as C's printf does, with OpenCL's vectors. Where C leaves the output
// open it follows glibc. Where C leaves the behaviour undefined it returns an error, but for flags
// that a conversion has no use for and integers of another width whose value survives.
package printf

import (
	"errors"
	"fmt"
	"strings"
)

// ErrLimit marks the errors that are no fault of the format or its arguments.
var ErrLimit = errors.New("past the limit")

// The limits. MaxWidth is also the limit on the precision of a number.
const (
	MaxWidth  = 1 << 16
	MaxOutput = 1 << 20 // bytes from one call
)

// Format is a parsed format. Goroutines may share it.
type Format struct {
	source      string
	conversions []conversion
	tail        string
}

// Values of a width or precision that is not a number in the format.
const (
	absent   = -1
	starred  = -2
	tooLarge = 1 << 30
)

type conversion struct {
	before string // the literal text since the last conversion
	text   string // as written
	verb   byte
	want   Type
	bits   int // that an integer is printed with; 0 for those of its argument
	field
}

// field is what flags, width and precision make of a conversion.
type field struct {
	left, plus, space, alternate, zero bool
	width, precision                   int
}

// Parse reads a format.
func Parse(format string) (*Format, error) {
	f := &Format{source: format}
	var literal strings.Builder
	for {
		before, rest, found := strings.Cut(format, "%")
		literal.WriteString(before)
		if !found {
			f.tail = literal.String()
			return f, nil
		}
		s := scanner{rest}
		c, err := s.conversion()
		c.text = format[len(before) : len(format)-len(s.rest)]
		format = s.rest
		switch {
		case err != nil:
			return nil, c.blame(err)
		case c.verb == '%':
			literal.WriteByte('%')
		default:
			c.before = literal.String()
			f.conversions = append(f.conversions, c)
			literal.Reset()
		}
	}
}

// String returns the text that f was parsed from.
func (f *Format) String() string { return f.source }

func (c *conversion) blame(err error) error { return fmt.Errorf("%.40q %w", c.text, err) }

type scanner struct{ rest string }

func (s *scanner) take(prefix string) (ok bool) {
	s.rest, ok = strings.CutPrefix(s.rest, prefix)
	return ok
}

func (s *scanner) number() int {
	if s.take("*") {
		return starred
	}
	n := absent
	for ; s.rest != "" && '0' <= s.rest[0] && s.rest[0] <= '9'; s.rest = s.rest[1:] {
		n = min(min(max(n, 0), tooLarge/10)*10+int(s.rest[0]-'0'), tooLarge)
	}
	return n
}

func (s *scanner) field() (f field) {
	start := s.rest
	s.rest = strings.TrimLeft(s.rest, "-+ #0'") // ' groups digits, which the C locale does not
	has := func(flag string) bool { return strings.Contains(start[:len(start)-len(s.rest)], flag) }
	f = field{left: has("-"), plus: has("+"), space: has(" "), alternate: has("#"), zero: has("0"), precision: absent}
	f.width = s.number()
	if s.take(".") {
		f.precision = s.number()
		if f.precision == absent {
			f.precision = 0
		}
	}
	return f
}

// length returns the bits that a length modifier names, or 0 if there is none.
func (s *scanner) length() int {
	switch {
	case s.take("hh"):
		return 8
	case s.take("hl"):
		return 32
	case s.take("h"):
		return 16
	case s.take("ll"), s.take("l"), s.take("j"), s.take("z"), s.take("t"), s.take("L"):
		return 64
	}
	return 0
}

func (s *scanner) conversion() (c conversion, err error) {
	c.field = s.field()
	c.want.Count = 1
	vector := s.take("v")
	if vector {
		c.want.Count = s.number()
	}
	c.bits = s.length()
	if s.rest == "" {
		return c, errors.New("is cut short by the end of the format")
	}
	c.verb, s.rest = s.rest[0], s.rest[1:]
	switch c.verb {
	case 'd', 'i', 'o', 'u', 'x', 'X', 'c':
		c.want.Kind, c.want.Bits = Integer, max(c.bits, 32)
	case 'f', 'F', 'e', 'E', 'g', 'G', 'a', 'A':
		c.want.Kind, c.want.Bits = Float, 64
	case 's', 'p':
		c.want.Kind, c.want.Bits = Pointer, 64
	case '%':
	case 'n':
		return c, errors.New("is not supported")
	case '$':
		return c, errors.New("numbers its argument, which is not supported")
	default:
		return c, errors.New("is not a conversion")
	}
	numeric := strings.IndexByte("csp%", c.verb) < 0
	switch n := c.want.Count; {
	case !numeric && (vector || c.bits != 0):
		return c, errors.New("takes no vector or length modifier")
	case vector && n != 2 && n != 3 && n != 4 && n != 8 && n != 16:
		return c, errors.New("needs a vector size of 2, 3, 4, 8 or 16")
	case vector && c.bits != 0:
		c.want.Bits = c.bits
	case !vector && c.bits == 0:
		c.bits = 32
	}
	return c, c.checkLimits(c.field)
}

func (c *conversion) checkLimits(f field) error {
	if f.width > MaxWidth || f.precision > MaxWidth && c.verb != 's' {
		return fmt.Errorf("is %w of %d for a width or precision", ErrLimit, MaxWidth)
	}
	return nil
}
