package launch

import (
	"bytes"
	"fmt"
	"math"
	"strings"

	"github.com/oclsim/oclsim/internal/base/scalar"
	"github.com/oclsim/oclsim/internal/base/usertext"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/program"
)

// Tolerance says how far a result may be from the expected one. It passes if it is within
// Absolute + Relative*|expected|, or within ULP representable values. The zero value is exact.
type Tolerance struct {
	Absolute, Relative float64
	ULP                uint64
}

func (o *output) loadExpected(w workers) (err error) {
	got := o.buffer
	natural := got.element
	size := got.object.Size()
	if o.Expect.Source == File && extension(o.Expect.Text) == ".png" {
		o.expected = &buffer{Data: o.Expect, element: natural}
		return o.expected.readPNGLike(got.object)
	}
	// A reference is often computed in a wider type, so an array keeps its own.
	isArray := o.Expect.Source == File && extension(o.Expect.Text) == ".npy"
	if isArray && natural.members == nil {
		natural = rawBytes()
		size = -1
	}
	o.expected, err = newBuffer(o.Expect, natural, w)
	if err != nil {
		return err
	}
	if err := o.expected.build(size); err != nil {
		return err
	}
	n := got.element.number
	if isArray && n.lacksInNumPy() && o.expected.element.number == (number{unsigned, n.size}) { // as --save writes it
		o.expected.element.number = n
	}
	if have, want := got.numbers(), o.expected.numbers(); have != want {
		return fmt.Errorf("there are %d, and the buffer holds %s", want, usertext.Count(have, "number"))
	}
	return nil
}

func (b *buffer) numbers() int64 { return b.element.numbersIn(b.object.Size()) }

func (b *buffer) number(i int64) typed {
	n, offset := b.element.at(i)
	return typed{n, n.load(b.object.Bytes()[offset:])}
}

// typed is a value with its type.
type typed struct {
	number
	bits uint64
}

func (t typed) String() string { return string(t.format(nil, t.bits, shortest)) }

// mismatches sums up the numbers that are not as expected.
type mismatches struct {
	count, undefined   int64
	first, last, worst int64 // their indices
	worstDistance      float64
}

// add takes in those that come later in the buffer.
func (m *mismatches) add(later mismatches) {
	switch {
	case later.count == 0:
	case m.count == 0:
		*m = later
	default:
		m.count += later.count
		m.undefined += later.undefined
		m.last = later.last
		if later.worstDistance > m.worstDistance {
			m.worst, m.worstDistance = later.worst, later.worstDistance
		}
	}
}

// mismatchesIn compares some of the numbers.
func (o *output) mismatchesIn(shadow []byte, first, end int64) (found mismatches) {
	got, want := &o.buffer.element, &o.expected.element
	shadow = got.shadowIfSet(shadow, first, end)
	sameLayout := got.members == nil && want.members == nil && got.number == want.number
	if sameLayout && shadow == nil {
		if bytes.Equal(got.span(o.buffer.object.Bytes(), first, end), want.span(o.expected.object.Bytes(), first, end)) {
			return found
		}
	}
	for i := first; i < end; i++ {
		one := mismatches{count: 1, first: i, last: i, worst: i}
		ok := false
		if got.isUndefined(shadow, i) {
			one.undefined = 1
			one.worstDistance = -1
		} else {
			ok, one.worstDistance = o.Within.accepts(o.buffer.number(i), o.expected.number(i))
		}
		if !ok {
			found.add(one)
		}
	}
	return found
}

// compare returns a finding if any of the buffer's numbers is not as expected.
func (o *output) compare(w workers) []plugins.Finding {
	var all mismatches
	shadow := o.buffer.object.Undefined()
	produce := func(part *mismatches, first, end int64) { *part = o.mismatchesIn(shadow, first, end) }
	consume := func(part *mismatches) error {
		all.add(*part)
		return nil
	}
	_ = inOrder(w, o.buffer.numbers(), produce, consume) // only consume could fail
	if all.count == 0 {
		return nil
	}
	label := func(i int64) string { return string(o.buffer.element.appendLabel([]byte(o.name), i)) }
	describe := func(i int64) string {
		if o.buffer.element.isUndefined(shadow, i) {
			return fmt.Sprintf("%s is uninitialised, expected %v", label(i), o.expected.number(i))
		}
		return fmt.Sprintf("%s is %v, expected %v", label(i), o.buffer.number(i), o.expected.number(i))
	}
	f := plugins.Finding{
		Kind: plugins.Mismatch, Message: describe(all.first), Count: all.count, Kernel: o.kernel,
		Object: fmt.Sprintf("%s %s[%d]", o.buffer.element.name, o.name, o.buffer.object.Size()/o.buffer.element.size),
	}
	if all.count > 1 {
		f.Elements = label(all.first) + " to " + label(all.last)
		var hints []string
		if all.undefined > 0 {
			hints = append(hints, fmt.Sprintf("no defined value was written to %d of them", all.undefined))
		}
		if all.undefined < all.count {
			hints = append(hints, "the largest difference: "+describe(all.worst))
		}
		f.Hint = strings.Join(hints, "; ")
	}
	if where := o.Expect.Where; where.Line > 0 {
		f.Locations = []plugins.Location{{Place: program.Place{File: where.File, Line: where.Line}, Role: plugins.Primary}}
	}
	return []plugins.Finding{f}
}

// accepts also returns how far apart the numbers are.
func (t Tolerance) accepts(got, want typed) (bool, float64) {
	if got == want {
		return true, 0
	}
	if got.kind == eitherSign && want.kind == unsigned {
		got.kind = unsigned
	}
	a, b := got.toFloat(got.bits), want.toFloat(want.bits)
	distance := math.Abs(a - b)
	var steps uint64
	switch {
	case got.isFloat():
		rounded := got.fromFloat(b)
		if nearest := got.toFloat(rounded); !isFinite(a) || !isFinite(nearest) {
			return a == nearest || math.IsNaN(a) && math.IsNaN(nearest), math.Inf(1)
		}
		steps = scalar.ULPs(got.bits, rounded, got.bitWidth())
	case !want.isFloat() && distance < 1<<62: // a float64 cannot tell large integers apart
		difference := int64(got.extend(got.bits) - want.extend(want.bits))
		steps = uint64(max(difference, -difference))
		distance = float64(steps)
	case !isFinite(b):
		return false, math.Inf(1)
	default:
		steps = uint64(min(math.Ceil(distance), 1<<63))
	}
	relative := float64(t.Relative * math.Abs(b)) // converted, so that no target fuses it with the sum
	return steps <= t.ULP || distance <= t.Absolute+relative, distance
}

func isFinite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }
