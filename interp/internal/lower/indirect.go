package lower

import "github.com/oclsim/oclsim/internal/front/ir"

// reachCallees brings in the functions that an indirect call of some type may lead to. In CUDA and
// HIP the pointer may come from another kernel or from the host, as in an object's virtual table.
func (l *lowerer) reachCallees(signature *ir.Type) {
	if !l.program.Target.Dialect.LikeCUDA() {
		return
	}
	if l.addressTaken == nil {
		l.addressTaken = addressTaken(ir.Of(l.program))
	}
	for _, f := range ir.Of(l.program).Functions {
		if l.addressTaken[f] && !f.Kernel && f.Sig.Equal(signature) {
			l.functionObject(f)
		}
	}
}

// addressTaken returns the functions that a module names other than to call them.
func addressTaken(m *ir.Module) map[*ir.Function]bool {
	taken := map[*ir.Function]bool{}
	var visit func(...ir.Value)
	visit = func(values ...ir.Value) {
		for _, v := range values {
			switch v := v.(type) {
			case *ir.Function:
				taken[v] = true
			case *ir.Const:
				visit(v.Elems...)
				if v.Expr != nil {
					visit(v.Expr.Args...)
				}
			}
		}
	}
	for _, g := range m.Globals {
		if g.Linkage != ir.Appending { // which lists what the linker must keep
			visit(g.Init)
		}
	}
	for _, f := range m.Functions {
		for in := range f.Instrs() {
			if in.Op == ir.Call {
				visit(in.Arguments()...)
			} else {
				visit(in.Args...)
			}
		}
	}
	return taken
}
