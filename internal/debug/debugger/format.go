package debugger

import (
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/oclsim/oclsim/internal/base/scalar"
	"github.com/oclsim/oclsim/program"
)

// Limits on how much of one value is shown.
const (
	MaxShown = 200 // scalars, unless Style.Most says otherwise
	maxDepth = 20
)

// Style says how to format a value. The zero Style formats it as its type suggests.
type Style struct {
	// Base, if set, is one of gdb's letters: x, d, u, o, t or c. Numbers are then shown by their bits.
	Base byte
	Most int // scalars
}

// Format returns a value as text. What is not initialised, or cannot be read, is said so in angle brackets.
func (v *Value) Format(style Style) string {
	p := printer{Style: style}
	if p.Most == 0 {
		p.Most = MaxShown
	}
	p.value(v, 0)
	return p.String()
}

// Problem returns why nothing of a value can be shown, or nil.
func (v *Value) Problem() error {
	if v.err != nil || v.Type.Kind == program.ArrayType && v.Type.Len > 0 {
		return v.part(0, byteType).loaded().err
	}
	return v.loaded().err
}

type printer struct {
	strings.Builder
	Style
}

func (p *printer) value(v *Value, depth int) {
	t := v.Type
	switch t.Kind {
	case program.ArrayType, program.VectorType, program.StructType, program.UnionType:
		if v.allUndefined() {
			p.WriteString("<uninitialised>")
			return
		}
		if v.err == nil {
			p.aggregate(v, depth)
			return
		}
	}
	p.Most--
	v = v.loaded()
	switch {
	case v.err != nil:
		fmt.Fprintf(&p.Builder, "<%v>", v.err)
	case v.pointee != nil:
		fmt.Fprintf(&p.Builder, "<a register that holds %s>", v.pointee.Format(Style{Base: p.Base}))
	case v.hasUndefinedBits() && v.optimisedOut:
		fmt.Fprintf(&p.Builder, "<%v>", errOptimisedOut)
	case v.allUndefined():
		p.WriteString("<uninitialised>")
	case v.hasUndefinedBits():
		fmt.Fprintf(&p.Builder, "%s <bits %#x uninitialised>", p.scalar(v), getBits(v.undefined))
	default:
		p.WriteString(p.scalar(v))
	}
}

// allUndefined reports whether no bit of a value is initialised. It does not look at a large one.
func (v *Value) allUndefined() bool {
	const largest = 1 << 16
	if v.Type.Size == 0 || v.Type.Size > largest || v.optimisedOut {
		return false
	}
	v = v.loaded()
	return v.err == nil && !slices.ContainsFunc(v.undefined, func(b byte) bool { return b != 0xff })
}

// undefinedRun returns how many of an array's elements from one on are not initialised, if that is a long run.
func (v *Value) undefinedRun(first int64) (count int64) {
	const shortest, longest = 4, 1 << 16
	if v.Type.Kind != program.ArrayType {
		return 0
	}
	for first+count < v.Type.Len && count < longest && v.element(first+count).allUndefined() {
		count++
	}
	if count < shortest {
		return 0
	}
	return count
}

func (p *printer) aggregate(v *Value, depth int) {
	brackets := "{}"
	if v.Type.Kind == program.VectorType {
		brackets = "()"
	}
	p.WriteByte(brackets[0])
	for i := int64(0); i < v.Len(); i++ {
		if i > 0 {
			p.WriteString(", ")
		}
		if p.Most <= 0 || depth >= maxDepth {
			p.WriteString("...")
			break
		}
		if run := v.undefinedRun(i); run > 0 {
			fmt.Fprintf(&p.Builder, "<%d uninitialised>", run)
			i += run - 1
			p.Most -= 1 + int(run/MaxShown)
			continue
		}
		child := v.Child(i)
		before := p.Most
		if v.Type.Fields != nil && v.Type.Fields[i].Name != "" {
			p.WriteString(child.Name + " = ")
		}
		p.value(child.Value, depth+1)
		if v.Type.Fields == nil && child.Problem() != nil {
			break // the rest is as far out of bounds
		}
		p.Most = min(p.Most, before-1)
	}
	p.WriteByte(brackets[1])
}

