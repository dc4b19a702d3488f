package clang

import (
	"bytes"
	"cmp"
	"context"
	"fmt"

	"github.com/oclsim/oclsim/internal/front/spirv"
)

const (
	bitcodeMagic = "BC\xc0\xde"
	wrapperMagic = "\xde\xc0\x17\x0b" // a header before bitcode, with its offset in the third word
)

// IsBitcode reports whether data starts as LLVM bitcode does.
func IsBitcode(data []byte) bool {
	return bytes.HasPrefix(data, []byte(bitcodeMagic)) || bytes.HasPrefix(data, []byte(wrapperMagic))
}

// Disassemble returns the text of LLVM bitcode.
func Disassemble(ctx context.Context, name string, bitcode []byte) (Output, error) {
	if !IsBitcode(bitcode) {
		return Output{}, fmt.Errorf("%s is not LLVM bitcode", name)
	}
	compiler, err := findClang()
	if err != nil {
		return Output{}, fmt.Errorf("cannot read %s: %w", name, err)
	}
	// Clang replaces the module's triple with its own target.
	args := []string{"-cc1", "-triple", cmp.Or(bitcodeTriple(bitcode), "spir64"), "-x", "ir", "-emit-llvm",
		"-disable-llvm-passes", "-Wno-override-module", "-o", "-"}
	return compiler.filter(ctx, name, bitcode, args)
}

// TranslateSPIRV returns the LLVM IR text of a SPIR-V module.
func TranslateSPIRV(ctx context.Context, name string, module []byte) (Output, error) {
	if !spirv.IsModule(module) {
		return Output{}, fmt.Errorf("%s is not a little-endian SPIR-V module", name)
	}
	translator, err := findTranslator()
	if err != nil {
		return Output{}, fmt.Errorf("cannot read %s: %w", name, err)
	}
	// The built-in functions of OpenCL 2.0 keep the order and scope of atomics. But the translator
	// gives those of 1.x work-group scope, and only the way back to 1.2 undoes that.
	environment := "CL2.0"
	if isFromOpenCL1(module) {
		environment = "CL1.2"
	}
	bitcode, err := translator.filter(ctx, name, module, []string{"-r", "--spirv-target-env=" + environment, "-o", "-"})
	if err != nil {
		return Output{}, err
	}
	return Disassemble(ctx, name, []byte(bitcode.IR))
}

// isFromOpenCL1 reports whether a SPIR-V module's OpSource names OpenCL C before 2.0.
func isFromOpenCL1(module []byte) bool {
	const opSource, openCLC, version2 = 3, 3, 200000
	for in := range spirv.Instructions(module) {
		if in.Opcode() == opSource {
			return in.Operand(0) == openCLC && in.Operand(1) < version2
		}
	}
	return false
}
