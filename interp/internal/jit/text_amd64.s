//go:build unix && !purego

#include "textflag.h"

// func call(entry uintptr, registers, slots unsafe.Pointer, first, second int) (firstResult, secondResult int)
//
// It has a frame so that the assembler saves and restores BP.
TEXT ·call(SB), NOSPLIT, $8-56
	MOVQ entry+0(FP), CX
	MOVQ registers+8(FP), R15
	MOVQ slots+16(FP), R14
	MOVQ first+24(FP), AX
	MOVQ second+32(FP), BP
	CALL CX
	MOVQ AX, firstResult+40(FP)
	MOVQ BP, secondResult+48(FP)
	RET
