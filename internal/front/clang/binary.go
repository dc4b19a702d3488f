package clang

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"strings"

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

// filter runs the tool, through the cache, on an input that alone decides the output.
func (t tool) filter(ctx context.Context, name string, input []byte, args []string) (Output, error) {
	k := newKey("filter", t.identity)
	k.add(args...)
	k.addBytes(input)
	if out, ok := lookUp(k.sum()); ok {
		return out, nil
	}
	scratch, err := os.MkdirTemp("", "oclsim-") // llvm-spirv cannot read its standard input
	if err == nil {
		defer os.RemoveAll(scratch) //nolint:errcheck // nothing depends on it
		err = writeUnder(scratch, "input", input)
	}
	if err != nil {
		return Output{}, fmt.Errorf("cannot read %s: %w", name, err)
	}
	file := filepath.Join(scratch, "input")
	text, log, err := t.run(ctx, name, append(args, file), strings.NewReplacer(file, name))
	if err != nil {
		return Output{Log: log}, err
	}
	out := Output{IR: text, Log: log}
	store(k.sum(), nil, out)
	return out, nil
}

// bitcodeTriple returns a module's target triple, or "". LLVM writes it unabbreviated and before
// the module's first abbreviation, so this needs little of the bitstream format.
func bitcodeTriple(data []byte) string {
	const enterBlock, plainRecord, moduleBlock, tripleRecord = 1, 3, 8, 2
	r := bitReader{data: data, at: 32}
	if bytes.HasPrefix(data, []byte(wrapperMagic)) && len(data) >= 12 {
		r.at += 8 * uint64(binary.LittleEndian.Uint32(data[8:]))
	}
	for width := uint64(2); !r.ended(); {
		switch r.fixed(width) {
		case enterBlock:
			id, inner := r.variable(8), r.variable(4)
			r.at = (r.at + 31) &^ 31
			if words := r.fixed(32); id == moduleBlock {
				width = min(inner, 32)
			} else {
				r.at += 32 * words
			}
		case plainRecord:
			code := r.variable(6)
			var operands []byte
			for n := r.variable(6); n > 0 && !r.ended(); n-- {
				operands = append(operands, byte(r.variable(6)))
			}
			if code == tripleRecord {
				return string(operands)
			}
		default:
			return ""
		}
	}
	return ""
}

// bitReader reads LLVM's bitstream, and zeros past its end.
type bitReader struct {
	data []byte
	at   uint64
}

func (r *bitReader) ended() bool { return r.at/8 >= uint64(len(r.data)) }

func (r *bitReader) fixed(width uint64) (value uint64) {
	for i := uint64(0); i < width && !r.ended(); i, r.at = i+1, r.at+1 {
		value |= uint64(r.data[r.at/8]>>(r.at%8)&1) << i
	}
	return value
}

// variable reads chunks of the given width, whose top bit says that another follows.
func (r *bitReader) variable(width uint64) (value uint64) {
	more := uint64(1) << (width - 1)
	for shift := uint64(0); ; shift += width - 1 {
		chunk := r.fixed(width)
		value |= (chunk &^ more) << shift
		if chunk&more == 0 {
			return value
		}
	}
}
