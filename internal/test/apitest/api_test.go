// Package apitest keeps the engine's types out of the public API.
package apitest

import (
	"go/types"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/oclsim/oclsim/internal/test/testenv"
)

const module = "github.com/oclsim/oclsim"

var publicPatterns = []string{"", "/oclsimtest", "/cli", "/program", "/memory", "/workitem", "/plugins/..."}

// isInternal counts the engine too, which is importable but free to change.
func isInternal(p *types.Package) bool {
	if p == nil {
		return false
	}
	path, ours := strings.CutPrefix(p.Path(), module+"/")
	folders := strings.Split(path, "/")
	if !ours || slices.Contains(folders, "testdata") { // which stands for a public package
		return false
	}
	return folders[0] == "interp" || slices.Contains(folders, "internal")
}

func load(t *testing.T, patterns ...string) []*packages.Package {
	testenv.Tool(t, "go")
	var paths []string
	for _, pattern := range patterns {
		paths = append(paths, module+pattern)
	}
	loaded, err := packages.Load(&packages.Config{Context: t.Context(), Mode: packages.NeedName | packages.NeedTypes}, paths...)
	if err != nil || packages.PrintErrors(loaded) > 0 || len(loaded) < len(patterns) {
		t.Fatalf("cannot load %v: %v", paths, err)
	}
	return loaded
}

func TestPublicAPIShowsNoInternalType(t *testing.T) {
	for _, leak := range findLeaks(load(t, publicPatterns...)) {
		t.Error(leak)
	}
}

func TestLeaksAreFound(t *testing.T) {
	got := findLeaks(load(t, "/internal/test/apitest/testdata/leaky"))
	want := []string{
		"leaky.Alias shows ir.Instr",
		"leaky.Func shows ir.Module",
		"leaky.Outer.Promoted shows ir.Block",
		"leaky.Outer.Field shows ir.Global",
		"leaky.Outer.Method shows ir.Function",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

// A finder follows all that a user can reach from exported names.
type finder struct {
	// seen starts with the types that package program makes public through its aliases.
	seen  map[*types.TypeName]bool
	leaks []string
}

func findLeaks(loaded []*packages.Package) []string {
	f := finder{seen: map[*types.TypeName]bool{}}
	for _, p := range loaded {
		if p.PkgPath == module+"/program" {
			f.allowAliases(p.Types)
		}
	}
	for _, p := range loaded {
		if isInternal(p.Types) {
			continue
		}
		for _, object := range exported(p.Types) {
			f.visit(p.Name+"."+object.Name(), object.Type())
		}
	}
	return f.leaks
}

func exported(p *types.Package) (objects []types.Object) {
	for _, name := range p.Scope().Names() {
		if object := p.Scope().Lookup(name); object.Exported() {
			objects = append(objects, object)
		}
	}
	return objects
}

// allowAliases follows the aliased types too, which must show nothing further.
func (f *finder) allowAliases(p *types.Package) {
	var aliased []*types.Named
	for _, object := range exported(p) {
		if alias, ok := object.Type().(*types.Alias); ok && alias.Obj() == object {
			if named, ok := types.Unalias(alias).(*types.Named); ok && isInternal(named.Obj().Pkg()) {
				f.seen[named.Obj()] = true
				aliased = append(aliased, named)
			}
		}
	}
	for _, named := range aliased {
		f.visitDefinition(named)
	}
}

// visit follows a type that the name where shows.
func (f *finder) visit(where string, t types.Type) {
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		f.visitNamed(where, t)
	case *types.Map:
		f.visit(where, t.Key())
		f.visit(where, t.Elem())
	case interface{ Elem() types.Type }: // a pointer, slice, array or channel
		f.visit(where, t.Elem())
	case *types.Signature:
		for param := range t.TypeParams().TypeParams() {
			f.visit(where, param.Constraint())
		}
		f.visit(where, t.Params())
		f.visit(where, t.Results())
	case *types.Tuple:
		for v := range t.Variables() {
			f.visit(where, v.Type())
		}
	case *types.Struct:
		f.visitFields(where, t)
	case *types.Interface:
		for embedded := range t.EmbeddedTypes() {
			f.visit(where, embedded)
		}
		f.visitMethods(where, t)
	case *types.Union:
		for term := range t.Terms() {
			f.visit(where, term.Type())
		}
	}
}

func (f *finder) visitNamed(where string, t *types.Named) {
	for argument := range t.TypeArgs().Types() {
		f.visit(where, argument)
	}
	name := t.Obj()
	switch {
	case f.seen[name]:
	case isInternal(name.Pkg()):
		f.leaks = append(f.leaks, where+" shows "+name.Pkg().Name()+"."+name.Name())
	case name.Pkg() != nil && strings.HasPrefix(name.Pkg().Path(), module):
		f.seen[name] = true
		f.visitDefinition(t)
	}
}

func (f *finder) visitDefinition(t *types.Named) {
	where := t.Obj().Pkg().Name() + "." + t.Obj().Name()
	f.visit(where, t.Underlying())
	f.visitMethods(where, types.NewPointer(t))
}

// visitFields includes the fields that are promoted from an unexported embedded struct.
func (f *finder) visitFields(where string, t *types.Struct) {
	for field := range t.Fields() {
		if field.Exported() {
			f.visit(where+"."+field.Name(), field.Type())
			continue
		}
		inner := field.Type().Underlying()
		if pointer, ok := inner.(*types.Pointer); ok {
			inner = pointer.Elem().Underlying()
		}
		if embedded, ok := inner.(*types.Struct); ok && field.Embedded() {
			f.visitFields(where, embedded)
		}
	}
}

func (f *finder) visitMethods(where string, t types.Type) {
	for method := range types.NewMethodSet(t).Methods() {
		if method.Obj().Exported() {
			f.visit(where+"."+method.Obj().Name(), method.Type())
		}
	}
}
