package scalar

import (
	"math"
	"testing"
)

func TestInt(t *testing.T) {
	for _, c := range []struct {
		bits  uint64
		width int
		want  int64
	}{{1, 1, -1}, {0x17f, 8, 127}, {0x80, 8, -128}, {1 << 63, 64, math.MinInt64}} {
		if got := Int(c.bits, c.width); got != c.want {
			t.Errorf("Int(%#x, %d) = %d, want %d", c.bits, c.width, got, c.want)
		}
	}
}

func TestEveryHalfComesBack(t *testing.T) {
	for bits := range uint64(1 << 16) {
		if x := Float(bits, 16); !math.IsNaN(x) && FloatBits(x, 16) != bits {
			t.Fatalf("%#x is %v, which gives %#x", bits, x, FloatBits(x, 16))
		}
	}
}

func TestULPs(t *testing.T) {
	for _, width := range []int{16, 32, 64} {
		one, sign := FloatBits(1, width), uint64(1)<<(width-1)
		for _, c := range [][3]uint64{{one, one + 3, 3}, {one + 3, one, 3}, {0, sign, 0}, {1, sign | 1, 2}} {
			if got := ULPs(c[0], c[1], width); got != c[2] {
				t.Errorf("ULPs(%#x, %#x, %d) = %d, want %d", c[0], c[1], width, got, c[2])
			}
		}
	}
}
