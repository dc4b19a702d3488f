// Package scalars works on lists of values, which is how vectors and aggregates reach a built-in.
package scalars

import "github.com/oclsim/oclsim/interp/internal/emit"

// Map returns f of each element.
func Map[From, To any](list []From, f func(From) To) []To {
	results := make([]To, len(list))
	for i, element := range list {
		results[i] = f(element)
	}
	return results
}

// Map2 returns f of each pair of elements of two vectors of one length.
func Map2(x, y []emit.Value, f func(x, y emit.Value) emit.Value) []emit.Value {
	results := make([]emit.Value, len(x))
	for i := range results {
		results[i] = f(x[i], y[i])
	}
	return results
}

// Zip is Map2 for any number of vectors: f gets one element of each.
func Zip(vectors [][]emit.Value, f func(elements []emit.Value) emit.Value) []emit.Value {
	results := make([]emit.Value, len(vectors[0]))
	for i := range results {
		results[i] = f(Map(vectors, func(vector []emit.Value) emit.Value { return vector[i] }))
	}
	return results
}

// Fold combines one or more values from the left.
func Fold(values []emit.Value, combine func(x, y emit.Value) emit.Value) emit.Value {
	result := values[0]
	for _, v := range values[1:] {
		result = combine(result, v)
	}
	return result
}

// Types returns the type of each value.
func Types(values []emit.Value) []emit.Type {
	return Map(values, func(v emit.Value) emit.Type { return v.Type })
}

// PaddedWidth returns how many elements' room an OpenCL vector takes in memory.
func PaddedWidth(width int) int {
	if width == 3 {
		return 4
	}
	return width
}

// ReplaceIf returns values, except in the lanes where an I1 is true: only those run what
// replacement builds, and get its results, which have the same types.
func ReplaceIf(b *emit.Builder, condition emit.Value, values []emit.Value, replacement func() []emit.Value) []emit.Value {
	if holds, known := condition.Constant(); known {
		if holds == 0 {
			return values
		}
		return replacement()
	}
	vars := Map(values, b.NewVar)
	b.If(condition, func() {
		for i, v := range replacement() {
			b.Set(vars[i], v)
		}
	}, nil)
	return Map(vars, b.Get)
}
