//go:build !purego

package lanes

import "golang.org/x/sys/cpu"

// HasAVX2 and HasAVX512 say that the processor has all of x86-64-v3, and the AVX-512 of Ice Lake and Zen 4.
var HasAVX2, HasAVX512 = features()

func features() (avx2, avx512 bool) {
	x := &cpu.X86
	avx2 = x.HasAVX2 && x.HasFMA && x.HasF16C && x.HasBMI1 && x.HasBMI2 && x.HasPOPCNT
	isV4 := x.HasAVX512F && x.HasAVX512DQ && x.HasAVX512VL && x.HasAVX512BW && x.HasAVX512CD
	return avx2, avx2 && isV4 && x.HasAVX512VBMI && x.HasAVX512VPOPCNTDQ
}

func init() {
	if HasAVX2 {
		installAVX2()
	}
	if HasAVX512 {
		installAVX512()
	}
}
