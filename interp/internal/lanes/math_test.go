package lanes

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/oclsim/oclsim/interp/internal/lanes/exact"
)

var samples = flag.Int("samples", 150, "random inputs for each mathematical function and width")

// reference describes a mathematical function independently of its formula.
type reference struct {
	op   Op
	ulps float64 // allowed at 64 bits; at 32 bits it is singleULPs
	// special gives the result wherever an operand is zero or not finite, or the result is NaN or a pole.
	special func(x, y float64) float64
	exact   func(x, y exact.Real) exact.Real
}

const singleULPs = 0.6

type number = exact.Real

func one(op Op, ulps float64, special func(float64) float64, f func(number) number) reference {
	return reference{op, ulps, func(x, _ float64) float64 { return special(x) }, func(x, _ number) number { return f(x) }}
}

func (r reference) inHalfTurns(op Op) reference {
	return reference{op, r.ulps, func(x, y float64) float64 { return r.special(x, y) / math.Pi },
		func(x, y number) number { return r.exact(x, y).Div(exact.Pi()) }}
}

func sign(x number) float64 { return math.Copysign(1, x.Float64()) }

// nearZero returns x itself where the identity in f would cancel even at 256 bits.
func nearZero(f func(number) number) func(number) number {
	return func(x number) number {
		if x.Exponent() < -100 {
			return x
		}
		return f(x)
	}
}

func exactAtan2(y, x number) number {
	switch {
	case x.Float64() == 0:
		return exact.Pi().Times(sign(y) / 2)
	case sign(x) < 0:
		return y.Div(x).Atan().Add(exact.Pi().Times(sign(y)))
	}
	return y.Div(x).Atan()
}

// signedPower returns |x|^y, negated if x is negative and n is odd.
func signedPower(x, y, n number) number {
	return x.Abs().Log().Mul(y).Exp().Times(choose(math.Mod(n.Float64(), 2) == 0, 1, sign(x)))
}

// sinPi returns sin(π(x + shift)), exactly zero where it should be.
func sinPi(x number, shift float64) number {
	if rest := math.Mod(x.Float64(), 2); math.Abs(math.Mod(rest, 1)) != shift {
		return exact.Of(rest).Plus(shift).Mul(exact.Pi()).Sin()
	}
	return exact.Of(0)
}

