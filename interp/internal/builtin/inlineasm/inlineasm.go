// Package inlineasm splits inline assembly into statements, and gives each to its target's package.
package inlineasm

import (
	"strings"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp/internal/builtin/amdgcn"
	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/builtin/ptx"
	"github.com/oclsim/oclsim/interp/internal/emit"
)

// Entry returns the entry for straight-line PTX, for a few statements of AMD's, and for any
// target's empty assembly.
func Entry(asm *ir.InlineAsm) call.Entry {
	return func(c *call.Call) []emit.Value {
		// On other targets the block only passes inputs to the outputs that they are tied to.
		block := ptx.NewBlock(c, asm.Constraints)
		family := ir.FamilyOf(ir.Of(c.Program).Triple)
		for _, statement := range statements(asm.Template, family) {
			if family == ir.NVPTX {
				block.Expand(statement)
				continue
			}
			entry := amdgcn.FindInstruction(strings.Fields(statement)[0])
			if family != ir.AMDGCN || entry == nil {
				emit.Refuse("the inline assembly %q is not supported", statement)
			}
			entry(c)
		}
		return block.Results()
	}
}

// statements drops comments and the braces that open or close a scope. Except in PTX, a line ends
// a statement as a semicolon does.
func statements(template string, family ir.Family) []string {
	var text strings.Builder
	for line := range strings.Lines(template) {
		line, _, _ = strings.Cut(line, "//")
		text.WriteString(line + " ")
		if family != ir.NVPTX {
			text.WriteByte(';')
		}
	}
	unescaped := strings.NewReplacer("$(", "{", "$)", "}", "$|", "|").Replace(text.String())
	var all []string
	for statement := range strings.SplitSeq(unescaped, ";") {
		statement = strings.TrimSpace(strings.TrimLeft(statement, "{} \t\r\n"))
		if statement != "" {
			all = append(all, statement)
		}
	}
	return all
}
