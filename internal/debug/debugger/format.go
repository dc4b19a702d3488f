package debugger

import (
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/oclsim/oclsim/internal/base/scalar"
	"github.com/oclsim/oclsim/internal/front/ir"
)

// Limits on how much of one value is spelled.
const (
	MaxShown = 200 // scalars, unless Style.Most says otherwise
	maxDepth = 20
)

// Style says how to spell a value. The zero Style spells it as its type suggests.
type Style struct {
	// Base, if set, is one of gdb's letters: x, d, u, o, t or c. Numbers are then shown by their bits.
	Base byte
	Most int // scalars
}

// Format spells a value. What is not initialised, or cannot be read, is said so in angle brackets.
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
	if v.err != nil || v.Type.Kind == ir.SourceArray && v.Type.Len > 0 {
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
	case ir.SourceArray, ir.SourceVector, ir.SourceStruct, ir.SourceUnion:
		if v.unset() {
			p.WriteString("<uninitialised>")
			return
		} else if v.err == nil {
			p.aggregate(v, depth)
			return
		}
	}
	p.Most--
	switch v = v.loaded(); {
	case v.err != nil:
		fmt.Fprintf(&p.Builder, "<%v>", v.err)
	case v.pointee != nil:
		fmt.Fprintf(&p.Builder, "<a register that holds %s>", v.pointee.Format(Style{Base: p.Base}))
	case v.doubtful() && v.absent:
		fmt.Fprintf(&p.Builder, "<%v>", errOptimisedOut)
	case v.unset():
		p.WriteString("<uninitialised>")
	case v.doubtful():
		fmt.Fprintf(&p.Builder, "%s <bits %#x uninitialised>", p.scalar(v), getBits(v.undefined))
	default:
		p.WriteString(p.scalar(v))
	}
}

// unset reports whether no bit of a value is initialised. It does not look at a large one.
func (v *Value) unset() bool {
	const largest = 1 << 16
	if v.Type.Size == 0 || v.Type.Size > largest || v.absent {
		return false
	}
	v = v.loaded()
	return v.err == nil && !slices.ContainsFunc(v.undefined, func(b byte) bool { return b != 0xff })
}

// unsetRun returns how many of an array's elements from one on are not initialised, if that is a long run.
func (v *Value) unsetRun(first int64) (count int64) {
	const shortest, longest = 4, 1 << 16
	for v.Type.Kind == ir.SourceArray && first+count < v.Type.Len && count < longest && v.element(first+count).unset() {
		count++
	}
	if count < shortest {
		return 0
	}
	return count
}

func (p *printer) aggregate(v *Value, depth int) {
	brackets := "{}"
	if v.Type.Kind == ir.SourceVector {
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
		if run := v.unsetRun(i); run > 0 {
			fmt.Fprintf(&p.Builder, "<%d uninitialised>", run)
			i, p.Most = i+run-1, p.Most-1-int(run/MaxShown)
			continue
		}
		child, before := v.Child(i), p.Most
		if v.Type.Fields != nil && v.Type.Fields[i].Name != "" {
			p.WriteString(child.Name + " = ")
		}
		if p.value(child.Value, depth+1); v.Type.Fields == nil && child.Problem() != nil {
			break // the rest is as far out of bounds
		}
		p.Most = min(p.Most, before-1)
	}
	p.WriteByte(brackets[1])
}

func (p *printer) scalar(v *Value) string {
	t, bits := v.Type, getBits(v.data)
	switch {
	case t.Kind == ir.SourcePointer || t.Kind == ir.SourceOpaque && v.points != nil:
		return pointerText(v)
	case t.Kind == ir.SourceVoid || t.Kind == ir.SourceOpaque && t.Size == 0:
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
	case t.Kind == ir.SourceBool && bits <= 1:
		return strconv.FormatBool(bits != 0)
	case t.Kind == ir.SourceSigned:
		return strconv.FormatInt(int64(v.integer()), 10)
	case isFloat(t):
		return floatText(v.real(), t.Size)
	case t.Kind == ir.SourceOpaque:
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
	if base == 'x' || v.Type.Kind != ir.SourceSigned && v.Type.Kind != ir.SourceUnsigned {
		return "0x" + n.Text(16)
	}
	if v.Type.Kind == ir.SourceSigned && bytes[0] >= 0x80 {
		n.Sub(n, new(big.Int).Lsh(big.NewInt(1), 8*uint(len(bytes))))
	}
	return n.String()
}

// pointerText gives an address, and what the source calls the place.
func pointerText(v *Value) string {
	at := v.frame.run.machine.Find(v.integer())
	if v.points != nil {
		at = *v.points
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
		if !strings.HasPrefix(place, "byte") {
			place = "&" + place
		}
		return fmt.Sprintf("%#x <%s>", v.integer(), place)
	}
}

// Len returns how many children a value has: members, elements or, for a pointer, the elements from
// there to the end of its object.
func (v *Value) Len() int64 {
	switch t := v.Type; {
	case v.err != nil:
	case t.Kind == ir.SourceArray || t.Kind == ir.SourceVector:
		return t.Len
	case t.Kind == ir.SourceStruct || t.Kind == ir.SourceUnion:
		return int64(len(t.Fields))
	case v.pointee != nil:
		return 1
	case t.Kind == ir.SourcePointer:
		at, err := v.target()
		if o, size := v.frame.view.Object(at.Object), v.pointeeType().Size; err == nil && size > 0 && at.Offset >= 0 && !o.Null {
			return max(o.Size-at.Offset, 0) / size
		}
	}
	return 0
}

// Indexed reports whether the value's children are elements, of which there may be many.
func (v *Value) Indexed() bool {
	return v.Type.Kind == ir.SourceArray || v.Type.Kind == ir.SourcePointer
}

// Child returns one of the value's children, named by what follows the value to select it: "[3]" or, for a member, "x".
func (v *Value) Child(i int64) Variable {
	if fields := v.Type.Fields; fields != nil {
		name := fields[i].Name
		if name == "" {
			name = "<" + fields[i].Type.String() + ">"
		}
		return Variable{name, v.field(&fields[i])}
	}
	name := "[" + strconv.FormatInt(i, 10) + "]"
	if v.Type.Kind == ir.SourceVector && v.Type.Elem.Size > 0 {
		name = strings.TrimPrefix(v.Type.Path(i*v.Type.Elem.Size, 1), ".")
	}
	return Variable{name, v.frame.index(v, v.frame.scalar(longType, uint64(i)))}
}
