package program

import (
	"fmt"
	"slices"
	"strings"

	"github.com/oclsim/oclsim/internal/front/ir"
)

// String returns "file:line:col", or the function and instruction of a place with no file.
func (p Place) String() string {
	switch {
	case p.File == "" && p.Instruction != "":
		return p.Function + ": " + p.Instruction
	case p.File == "":
		return p.Function
	case p.Line <= 0:
		return p.File
	case p.Column <= 0:
		return fmt.Sprintf("%s:%d", p.File, p.Line)
	}
	return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column)
}

// WholeLine returns the place without its column.
func (p Place) WholeLine() Place {
	p.Column = 0
	return p
}

// Stack returns an instruction's own place, then the calls that the optimiser inlined it into.
func (p *Program) Stack(in *ir.Instr) []Place {
	var stack []Place
	var callee *ir.Scope
	for loc := NearestLoc(in); loc != nil; loc = loc.InlinedAt {
		// A kernel's call of its own body is in no source.
		if callee == nil || !strings.HasPrefix(callee.Symbol, kernelBodyPrefix) || callee.Function != loc.Scope.Function {
			stack = append(stack, p.PlaceOf(loc))
		}
		callee = loc.Scope
	}
	if stack != nil {
		return stack
	}
	place := textPlace(in.Pos, "")
	if in.Block != nil {
		place.Function = p.FunctionName(in.Block.Func)
	}
	if in.Pos.Text == nil {
		place.Instruction = in.String()
	}
	return []Place{place}
}

// PlaceOf returns the place of a source position. One with no line takes its scope's.
func (p *Program) PlaceOf(loc *ir.Loc) Place {
	place := Place{Line: loc.Line, Column: loc.Col, Function: loc.Scope.Function}
	for s := loc.Scope; s != nil && place.Line == 0; s = s.Parent {
		place.Line, place.Column = s.Line, s.Col
	}
	if loc.Scope.File != nil {
		place.File = p.fileName(loc.Scope.File)
	}
	return place
}

// NearestLoc returns an instruction's position. Where the optimiser merged or dropped that, it
// tries the instruction's address and then its neighbours in the block.
func NearestLoc(in *ir.Instr) *ir.Loc {
	const reach = 16
	if hasLine(in.Loc) {
		return in.Loc
	}
	if in.Block == nil || in.Block.Func.Scope == nil {
		return nil
	}
	if in.Op == ir.Load || in.Op == ir.Store {
		if address, ok := in.Args[len(in.Args)-1].(*ir.Instr); ok && address.Op == ir.GetElementPtr && hasLine(address.Loc) {
			return address.Loc
		}
	}
	instrs := in.Block.Instrs
	at, _ := slices.BinarySearchFunc(instrs, in.ID, func(other *ir.Instr, id int) int { return other.ID - id })
	for d := 1; d <= reach; d++ {
		for _, i := range [...]int{at + d, at - d} {
			if i >= 0 && i < len(instrs) && hasLine(instrs[i].Loc) {
				return instrs[i].Loc
			}
		}
	}
	return nil
}

func hasLine(loc *ir.Loc) bool { return loc != nil && loc.Line > 0 && loc.Scope.File != nil }

func textPlace(pos ir.Pos, function string) Place {
	if pos.Text == nil {
		return Place{Function: function}
	}
	return Place{File: pos.Text.Name, Line: int(pos.Line), Column: int(pos.Col), Function: function}
}

// VariablePlace returns where a variable is declared, or the zero Place if that is unknown.
func (p *Program) VariablePlace(v *ir.Variable) Place { return p.variablePlace(v, Place{}) }

func (p *Program) variablePlace(v *ir.Variable, otherwise Place) Place {
	if v == nil || v.File == nil || v.Line == 0 {
		return otherwise
	}
	place := Place{File: p.fileName(v.File), Line: v.Line}
	if v.Scope != nil {
		place.Function = v.Scope.Function
	}
	return place
}
