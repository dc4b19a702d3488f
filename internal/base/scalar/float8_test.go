package scalar

import (
	"math"
	"testing"
)

func TestFloat8RoundTrips(t *testing.T) {
	for _, f := range []Float8{E4M3, E5M2} {
		for bits := range uint64(256) {
			if x := f.Float(bits); !math.IsNaN(x) && f.Bits(x) != bits {
				t.Errorf("%v: %#x is %v, which gives %#x", f, bits, x, f.Bits(x))
			}
		}
	}
	for bits := range uint64(e5m2Infinity + 1) {
		if got, want := E5M2.Float(bits), Float(bits<<8, 16); got != want {
			t.Errorf("%#x is %v, and as a half %v", bits, got, want)
		}
	}
}

func TestFloat8RoundsToEven(t *testing.T) {
	for x, want := range map[float64]uint64{1: 0x38, 17: 0x58, 19: 0x5a, 448: 0x7e, 464: 0x7e, 465: 0x7f, 0x1p-9: 1, 0x1p-10: 0, -1e300: 0xff} {
		if got := E4M3.Bits(x); got != want {
			t.Errorf("%v gives %#x, want %#x", x, got, want)
		}
	}
}
