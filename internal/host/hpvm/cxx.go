package hpvm

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/oclsim/oclsim/internal/front/describe"
	"github.com/oclsim/oclsim/internal/front/ir"
)

const noCXXRuntime = "a host program may be C++ only as far as it needs no C++ runtime"

// cxxRuntimeSymbol matches the operators new and delete, namespace std, and the ABI's support functions.
var cxxRuntimeSymbol = regexp.MustCompile(`^(_Z(n[wa]|d[la]|N?K?S[tabsiod])|__cxa_|__dynamic_cast$)`)

// refuseCXX names the first need of the C++ runtime that a function reaches, or returns nil.
func (c *code) refuseCXX(f *ir.Function) error {
	for _, g := range c.reached(f) {
		for in := range g.Instrs() {
			switch callee := in.Callee(); {
			case in.Op == ir.Unsupported && in.Name == "invoke":
				return fmt.Errorf("%v: %s, but this one handles exceptions; if it throws none, compile it with -fno-exceptions",
					c.placeOf(in), noCXXRuntime)
			case callee != nil && callee.IsDeclaration() && cxxRuntimeSymbol.MatchString(callee.Name):
				return fmt.Errorf("%v: %s, but this one calls %s", c.placeOf(in), noCXXRuntime, describe.FunctionName(callee))
			}
		}
	}
	return nil
}

// refuseConstructors says why a program has code that runs outside main.
func (c *code) refuseConstructors() error {
	functions := ir.Of(c.Program).Functions
	for _, f := range functions {
		if strings.HasPrefix(f.Name, "_ZNSt8ios_base4InitC") {
			return fmt.Errorf("%s, but this one includes <iostream>, which starts that runtime before main", noCXXRuntime)
		}
	}
	constructs := func(f *ir.Function) bool { return strings.HasPrefix(f.Name, "_GLOBAL__sub_I_") }
	if i := slices.IndexFunc(functions, constructs); i >= 0 {
		place := c.kernelOf(functions[i]).Place
		return fmt.Errorf("%v: %s, but this one has a global object that is constructed before main", place, noCXXRuntime)
	}
	return errors.New("the program has constructors or destructors that run outside main, which is not supported")
}
