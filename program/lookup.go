package program

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/oclsim/oclsim/internal/base/spell"
	"github.com/oclsim/oclsim/internal/front/ir"
)

// Kernel finds a kernel by its symbol, its source name or its index. A C++ name may lack its
// namespaces and template arguments when that is unambiguous. "" picks the only kernel.
func (p *Program) Kernel(nameOrIndex string) (*Kernel, error) {
	if len(p.Kernels) == 0 {
		return nil, errors.New("the program has no kernels")
	}
	if nameOrIndex == "" {
		if len(p.Kernels) > 1 {
			return nil, fmt.Errorf("the program has %d kernels; name one of %s", len(p.Kernels), listKernels(p.Kernels))
		}
		return p.Kernels[0], nil
	}
	switch found := p.kernelsNamed(nameOrIndex); {
	case len(found) == 1:
		return found[0], nil
	case len(found) > 1:
		return nil, fmt.Errorf("kernel %q is ambiguous; name one of %s", nameOrIndex, listKernels(found))
	}
	if i, err := strconv.Atoi(nameOrIndex); err == nil {
		if i < 0 || i >= len(p.Kernels) {
			return nil, fmt.Errorf("no kernel has index %d; from 0, the program has %s", i, listKernels(p.Kernels))
		}
		return p.Kernels[i], nil
	}
	var names []string
	for _, k := range p.Kernels {
		plain := withoutTemplate(k.Name)
		names = append(names, k.Name, plain, plain[strings.LastIndexByte(plain, ':')+1:])
	}
	hint := spell.Hint(nameOrIndex, names)
	return nil, fmt.Errorf("no kernel named %q%s; the program has %s", nameOrIndex, hint, listKernels(p.Kernels))
}

// kernelsNamed returns the kernels that match a name by the strictest rule under which any does.
func (p *Program) kernelsNamed(name string) (found []*Kernel) {
	wanted := withoutSpaces(name)
	var instance *ir.Function
	if strings.Contains(name, "<") && ir.Of(p) != nil {
		instance = ir.Of(p).Instance(name)
	}
	rules := []func(*Kernel) bool{
		func(k *Kernel) bool { return k.Symbol == name },
		func(k *Kernel) bool { return instance != nil && ir.Of(k) == instance },
		func(k *Kernel) bool { return withoutSpaces(k.Name) == wanted },
		func(k *Kernel) bool { return withoutTemplate(k.Name) == wanted },
		func(k *Kernel) bool { return strings.HasSuffix(withoutSpaces(k.Name), "::"+wanted) },
		func(k *Kernel) bool { return strings.HasSuffix(withoutTemplate(k.Name), "::"+wanted) },
	}
	for _, matches := range rules {
		for _, k := range p.Kernels {
			if matches(k) {
				found = append(found, k)
			}
		}
		if len(found) > 0 {
			break
		}
	}
	return found
}

// listKernels names kernels, with the symbols of overloads, which nothing else tells apart.
func listKernels(kernels []*Kernel) string {
	uses := map[string]int{}
	for _, k := range kernels {
		uses[k.Name]++
	}
	names := make([]string, len(kernels))
	for i, k := range kernels {
		names[i] = k.Name
		if uses[k.Name] > 1 {
			names[i] += " (" + k.Symbol + ")"
		}
	}
	return strings.Join(names, ", ")
}

func withoutSpaces(name string) string { return strings.ReplaceAll(name, " ", "") }

func withoutTemplate(name string) string {
	name, _, _ = strings.Cut(name, "<")
	return name
}
