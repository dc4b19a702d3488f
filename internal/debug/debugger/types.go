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
	boolType   = &program.Type{Kind: program.BoolType, Name: "bool", Size: 1}
	byteType   = &program.Type{Kind: program.UnsignedType, Name: "uchar", Size: 1}
	intType    = &program.Type{Kind: program.SignedType, Name: "int", Size: 4}
	uintType   = &program.Type{Kind: program.UnsignedType, Name: "uint", Size: 4}
	longType   = &program.Type{Kind: program.SignedType, Name: "long", Size: 8}
	ulongType  = &program.Type{Kind: program.UnsignedType, Name: "ulong", Size: 8}
	floatType  = &program.Type{Kind: program.FloatType, Name: "float", Size: 4}
	doubleType = &program.Type{Kind: program.FloatType, Name: "double", Size: 8}
)

func arrayOf(element *program.Type, length int64) *program.Type {
	return &program.Type{Kind: program.ArrayType, Elem: element, Len: length, Size: length * element.Size}
}

func vectorOf(element *program.Type, length int64) *program.Type {
	return &program.Type{Kind: program.VectorType, Elem: element, Len: length, Size: length * element.Size}
}

func isInteger(t *program.Type) bool {
	integral := t.Kind == program.BoolType || t.Kind == program.SignedType || t.Kind == program.UnsignedType
	return integral && t.Size > 0 && t.Size <= 8
}

func isFloat(t *program.Type) bool {
	return t.Kind == program.FloatType && (t.Size == 2 || t.Size == 4 || t.Size == 8)
}

func isNumber(t *program.Type) bool { return isInteger(t) || isFloat(t) }

// promoted returns the type that C does arithmetic on a number in.
func promoted(t *program.Type) *program.Type {
	switch {
	case t.Kind == program.FloatType && t.Size == 8:
		return doubleType
	case t.Kind == program.FloatType:
		return floatType
	case t.Size > 4 && t.Kind == program.SignedType:
		return longType
	case t.Size > 4:
		return ulongType
	case t.Size == 4 && t.Kind == program.UnsignedType:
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

// typeNamed returns the type that some words name, or nil.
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
	seen := map[*program.Type]bool{nil: true}
	for queue := s.declaredTypes(); len(queue) > 0; queue = queue[1:] {
		t := queue[0]
		if seen[t] {
			continue
		}
		seen[t] = true
		s.addNamedType(t)
		queue = append(queue, t.Elem)
		for _, field := range t.Fields {
			queue = append(queue, field.Type)
		}
	}
	return s.types
}

// declaredTypes returns the types of all variables and parameters.
func (s *source) declaredTypes() (types []*program.Type) {
	for _, v := range s.Variables {
		types = append(types, v.Type)
	}
	for _, k := range s.Kernels {
		for _, p := range k.Params {
			types = append(types, p.Type)
		}
	}
	for _, f := range ir.Of(s.Program).Functions {
		for in := range f.Instrs() {
			for _, b := range in.Bindings {
				if b.Var != nil {
					types = append(types, b.Var.Type)
				}
			}
		}
	}
	return types
}

// addNamedType notes a type without its qualifiers, unless another has its name.
func (s *source) addNamedType(t *program.Type) {
	words := strings.Fields(t.Name)
	if t.Kind == program.OpaqueType || len(words) == 0 {
		return
	}
	name := strings.Join(slices.DeleteFunc(words, isQualifier), " ")
	if s.types[name] == nil {
		plain := *t
		plain.Const, plain.Volatile = false, false
		s.types[name] = &plain
	}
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
