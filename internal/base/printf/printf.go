package printf

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/oclsim/oclsim/internal/base/scalar"
)

// Kind is the family of an argument's type.
type Kind uint8

// The kinds of argument. Other is one that nothing prints, such as a struct.
const (
	Integer Kind = iota
	Float
	Pointer
	Other
)

// Type is the type of an argument.
type Type struct {
	Kind  Kind
	Bits  int // of each element: 1 to 64, and 16, 32 or 64 for a Float
	Count int // 1 for a scalar
}

func (t Type) String() string {
	name := [...]string{Integer: "integer", Float: "float", Pointer: "pointer", Other: "value of another type"}[t.Kind]
	switch {
	case t.Count > 1 && t.Kind != Other:
		return fmt.Sprintf("a vector of %d %ss", t.Count, name)
	case t.Kind == Integer:
		return "an " + name
	}
	return "a " + name
}

// Arguments is the source of one call's arguments.
type Arguments interface {
	// Next returns the next argument's type and the bits of its elements, or no elements if none is
	// left. A pointer's bits are its address. A source that knows no types takes want for the type.
	Next(want Type) (Type, []uint64)
	// Text appends the string that the last argument points to, without its terminator, reading at
	// most limit bytes.
	Text(to []byte, limit int) []byte
}

// Consumed returns the number of arguments that the format takes.
func (f *Format) Consumed() int {
	n := len(f.conversions)
	for _, c := range f.conversions {
		for _, number := range [...]int{c.width, c.precision} {
			if number == starred {
				n++
			}
		}
	}
	return n
}

// Append appends the formatted text. Surplus arguments are ignored. After an error it has appended nothing.
func (f *Format) Append(to []byte, args Arguments) ([]byte, error) {
	start := len(to)
	for i := 0; i < len(f.conversions) && len(to)-start <= MaxOutput; i++ {
		c := &f.conversions[i]
		longer, err := c.append(append(to, c.before...), args)
		if err != nil {
			return to[:start], c.blame(err)
		}
		to = longer
	}
	to = append(to, f.tail...)
	if len(to)-start > MaxOutput {
		return to[:start], fmt.Errorf("the text is %w of %d MiB for one call", ErrLimit, MaxOutput>>20)
	}
	return to, nil
}

func next(args Arguments, want Type) (Type, []uint64, error) {
	got, values := args.Next(want)
	if len(values) == 0 {
		return got, nil, errors.New("has no argument")
	}
	if got.Count != want.Count || got.Kind == Other || (got.Kind == Float) != (want.Kind == Float) {
		return got, nil, mismatch(want, got)
	}
	return got, values, nil
}

func mismatch(want, got Type) error { return fmt.Errorf("takes %v, but is given %v", want, got) }

func tooWide(want, got Type, bits uint64) error {
	return fmt.Errorf("takes %d bits, too few for its %d-bit argument %d", want.Bits, got.Bits, scalar.Int(bits, got.Bits))
}

// star returns the argument that stands for a width or precision.
func star(args Arguments) (int, error) {
	got, values, err := next(args, Type{Kind: Integer, Bits: 32, Count: 1})
	if err != nil {
		return 0, err
	}
	return int(max(min(scalar.Int(values[0], got.Bits), tooLarge), -tooLarge)), nil
}

// resolve returns the conversion's field with each * replaced.
func (c *conversion) resolve(args Arguments) (f field, err error) {
	f = c.field
	if c.width == starred {
		f.width, err = star(args)
		if err != nil {
			return f, err
		}
		if f.width < 0 {
			f.left = true
			f.width = -f.width
		}
	}
	if c.precision == starred {
		f.precision, err = star(args)
		if err != nil {
			return f, err
		}
		f.precision = max(f.precision, absent)
	}
	return f, c.checkLimits(f)
}

func (c *conversion) append(to []byte, args Arguments) (_ []byte, err error) {
	f := &c.field
	if c.width == starred || c.precision == starred {
		resolved, err := c.resolve(args)
		if err != nil {
			return nil, err
		}
		f = &resolved
	}
	got, values, err := next(args, c.want)
	if err != nil {
		return nil, err
	}
	for i, bits := range values {
		if i > 0 {
			to = append(to, ',')
		}
		start := len(to)
		switch {
		case c.want.Kind == Float:
			to = f.appendFloat(to, c.verb, scalar.Float(bits, got.Bits))
		case c.verb == 's' && got.Kind != Pointer:
			return nil, mismatch(c.want, got)
		case c.verb == 's' && f.precision == absent:
			to = args.Text(to, MaxOutput+1)
		case c.verb == 's':
			to = args.Text(to, min(f.precision, MaxOutput+1))
		case c.verb == 'c':
			to = append(to, byte(bits))
		case c.verb == 'p' && bits == 0:
			to = append(to, "(nil)"...)
		case c.verb == 'p':
			to = strconv.AppendUint(append(to, "0x"...), bits, 16)
		default:
			width := got.Bits
			if c.bits != 0 && c.bits < width {
				if !fits(bits, got.Bits, c.want.Bits) {
					return nil, tooWide(c.want, got, bits)
				}
				width = c.bits
			}
			to = f.appendInteger(to, c.verb, bits, width)
		}
		if f.width > len(to)-start {
			to = f.pad(to, start)
		}
	}
	return to, nil
}

// fits reports whether an integer keeps its value, as signed or as unsigned, in another width.
func fits(bits uint64, from, to int) bool {
	return bits>>to == 0 || scalar.Int(bits, from) == scalar.Int(bits, to)
}
