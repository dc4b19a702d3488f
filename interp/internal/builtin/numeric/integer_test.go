package numeric_test

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/oclsim/oclsim/interp/internal/builtin/builtintest"
	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/interp/internal/flow"
)

// An integerType is an integer type with a sign. Its methods are the reference, on unbounded integers.
type integerType struct {
	bits   int
	signed bool
}

func power2(n int) *big.Int { return new(big.Int).Lsh(big.NewInt(1), uint(n)) }

func (w integerType) scalar() emit.Type { return emit.IntType(w.bits) }

func (w integerType) limits() (least, greatest *big.Int) {
	least = new(big.Int)
	if w.signed {
		least.Neg(power2(w.bits - 1))
	}
	return least, w.wrap(new(big.Int).Sub(least, big.NewInt(1)))
}

func (w integerType) wrap(x *big.Int) *big.Int {
	x = new(big.Int).Mod(x, power2(w.bits))
	if w.signed && x.Bit(w.bits-1) == 1 {
		x.Sub(x, power2(w.bits))
	}
	return x
}

func (w integerType) saturate(x *big.Int) *big.Int {
	least, greatest := w.limits()
	return lesserOf(greaterOf(x, least), greatest)
}

func (w integerType) unsigned(x *big.Int) *big.Int { return integerType{w.bits, false}.wrap(x) }

func (w integerType) binary(x *big.Int) string { return fmt.Sprintf("%0*b", w.bits, w.unsigned(x)) }

func (w integerType) mangled() string {
	if w.signed {
		return map[int]string{8: "c", 16: "s", 32: "i", 64: "l"}[w.bits]
	}
	return map[int]string{8: "h", 16: "t", 32: "j", 64: "m"}[w.bits]
}

// sample favours the neighbours of powers of two, and of their sums.
func (w integerType) sample(r *rand.Rand) *big.Int {
	x := big.NewInt(r.Int64N(5) - 2)
	for range r.IntN(4) {
		x.Add(x, power2(min(r.IntN(w.bits*5/4+1), w.bits-1)))
	}
	switch r.IntN(4) {
	case 0:
		x.Neg(x)
	case 1:
		x.Mul(x, big.NewInt(r.Int64()))
	}
	return w.wrap(x)
}

func (w integerType) constant(b *emit.Builder, x *big.Int) emit.Value {
	return builtintest.Integer(b, w.scalar(), x)
}

func (w integerType) valueOf(t *testing.T, v emit.Value) *big.Int {
	x := new(big.Int)
	for i, n := range emit.Nodes(nil, v) {
		if n.Op != flow.Const {
			t.Fatal("an expansion on constants did not fold")
		}
		x.Or(x, new(big.Int).Lsh(new(big.Int).SetUint64(n.Imm), uint(64*i)))
	}
	return w.wrap(x)
}

func lesserOf(x, y *big.Int) *big.Int {
	if x.Cmp(y) < 0 {
		return x
	}
	return y
}

func greaterOf(x, y *big.Int) *big.Int {
	return new(big.Int).Sub(new(big.Int).Add(x, y), lesserOf(x, y))
}

func fromBinary(digits string) *big.Int {
	x, _ := new(big.Int).SetString(digits, 2)
	return x
}

func reversedBy(digits string, n int) (reversed string) {
	for ; digits != ""; digits = digits[n:] {
		reversed = digits[:n] + reversed
	}
	return reversed
}

func openCLIntegerTypes() (types []integerType) {
	for _, bits := range []int{8, 16, 32, 64} {
		types = append(types, integerType{bits, true}, integerType{bits, false})
	}
	return types
}

func mangledName(name, params string) string { return fmt.Sprint("_Z", len(name), name, params) }

