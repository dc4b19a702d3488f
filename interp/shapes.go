package interp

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

// interval is a uniform or affine value as an exact integer.
type interval struct{ base, low, high int64 }

// interval returns the range of a register that has no column, read as signed or not. It reports
// false if the value wraps, or is too large to do sums with.
func (r *runner) interval(x *register, signed bool) (interval, bool) {
	base, least, most := int64(x.bits), int64(0), int64(1<<61)
	switch {
	case x.class == lanes.W32 && signed:
		base, least, most = int64(int32(base)), math.MinInt32, math.MaxInt32
	case x.class == lanes.W32:
		most = math.MaxUint32
	case signed:
		least = -most
	}
	if base < least || base > most {
		return interval{}, false
	}
	if x.flags&affine == 0 {
		return interval{base, base, base}, true
	}
	low, high := r.batch.Extremes(&x.strides)
	return interval{base, base + low, base + high}, modest(&x.strides) && base+low >= least && base+high <= most
}

var noStrides workitem.Strides

func (x *register) steps() *workitem.Strides {
	if x.flags&affine == 0 {
		return &noStrides
	}
	return &x.strides
}

// combine returns p*a + q*b.
func combine(a *workitem.Strides, p int64, b *workitem.Strides, q int64) workitem.Strides {
	return workitem.Strides{p*a[0] + q*b[0], p*a[1] + q*b[1], p*a[2] + q*b[2], p*a[3] + q*b[3]}
}

// keepShape tries an operation on operands that have no columns, and reports whether the result
// needs none either.
func (r *runner) keepShape(op lanes.Op, d, a, b, c *register) bool {
	var strides workitem.Strides
	switch op {
	case lanes.Low:
		strides = a.strides
	case lanes.ZExt, lanes.SExt:
		if _, exact := r.interval(a, op == lanes.SExt); !exact {
			return false
		}
		strides = a.strides
	case lanes.Add32, lanes.Add64:
		strides = combine(a.steps(), 1, b.steps(), 1)
	case lanes.Sub32, lanes.Sub64:
		strides = combine(a.steps(), 1, b.steps(), -1)
	case lanes.Mul32, lanes.Mul64, lanes.MulAdd32, lanes.MulAdd64:
		if a.flags&b.flags&affine != 0 {
			return false
		}
		strides = combine(a.steps(), int64(b.bits), b.steps(), int64(a.bits))
		strides = combine(&strides, 1, c.steps(), 1)
	case lanes.Shl32, lanes.Shl64:
		if !b.isUniform() {
			return false
		}
		strides = combine(&a.strides, int64(lanes.Scalar(op, 1, b.bits, 0)), &noStrides, 0)
	default:
		if op >= lanes.FAdd32 || lanes.Infos[op].Arity != 2 || !r.stridesByRange(op, a, b, &strides) {
			return false
		}
	}
	d.setAffine(lanes.Scalar(op, a.bits, b.bits, c.bits), &strides)
	return true
}

// stridesByRange finds the strides of a binary integer operation's result, if it has any.
func (r *runner) stridesByRange(wide lanes.Op, a, b *register, strides *workitem.Strides) bool {
	op := wide &^ 1
	switch op {
	case lanes.Eq32, lanes.Ne32, lanes.ULt32, lanes.ULe32, lanes.SLt32, lanes.SLe32, lanes.UMin32, lanes.UMax32, lanes.SMin32, lanes.SMax32:
		return r.stridesByOrder(op, a, b, strides)
	}
	if lanes.Infos[op].Commutes && a.isUniform() {
		a, b = b, a
	}
	if !b.isUniform() {
		return false
	}
	x, exact := r.interval(a, op == lanes.AShr32 || op == lanes.SDiv32 || op == lanes.SRem32)
	k := int64(b.bits)
	switch op {
	case lanes.LShr32, lanes.AShr32:
		return exact && r.divide(a, x, int64(lanes.Scalar(lanes.Shl32.Wide(a.class), 1, b.bits, 0)), strides, nil)
	case lanes.UDiv32, lanes.SDiv32:
		return exact && x.low >= 0 && b.bits <= b.class.Mask()>>1 && r.divide(a, x, k, strides, nil)
	case lanes.URem32, lanes.SRem32:
		return exact && x.low >= 0 && b.bits <= b.class.Mask()>>1 && r.divide(a, x, k, nil, strides)
	case lanes.And32:
		if k&(k+1) == 0 {
			return exact && r.divide(a, x, k+1, nil, strides)
		}
	case lanes.Or32, lanes.Xor32: // with bits that are the same in every lane
		all := a.strides[0] | a.strides[1] | a.strides[2] | a.strides[3]
		*strides = a.strides
		return k >= 0 && k < all&-all || exact && k&-k > 0 && x.low&-(k&-k) == x.high&-(k&-k)
	}
	return false
}

// divide splits a value's strides between its quotient and remainder by k. That works when those
// that are not multiples of k never carry the remainder past k.
func (r *runner) divide(a *register, x interval, k int64, quotient, remainder *workitem.Strides) bool {
	if k <= 0 {
		return false
	}
	var whole, rest workitem.Strides
	for d, stride := range &a.strides {
		if stride == 0 || stride > -k && stride < k || stride%k != 0 {
			rest[d] = stride
		} else {
			whole[d] = stride / k
		}
	}
	low, high := r.batch.Extremes(&rest)
	if high-low >= k {
		return false
	}
	if start := (x.base%k + k) % k; start+low < 0 || start+high >= k {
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
func (r *runner) stridesByOrder(op lanes.Op, a, b *register, strides *workitem.Strides) bool {
	signed := op != lanes.ULt32 && op != lanes.ULe32 && op != lanes.UMin32 && op != lanes.UMax32
	x, exactX := r.interval(a, signed)
	y, exactY := r.interval(b, signed)
	if !exactX || !exactY {
		return false
	}
	difference := combine(a.steps(), 1, b.steps(), -1)
	low, high := r.batch.Extremes(&difference)
	low, high = low+x.base-y.base, high+x.base-y.base
	switch op {
	case lanes.Eq32, lanes.Ne32:
		return low > 0 || high < 0 || low == high
	case lanes.ULt32, lanes.SLt32:
		return high < 0 || low >= 0
	case lanes.ULe32, lanes.SLe32:
		return high <= 0 || low > 0
	}
	if takesLesser := op == lanes.UMin32 || op == lanes.SMin32; (high <= 0) == takesLesser {
		*strides = *a.steps()
	} else {
		*strides = *b.steps()
	}
	return high <= 0 || low >= 0
}
