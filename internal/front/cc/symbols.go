package cc

// The runtime links the relocatable units that a program holds, so the host's linker must take from
// an archive the members that only device code needs. For that, each device symbol has a stand-in
// among the host's symbols: a unit defines those of its definitions and mentions those of its
// declarations. A mention that nothing refers to takes a member in, and is no error in a program.

import (
	"fmt"
	"slices"
	"strings"

	"github.com/oclsim/oclsim/internal/front/devicecode"
)

const (
	managedSection = `section "oclsim.managed"` // how our headers mark a managed variable
	sharedSpace    = "addrspace(3) global"
)

// symbolTable is what the driver needs to know of a unit's IR, which would take long to parse.
type symbolTable struct {
	defined, declared []string // of those that other units can see
	variables         []string // the defined variables of which there is one copy
	managed           []string // by their registered names
}

func scanSymbols(text string) symbolTable {
	var t symbolTable
	for line := range strings.Lines(text) {
		switch {
		case strings.HasPrefix(line, "@"):
			t.addVariable(line)
		case strings.HasPrefix(line, "define "), strings.HasPrefix(line, "declare "):
			t.addFunction(line)
		}
	}
	return t
}

func (t *symbolTable) addVariable(line string) {
	name, rest, _ := strings.Cut(line[len("@"):], " = ")
	name = strings.Trim(name, `"`)
	linkage, _, _ := strings.Cut(rest, " ")
	if strings.Contains(rest, managedSection) && linkage != "external" {
		t.managed = append(t.managed, name)
	}
	switch {
	case linkage == "extern_weak" || strings.Contains(rest, sharedSpace):
	case linkage == "external":
		t.declared = append(t.declared, name)
	case isLocal(linkage):
	case strings.HasPrefix(linkage, "weak") || !strings.Contains(rest, "externally_initialized"):
		t.defined = append(t.defined, name)
	default:
		t.defined = append(t.defined, name)
		t.variables = append(t.variables, name)
	}
}

func (t *symbolTable) addFunction(line string) {
	head, rest, _ := strings.Cut(line, " @")
	name, _, _ := strings.Cut(rest, "(")
	name = strings.Trim(name, `"`)
	keyword, head, _ := strings.Cut(head, " ")
	linkage, _, _ := strings.Cut(head, " ")
	switch {
	case keyword == "declare":
		t.declared = append(t.declared, name)
	case !isLocal(linkage) && devicecode.RegisteredName(name) == name:
		t.defined = append(t.defined, name)
	}
}

// isLocal reports whether a definition of this linkage is of no use to other units, which either
// cannot see it or have their own.
func isLocal(linkage string) bool {
	return slices.Contains([]string{"private", "internal", "linkonce_odr", "available_externally", "appending"}, linkage)
}

// assembly returns the directives that define and mention the stand-ins.
func (t *symbolTable) assembly() string {
	var out strings.Builder
	for _, name := range t.defined {
		fmt.Fprintf(&out, ".weak %[1]q\n.hidden %[1]q\n.set %[1]q, 0\n", standIn(name))
	}
	for _, name := range t.declared {
		if !isBuiltIn(name) {
			fmt.Fprintf(&out, ".globl %q\n", standIn(name))
		}
	}
	return out.String()
}

// isBuiltIn reports whether no unit is expected to define a name. A shared library must not mention
// those, or the linker would look for them on behalf of each program that uses it.
func isBuiltIn(name string) bool {
	library := []string{"vprintf", "printf", "malloc", "free", "memcpy", "memmove", "memset", "memcmp", "strlen", "abort"}
	prefixes := []string{"llvm.", "__", "cuda", "_ZSt", "_ZNSt", "_ZNKSt", "_Zn", "_Zd", "_ZTVN10__cxxabi"}
	starts := func(prefix string) bool { return strings.HasPrefix(name, prefix) }
	return slices.Contains(library, name) || slices.ContainsFunc(prefixes, starts)
}

func standIn(name string) string { return "__oclsim_device." + name }
