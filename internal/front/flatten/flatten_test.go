package flatten

import (
	"fmt"
	"strings"
	"testing"

	"github.com/oclsim/oclsim/program"
)

var (
	char  = &program.Type{Kind: program.SignedType, Size: 1}
	float = &program.Type{Kind: program.FloatType, Size: 4}
)

func array(elem *program.Type, n int64) *program.Type {
	return &program.Type{Kind: program.ArrayType, Elem: elem, Len: n, Size: n * elem.Size}
}

func record(kind program.TypeKind, size int64, fields ...program.Field) *program.Type {
	return &program.Type{Kind: kind, Size: size, Fields: fields}
}

func format(scalars []Scalar) string {
	var words []string
	for _, s := range scalars {
		word := fmt.Sprintf("%s@%d", s.Path, s.Offset)
		if s.InUnion {
			word += "(union)"
		}
		if s.MaybePadding {
			word += "(padding)"
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}

func TestScalars(t *testing.T) {
	x := program.Field{Name: "x", Type: float}
	c := program.Field{Name: "c", Type: char}
	padding := program.Field{Name: "field1", Type: array(char, 1), Offset: 4}
	bitField := program.Field{Name: "flag", Type: char, Offset: 4, Bits: 1}
	cyclic := record(program.StructType, 4)
	cyclic.Fields = []program.Field{{Type: cyclic}, {Type: cyclic}}
	for name, test := range map[string]struct {
		of       *program.Type
		want     string
		complete bool
	}{
		"nested":        {array(record(program.StructType, 8, x), 2), "[0].x@0 [1].x@8", true},
		"padding":       {record(program.StructType, 8, x, padding), ".x@0 .field1[0]@4(padding)", true},
		"filled union":  {record(program.UnionType, 4, x, c), ".x@0(union)", true},
		"wider union":   {record(program.UnionType, 4, c, x), ".c@0(union)", false},
		"bit-field":     {record(program.StructType, 8, bitField, x), ".x@0", false},
		"overrun":       {record(program.StructType, 2, x), ".x@0", false},
		"empty structs": {array(record(program.StructType, 0), 1<<50), "", false},
		"cyclic":        {cyclic, "", false},
	} {
		scalars, complete := Scalars(test.of)
		if got := format(scalars); got != test.want || complete != test.complete {
			t.Errorf("%s: got %q and %v, want %q and %v", name, got, complete, test.want, test.complete)
		}
	}
}

func TestSampleKeepsTheLastElement(t *testing.T) {
	const want = "[0]@0 [1]@4 [999999]@3999996"
	if got := format(Sample(array(float, 1e6), 2)); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
