package libm_test

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/oclsim/oclsim/interp/internal/builtin/builtintest"
	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/builtin/libm"
	"github.com/oclsim/oclsim/interp/internal/builtin/numeric"
	"github.com/oclsim/oclsim/interp/internal/builtin/scalars"
	"github.com/oclsim/oclsim/interp/internal/emit"
)

// mathRig expands math functions on constants of one type.
type mathRig struct {
	*testing.T
	*emit.Builder
	t emit.Type
}

func (m mathRig) nearest(x float64) float64 { return builtintest.FloatValue(m.T, m.Float(m.t, x)) }

func (m mathRig) expect(name string, got emit.Value, want float64, args ...float64) {
	m.Helper()
	bits, _ := got.Constant()
	have := float64(int32(bits))
	if got.Type.IsFloat() {
		have, want = builtintest.FloatValue(m.T, got), m.nearest(want)
	} else {
		want += 0
	}
	if math.Float64bits(have) != math.Float64bits(want) && (have == have || want == want) {
		m.Fatalf("%s%v in %d bits = %v, want %v", name, args, m.t.Bits, have, want)
	}
}

func (m mathRig) call(name string, result emit.Type, args ...emit.Value) emit.Value {
	lists := scalars.Map(args, func(x emit.Value) []emit.Value { return []emit.Value{x} })
	return builtintest.Expand(m.T, m.Builder, name, []emit.Type{result}, lists...)[0]
}

func (m mathRig) check(name string, want float64, args ...float64) {
	m.Helper()
	var values []emit.Value
	for _, x := range args {
		values = append(values, m.Float(m.t, x))
	}
	m.expect(name, m.call(name, m.t, values...), want, args...)
}

func (m mathRig) checkBoth(name string, wantFirst, wantSecond, x, y float64) {
	m.Helper()
	c := &call.Call{Builder: m.Builder}
	first, second := libm.FindPair(name).Results(c.WithScalars(m.Float(m.t, x), m.Float(m.t, y)))
	m.expect(name, first[0], wantFirst, x, y)
	m.expect(name+"'s second result", second[0], wantSecond, x, y)
}

// forFloatPairs tries every pair of edge values, then random ones, in each type.
func forFloatPairs(t *testing.T, f func(m mathRig, x, y float64, r *rand.Rand)) {
	for _, float := range []emit.Type{emit.F16, emit.F32, emit.F64} {
		m, r := mathRig{t, emit.NewBuilder(), float}, rand.New(rand.NewPCG(1, 2))
		c := &call.Call{Builder: m.Builder}
		var edges []float64
		for _, x := range []float64{0, 0.5, 1, 1.5, 2.5, 3, 255.5, math.Inf(1), math.NaN(), builtintest.FloatValue(t, m.Bits(float, 1)),
			builtintest.FloatValue(t, numeric.JustBelow(c, float, 0.5)), builtintest.FloatValue(t, numeric.JustBelow(c, float, math.Inf(1)))} {
			edges = append(edges, x, -x)
		}
		for i := range len(edges) * len(edges) {
			f(m, edges[i/len(edges)], edges[i%len(edges)], r)
		}
		random := func() float64 {
			return [...]float64{builtintest.FloatValue(t, m.Bits(float, r.Uint64())), m.nearest(r.NormFloat64() * 30), float64(r.IntN(400)-200) / 4}[r.IntN(3)]
		}
		for range 500 {
			f(m, random(), random(), r)
		}
	}
}

func when[T float64 | int](condition bool, x, y T) T {
	if condition {
		return x
	}
	return y
}

func TestRoundingAndComparingFloats(t *testing.T) {
	forFloatPairs(t, func(m mathRig, x, y float64, _ *rand.Rand) {
		for name, f := range map[string]func(float64) float64{"floor": math.Floor, "ceil": math.Ceil, "trunc": math.Trunc,
			"round": math.Round, "llvm.nearbyint": math.RoundToEven, "fabs": math.Abs, "half_sqrt": math.Sqrt} {
			m.check(name, f(x), x)
		}
		least, most := when(x != x, y, when(y != y, x, min(x, y))), when(x != x, y, when(y != y, x, max(x, y)))
		a, b := math.Abs(x), math.Abs(y)
		for name, want := range map[string]float64{"llvm.minnum": least, "llvm.maximumnum": most, "llvm.minimum": min(x, y),
			"llvm.maximum": max(x, y), "minmag": when(a < b, x, when(b < a, y, least)), "maxmag": when(a > b, x, when(b > a, y, most)),
			"fdim": when(x <= y, 0, x-y), "native_divide": x / y, "fmod": math.Mod(x, y), "remainder": math.Remainder(x, y)} {
			m.check(name, want, x, y)
		}
		if a < 1<<30 {
			m.expect("lround", m.call("llvm.lround", emit.I32, m.Float(m.t, x)), math.Round(x), x)
		}
		next := math.Nextafter(x, y)
		switch m.t {
		case emit.F32:
			next = float64(math.Nextafter32(float32(x), float32(y)))
		case emit.F16:
			for step := 0x1p-24; next == next && m.nearest(next) == x && x != y; step *= 2 {
				next = max(-65536, min(x, 65536)) + math.Copysign(step, y-x)
				next = math.Copysign(next, when(next == 0, x, next))
			}
		}
		m.check("nextafter", when(x == y, y, next), x, y)
	})
}

