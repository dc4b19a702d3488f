package ir

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// TypeKind says which fields of a Type apply.
type TypeKind uint8

// The kinds of type.
const (
	Void TypeKind = iota
	Int
	Half
	BFloat
	Float
	Double
	ExoticFloat // fp128, x86_fp80 or ppc_fp128, by Name: parsed, never run
	Pointer
	Vector
	Array
	Struct
	Func
	TargetExt // target("spirv.Image", ...), by Name
	Label
	Metadata
	Token
)

// Type is an LLVM type. Linked modules may hold several copies of one type, so compare with Equal.
type Type struct {
	Kind      TypeKind
	Bits      int     // Int and the floating-point kinds
	AddrSpace int     // Pointer
	Len       int64   // Vector, Array
	Elem      *Type   // Vector and Array element, Func result, pointee of a typed Pointer (nil if opaque)
	Fields    []*Type // Struct fields, Func parameters, TargetExt type parameters
	Ints      []int   // TargetExt integer parameters
	Name      string  // named Struct (without the %), TargetExt, ExoticFloat
	Packed    bool
	Opaque    bool // a Struct with no body
	Variadic  bool
}

// IsFloat reports whether t is a scalar floating-point type.
func (t *Type) IsFloat() bool { return t.Kind >= Half && t.Kind <= ExoticFloat }

// Scalar returns a vector's element type, and any other type as it is.
func (t *Type) Scalar() *Type {
	if t.Kind == Vector {
		return t.Elem
	}
	return t
}

// ScalarName returns OpenCL C's name for a scalar type, taken as signed, or else LLVM's.
func (t *Type) ScalarName() string {
	if name, ok := integerNames[t.Bits]; ok && t.Kind == Int {
		return name
	}
	return t.String()
}

var integerNames = map[int]string{1: "bool", 8: "char", 16: "short", 32: "int", 64: "long"}

// Equal reports whether two types have the same structure. The names of structs and the pointees
// of typed pointers do not count, since linked modules may write those differently.
func (t *Type) Equal(u *Type) bool {
	return t == u || new(comparison).equal(t, u)
}

// A comparison remembers the structs that it found equal: types share their parts, so a plain
// walk can take exponential time.
type comparison struct {
	structs, depth int
	same           map[[2]*Type]bool
}

// structsBeforeMemo spares the comparison of small types a map.
const structsBeforeMemo = 16

func (c *comparison) equal(t, u *Type) bool {
	if t == u {
		return true
	}
	if t == nil || u == nil || t.Kind != u.Kind {
		return false
	}
	switch t.Kind {
	case Int:
		return t.Bits == u.Bits
	case ExoticFloat:
		return t.Name == u.Name
	case Pointer:
		return t.AddrSpace == u.AddrSpace
	case Vector, Array:
		return t.Len == u.Len && c.equal(t.Elem, u.Elem)
	case Struct:
		return c.equalStructs(t, u)
	case Func:
		return t.Variadic == u.Variadic && c.equal(t.Elem, u.Elem) && slices.EqualFunc(t.Fields, u.Fields, c.equal)
	case TargetExt:
		return t.Name == u.Name && slices.Equal(t.Ints, u.Ints) && slices.EqualFunc(t.Fields, u.Fields, c.equal)
	}
	return true
}

func (c *comparison) equalStructs(t, u *Type) bool {
	if t.Opaque || u.Opaque {
		return t.Opaque == u.Opaque && t.Name == u.Name
	}
	if c.same[[2]*Type{t, u}] {
		return true
	}
	// The bound on depth ends the walk of a struct that contains itself, which Verify then refuses.
	c.depth++
	if c.depth > MaxNesting || t.Packed != u.Packed || !slices.EqualFunc(t.Fields, u.Fields, c.equal) {
		return false
	}
	c.depth--
	c.structs++
	if c.structs > structsBeforeMemo {
		if c.same == nil {
			c.same = map[[2]*Type]bool{}
		}
		c.same[[2]*Type{t, u}] = true
	}
	return true
}

// String returns the type as LLVM writes it.
func (t *Type) String() string {
	if t == nil {
		return "void"
	}
	switch t.Kind {
	case Int:
		return "i" + strconv.Itoa(t.Bits)
	case ExoticFloat:
		return t.Name
	case Pointer:
		space := ""
		if t.AddrSpace != 0 {
			space = fmt.Sprintf(" addrspace(%d)", t.AddrSpace)
		}
		if t.Elem == nil {
			return "ptr" + space
		}
		return t.Elem.String() + space + "*"
	case Vector:
		return fmt.Sprintf("<%d x %s>", t.Len, t.Elem)
	case Array:
		return fmt.Sprintf("[%d x %s]", t.Len, t.Elem)
	case Struct:
		if t.Name != "" {
			return "%" + quoteName(t.Name)
		}
		return braces(mapStrings(t.Fields, (*Type).String), t.Packed)
	case Func:
		return signatureString(t, mapStrings(t.Fields, (*Type).String))
	case TargetExt:
		parts := slices.Concat([]string{strconv.Quote(t.Name)}, mapStrings(t.Fields, (*Type).String), mapStrings(t.Ints, strconv.Itoa))
		return "target(" + strings.Join(parts, ", ") + ")"
	}
	return [...]string{Void: "void", Half: "half", BFloat: "bfloat", Float: "float", Double: "double",
		Label: "label", Metadata: "metadata", Token: "token"}[t.Kind]
}

func signatureString(sig *Type, params []string) string {
	if sig.Variadic {
		params = append(params, "...")
	}
	return fmt.Sprintf("%s (%s)", sig.Elem, strings.Join(params, ", "))
}
