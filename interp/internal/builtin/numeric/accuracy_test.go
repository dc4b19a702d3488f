package numeric

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/oclsim/oclsim/interp/internal/emit"
)

func TestQuickAccuraciesAreTheExactOnes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 20000 {
		width := []emit.Type{emit.F32, emit.F64}[i%2]
		draw := func() float64 {
			x := math.Ldexp(float64(random.Int64()>>random.IntN(63))-0.5, random.IntN(70)-70)
			if width == emit.F32 {
				return float64(float32(x))
			}
			return x
		}
		x, y := draw(), -draw()
		quotient := new(big.Float).SetPrec(256).Quo(big.NewFloat(x), big.NewFloat(y))
		got := [...]big.Accuracy{fmaAccuracy(width, x, y, 0), fmaAccuracy(width, x, 1, y), quotientAccuracy(width, x, y)}
		want := [...]big.Accuracy{accuracyIn(width, exactFMA(x, y, 0)), accuracyIn(width, exactFMA(x, 1, y)), accuracyIn(width, quotient)}
		if got != want {
			t.Fatalf("product, sum and quotient of %x and %x in %d bits: got %v, want %v", x, y, width.Bits, got, want)
		}
	}
}
