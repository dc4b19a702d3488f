package program

import (
	"errors"
	"fmt"
	"strings"

	"github.com/ianlancetaylor/demangle"

	"github.com/oclsim/oclsim/internal/base/spell"
	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/memory"
)

// ErrNoVariable is the error for a name that no variable has.
var ErrNoVariable = errors.New("no variable in global or constant memory is named")

// Variable finds a variable in global or constant memory by its symbol or its source name, with or
// without namespaces.
func (p *Program) Variable(name string) (*Variable, error) {
	var found []*Variable
	var symbols []string
	for _, v := range p.Variables {
		switch symbol := ir.Of(v).Name; {
		case v.Space == memory.Local || name == "":
		case symbol == name:
			return v, nil
		case v.Name == name || v.qualifiedName() == name:
			found = append(found, v)
			symbols = append(symbols, symbol)
		}
	}
	switch len(found) {
	case 0:
		return nil, fmt.Errorf("%w %q%s", ErrNoVariable, name, spell.Hint(name, p.VariableNames()))
	case 1:
		return found[0], nil
	}
	return nil, fmt.Errorf("variable %q is ambiguous; name one of %s", name, strings.Join(symbols, ", "))
}

// VariableNames lists the variables that the source declares in global or constant memory.
func (p *Program) VariableNames() (names []string) {
	for _, v := range p.Variables {
		if v.Space != memory.Local && v.InSource() {
			names = append(names, v.Name)
		}
	}
	return names
}

// InSource reports whether the program's own source declares the variable, and not the compiler or its headers.
func (v *Variable) InSource() bool {
	reserved := strings.HasPrefix(v.Name, "__") || strings.HasPrefix(v.Type.Name, "__oclsim")
	compilerMade := v.Name == "" || strings.Contains(v.Name, ".") || reserved
	return !compilerMade && !IsEmbedded(v.Place.File)
}

func (v *Variable) qualifiedName() string { return demangle.Filter(ir.Of(v).Name, demangle.NoParams) }
