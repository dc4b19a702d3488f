// Package inlineasm binds the operands of inline assembly, and gives its text to its target's package.
package inlineasm

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp/internal/builtin/amdgcn"
	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/builtin/ptx"
	"github.com/oclsim/oclsim/interp/internal/emit"
)

// Entry returns the entry for PTX, for a few statements of AMD's, and for any target's empty assembly.
func Entry(asm *ir.InlineAsm) call.Entry {
	return func(c *call.Call) []emit.Value {
		operands := bindOperands(c, asm.Constraints)
		text := operands.substitute(asm.Template)
		if family := ir.FamilyOf(ir.Of(c.Program).Triple); family == ir.NVPTX {
			ptx.ExpandAssembly(c, text, operands.registers)
		} else {
			expandWithoutOperands(c, text, family)
		}
		return ptx.Results(c, operands.results())
	}
}

// expandWithoutOperands expands statements that end at a semicolon or with their line. Outputs keep
// the inputs that they are tied to.
func expandWithoutOperands(c *call.Call, text string, family ir.Family) {
	for line := range strings.Lines(text) {
		line, _, _ = strings.Cut(line, "//")
		for statement := range strings.SplitSeq(line, ";") {
			statement = strings.Trim(statement, "{} \t\r\n")
			words := strings.Fields(statement)
			if len(words) == 0 {
				continue
			}
			entry := amdgcn.FindInstruction(words[0])
			if family != ir.AMDGCN || entry == nil {
				emit.Refuse("the inline assembly %q is not supported", statement)
			}
			entry(c)
		}
	}
}

// operands are the registers $0, $1 and so on.
type operands struct {
	registers  map[string]emit.Value
	immediates map[string]string // the text of each that is written into the template
	outputs    []int             // the numbers of those that the call returns; one in memory is not among them
}

func operandName(i int) string { return "$" + strconv.Itoa(i) }

// bindOperands puts a call's arguments in the registers that LLVM's constraints give them.
func bindOperands(c *call.Call, constraints string) *operands {
	o := &operands{registers: map[string]emit.Value{}, immediates: map[string]string{}}
	args := ptx.Registers(c)
	for i, constraint := range strings.Split(constraints, ",") {
		indirect := strings.Contains(constraint, "*") // it is passed as a pointer
		switch {
		case constraint == "", strings.HasPrefix(constraint, "~"): // a clobber
		case strings.HasPrefix(constraint, "=") && !indirect:
			o.outputs = append(o.outputs, i)
		default:
			c.Require(len(args) > 0)
			o.bindInput(c, operandName(i), constraint, args[0])
			args = args[1:]
		}
	}
	return o
}

func (o *operands) bindInput(c *call.Call, name, constraint string, x emit.Value) {
	o.registers[name] = x
	if output, err := strconv.Atoi(constraint); err == nil {
		o.registers[operandName(output)] = x
	}
	immediate := constraint == "n" || constraint == "i"
	if !immediate || !call.Integers(x.Type) {
		return
	}
	if bits, known := c.Resize(x, emit.I64, x.Type != emit.I1).Constant(); known {
		o.immediates[name] = strconv.FormatInt(int64(bits), 10)
	}
}

// escape matches $0, ${0:modifier}, ${:uid}, and a dollar that quotes a character.
var escape = regexp.MustCompile(`\$(\d+|\{\d*(:\w+)?\}|[$()|])`)

var fixedEscapes = map[string]string{"$$": "$", "$(": "{", "$)": "}", "$|": "|", "${:uid}": "0"}

// substitute turns LLVM's template into assembly. An immediate may be part of a modifier.
func (o *operands) substitute(template string) string {
	return escape.ReplaceAllStringFunc(template, func(escaped string) string {
		if text, ok := fixedEscapes[escaped]; ok {
			return text
		}
		number, _, _ := strings.Cut(strings.Trim(escaped, "${}"), ":")
		name := "$" + number
		if text, ok := o.immediates[name]; ok {
			return text
		}
		return name
	})
}

func (o *operands) results() []emit.Value {
	results := make([]emit.Value, len(o.outputs))
	for i, number := range o.outputs {
		results[i] = o.registers[operandName(number)]
		if !results[i].Valid() {
			emit.Refuse("inline assembly does not set its output %%%d", number)
		}
	}
	return results
}
