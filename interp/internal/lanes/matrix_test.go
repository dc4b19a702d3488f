package lanes

import (
	"bytes"
	"math"
	"math/rand/v2"
	"testing"
	"unsafe"
)

func TestProductsAgreeWithPortable(t *testing.T) {
	checkProduct[float32](t, multiply32, Multiply32)
	checkProduct[float64](t, multiply64, Multiply64)
}

func checkProduct[T float](t *testing.T, portable, fastest func(*Tile)) {
	type column [2 * WarpSize]T
	r := rand.New(rand.NewPCG(1, 2))
	edges := []float64{0, math.Inf(1), math.Inf(-1), -math.NaN(), 1e-42, 3e38}
	random := func() unsafe.Pointer {
		var values column
		for i := range values {
			values[i] = T(r.NormFloat64())
		}
		values[r.IntN(len(values))] = T(edges[r.IntN(len(edges))])
		return unsafe.Pointer(&values)
	}
	for range 100 {
		tile := Tile{Sums: [2]unsafe.Pointer{random(), random()}, First: r.IntN(WarpSize)}
		for range 1 + r.IntN(4) {
			tile.Left = append(tile.Left, random())
			tile.Right = append(tile.Right, random())
		}
		results := func(multiply func(*Tile)) []byte {
			var both [2]column
			tile.Results = [2]unsafe.Pointer{unsafe.Pointer(&both[0]), unsafe.Pointer(&both[1])}
			multiply(&tile)
			return unsafe.Slice((*byte)(unsafe.Pointer(&both)), unsafe.Sizeof(both))
		}
		if want, got := results(portable), results(fastest); !bytes.Equal(got, want) {
			t.Fatalf("%T: got %x, want %x", T(0), got, want)
		}
	}
}