func references() []reference {
	nan, inf := math.NaN(), math.Inf(1)
	leg := func(x number) number { return exact.Of(1).Sub(x.Mul(x)).Sqrt() }
	power := func(x, y number) number { return signedPower(x, y, y) }
	sinh := nearZero(func(x number) number { return x.Exp().Sub(x.Exp().Inverse()).Scale(-1) })
	cosh := func(x number) number { return x.Exp().Add(x.Exp().Inverse()).Scale(-1) }
	asin := one(AsinF32, 2.5, math.Asin, func(x number) number { return exactAtan2(x, leg(x)) })
	acos := one(AcosF32, 2.5, math.Acos, func(x number) number { return exactAtan2(leg(x), x) })
	atan := one(AtanF32, 3, math.Atan, number.Atan)
	atan2 := reference{Atan2F32, 3, math.Atan2, exactAtan2}
	return []reference{
		one(ExpF32, 1, math.Exp, number.Exp),
		one(Exp2F32, 1, math.Exp2, func(x number) number { return exact.Of(2).Log().Mul(x).Exp() }),
		one(Exp10F32, 1, math.Exp, func(x number) number { return exact.Of(10).Log().Mul(x).Exp() }),
		one(Expm1F32, 1.5, math.Expm1, nearZero(func(x number) number { return x.Exp().Plus(-1) })),
		one(LogF32, 1, math.Log, number.Log),
		one(Log2F32, 1, math.Log, func(x number) number { return x.Log().Div(exact.Of(2).Log()) }),
		one(Log10F32, 1, math.Log, func(x number) number { return x.Log().Div(exact.Of(10).Log()) }),
		one(Log1pF32, 1.5, math.Log1p, nearZero(func(x number) number { return x.Plus(1).Log() })),
		{PowF32, 1.5, math.Pow, power},
		{PownF32, 1.5, math.Pow, power},
		{PowrF32, 1.5, func(x, y float64) float64 { return math.Exp(y * math.Log(x)) }, power},
		{RootnF32, 1, func(x, n float64) float64 {
			odd := math.Mod(n, 2) != 0
			return choose(n == 0 || x < 0 && !odd, nan, math.Copysign(math.Pow(math.Abs(x), 1/n), choose(odd, x, 1)))
		}, func(x, n number) number { return signedPower(x, n.Inverse(), n) }},
		one(CbrtF32, 1, math.Cbrt, func(x number) number { return signedPower(x, exact.Of(3).Inverse(), exact.Of(3)) }),
		{HypotF32, 1.5, math.Hypot, func(x, y number) number { return x.Mul(x).Add(y.Mul(y)).Sqrt() }},
		{FmodF32, 0, math.Mod, func(x, y number) number { return exact.Of(math.Mod(x.Float64(), y.Float64())) }},
		one(SinF32, 1, math.Sin, number.Sin),
		one(CosF32, 1, math.Cos, number.Cos),
		one(TanF32, 2.5, math.Tan, func(x number) number { return x.Sin().Div(x.Cos()) }),
		one(SinpiF32, 1.5, math.Sin, func(x number) number { return sinPi(x, 0) }),
		one(CospiF32, 1, math.Cos, func(x number) number { return sinPi(x, 0.5) }),
		one(TanpiF32, 2.5, math.Tan, func(x number) number {
			if x := x.Float64(); math.Abs(math.Mod(x, 1)) == 0.5 {
				return exact.Of(choose(math.Mod(math.Floor(x), 2) == 0, 1.0, -1)).Scale(2000)
			}
			return sinPi(x, 0).Div(sinPi(x, 0.5))
		}),
		asin, acos, atan, atan2,
		asin.inHalfTurns(AsinpiF32), acos.inHalfTurns(AcospiF32), atan.inHalfTurns(AtanpiF32), atan2.inHalfTurns(Atan2piF32),
		one(SinhF32, 2.5, math.Sinh, sinh),
		one(CoshF32, 1.5, math.Cosh, cosh),
		one(TanhF32, 1.5, math.Tanh, func(x number) number { return sinh(x).Div(cosh(x)) }),
		one(AsinhF32, 2, math.Asinh, nearZero(func(x number) number { return x.Mul(x).Plus(1).Sqrt().Add(x.Abs()).Log().Times(sign(x)) })),
		one(AcoshF32, 2.5, math.Acosh, func(x number) number { return x.Mul(x).Plus(-1).Sqrt().Add(x).Log() }),
		one(AtanhF32, 2, math.Atanh, nearZero(func(x number) number { return x.Plus(1).Div(exact.Of(1).Sub(x)).Log().Scale(-1) })),
		one(ErfF32, 2, math.Erf, number.Erf),
		one(ErfcF32, 6, math.Erfc, number.Erfc),
		one(TgammaF32, 2.5, math.Gamma, func(x number) number {
			return x.LogGamma().Exp().Times(choose(math.Mod(math.Floor(x.Float64()), 2) == -1, -1.0, 1))
		}),
		one(LgammaF32, 4, func(x float64) float64 {
			return choose(math.IsInf(x, 0) || x <= 0 && x == math.Floor(x), inf, 0*x)
		}, number.LogGamma),
	}
}

// evaluate rounds the operands to op's types, and applies it.
func evaluate(op Op, x, y float64) (result, roundedX, roundedY float64) {
	info := &Infos[op]
	round := func(x float64) (float64, uint64) {
		if info.Result == W32 {
			return float64(float32(x)), uint64(math.Float32bits(float32(x)))
		}
		return x, math.Float64bits(x)
	}
	x, a := round(x)
	y, b := round(y)
	if op == PownF32 || op == PownF64 || op == RootnF32 || op == RootnF64 {
		n := DoF64ToS32(y)
		y, b = float64(n), uint64(uint32(n))
	}
	bits := Scalar(op, a, b, 0)
	return choose(info.Result == W32, float64(math.Float32frombits(uint32(bits))), math.Float64frombits(bits)), x, y
}

