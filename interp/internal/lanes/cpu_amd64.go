//go:build !purego

package lanes

import "golang.org/x/sys/cpu"

var (
	x86 = &cpu.X86
	// HasAVX2 says that the processor has all of x86-64-v3.
	HasAVX2 = x86.HasAVX2 && x86.HasFMA && x86.HasF16C && x86.HasBMI1 && x86.HasBMI2 && x86.HasPOPCNT
	// HasAVX512 says that it also has the AVX-512 of Ice Lake and Zen 4.
	HasAVX512 = HasAVX2 && x86.HasAVX512F && x86.HasAVX512DQ && x86.HasAVX512VL && x86.HasAVX512BW &&
		x86.HasAVX512CD && x86.HasAVX512VBMI && x86.HasAVX512VPOPCNTDQ
)

func init() {
	if HasAVX2 {
		installAVX2()
	}
	if HasAVX512 {
		installAVX512()
	}
}