func TestTakingFloatsApart(t *testing.T) {
	forFloatPairs(t, func(m mathRig, x, y float64, r *rand.Rand) {
		fraction, exponent := math.Frexp(x)
		m.checkBoth("frexp", fraction, float64(exponent), x, 0)
		m.check("logb", math.Logb(x), x)
		m.expect("ilogb", m.call("ilogb", emit.I32, m.Float(m.t, x)), float64(math.Ilogb(x)), x)

		n := [...]int{r.IntN(80) - 40, r.IntN(600) - 300, r.IntN(4400) - 2200, math.MinInt32, math.MaxInt32}[r.IntN(5)]
		m.expect("ldexp", m.call("ldexp", m.t, m.Float(m.t, x), m.Int(emit.I32, int64(n))), math.Ldexp(x, max(-9999, min(n, 9999))), x, float64(n))

		infinite := math.IsInf(x, 0)
		m.checkBoth("modf", math.Copysign(when(infinite, 0, x-math.Trunc(x)), x), math.Trunc(x), x, 0)
		limit := builtintest.FloatValue(m.T, numeric.JustBelow(&call.Call{Builder: m.Builder}, m.t, 1))
		m.checkBoth("fract", when(infinite || x == 0, math.Copysign(0, x), min(x-math.Floor(x), limit)), math.Floor(x), x, 0)

		rest, quotient := math.Remainder(x, y), new(big.Int)
		if rest == rest && !math.IsInf(y, 0) {
			whole := big.NewFloat(x).SetPrec(2300)
			whole.Sub(whole, big.NewFloat(rest)).Quo(whole, big.NewFloat(y)).Int(quotient)
		}
		m.checkBoth("remquo", rest, float64(quotient.Rem(quotient, big.NewInt(128)).Int64()), x, y)

		_, sign := math.Lgamma(x)
		log := builtintest.FloatValue(m.T, m.call("lgamma", m.t, m.Float(m.t, x)))
		m.checkBoth("lgamma_r", log, float64(when(x != x || x <= 0 && x == math.Floor(x), 0, sign)), x, 0)
	})
}

// Package lanes tests accuracy. This tests that each name reaches the right function in each type.
func TestMathFunctionsByName(t *testing.T) {
	const x, y = 0.625, 1.25
	log, _ := math.Lgamma(x)
	for _, float := range []emit.Type{emit.F16, emit.F32, emit.F64} {
		m := mathRig{t, emit.NewBuilder(), float}
		near := func(name string, want float64, args ...emit.Value) {
			got := builtintest.FloatValue(t, m.call(name, float, args...))
			if tolerance := [...]float64{0x1p-10, 0x1p-23, 0x1p-49}[float.Bits/32]; !(math.Abs(got/want-1) <= tolerance) {
				t.Errorf("%s in %d bits = %v, want %v", name, float.Bits, got, want)
			}
		}
		for name, want := range map[string]float64{"exp": math.Exp(x), "native_exp2": math.Exp2(x), "llvm.exp10": math.Pow(10, x),
			"expm1": math.Expm1(x), "half_log": math.Log(x), "log2": math.Log2(x), "log10": math.Log10(x), "log1p": math.Log1p(x),
			"cbrt": math.Cbrt(x), "rsqrt": 1 / math.Sqrt(x), "native_recip": 1 / x, "sin": math.Sin(x), "llvm.cos": math.Cos(x),
			"tanpi": math.Tan(math.Pi * x), "acospi": math.Acos(x) / math.Pi, "llvm.tanh": math.Tanh(x), "atanh": math.Atanh(x),
			"erfc": math.Erfc(x), "tgamma": math.Gamma(x), "lgamma": log, "llvm.canonicalize": x} {
			near(name, want, m.Float(float, x))
		}
		for name, want := range map[string]float64{"llvm.pow": math.Pow(x, y), "native_powr": math.Pow(x, y), "atan2": math.Atan2(x, y), "hypot": math.Hypot(x, y)} {
			near(name, want, m.Float(float, x), m.Float(float, y))
		}
		near("llvm.powi", 1/(x*x*x), m.Float(float, x), m.Int(emit.I16, -3))
		near("rootn", math.Cbrt(x), m.Float(float, x), m.Int(emit.I32, 3))
		near("llvm.fmuladd", x*y+y, m.Float(float, x), m.Float(float, y), m.Float(float, y))
		m.expect("nan", m.call("nan", float, m.Int(emit.IntType(float.Bits), 5)), math.NaN())

		pair := builtintest.Expand(t, m.Builder, "llvm.frexp", []emit.Type{float, float, emit.I32, emit.I32}, []emit.Value{m.Float(float, 8), m.Float(float, -x/4)})
		for i, want := range []float64{0.5, -x, 4, -2} {
			m.expect("llvm.frexp", pair[i], want)
		}
	}
}
