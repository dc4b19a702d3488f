package ir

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
