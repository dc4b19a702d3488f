package lanes

import (
	"math/bits"
	"testing"

	"pgregory.net/rapid"
)

// varyingBits tries every value of the undefined bits, and returns the result's bits that change.
func varyingBits(op Op, v, u [3]uint64) (varying uint64) {
	first := Scalar(op, v[0], v[1], v[2])
	for i := range u {
		if bit := u[i] & -u[i]; bit != 0 {
			u[i] ^= bit
			varying = varyingBits(op, v, u)
			v[i] ^= bit
			return varying | varyingBits(op, v, u) | (first ^ Scalar(op, v[0], v[1], v[2]))
		}
	}
	return 0
}

func TestDefinednessRules(t *testing.T) {
	for op := range NumOps {
		info := &Infos[op]
		t.Run(info.Name, rapid.MakeCheck(func(t *rapid.T) {
			r := drawSource(t)
			for range 20 {
				var v, u [3]uint64
				for i, class := range info.Operands[:info.Arity] {
					v[i] = choose(r.IntN(4) == 0, v[0]&class.Mask(), randomValue(r, class, mixed))
					for range r.IntN(3) {
						u[i] |= 1 << r.IntN(min(bits.Len64(class.Mask()), 4<<r.IntN(6)))
					}
				}
				got, want := Undefined(op, &v, &u), varyingBits(op, v, u)
				if want&^got != 0 || got&^info.Result.Mask() != 0 || got != want && (isExact(info.Rule, u) || u == [3]uint64{}) {
					t.Fatalf("values %#x with undefined bits %#x: the rule gives %#x, but %#x can vary", v, u, got, want)
				}
			}
		}))
	}
}

func isExact(rule Rule, u [3]uint64) bool {
	switch rule {
	case RuleAll, RuleHalf, RuleMul, RuleMulAdd, RuleCount:
		return false
	case RuleShift:
		return u[1] == 0
	}
	return true
}
