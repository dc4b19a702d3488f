package ptx

import (
	"fmt"
	"slices"
	"strings"

	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/builtin/matrix"
	"github.com/oclsim/oclsim/interp/internal/builtin/numeric"
	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/memory"
)

// findMatrix finds the instructions on matrices that a warp holds.
func findMatrix(opcode string) operation {
	var op operation
	switch opcode {
	case "mma":
		op = multiplyMatrices
	case "wmma":
		op = wmma
	case "ldmatrix":
		op = loadMatrix
	case "movmatrix":
		op = single(moveMatrix)
	default:
		return nil
	}
	return func(c *call.Call, in *instruction) []emit.Value {
		c.Here.Builtin = opcode
		in.need(in.take("sync"))
		in.take("aligned")
		return op(c, in)
	}
}

func takeShape(in *instruction) (s matrix.Shape) {
	const form = "m%dn%dk%d"
	for _, modifier := range in.modifiers {
		if _, err := fmt.Sscanf(modifier, form, &s.M, &s.N, &s.K); err == nil {
			break
		}
	}
	in.need(in.take(fmt.Sprintf(form, s.M, s.N, s.K)))
	return s
}

// takeFormats returns them in order. Some are types of other instructions, and some are not.
func takeFormats(in *instruction) (formats []matrix.Format) {
	for word := range strings.SplitSeq(in.text, ".") {
		if format := matrix.Format(word); format.Exists() {
			formats = append(formats, format)
			in.take(word)
		}
	}
	return formats
}

func takeLayout(in *instruction) (byRows bool) { return in.needOneOf("row", "col") == "row" }

// takeRegisters removes the first sources.
func takeRegisters(in *instruction, count int, format matrix.Format) []emit.Value {
	registers := make([]emit.Value, count)
	for i := range registers {
		registers[i] = in.sourceAs(i, format.Register())
	}
	in.sources = in.sources[count:]
	return registers
}

func multiplyMatrices(c *call.Call, in *instruction) []emit.Value {
	p := matrix.Product{Shape: takeShape(in), WMMA: in.opcode == "wmma"}
	formats := takeFormats(in)
	if p.WMMA && len(formats) == 2 { // its factors are halves unless it says otherwise
		formats = slices.Insert(formats, 1, matrix.F16, matrix.F16)
	}
	fields := []*matrix.Format{&p.D, &p.A, &p.B, &p.C}
	in.need(len(formats) == len(fields))
	for i, field := range fields {
		*field = formats[i]
	}
	p.AByRows = takeLayout(in)
	p.BByRows = takeLayout(in)
	p.Saturates = in.take("satfinite")
	p.Rounding = in.takeRounding("")
	if in.take("popc") {
		p.Combine = numeric.Operator(in.takeOneOf("and", "xor"))
	}
	in.need(p.Exists())

	a := takeRegisters(in, p.Registers(matrix.A, p.A), p.A)
	b := takeRegisters(in, p.Registers(matrix.B, p.B), p.B)
	sums := takeRegisters(in, p.Registers(matrix.Sums, p.C), p.C)
	in.need(len(in.sources) == 0)
	return p.Multiply(c, a, b, sums)
}

func wmma(c *call.Call, in *instruction) []emit.Value {
	action := in.takeOneOf("mma", "load", "store")
	c.Here.Builtin = "wmma." + action
	if action == "mma" {
		return multiplyMatrices(c, in)
	}
	s := matrix.Stored{Fragment: matrix.Fragment{Shape: takeShape(in), Padded: true}, ByRows: takeLayout(in)}
	if action == "load" {
		s.Role = matrix.Role(in.takeOneOf("a", "b", "c"))
	} else if action == "store" && in.take("d") {
		s.Role = matrix.Sums
	}
	formats := takeFormats(in)
	in.need(s.Role != "" && len(formats) == 1)
	s.Format = formats[0]
	in.need(s.Exists())

	in.space = takeSpace(in)
	s.Start = in.address()
	in.sources = in.sources[1:]
	var registers []emit.Value
	if action == "store" {
		registers = takeRegisters(in, s.Registers(), s.Format)
	}
	if len(in.sources) > 0 {
		s.Stride = in.word(0)
	}
	if action == "load" {
		return s.Load(c)
	}
	s.Store(c, registers)
	return nil
}

var blockCounts = map[string]int{"x1": 1, "x2": 2, "x4": 4}

func loadMatrix(c *call.Call, in *instruction) []emit.Value {
	blocks := blockCounts[in.takeOneOf("x1", "x2", "x4")]
	in.need(in.take("m8n8") && in.Type == emit.I16 && blocks > 0)
	in.takeOneOf("shared", "shared::cta")
	in.space = memory.Local // which a generic address must lead to as well
	return matrix.LoadRows(c, in.address(), blocks, in.take("trans"))
}

func moveMatrix(c *call.Call, in *instruction) emit.Value {
	in.need(in.take("m8n8") && in.take("trans") && in.Type == emit.I16)
	return matrix.Transpose(c, in.word(0))
}