// exactResult returns the exact result of an operation, before it wraps.
func exactResult(name string, w integerType, x, y, z *big.Int) *big.Int {
	n := func() *big.Int { return new(big.Int) }
	count := func(n int) *big.Int { return big.NewInt(int64(n)) }
	shift := int(n().Mod(w.unsigned(z), count(w.bits)).Int64())
	switch name {
	case "abs":
		return n().Abs(x)
	case "abs_diff":
		return n().Abs(n().Sub(x, y))
	case "add":
		return n().Add(x, y)
	case "sub":
		return n().Sub(x, y)
	case "mul":
		return n().Mul(x, y)
	case "mad":
		return n().Add(n().Mul(x, y), z)
	case "add_sat", "sub_sat", "mad_sat", "add.sat", "sub.sat":
		return w.saturate(exactResult(name[:3], w, x, y, z))
	case "hadd":
		return n().Rsh(n().Add(x, y), 1)
	case "rhadd":
		return n().Rsh(n().Add(n().Add(x, y), count(1)), 1)
	case "mul_hi":
		return n().Rsh(n().Mul(x, y), uint(w.bits))
	case "mad_hi":
		return n().Add(exactResult("mul_hi", w, x, y, z), z)
	case "min":
		return lesserOf(x, y)
	case "max":
		return greaterOf(x, y)
	case "clamp":
		return lesserOf(greaterOf(x, y), z)
	case "cmp":
		return count(x.Cmp(y))
	case "clz", "ctlz":
		return count(w.bits - len(strings.TrimLeft(w.binary(x), "0")))
	case "ctz", "cttz":
		return count(w.bits - len(strings.TrimRight(w.binary(x), "0")))
	case "popcount", "ctpop":
		return count(strings.Count(w.binary(x), "1"))
	case "bit_reverse", "bitreverse":
		return fromBinary(reversedBy(w.binary(x), 1))
	case "bswap":
		return fromBinary(reversedBy(w.binary(x), 8))
	case "rotate":
		return exactResult("fshl", w, x, x, y)
	case "fshl":
		return fromBinary((w.binary(x) + w.binary(y))[shift:][:w.bits])
	case "fshr":
		return fromBinary((w.binary(x) + w.binary(y))[w.bits-shift:][:w.bits])
	case "bitselect":
		return n().Or(n().AndNot(x, z), n().And(y, z))
	}
	panic(name)
}

// checkInteger compares an expansion with the reference. A second result says whether the first wrapped.
func checkInteger(t *testing.T, symbol, operation string, w integerType, arity int, overflows bool) {
	t.Helper()
	r := rand.New(rand.NewPCG(1, uint64(w.bits)))
	b := emit.NewBuilder()
	result := []emit.Type{w.scalar()}
	if overflows {
		result = append(result, emit.I1)
	}
	for range 400 {
		x := [3]*big.Int{w.sample(r), w.sample(r), w.sample(r)}
		var args [][]emit.Value
		for _, v := range x[:arity] {
			args = append(args, []emit.Value{w.constant(b, v)})
		}
		values := builtintest.Expand(t, b, symbol, result, args...)
		exact := exactResult(operation, w, x[0], x[1], x[2])
		if got := w.valueOf(t, values[0]); got.Cmp(w.wrap(exact)) != 0 {
			t.Fatalf("%s%v = %v, want %v", symbol, x[:arity], got, w.wrap(exact))
		}
		if overflows && (integerType{bits: 1}.valueOf(t, values[1]).Sign() != 0) != (exact.Cmp(w.wrap(exact)) != 0) {
			t.Fatalf("%s%v: the overflow bit is wrong", symbol, x[:arity])
		}
	}
}

func TestIntegerFunctions(t *testing.T) {
	for arity, names := range []string{
		1: "abs clz ctz popcount bit_reverse",
		2: "abs_diff add_sat sub_sat hadd rhadd mul_hi min max rotate",
		3: "mad_sat mad_hi clamp bitselect",
	} {
		for name := range strings.FieldsSeq(names) {
			for _, w := range openCLIntegerTypes() {
				checkInteger(t, mangledName(name, strings.Repeat(w.mangled(), arity)), name, w, arity, false)
			}
		}
	}
}

func TestIntegerIntrinsics(t *testing.T) {
	for _, bits := range []int{1, 2, 7, 8, 16, 24, 32, 33, 48, 64, 65, 96, 128} {
		symbol := func(name string) string { return fmt.Sprintf("llvm.%s.i%d", name, bits) }
		for arity, names := range []string{1: "abs ctlz cttz ctpop bitreverse bswap", 3: "fshl fshr"} {
			for name := range strings.FieldsSeq(names) {
				// A funnel shift of over 64 bits takes a remainder, which does not fold.
				if (name != "bswap" || bits%16 == 0) && (arity == 1 || bits <= 64) {
					checkInteger(t, symbol(name), name, integerType{bits, true}, arity, false)
				}
			}
		}
		for sign, signed := range map[string]bool{"s": true, "u": false} {
			for name := range strings.FieldsSeq("min max cmp add.sat sub.sat") {
				checkInteger(t, symbol(sign+name), name, integerType{bits, signed}, 2, false)
			}
			for name := range strings.FieldsSeq("add sub mul") {
				checkInteger(t, symbol(sign+name+".with.overflow"), name, integerType{bits, signed}, 2, true)
			}
		}
	}
}
