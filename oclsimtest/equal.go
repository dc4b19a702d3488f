package oclsimtest

import (
	"math"
	"reflect"

	"github.com/google/go-cmp/cmp"

	"github.com/oclsim/oclsim/internal/base/scalar"
)

// Equal fails the test, with a diff, unless got equals want. It compares unexported fields too.
// Floats must be equal exactly, unless an option such as [ULP] or cmpopts.EquateApprox says otherwise.
func Equal[V any](t T, got, want V, options ...cmp.Option) {
	t.Helper()
	allFields := cmp.Exporter(func(reflect.Type) bool { return true })
	if diff := cmp.Diff(want, got, allFields, cmp.Options(options)); diff != "" {
		t.Errorf("the result differs (-want +got):\n%s", diff)
	}
}

// ULP is an option for [Equal] and go-cmp that lets floats be up to n representable values apart.
// A NaN then equals any NaN, and an infinity only itself.
func ULP(n uint64) cmp.Option {
	near32 := func(a, b float32) bool { return near(float64(a), float64(b), 32, n) }
	near64 := func(a, b float64) bool { return near(a, b, 64, n) }
	return cmp.Options{
		cmp.Comparer(near32),
		cmp.Comparer(near64),
		cmp.Comparer(func(a, b complex64) bool { return near32(real(a), real(b)) && near32(imag(a), imag(b)) }),
		cmp.Comparer(func(a, b complex128) bool { return near64(real(a), real(b)) && near64(imag(a), imag(b)) }),
	}
}

func near(a, b float64, width int, n uint64) bool {
	if math.IsNaN(a) || math.IsNaN(b) || math.IsInf(a, 0) || math.IsInf(b, 0) {
		return a == b || math.IsNaN(a) && math.IsNaN(b)
	}
	return scalar.ULPs(scalar.FloatBits(a, width), scalar.FloatBits(b, width), width) <= n
}