func (p *printer) scalar(v *Value) string {
	t, bits := v.Type, getBits(v.data)
	switch {
	case t.Kind == program.PointerType || t.Kind == program.OpaqueType && v.provenance != nil:
		return pointerText(v)
	case t.Kind == program.VoidType || t.Kind == program.OpaqueType && t.Size == 0:
		return "<" + t.String() + ">"
	case t.Size > 8:
		return wideText(v, p.Base)
	}
	switch p.Base {
	case 'x':
		return fmt.Sprintf("%#x", bits)
	case 'o':
		return fmt.Sprintf("%#o", bits)
	case 't':
		return strconv.FormatUint(bits, 2)
	case 'u':
		return strconv.FormatUint(bits, 10)
	case 'd':
		return strconv.FormatInt(scalar.Int(bits, 8*int(t.Size)), 10)
	case 'c':
		return fmt.Sprintf("%d %+q", byte(bits), rune(byte(bits)))
	}
	if name, ok := t.Enumerators[int64(v.integer())]; ok {
		return name
	}
	switch {
	case t.Kind == program.BoolType && bits <= 1:
		return strconv.FormatBool(bits != 0)
	case t.Kind == program.SignedType:
		return strconv.FormatInt(int64(v.integer()), 10)
	case isFloat(t):
		return floatText(v.real(), t.Size)
	case t.Kind == program.OpaqueType:
		return fmt.Sprintf("%#x", bits)
	}
	return strconv.FormatUint(bits, 10)
}

// floatText gives the fewest digits that tell a number from its neighbours.
func floatText(x float64, size int64) string {
	switch magnitude := math.Abs(x); {
	case math.IsNaN(x) || math.IsInf(x, 0):
		return strings.ToLower(strings.TrimPrefix(fmt.Sprint(x), "+"))
	case size == 2:
		return strconv.FormatFloat(x, 'g', 5, 32)
	case magnitude == 0 || magnitude >= 1e-4 && magnitude < 1<<24:
		return strconv.FormatFloat(x, 'f', -1, 8*int(size))
	}
	return strconv.FormatFloat(x, 'g', -1, 8*int(size))
}

func wideText(v *Value, base byte) string {
	bytes := slices.Clone(v.data)
	slices.Reverse(bytes)
	n := new(big.Int).SetBytes(bytes)
	if base == 'x' || v.Type.Kind != program.SignedType && v.Type.Kind != program.UnsignedType {
		return "0x" + n.Text(16)
	}
	if v.Type.Kind == program.SignedType && bytes[0] >= 0x80 {
		n.Sub(n, new(big.Int).Lsh(big.NewInt(1), 8*uint(len(bytes))))
	}
	return n.String()
}

// pointerText gives an address, and what the source calls the place.
func pointerText(v *Value) string {
	at := v.frame.debuggee.machine.Find(v.integer())
	if v.provenance != nil {
		at = *v.provenance
	}
	switch o := v.frame.view.Object(at.Object); {
	case o.Null && at.Offset == 0:
		return "NULL"
	case o.Null:
		return fmt.Sprintf("%#x", v.integer())
	case o.Buffer != nil && o.Buffer.Image != nil || o.Size == 0:
		return fmt.Sprintf("%#x <%s>", v.integer(), o.Name)
	default:
		place := placeName(o, at.Offset, max(v.pointeeType().Size, 1))
		if !strings.HasSuffix(place, " of "+o.Name) { // "byte 3 of x" is no expression
			place = "&" + place
		}
		return fmt.Sprintf("%#x <%s>", v.integer(), place)
	}
}
