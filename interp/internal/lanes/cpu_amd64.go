//go:build !purego

package lanes

import "golang.org/x/sys/cpu"

func init() {
	if x := &cpu.X86; x.HasAVX2 && x.HasFMA && x.HasF16C && x.HasBMI1 && x.HasPOPCNT {
		installAVX2()
	}
}
