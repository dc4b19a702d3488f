package scalar

import (
	"math"
	"testing"
)

func TestBFloatRoundsOnce(t *testing.T) {
	for x, want := range map[float64]uint64{
		-2.5:                 0xc020,
		1 + 0x1p-8:           0x3f80, // a tie goes to the even one
		1 + 0x3p-8:           0x3f82,
		1 + 0x1p-8 + 0x1p-40: 0x3f81, // a float would round this to the tie
		0x1p-133:             1,
		math.MaxFloat32:      0x7f80,
		-math.MaxFloat64:     0xff80,
		math.Inf(1):          0x7f80,
	} {
		if got := BFloatBits(x); got != want {
			t.Errorf("%v is %#x, want %#x", x, got, want)
		}
	}
	if BFloat(0xc020) != -2.5 || !math.IsNaN(BFloat(BFloatBits(math.NaN()))) {
		t.Error("a value does not come back")
	}
}