func identical(x, y float64) bool {
	return x != x && y != y || math.Float64bits(x) == math.Float64bits(y)
}

// errorInULPs measures got against want, in units of the last place at want, or at least at 2^floor.
func errorInULPs(class Class, got float64, want number, floor int) float64 {
	digits, top := choose(class == W32, int32(24), 53), choose(class == W32, int32(128), 1024)
	exponent := max(want.Exponent(), int(3-top), floor)
	switch {
	case want.Float64() == 0 && want.Exponent() == 0:
		exponent = max(int(3-top), floor)
	case exponent > int(top):
		want, exponent = exact.Of(sign(want)).Scale(int(top)), int(top)
	}
	have := exact.Of(math.Copysign(1, got)).Scale(int(top))
	if got != got {
		return math.Inf(1)
	} else if !math.IsInf(got, 0) {
		have = exact.Of(got)
	}
	return have.Sub(want).Abs().Scale(int(digits) - exponent).Float64()
}

// check returns the error for one input, which is infinite for a wrong special value.
func (r reference) check(class Class, x, y float64) (ulps float64, description func() string) {
	op := r.op.Wide(class)
	got, x, y := evaluate(op, x, y)
	description = func() string { return fmt.Sprintf("%s(%v, %v) = %v", Infos[op].Name, x, y, got) }
	isSpecial := func(x float64) bool { return x == 0 || x-x != 0 }
	want := r.special(x, y)
	pole := math.IsInf(want, 0) && (r.op == LgammaF32 || math.Abs(x) == 1)
	if isSpecial(x) || Infos[op].Arity == 2 && isSpecial(y) || want != want || pole {
		return choose(identical(got, choose(class == W32, float64(float32(want)), want)), 0, math.Inf(1)), description
	}
	// Near its negative roots lgamma is good only to the last place of the terms that cancel.
	floor := choose(r.op == LgammaF32 && x < 0 || r.op == LgammaF32 && x == math.Floor(x), int32(1), math.MinInt32)
	return errorInULPs(class, got, r.exact(exact.Of(x), exact.Of(y)), int(floor)), description
}

func randomArgument(r *rand.Rand, class Class) float64 {
	spread := 2*r.Float64() - 1
	tiny := math.Ldexp(spread, -r.IntN(55))
	return [...]float64{
		spread, 3 * spread, 12 * spread, 120 * spread, 1100 * spread, math.Ldexp(spread, r.IntN(140)-70),
		math.Ldexp(spread, int(choose(class == W32, r.Int32N(280)-150, r.Int32N(2100)-1075))),
		1 + tiny, float64(r.IntN(41)-20)/2 + tiny, float64(r.IntN(1<<r.IntN(42))) * (math.Pi / 2), float64(r.IntN(81) - 40),
	}[r.IntN(11)]
}

