package describe

import (
	"slices"
	"strings"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/program"
)

// Stack returns an instruction's own place, then the calls that the optimiser inlined it into.
func Stack(p *program.Program, in *ir.Instr) []program.Place {
	var stack []program.Place
	var callee *ir.Scope
	for loc := NearestLoc(in); loc != nil; loc = loc.InlinedAt {
		// A kernel's call of its own body is in no source.
		ownBody := callee != nil && strings.HasPrefix(callee.Symbol, kernelBodyPrefix) && callee.Function == loc.Scope.Function
		if !ownBody {
			stack = append(stack, PlaceOf(p, loc))
		}
		callee = loc.Scope
	}
	if stack != nil {
		return stack
	}
	place := textPlace(in.Pos, "")
	if in.Block != nil {
		place.Function = FunctionName(in.Block.Func)
	}
	if in.Pos.Text == nil {
		place.Instruction = in.String()
	}
	return []program.Place{place}
}

// PlaceOf returns the place of a source position. One with no line takes its scope's.
func PlaceOf(p *program.Program, loc *ir.Loc) program.Place {
	place := program.Place{Line: loc.Line, Column: loc.Col, Function: loc.Scope.Function}
	for s := loc.Scope; s != nil && place.Line == 0; s = s.Parent {
		place.Line, place.Column = s.Line, s.Col
	}
	if p.Target.Dialect == program.Triton && loc.Line > 0 { // Python counts columns from 0
		place.Column++
	}
	if loc.Scope.File != nil {
		place.File = ir.Of(p).FileName(loc.Scope.File)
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
		address, ok := in.Address().(*ir.Instr)
		if ok && address.Op == ir.GetElementPtr && hasLine(address.Loc) {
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

func textPlace(pos ir.Pos, function string) program.Place {
	if pos.Text == nil {
		return program.Place{Function: function}
	}
	return program.Place{File: pos.Text.Name, Line: int(pos.Line), Column: int(pos.Col), Function: function}
}

// VariablePlace returns where a variable is declared, or the zero Place if that is unknown.
func VariablePlace(p *program.Program, v *ir.Variable) program.Place {
	return variablePlace(p, v, program.Place{})
}

func variablePlace(p *program.Program, v *ir.Variable, otherwise program.Place) program.Place {
	if v == nil || v.File == nil || v.Line == 0 {
		return otherwise
	}
	place := program.Place{File: ir.Of(p).FileName(v.File), Line: v.Line}
	if v.Scope != nil {
		place.Function = v.Scope.Function
	}
	return place
}
