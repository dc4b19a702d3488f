package ir

import (
	"cmp"
	"slices"
)

// Constructors returns what @llvm.global_ctors says to call when the module is loaded, in order.
func (m *Module) Constructors() (functions []*Function) {
	i := slices.IndexFunc(m.Globals, func(g *Global) bool { return g.Name == "llvm.global_ctors" })
	if i < 0 {
		return nil
	}
	list, ok := m.Globals[i].Init.(*Const)
	if !ok {
		return nil
	}
	priorities := map[*Function]int64{}
	for _, element := range list.Elems {
		entry, ok := element.(*Const)
		if !ok || len(entry.Elems) < 2 {
			continue
		}
		priority, hasPriority := entry.Elems[0].(*Const)
		if f, isFunction := WithoutCasts(entry.Elems[1]).(*Function); isFunction && hasPriority {
			functions = append(functions, f)
			priorities[f] = priority.Int()
		}
	}
	slices.SortStableFunc(functions, func(a, b *Function) int { return cmp.Compare(priorities[a], priorities[b]) })
	return functions
}