func TestMathAccuracy(t *testing.T) {
	edges := []float64{0, 0.5, 1, 2, 3, math.SmallestNonzeroFloat64, math.SmallestNonzeroFloat32, math.MaxFloat32, math.MaxFloat64, math.Inf(1), math.NaN()}
	unaryEdges := []float64{0x1p-1022, 0x1p-126, 0x1p-60, 1 - 0x1p-53, 1 + 0x1p-52, 0.75, 1.5, 2.25, 4, 10.05, 27.2, 35.03, 88.72, 89.4, 103.9,
		171.6, 177.5, 709.78, 710.47, 745, 0x1p40, 0x1p52 - 0.5, 0x1p53, 0x1p1000, 2.5e305, 6381956970095103 * 0x1p797, 16367173 * 0x1p72}
	for _, list := range []*[]float64{&edges, &unaryEdges} {
		for _, x := range *list {
			*list = append(*list, -x)
		}
	}
	for _, ref := range references() {
		for _, class := range []Class{W32, W64} {
			info := &Infos[ref.op.Wide(class)]
			worst, where := 0.0, ""
			try := func(x, y float64) {
				if ulps, description := ref.check(class, x, y); ulps > worst {
					worst, where = ulps, description()
				}
			}
			for _, x := range slices.Concat(edges, unaryEdges) {
				try(x, 3)
			}
			for i := range len(edges) * len(edges) * (info.Arity - 1) {
				try(edges[i/len(edges)], edges[i%len(edges)])
			}
			r := rand.New(rand.NewPCG(1, uint64(ref.op)))
			for i := range *samples {
				x, y := randomArgument(r, class), randomArgument(r, class)
				if i%3 == 0 { // a power that is large, but in range
					y = (2*r.Float64() - 1) * choose(class == W32, 88.0, 709) / math.Log(math.Abs(x))
				}
				try(x, y)
			}
			report := t.Logf
			if worst > choose(class == W32, min(singleULPs, ref.ulps), ref.ulps) {
				report = t.Errorf
			}
			report("%s: %.3g ULP at %s", info.Name, worst, where)
		}
	}
}

// Programs rely on these being exact, though no bound in ULPs demands it of all.
func TestExactMathResults(t *testing.T) {
	minusZero, inf := math.Copysign(0, -1), math.Inf(1)
	type row struct {
		op         Op
		x, y, want float64
	}
	rows := []row{
		{SinpiF32, 3, 0, 0}, {SinpiF32, -3, 0, minusZero}, {SinpiF32, -2, 0, minusZero}, {SinpiF32, 0.5, 0, 1}, {SinpiF32, 1e30, 0, 0},
		{CospiF32, 0.5, 0, 0}, {CospiF32, -1.5, 0, 0}, {CospiF32, 7, 0, -1},
		{TanpiF32, 2, 0, 0}, {TanpiF32, -2, 0, minusZero}, {TanpiF32, 3, 0, minusZero}, {TanpiF32, -3, 0, 0},
		{TanpiF32, 2.5, 0, inf}, {TanpiF32, -0.5, 0, -inf}, {TanpiF32, 0.25, 0, 1},
		{AcosF32, 1, 0, 0}, {AcosF32, -1, 0, math.Pi}, {AsinF32, 1, 0, math.Pi / 2}, {AtanF32, 1, 0, math.Pi / 4},
		{AcospiF32, 1, 0, 0}, {AcoshF32, 1, 0, 0}, {LogF32, 1, 0, 0}, {Log2F32, 1, 0, 0}, {Log10F32, 1, 0, 0},
		{LgammaF32, 1, 0, 0}, {LgammaF32, 2, 0, 0}, {FmodF32, -6, 3, minusZero}, {HypotF32, 3, 4, 5},
	}
	factorial := 1.0
	for n := 1.0; n <= 18; n++ {
		rows = append(rows, row{TgammaF32, n, 0, factorial}, row{CbrtF32, -n * n * n, 0, -n}, row{RootnF32, n * n * n * n * n, 5, n},
			row{Exp2F32, -7 * n, 0, math.Ldexp(1, -7*int(n))}, row{Log2F32, math.Ldexp(1, 7*int(n)), 0, 7 * n})
		factorial *= n
	}
	for base := -30.0; base <= 30; base++ {
		for n, power := 1.0, base; n < 24 && math.Abs(power) < 1<<24; n, power = n+1, power*base {
			rows = append(rows, row{PowF32, base, n, power})
			if base == 10 {
				rows = append(rows, row{Exp10F32, n, 0, power}, row{Log10F32, power, 0, n})
			}
		}
	}
	for _, r := range rows {
		for op, want := range map[Op]float64{r.op: float64(float32(r.want)), r.op.Wide(W64): r.want} {
			if got, _, _ := evaluate(op, r.x, r.y); !identical(got, want) {
				t.Errorf("%s(%v, %v) = %v, want %v", Infos[op].Name, r.x, r.y, got, want)
			}
		}
	}
}
