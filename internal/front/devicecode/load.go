package devicecode

import (
	"strconv"
	"strings"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/internal/front/load"
	"github.com/oclsim/oclsim/program"
)

// Linked is the program that some units make together.
type Linked struct {
	Program *program.Program
	renamed []map[string]string // for each unit, from a registered name to the name in the IR
}

// Symbol returns the name in the program's IR of the kernel or variable that the host registered
// for a unit, which is an index into the arguments of Load.
func (l *Linked) Symbol(unit int, registered string) string {
	if name, ok := l.renamed[unit][registered]; ok {
		return name
	}
	return registered
}

// Load parses and links units.
func Load(units ...Unit) (*Linked, error) {
	modules := make([]*ir.Module, len(units))
	for i, unit := range units {
		module, err := load.Compiled(unit.Name, unit.IR)
		if err != nil {
			return nil, err
		}
		modules[i] = module
	}
	linked := &Linked{renamed: separateLocalNames(modules)}
	var err error
	linked.Program, err = load.Link(modules...)
	return linked, err
}

// RegisteredName returns the name under which the host knows a symbol of the IR. In relocatable
// code, clang marks the static ones that the host uses.
func RegisteredName(symbol string) string {
	for _, mark := range []string{"__intern__", "__static__", ".intern.", ".static."} {
		symbol, _, _ = strings.Cut(symbol, mark)
	}
	return symbol
}

// separateLocalNames renames the symbols that belong to one module where they would clash with
// another's, so that the linker renames none. Each module keeps its own copy of a kernel.
func separateLocalNames(modules []*ir.Module) []map[string]string {
	uses := map[string]int{}
	for _, m := range modules {
		for _, s := range symbolsOf(m) {
			uses[RegisteredName(*s.name)]++
		}
	}
	renamed := make([]map[string]string, len(modules))
	for i, m := range modules {
		renamed[i] = map[string]string{}
		for _, s := range symbolsOf(m) {
			registered := RegisteredName(*s.name)
			if !s.kernel && *s.linkage != ir.Internal && registered == *s.name {
				continue
			}
			*s.name = registered
			if uses[registered] > 1 {
				*s.name += "." + strconv.Itoa(i)
				renamed[i][registered] = *s.name
			}
		}
	}
	return renamed
}

// A symbol leads to the fields of a function or variable.
type symbol struct {
	name    *string
	linkage *ir.Linkage
	kernel  bool // a kernel with its body
}

func symbolsOf(m *ir.Module) []symbol {
	var symbols []symbol
	for _, g := range m.Globals {
		symbols = append(symbols, symbol{name: &g.Name, linkage: &g.Linkage})
	}
	for _, f := range m.Functions {
		symbols = append(symbols, symbol{name: &f.Name, linkage: &f.Linkage, kernel: f.Kernel && !f.IsDeclaration()})
	}
	return symbols
}
