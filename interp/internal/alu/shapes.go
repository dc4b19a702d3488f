package alu

import (
	"math"

	"github.com/oclsim/oclsim/interp/internal/lanes"
	"github.com/oclsim/oclsim/workitem"
)

// Ids are affine in a lane's coordinates, and sums and multiples of them stay so, wrapping as
// integers do. Any other operation keeps a shape only if the value wraps in no lane of the batch
// and its range settles the matter: a comparison that all lanes pass, a quotient that all share.

// modest reports whether strides are too small for a batch's extremes to overflow.
func modest(s *workitem.Strides) bool {
	const limit = 1 << 40
	return uint64((s[0]+limit)|(s[1]+limit)|(s[2]+limit)|(s[3]+limit)) < 2*limit
}

// Interval is a uniform or affine value as an exact integer.
type Interval struct{ Base, Low, High int64 }

// Interval returns the range of a register that has no column, read as signed or not. It reports
// false if the value wraps, or is too large to do sums with.
func (u *Unit) Interval(x *Register, signed bool) (Interval, bool) {
	base := int64(x.Bits)
	least, most := int64(0), int64(1<<61)
	switch {
	case x.Class == lanes.W32 && signed:
		base = int64(int32(base))
		least, most = math.MinInt32, math.MaxInt32
	case x.Class == lanes.W32:
		most = math.MaxUint32
	case signed:
		least = -most
	}
	if base < least || base > most {
		return Interval{}, false
	}
	if x.Flags&Affine == 0 {
		return Interval{base, base, base}, true
	}
	low, high := u.Batch.Extremes(&x.Strides)
	return Interval{base, base + low, base + high}, modest(&x.Strides) && base+low >= least && base+high <= most
}

var noStrides workitem.Strides

func (x *Register) steps() *workitem.Strides {
	if x.Flags&Affine == 0 {
		return &noStrides
	}
	return &x.Strides
}

// combined returns p*a + q*b.
func combined(a *workitem.Strides, p int64, b *workitem.Strides, q int64) workitem.Strides {
	return workitem.Strides{p*a[0] + q*b[0], p*a[1] + q*b[1], p*a[2] + q*b[2], p*a[3] + q*b[3]}
}

// keepShape tries an operation on operands that have no columns, and reports whether the result
// needs none either.
func (u *Unit) keepShape(op lanes.Op, d, a, b, c *Register) bool {
	var strides workitem.Strides
	switch op {
	case lanes.Low:
		strides = a.Strides
	case lanes.ZExt, lanes.SExt:
		if _, exact := u.Interval(a, op == lanes.SExt); !exact {
			return false
		}
		strides = a.Strides
	case lanes.Add32, lanes.Add64:
		strides = combined(a.steps(), 1, b.steps(), 1)
	case lanes.Sub32, lanes.Sub64:
		strides = combined(a.steps(), 1, b.steps(), -1)
	case lanes.Mul32, lanes.Mul64, lanes.MulAdd32, lanes.MulAdd64:
		if a.Flags&b.Flags&Affine != 0 {
			return false
		}
		strides = combined(a.steps(), int64(b.Bits), b.steps(), int64(a.Bits))
		strides = combined(&strides, 1, c.steps(), 1)
	case lanes.Shl32, lanes.Shl64:
		if !b.IsUniform() {
			return false
		}
		strides = combined(&a.Strides, int64(lanes.Scalar(op, 1, b.Bits, 0)), &noStrides, 0)
	default:
		if !op.IsInteger() || lanes.Infos[op].Arity != 2 || !u.stridesByRange(op, a, b, &strides) {
			return false
		}
	}
	d.SetAffine(lanes.Scalar(op, a.Bits, b.Bits, c.Bits), &strides)
	return true
}

