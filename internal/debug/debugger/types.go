package debugger

import (
	"slices"
	"strings"

	"github.com/oclsim/oclsim/internal/front/describe"
	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/program"
)

var (
	voidType   = &program.Type{Name: "void"}
	boolType   = &program.Type{Kind: ir.SourceBool, Name: "bool", Size: 1}
	byteType   = &program.Type{Kind: ir.SourceUnsigned, Name: "uchar", Size: 1}
	intType    = &program.Type{Kind: ir.SourceSigned, Name: "int", Size: 4}
	uintType   = &program.Type{Kind: ir.SourceUnsigned, Name: "uint", Size: 4}
	longType   = &program.Type{Kind: ir.SourceSigned, Name: "long", Size: 8}
	ulongType  = &program.Type{Kind: ir.SourceUnsigned, Name: "ulong", Size: 8}
	floatType  = &program.Type{Kind: ir.SourceFloat, Name: "float", Size: 4}
	doubleType = &program.Type{Kind: ir.SourceFloat, Name: "double", Size: 8}
)

func arrayOf(element *program.Type, length int64) *program.Type {
	return &program.Type{Kind: ir.SourceArray, Elem: element, Len: length, Size: length * element.Size}
}

func vectorOf(element *program.Type, length int64) *program.Type {
	return &program.Type{Kind: ir.SourceVector, Elem: element, Len: length, Size: length * element.Size}
}

func isInteger(t *program.Type) bool {
	return (t.Kind == ir.SourceBool || t.Kind == ir.SourceSigned || t.Kind == ir.SourceUnsigned) && t.Size > 0 && t.Size <= 8
}

func isFloat(t *program.Type) bool {
	return t.Kind == ir.SourceFloat && (t.Size == 2 || t.Size == 4 || t.Size == 8)
}

func isNumber(t *program.Type) bool { return isInteger(t) || isFloat(t) }

// promoted returns the type that C does arithmetic on a number in.
func promoted(t *program.Type) *program.Type {
	switch {
	case t.Kind == ir.SourceFloat && t.Size == 8:
		return doubleType
	case t.Kind == ir.SourceFloat:
		return floatType
	case t.Size > 4 && t.Kind == ir.SourceSigned:
		return longType
	case t.Size > 4:
		return ulongType
	case t.Size == 4 && t.Kind == ir.SourceUnsigned:
		return uintType
	}
	return intType
}

// commonType makes C's usual arithmetic conversions.
func commonType(a, b *program.Type) *program.Type {
	ranks := [...]*program.Type{intType, uintType, longType, ulongType, floatType, doubleType}
	return ranks[max(slices.Index(ranks[:], promoted(a)), slices.Index(ranks[:], promoted(b)))]
}

func (s *source) sizeType() *program.Type {
	if s.Target.PointerBits == 32 {
		return uintType
	}
	return ulongType
}

func (s *source) isType(words string) bool { return s.typeNamed(words) != nil }

// typeNamed returns the type that some words spell, or nil.
func (s *source) typeNamed(words string) *program.Type {
	switch words {
	case "void":
		return voidType
	case "bool", "_Bool":
		return boolType
	case "size_t", "uintptr_t":
		return s.sizeType()
	case "signed", "unsigned":
		words += " int"
	}
	if t := s.namedTypes()[words]; t != nil {
		return t
	}
	words = strings.NewReplacer("long long", "long", "short int", "short", "long int", "long").Replace(words)
	return describe.BuiltinType(strings.Replace(words, "long int", "long", 1))
}

// namedTypes returns the types that the program's variables have or lead to.
func (s *source) namedTypes() map[string]*program.Type {
	if s.types != nil {
		return s.types
	}
	s.types = map[string]*program.Type{}
	var queue []*program.Type
	for _, v := range s.Variables {
		queue = append(queue, v.Type)
	}
	for _, k := range s.Kernels {
		for _, p := range k.Params {
			queue = append(queue, p.Type)
		}
	}
	for _, f := range ir.Of(s.Program).Functions {
		for in := range f.Instrs() {
			for _, b := range in.Bindings {
				if b.Var != nil {
					queue = append(queue, b.Var.Type)
				}
			}
		}
	}
	for seen := map[*program.Type]bool{nil: true}; len(queue) > 0; queue = queue[1:] {
		t := queue[0]
		if seen[t] {
			continue
		}
		seen[t], queue = true, append(queue, t.Elem)
		for _, field := range t.Fields {
			queue = append(queue, field.Type)
		}
		if words := strings.Fields(t.Name); t.Kind != ir.SourceOpaque && len(words) > 0 {
			if name := strings.Join(slices.DeleteFunc(words, isQualifier), " "); s.types[name] == nil {
				plain := *t
				plain.Const, plain.Volatile, s.types[name] = false, false, &plain
			}
		}
	}
	return s.types
}

// constant returns a function that gives the value of an enumerator or of one of C's own constants, or nil.
func (s *source) constant(name string) func(*Frame) *Value {
	integer := func(t *program.Type, n int64) func(*Frame) *Value {
		return func(f *Frame) *Value { return f.scalar(t, uint64(n)) }
	}
	switch name {
	case "true":
		return integer(boolType, 1)
	case "false":
		return integer(boolType, 0)
	case "NULL", "nullptr":
		return integer(intType, 0)
	}
	for _, t := range s.namedTypes() {
		for n, enumerator := range t.Enumerators {
			if enumerator == name {
				return integer(t, n)
			}
		}
	}
	return nil
}
