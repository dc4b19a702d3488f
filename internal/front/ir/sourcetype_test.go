package ir

import "testing"

func arrayOf(n int64, elem *SourceType) *SourceType {
	return &SourceType{Kind: SourceArray, Len: n, Elem: elem, Size: n * elem.Size}
}

var (
	charType   = &SourceType{Kind: SourceSigned, Name: "char", Size: 1}
	floatType  = &SourceType{Kind: SourceFloat, Name: "float", Size: 4}
	float3Type = &SourceType{Kind: SourceVector, Name: "float3", Size: 16, Len: 3, Elem: floatType}
	// struct Cell { char tag; int bits:9; float3 pos; union { float f; char c[6]; }; }
	cellType = &SourceType{Kind: SourceStruct, Name: "Cell", Size: 48, Fields: []Field{
		{Name: "tag", Type: charType},
		{Name: "bits", Type: &SourceType{Kind: SourceSigned, Name: "int", Size: 4}, Offset: 1, Bits: 9},
		{Name: "pos", Type: float3Type, Offset: 16},
		{Offset: 32, Type: &SourceType{Kind: SourceUnion, Size: 8, Fields: []Field{
			{Name: "f", Type: floatType}, {Name: "c", Type: arrayOf(6, charType)},
		}}},
	}}
)

func TestDeclare(t *testing.T) {
	pointer := func(elem *SourceType) *SourceType { return &SourceType{Kind: SourcePointer, Elem: elem} }
	for want, typ := range map[string]*SourceType{
		"float x[2][4]":  arrayOf(2, arrayOf(4, floatType)),
		"float *x[2]":    arrayOf(2, pointer(floatType)),
		"float (*x)[2]":  pointer(arrayOf(2, floatType)),
		"void **x":       pointer(pointer(nil)),
		"const char *x":  pointer(&SourceType{Name: "char", Const: true}),
		"Cell *const x":  {Kind: SourcePointer, Elem: cellType, Const: true},
		"struct {...} x": {Kind: SourceStruct},
	} {
		if got := typ.Declare("x"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestPath(t *testing.T) {
	grid := arrayOf(3, arrayOf(4, cellType))
	const cell = (2*4 + 3) * 48
	for _, c := range []struct {
		offset, size int64
		want         string
	}{
		{0, grid.Size, ""}, {cell, 48, "[2][3]"}, {cell - 1, 2, "[2]"}, {cell + 16, 4, "[2][3].pos.x"},
		{16, 16, "[0][0].pos"}, {28, 4, "[0][0].pos"}, {2, 1, "[0][0].bits"}, {8, 4, "[0][0]"},
		{32, 4, "[0][0].f"}, {37, 1, "[0][0].c[5]"}, {grid.Size, 4, ""}, {-4, 4, ""},
	} {
		if got := grid.Path(c.offset, c.size); got != c.want {
			t.Errorf("Path(%d, %d) = %q, want %q", c.offset, c.size, got, c.want)
		}
	}
}

func TestIsPadding(t *testing.T) {
	const want = "xxx............." + "xxxxxxxxxxxx...." + "xxxxxx.........."
	cells := arrayOf(2, cellType)
	for offset := range cells.Size {
		if got := cells.IsPadding(offset); got != (want[offset%48] == '.') {
			t.Errorf("IsPadding(%d) = %t", offset, got)
		}
	}
}
