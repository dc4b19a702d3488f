package hpvm

import (
	"slices"

	"github.com/oclsim/oclsim/internal/front/ir"
)

// A value is what one port carries for all replicas of a node.
type value struct {
	typ *ir.Type
	// bits has an entry for each of some equal runs of consecutive replicas: usually just one. A
	// pointer is its address.
	bits []uint64
	// isLocal marks a pointer that stands for a block of local memory in each work-group. Its bits
	// are the block's size.
	isLocal bool
}

// varies reports whether the replicas may differ in the value.
func (v value) varies() bool { return len(v.bits) > 1 }

// of returns the bits for one of n replicas.
func (v value) of(replica, n uint64) uint64 { return v.bits[replica/(n/uint64(len(v.bits)))] }

// reduced returns the value for n runs of replicas, in each of which the last counts.
func (v value) reduced(n uint64) value {
	if run := uint64(len(v.bits)) / n; run > 1 {
		bits := make([]uint64, n)
		for i := range n {
			bits[i] = v.bits[(i+1)*run-1]
		}
		v.bits = bits
	}
	if !slices.ContainsFunc(v.bits, func(bits uint64) bool { return bits != v.bits[0] }) {
		v.bits = v.bits[:1]
	}
	return v
}
