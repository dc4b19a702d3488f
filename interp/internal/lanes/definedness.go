package lanes

import "math/bits"

// Rule says which bits of an operation's result are undefined, given those of its operands. A bit
// counts as defined when it would be the same whatever the undefined bits held. The rules for
// logic, shifts, selects, sums and comparisons are exact; the others err towards undefined.
type Rule uint8

// The rules.
const (
	RuleAll  Rule = iota // any undefined bit makes the whole result undefined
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

// Undefined returns the undefined bits of op's result, given its operands and their undefined bits.
func Undefined(op Op, operands, shadows *[3]uint64) uint64 {
	info := &Infos[op]
	all := info.Result.Mask()
	a, ua := operands[0], shadows[0]
	b, ub := operands[1], shadows[1]
	allIf := func(undefined bool) uint64 { return choose(undefined, all, 0) }
	switch info.Rule {
	case RuleHalf:
		return allIf(ua != 0) & 0xffff
	case RuleMove:
		return Scalar(op, ua, ub, 0)
	case RuleShift:
		return Scalar(op, ua, b, 0) | allIf(ub&uint64(bits.Len64(all)-1) != 0)
	case RuleAnd:
		return (ua | ub) & (a | ua) & (b | ub)
	case RuleOr:
		return (ua | ub) & (^a | ua) & (^b | ub)
	case RuleXor:
		return ua | ub
	case RuleAdd:
		return undefinedSum(a, ua, b, ub) & all
	case RuleSub:
		greatest := (a | ua) - b&^ub
		least := a&^ua - (b | ub)
		return (ua | ub | (greatest ^ least)) & all
	case RuleMul:
		return undefinedProduct(a, ua, b, ub, all) & all
	case RuleMulAdd:
		c, uc := operands[2], shadows[2]
		return undefinedSum(a*b, undefinedProduct(a, ua, b, ub, all), c, uc) & all
	case RuleCount:
		return allIf(Scalar(op, a|ua, 0, 0) != Scalar(op, a&^ua, 0, 0)) & 127
	case RuleEqual:
		return allIf(ua|ub != 0 && (a^b)&^(ua|ub) == 0)
	case RuleUnsignedOrder, RuleSignedOrder:
		var sign uint64
		if info.Rule == RuleSignedOrder {
			sign = info.Operands[0].Mask()>>1 + 1
		}
		least := func(x, ux uint64) uint64 { return x&^ux | ux&sign }
		most := func(x, ux uint64) uint64 { return (x | ux) &^ (ux & sign) }
		return Scalar(op, least(a, ua), most(b, ub), 0) ^ Scalar(op, most(a, ua), least(b, ub), 0)
	case RuleSelect:
		c, uc := operands[2], shadows[2]
		if ua != 0 {
			return b ^ c | ub | uc
		}
		return choose(a != 0, ub, uc)
	}
	return allIf(ua|ub|shadows[2] != 0)
}

// undefinedSum adds the least and the greatest possible operands: a carry is undefined where they differ.
func undefinedSum(a, ua, b, ub uint64) uint64 {
	return ua | ub | ((a&^ua + b&^ub) ^ ((a | ua) + (b | ub)))
}

// undefinedProduct treats a product with a defined factor as a sum of shifted copies of the other.
func undefinedProduct(a, ua, b, ub, all uint64) (undefined uint64) {
	if ua != 0 && ub != 0 {
		lowestFromA := bits.TrailingZeros64(ua) + bits.TrailingZeros64(b|ub)
		lowestFromB := bits.TrailingZeros64(ub) + bits.TrailingZeros64(a|ua)
		return ^uint64(0) << min(lowestFromA, lowestFromB)
	}
	if ub != 0 {
		a, b = b, a
		ua = ub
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
