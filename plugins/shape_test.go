package plugins

import "testing"

func TestTensorElements(t *testing.T) {
	shape := func(sizes, strides []int64) *Shape { return &Shape{Sizes: sizes, Strides: strides, ElementSize: 4} }
	matrix, window := shape([]int64{3, 5}, []int64{5, 1}), shape([]int64{3, 5}, []int64{8, 1})
	for _, test := range []struct {
		shape        *Shape
		first, count int64
		want         string
	}{
		{matrix, 7, 1, "x[1, 2]"},
		{matrix, 15, 4, "x[3, 0:4]"},
		{matrix, -1, 1, "x[-1, 4]"},
		{window, 14, 1, "x[1, 6]"},
		{shape([]int64{5, 3}, []int64{1, 5}), 7, 2, "x[2:4, 1]"},
		{shape([]int64{9, 1, 5}, []int64{0, 99, 1}), 6, 1, "x[0, 0, 6]"},
		{shape([]int64{1}, []int64{1}), 2, 1, "x[2]"},
		{shape([]int64{5}, []int64{2}), 4, 1, "x[2]"},
		{shape([]int64{5}, []int64{2}), -3, 1, "x - 3"},
		{shape(nil, nil), 0, 1, "x[()]"},
		{shape(nil, nil), 1, 1, "x + 1"},
	} {
		x := Object{Name: "x", Shape: test.shape}
		if got := x.Element(4*test.first, 4*test.count); got != test.want {
			t.Errorf("with %v, element %d is %q, want %q", test.shape, test.first, got, test.want)
		}
	}
	if got, want := matrix.String()+"; "+window.String(), "shape (3, 5); shape (3, 5) and strides (8, 1)"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
