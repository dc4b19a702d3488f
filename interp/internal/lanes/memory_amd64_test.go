//go:build !purego

package lanes

import "testing"

// Where AVX-512 takes their place, the other tests never reach the AVX2 loops.
func TestAVX2Transfers(t *testing.T) {
	if HasAVX512 {
		installAVX2()
		defer installAVX512()
	}
	TestGathersAndScatters(t)
	TestSplatsAndRanges(t)
}
