package main

import (
	"fmt"
	"math"
	"strings"

	"github.com/oclsim/oclsim/interp/internal/lanes/exact"
	"github.com/oclsim/oclsim/interp/internal/lanes/gen/formula"
)

// mathOps returns a row for each mathematical function at each width.
func mathOps() (ops []op) {
	for _, f := range formula.Functions() {
		for _, width := range []int{32, 64} {
			o := op{name: fmt.Sprint(f.Name, "F", width), rule: "RuleAll", traits: "costly"}
			o.sig = strings.ReplaceAll(f.Signature(), "F", fmt.Sprint("float", width))
			o.expr = fmt.Sprintf("compute%s(%s)", o.name, strings.Join([]string{"float64(a)", "float64(b)"}[:len(o.operands())], ", "))
			programs[o.name] = f.Program(width)
			ops = append(ops, o)
		}
	}
	return ops
}

// programs holds the steps of the operations that are mathematical functions.
var programs = map[string][]*formula.Node{}

// goSteps holds each step as Go. An operand is written f as a float64, u as its bits and b as a
// bool. Converting a product stops the compiler from fusing it, as it would on arm64.
var goSteps = map[formula.Step]string{
	formula.Add: "%f + %f", formula.Sub: "%f - %f", formula.Mul: "float64(%f * %f)", formula.Div: "float64(%f / %f)",
	formula.FMA: "math.FMA(%f, %f, %f)", formula.Sqrt: "math.Sqrt(%f)", formula.Abs: "math.Abs(%f)", formula.Neg: "-%f",
	formula.Round: "math.RoundToEven(%f)", formula.Floor: "math.Floor(%f)",
	formula.Min: "lesser(%f, %f)", formula.Max: "greater(%f, %f)", formula.Choose: "choose(%b, %f, %f)",
	formula.Less: "%f < %f", formula.Equal: "%f == %f", formula.NotEqual: "%f != %f",
	formula.Negative: "%u >= 1<<63", formula.Both: "%b && %b", formula.Either: "%b || %b",
	formula.And: "%u & %u", formula.Xor: "%u ^ %u", formula.AddBits: "%u + %u", formula.SubBits: "%u - %u",
	formula.ShiftLeft: "%u << #", formula.ShiftRight: "%u >> #",
}

func mathSource(ops []op) *source {
	s := newSource("lanes")
	s.line("import \"math\"\n\n// twoOverPi holds the bits of 2/π, after two words of zeros.\nvar twoOverPi = [...]uint64{0, 0,")
	const words = 20
	for bits := fmt.Sprintf("%x", exact.TwoOverPiBits(64*words)); bits != ""; bits = bits[64:] {
		s.line(fmt.Sprintf("0x%s, 0x%s, 0x%s, 0x%s,", bits[:16], bits[16:32], bits[32:48], bits[48:64]))
	}
	s.line("}")
	writeMathLookup(s)
	for _, o := range ops {
		if program := programs[o.name]; program != nil {
			writeProgram(s, o, program)
		}
	}
	return s
}

func writeMathLookup(s *source) {
	s.line("\n// MathFunction returns the 32-bit operation of a mathematical function, by its name in lower case.")
	s.line("func MathFunction(name string) (Op, bool) {\nswitch name {")
	for _, f := range formula.Functions() {
		s.line(fmt.Sprintf("case %q:\nreturn %sF32, true", strings.ToLower(f.Name), f.Name))
	}
	s.line("}\nreturn 0, false\n}")
}

// writeProgramCalls writes the body of a portable loop. It widens a chunk's operands first, since
// on amd64 a conversion waits for its register's last value, which would chain the calls together.
func writeProgramCalls(s *source, o op) {
	var args []string
	for i, t := range o.operands() {
		name := string(rune('a' + i))
		if t != "float64" {
			s.line(fmt.Sprintf("var %sWide [Chunk]float64\nwiden(&%[1]sWide, %[1]s)", name))
			name += "Wide"
		}
		args = append(args, name+"[i]")
	}
	s.line(fmt.Sprintf("for i := range d {\nd[i] = compute%s(%s)\n}\npinEach(d[:])", o.name, strings.Join(args, ", ")))
}

// goNames holds the Go variable of each step that has been written.
type goNames map[*formula.Node]string

// operand returns a step's value as an expression, in the form that a letter of goSteps asks for.
func (names goNames) operand(n *formula.Node, as byte) string {
	x := math.Float64frombits(n.Bits)
	switch isBits := n.Step.GivesBits(); {
	case n.Step == formula.Constant && as == 'u':
		return fmt.Sprintf("uint64(%#x)", n.Bits)
	case n.Step == formula.Constant && (x != x || math.IsInf(x, 0) || n.Bits == 1<<63):
		return fmt.Sprintf("math.Float64frombits(%#x)", n.Bits)
	case n.Step == formula.Constant && x == math.Trunc(x):
		return fmt.Sprintf("float64(%v)", x)
	case n.Step == formula.Constant:
		return fmt.Sprint(x)
	case as == 'u' && !isBits:
		return "math.Float64bits(" + names[n] + ")"
	case as == 'f' && isBits:
		return "math.Float64frombits(" + names[n] + ")"
	}
	return names[n]
}

// fill puts operands into a format of goSteps.
func (names goNames) fill(format string, args []*formula.Node) string {
	parts := strings.Split(format, "%")
	for i, part := range parts[1:] {
		parts[i+1] = names.operand(args[i], part[0]) + part[1:]
	}
	return strings.Join(parts, "")
}

func writeProgram(s *source, o op, program []*formula.Node) {
	names := goNames{}
	s.line(fmt.Sprintf("\nfunc compute%s(%s float64) %s {", o.name, strings.Join([]string{"a", "b"}[:len(o.operands())], ", "), o.result()))
	for _, n := range program {
		if n.Step == formula.Constant {
			continue
		}
		name := fmt.Sprint("v", len(names))
		names[n] = name
		switch n.Step {
		case formula.Input:
			names[n] = string('a' + rune(n.Bits))
		case formula.Rare:
			condition, usual := n.Args[0], n.Args[1]
			operands := n.Args[2:]
			s.line(name + " := " + names.operand(usual, 'f'))
			s.line("if " + names.operand(condition, 'b') + " {")
			s.line(name + " = " + n.Name + names.fill("("+strings.Repeat("%f,", len(operands))+")\n}", operands))
		default:
			s.line(name + " := " + names.fill(strings.Replace(goSteps[n.Step], "#", fmt.Sprint(n.Bits), 1), n.Args))
		}
	}
	s.line("return " + o.result() + "(" + names.operand(program[len(program)-1], 'f') + ")\n}")
}
