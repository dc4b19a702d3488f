package numeric_test

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/oclsim/oclsim/interp/internal/builtin/builtintest"
	"github.com/oclsim/oclsim/interp/internal/emit"
)

// A floatType is a binary floating-point format.
type floatType struct {
	name, mangled          string
	scalar                 emit.Type
	precision, maxExponent int
}

var floatTypes = []floatType{{"half", "Dh", emit.F16, 11, 16}, {"float", "f", emit.F32, 24, 128}, {"double", "d", emit.F64, 53, 1024}}

var roundingSuffixes = []string{"", "_rte", "_rtz", "_rtp", "_rtn"}

// roundedToWhole rounds exactly, by a mode's suffix.
func roundedToWhole(x *big.Float, mode string) *big.Int {
	whole, _ := x.Int(nil)
	rest := new(big.Float).SetPrec(200).Sub(x, new(big.Float).SetInt(whole))
	half := new(big.Float).Abs(rest).Cmp(big.NewFloat(0.5))
	if mode == "_rtp" && rest.Sign() > 0 || mode == "_rtn" && rest.Sign() < 0 || mode == "_rte" && (half > 0 || half == 0 && whole.Bit(0) == 1) {
		whole.Add(whole, big.NewInt(int64(rest.Sign())))
	}
	return whole
}

func (f floatType) rounded(x *big.Float, mode string) float64 {
	if mode == "" {
		mode = "_rte"
	}
	sign, _ := x.Float64()
	if x.IsInf() {
		return sign
	}
	unit := max(x.MantExp(nil), 3-f.maxExponent) - f.precision
	steps, _ := roundedToWhole(new(big.Float).SetMantExp(x, -unit), mode).Float64()
	size, greatest := math.Abs(math.Ldexp(steps, unit)), math.Ldexp(1-math.Ldexp(1, -f.precision), f.maxExponent)
	if size > greatest {
		size = math.Inf(1)
		if inwards := mode == "_rtz" || mode == "_rtp" && sign < 0 || mode == "_rtn" && sign > 0; inwards {
			size = greatest
		}
	}
	return math.Copysign(size, sign)
}

func (f floatType) sample(t *testing.T, b *emit.Builder, r *rand.Rand) (emit.Value, float64) {
	digits, _ := integerType{53, true}.sample(r).Float64()
	fraction, _ := math.Frexp(digits)
	v := b.Float(f.scalar, math.Ldexp(fraction, []int{r.IntN(70) - 3, r.IntN(50) - 30, r.IntN(300) - 160}[r.IntN(3)]))
	return v, builtintest.FloatValue(t, v)
}

func (w integerType) name() string {
	name := map[int]string{8: "char", 16: "short", 32: "int", 64: "long"}[w.bits]
	if !w.signed {
		return "u" + name
	}
	return name
}

func convertOne(t *testing.T, b *emit.Builder, name, from string, to emit.Type, x emit.Value) emit.Value {
	t.Helper()
	return builtintest.Expand(t, b, mangledName("convert_"+name, from), []emit.Type{to}, []emit.Value{x})[0]
}

func TestConversionsFromIntegers(t *testing.T) {
	r, b := rand.New(rand.NewPCG(2, 2)), emit.NewBuilder()
	for _, from := range openCLIntegerTypes() {
		for range 500 {
			x := from.sample(r)
			for _, to := range openCLIntegerTypes() {
				for suffix, want := range map[string]*big.Int{"": to.wrap(x), "_sat_rtp": to.saturate(x)} {
					if got := to.valueOf(t, convertOne(t, b, to.name()+suffix, from.mangled(), to.scalar(), from.constant(b, x))); got.Cmp(want) != 0 {
						t.Fatalf("%s %v to %s%s = %v, want %v", from.name(), x, to.name(), suffix, got, want)
					}
				}
			}
			for _, to := range floatTypes {
				for _, mode := range roundingSuffixes {
					got := builtintest.FloatValue(t, convertOne(t, b, to.name+mode, from.mangled(), to.scalar, from.constant(b, x)))
					if want := to.rounded(new(big.Float).SetInt(x), mode); got != want {
						t.Fatalf("%s %v to %s%s = %v, want %v", from.name(), x, to.name, mode, got, want)
					}
				}
			}
		}
	}
}

func TestConversionsFromFloats(t *testing.T) {
	r, b := rand.New(rand.NewPCG(3, 3)), emit.NewBuilder()
	for _, from := range floatTypes {
		for range 800 {
			v, x := from.sample(t, b, r)
			for _, mode := range roundingSuffixes {
				for _, to := range floatTypes {
					got, want := builtintest.FloatValue(t, convertOne(t, b, to.name+mode, from.mangled, to.scalar, v)), to.rounded(big.NewFloat(x), mode)
					if math.Float64bits(got) != math.Float64bits(want) {
						t.Fatalf("%s %x to %s%s = %x, want %x", from.name, x, to.name, mode, got, want)
					}
				}
				for _, to := range openCLIntegerTypes() {
					got := to.valueOf(t, convertOne(t, b, to.name()+"_sat"+mode, from.mangled, to.scalar(), v))
					if want := to.saturate(roundedToWhole(big.NewFloat(max(min(x, 1e30), -1e30)), mode)); got.Cmp(want) != 0 {
						t.Fatalf("%s %v to %s%s = %v, want %v", from.name, x, to.name(), mode, got, want)
					}
				}
			}
		}
	}
}