// stridesByRange finds the strides of a binary integer operation's result, if it has any.
func (u *Unit) stridesByRange(wide lanes.Op, a, b *Register, strides *workitem.Strides) bool {
	op := wide.Narrow()
	switch op {
	case lanes.Eq32, lanes.Ne32, lanes.ULt32, lanes.ULe32, lanes.SLt32, lanes.SLe32,
		lanes.UMin32, lanes.UMax32, lanes.SMin32, lanes.SMax32:
		return u.stridesByOrder(op, a, b, strides)
	}
	if lanes.Infos[op].Commutes && a.IsUniform() {
		a, b = b, a
	}
	if !b.IsUniform() {
		return false
	}
	x, exact := u.Interval(a, op == lanes.AShr32 || op == lanes.SDiv32 || op == lanes.SRem32)
	k := int64(b.Bits)
	switch op {
	case lanes.LShr32, lanes.AShr32:
		return exact && u.divide(a, x, int64(lanes.Scalar(lanes.Shl32.Wide(a.Class), 1, b.Bits, 0)), strides, nil)
	case lanes.UDiv32, lanes.SDiv32:
		return exact && x.Low >= 0 && b.Bits <= b.Class.Mask()>>1 && u.divide(a, x, k, strides, nil)
	case lanes.URem32, lanes.SRem32:
		return exact && x.Low >= 0 && b.Bits <= b.Class.Mask()>>1 && u.divide(a, x, k, nil, strides)
	case lanes.And32:
		if k&(k+1) == 0 {
			return exact && u.divide(a, x, k+1, nil, strides)
		}
	case lanes.Or32, lanes.Xor32: // with bits that are the same in every lane
		all := a.Strides[0] | a.Strides[1] | a.Strides[2] | a.Strides[3]
		*strides = a.Strides
		lowestBit := k & -k
		belowStrides := k >= 0 && k < all&-all
		aboveRange := exact && lowestBit > 0 && x.Low&-lowestBit == x.High&-lowestBit
		return belowStrides || aboveRange
	}
	return false
}

// divide splits a value's strides between its quotient and remainder by k. That works when those
// that are not multiples of k never carry the remainder past k.
func (u *Unit) divide(a *Register, x Interval, k int64, quotient, remainder *workitem.Strides) bool {
	if k <= 0 {
		return false
	}
	var whole, rest workitem.Strides
	for d, stride := range &a.Strides {
		if stride == 0 || stride > -k && stride < k || stride%k != 0 {
			rest[d] = stride
		} else {
			whole[d] = stride / k
		}
	}
	low, high := u.Batch.Extremes(&rest)
	if high-low >= k {
		return false
	}
	if start := (x.Base%k + k) % k; start+low < 0 || start+high >= k {
		return false
	}
	if quotient != nil {
		*quotient = whole
	} else {
		*remainder = rest
	}
	return true
}

// stridesByOrder handles the operations that depend only on which operand is greater.
func (u *Unit) stridesByOrder(op lanes.Op, a, b *Register, strides *workitem.Strides) bool {
	signed := op != lanes.ULt32 && op != lanes.ULe32 && op != lanes.UMin32 && op != lanes.UMax32
	x, exactX := u.Interval(a, signed)
	y, exactY := u.Interval(b, signed)
	if !exactX || !exactY {
		return false
	}
	difference := combined(a.steps(), 1, b.steps(), -1)
	low, high := u.Batch.Extremes(&difference)
	low, high = low+x.Base-y.Base, high+x.Base-y.Base
	switch op {
	case lanes.Eq32, lanes.Ne32:
		return low > 0 || high < 0 || low == high
	case lanes.ULt32, lanes.SLt32:
		return high < 0 || low >= 0
	case lanes.ULe32, lanes.SLe32:
		return high <= 0 || low > 0
	}
	takesLesser := op == lanes.UMin32 || op == lanes.SMin32
	if (high <= 0) == takesLesser {
		*strides = *a.steps()
	} else {
		*strides = *b.steps()
	}
	return high <= 0 || low >= 0
}
