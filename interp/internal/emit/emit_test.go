package emit_test

import (
	"math"
	"math/big"
	"testing"

	"pgregory.net/rapid"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/internal/test/testenv"
	"github.com/oclsim/oclsim/interp/internal/emit"
)

func TestMain(m *testing.M) { testenv.Seed(m, 500) }

// Operations on constants fold, so a builder's results can be read back at once.

func isTrue(v emit.Value) bool {
	bits, known := v.Constant()
	return known && bits == 1
}

func TestIntegersOfEveryWidth(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b := emit.NewBuilder()
		typ := emit.IntType(rapid.SampledFrom([]int{1, 7, 16, 32, 33, 64, 65, 128}).Draw(t, "width"))
		modulus := new(big.Int).Lsh(big.NewInt(1), uint(typ.Bits))
		constant := func(n *big.Int) emit.Value {
			n = new(big.Int).Mod(n, modulus)
			return b.Resize(b.Wide(emit.I128, n.Uint64(), new(big.Int).Rsh(n, 64).Uint64()), typ, false)
		}
		draw := func() (unsigned, signed *big.Int) {
			unsigned = new(big.Int).Lsh(big.NewInt(rapid.Int64().Draw(t, "bits")), rapid.UintRange(0, 70).Draw(t, "shift"))
			unsigned.Mod(unsigned, modulus)
			if unsigned.Bit(typ.Bits-1) == 1 {
				return unsigned, new(big.Int).Sub(unsigned, modulus)
			}
			return unsigned, unsigned
		}
		ux, sx := draw()
		uy, sy := draw()
		x, y := constant(ux), constant(uy)
		for name, pair := range map[string][2]emit.Value{
			"sum":        {b.Add(x, y), constant(new(big.Int).Add(ux, uy))},
			"difference": {b.Sub(x, y), constant(new(big.Int).Sub(ux, uy))},
			"product":    {b.Mul(x, y), constant(new(big.Int).Mul(ux, uy))},
			"shift":      {b.ShiftRight(x, typ.Bits/2, true), constant(new(big.Int).Rsh(sx, uint(typ.Bits/2)))},
		} {
			if !isTrue(b.Equal(pair[0], pair[1])) {
				t.Errorf("the %s of %v and %v is wrong", name, ux, uy)
			}
		}
		unsigned, signed := ux.Cmp(uy), sx.Cmp(sy)
		for predicate, want := range map[ir.Predicate]bool{
			ir.IntEQ: unsigned == 0, ir.IntNE: unsigned != 0,
			ir.IntULT: unsigned < 0, ir.IntULE: unsigned <= 0, ir.IntUGT: unsigned > 0, ir.IntUGE: unsigned >= 0,
			ir.IntSLT: signed < 0, ir.IntSLE: signed <= 0, ir.IntSGT: signed > 0, ir.IntSGE: signed >= 0,
		} {
			if isTrue(b.Compare(predicate, x, y)) != want {
				t.Errorf("%v %v %v is not %v", ux, predicate, uy, want)
			}
		}
	})
}

func TestFloatPredicates(t *testing.T) {
	b := emit.NewBuilder()
	values := []float64{-1, 0, 2, math.Inf(1), math.NaN()}
	for _, typ := range []emit.Type{emit.F16, emit.BF16, emit.F32, emit.F64} {
		for _, x := range values {
			for _, y := range values {
				unordered := math.IsNaN(x) || math.IsNaN(y)
				for predicate, want := range map[ir.Predicate]bool{
					ir.FalsePred: false, ir.TruePred: true, ir.ORD: !unordered, ir.UNO: unordered,
					ir.OEQ: x == y, ir.ONE: x < y || x > y, ir.OLT: x < y, ir.OLE: x <= y, ir.OGT: x > y, ir.OGE: x >= y,
					ir.UEQ: unordered || x == y, ir.UNE: x != y, ir.ULT: unordered || x < y, ir.ULE: unordered || x <= y,
					ir.UGT: unordered || x > y, ir.UGE: unordered || x >= y,
				} {
					if isTrue(b.Compare(predicate, b.Float(typ, x), b.Float(typ, y))) != want {
						t.Errorf("%v %v %v in %d bits is not %v", x, predicate, y, typ.Bits, want)
					}
				}
			}
		}
	}
}

func TestOperandsOfTheWrongTypeAreAMismatch(t *testing.T) {
	defer func() {
		if _, ok := recover().(emit.Mismatch); !ok {
			t.Error("the sum of an i32 and an i64 was not refused")
		}
	}()
	b := emit.NewBuilder()
	b.Add(b.Int(emit.I32, 1), b.Int(emit.I64, 1))
}
