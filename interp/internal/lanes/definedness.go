package lanes

import "math/bits"

// Rule says which bits of an operation's result are undefined, given those of its operands. A bit
// counts as defined when it would be the same whatever the undefined bits held. The rules for
// logic, shifts, selects, sums and comparisons are exact; the others err towards undefined.
type Rule uint8

// The rules.
const (
	RuleAll  Rule = iota // any undefined bit spoils the whole result
	RuleHalf             // likewise, for a result of 16 bits
	RuleMove             // the operation only moves bits, so it moves their shadows alike
	RuleShift
	RuleAnd
	RuleOr
	RuleXor
	RuleAdd
	RuleSub
	RuleMul
	RuleMulAdd
	RuleCount
	RuleEqual
	RuleUnsignedOrder
	RuleSignedOrder
	RuleSelect
)

// Undefined returns the undefined bits of op's result for operands v whose undefined bits are u.
func Undefined(op Op, v, u *[3]uint64) uint64 {
	info := &Infos[op]
	all := info.Result.Mask()
	a, b, ua, ub := v[0], v[1], u[0], u[1]
	spoil := func(spoiled bool) uint64 { return choose(spoiled, all, 0) }
	switch info.Rule {
	case RuleHalf:
		return spoil(ua != 0) & 0xffff
	case RuleMove:
		return Scalar(op, ua, ub, 0)
	case RuleShift:
		return Scalar(op, ua, b, 0) | spoil(ub&uint64(bits.Len64(all)-1) != 0)
	case RuleAnd:
		return (ua | ub) & (a | ua) & (b | ub)
	case RuleOr:
		return (ua | ub) & (^a | ua) & (^b | ub)
	case RuleXor:
		return ua | ub
	case RuleAdd:
		return undefinedSum(a, ua, b, ub) & all
	case RuleSub:
		return (ua | ub | (((a | ua) - b&^ub) ^ (a&^ua - (b | ub)))) & all
	case RuleMul:
		return undefinedProduct(a, ua, b, ub, all) & all
	case RuleMulAdd:
		return undefinedSum(a*b, undefinedProduct(a, ua, b, ub, all), v[2], u[2]) & all
	case RuleCount:
		return spoil(Scalar(op, a|ua, 0, 0) != Scalar(op, a&^ua, 0, 0)) & 127
	case RuleEqual:
		return spoil(ua|ub != 0 && (a^b)&^(ua|ub) == 0)
	case RuleUnsignedOrder, RuleSignedOrder:
		var sign uint64
		if info.Rule == RuleSignedOrder {
			sign = info.Operands[0].Mask()>>1 + 1
		}
		least := func(x, ux uint64) uint64 { return x&^ux | ux&sign }
		most := func(x, ux uint64) uint64 { return (x | ux) &^ (ux & sign) }
		return Scalar(op, least(a, ua), most(b, ub), 0) ^ Scalar(op, most(a, ua), least(b, ub), 0)
	case RuleSelect:
		if ua != 0 {
			return b ^ v[2] | ub | u[2]
		}
		return choose(a != 0, ub, u[2])
	}
	return spoil(ua|ub|u[2] != 0)
}

// undefinedSum adds the least and the greatest possible operands: a carry is in doubt where they differ.
func undefinedSum(a, ua, b, ub uint64) uint64 {
	return ua | ub | ((a&^ua + b&^ub) ^ ((a | ua) + (b | ub)))
}

// undefinedProduct treats a product with a defined factor as a sum of shifted copies of the other.
func undefinedProduct(a, ua, b, ub, all uint64) (undefined uint64) {
	if ua != 0 && ub != 0 {
		return ^uint64(0) << min(bits.TrailingZeros64(ua)+bits.TrailingZeros64(b|ub), bits.TrailingZeros64(ub)+bits.TrailingZeros64(a|ua))
	}
	if ub != 0 {
		a, ua, b = b, ub, a
	}
	if ua == all {
		return all << bits.TrailingZeros64(b)
	}
	var sum uint64
	for ; b != 0; b &= b - 1 {
		shift := bits.TrailingZeros64(b)
		undefined = undefinedSum(sum, undefined, a<<shift, ua<<shift)
		sum += a << shift
	}
	return undefined
}
