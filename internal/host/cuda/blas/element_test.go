package blas

import "testing"

func TestResultsAreRoundedOnce(t *testing.T) {
	const lostByFloat = 0x1p-40
	for _, test := range []struct {
		element Type
		x, want float64
	}{
		{Half, 1 + 0x1p-11 + lostByFloat, 1 + 0x1p-10},
		{Half, 1 + 0x1p-11, 1},
		{BFloat, 1 + 0x1p-8 + lostByFloat, 1 + 0x1p-7},
		{BFloat, 1 + 0x1p-8, 1},
	} {
		data := make([]byte, test.element.Size())
		test.element.Encode(data, test.x)
		if got := test.element.Decode(data); got != test.want {
			t.Errorf("type %d stores %x as %x, want %x", test.element, test.x, got, test.want)
		}
	}
}
