package ir

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
)

// A symbol is what linking needs to know of a function, variable or alias.
type symbol struct {
	name    string
	value   Value // an alias's target
	linkage Linkage
	defined bool
	isAlias bool
	pos     Pos
}

// strong is the strength of a definition that no other may replace.
const strong = 3

// strength orders the symbols of one name: the strongest is kept.
func (s *symbol) strength() int {
	switch {
	case !s.defined:
		return 0
	case s.linkage == AvailableExternally:
		return 1
	case s.linkage == Weak:
		return 2
	}
	return strong
}

// shape returns a function's signature or a variable's type, or nil for a part of a variable.
func (s *symbol) shape() *Type {
	switch v := s.value.(type) {
	case *Function:
		return v.Sig
	case *Global:
		return v.ValueType
	}
	return nil
}

func symbolsOf(m *Module) []*symbol {
	var symbols []*symbol
	for _, g := range m.Globals {
		symbols = append(symbols, &symbol{name: g.Name, value: g, linkage: g.Linkage, defined: g.Init != nil, pos: g.Pos})
	}
	for _, f := range m.Functions {
		symbols = append(symbols, &symbol{name: f.Name, value: f, linkage: f.Linkage, defined: !f.IsDeclaration(), pos: f.Pos})
	}
	for _, a := range m.Aliases {
		symbols = append(symbols, &symbol{name: a.Name, value: a.Target, linkage: a.Linkage, defined: true, isAlias: true, pos: a.Pos})
	}
	return symbols
}

type linker struct {
	out     *Module
	winners map[string]*symbol // of each name that is not internal
	copier
}

// Link joins modules into one by LLVM's linkage rules, and leaves them as they were. Internal
// symbols are renamed where they would clash, and undefined ones stay declarations. The parts of
// an appending array stay apart, under one name.
func Link(modules ...*Module) (*Module, error) {
	switch len(modules) {
	case 0:
		return nil, errors.New("there is nothing to link")
	case 1:
		return modules[0], nil
	}
	out, err := commonTarget(modules)
	if err != nil {
		return nil, err
	}
	l := &linker{out: out, winners: map[string]*symbol{}, copier: copier{replaced: map[Value]Value{}, copies: map[Value]Value{}}}
	var symbols []*symbol
	for _, m := range modules {
		symbols = append(symbols, symbolsOf(m)...)
	}
	for _, s := range symbols {
		if err := l.contest(s); err != nil {
			return nil, err
		}
	}
	var kept []*symbol
	for _, s := range symbols {
		keep, err := l.settle(s)
		if err != nil {
			return nil, err
		}
		if keep {
			kept = append(kept, s)
		}
	}
	if err := l.checkAliases(kept); err != nil {
		return nil, err
	}
	l.emit(kept)
	return out, nil
}

// contest makes s the winner of its name if it is stronger than the one so far.
func (l *linker) contest(s *symbol) error {
	winner := l.winners[s.name]
	switch {
	case s.linkage == Internal:
	case winner == nil || s.strength() > winner.strength():
		l.winners[s.name] = s
	case s.strength() == strong && (s.linkage != Appending || winner.linkage != Appending):
		return fmt.Errorf("%s: @%s is defined twice; the other definition is at %s", s.place(), s.name, winner.place())
	}
	return nil
}

// settle reports whether s is in the result, and if not, has its uses go to the winner of its name.
func (l *linker) settle(s *symbol) (keep bool, err error) {
	winner := l.winners[s.name]
	if s.linkage == Internal || s.linkage == Appending || s == winner {
		return true, nil
	}
	if !l.fits(s, winner) {
		if !winner.defined {
			return true, nil // compilers differ in how they declare a built-in
		}
		return false, fmt.Errorf("%s: @%s is %s here, but %s at %s", s.place(), s.name, s.describe(), winner.describe(), winner.place())
	}
	if !s.isAlias && s.value != winner.value {
		l.replaced[s.value] = winner.value
	}
	return false, nil
}

// fits reports whether what uses s can use the winner instead.
func (l *linker) fits(s, winner *symbol) bool {
	want, got := s.shape(), winner.shape()
	switch {
	case !s.value.Type().Equal(winner.value.Type()):
		return false
	case want == nil || got == nil:
		return true
	case want.Kind == Func && got.Kind == Func:
		unprototyped := !s.defined && want.Variadic && len(want.Fields) == 0
		if unprototyped && want.Elem.Equal(got.Elem) {
			return true
		}
		return want.Equal(got) && l.samePassing(s.value.(*Function), winner.value.(*Function))
	case want.Kind == Func || got.Kind == Func:
		return false
	}
	// An initialiser can change a variable's IR type, and extern int a[] states no size.
	size := l.out.Layout.Size(want)
	return size == l.out.Layout.Size(got) || size == 0 && !s.defined
}

func (l *linker) samePassing(f, g *Function) bool {
	return slices.EqualFunc(f.Params, g.Params, func(a, b *Param) bool {
		if a.ByVal == nil || b.ByVal == nil {
			return a.ByVal == b.ByVal
		}
		return l.out.Layout.Size(a.ByVal) == l.out.Layout.Size(b.ByVal)
	})
}

// checkAliases refuses aliases that linking has made lead back to themselves.
func (l *linker) checkAliases(symbols []*symbol) error {
	for _, s := range symbols {
		if !s.isAlias {
			continue
		}
		v := s.value
		for steps := 0; v != nil; steps++ {
			if steps > 2*MaxNesting {
				return fmt.Errorf("%s: alias @%s leads back to itself", s.pos, s.name)
			}
			if c, ok := v.(*Const); ok {
				v = c.Expr.Args[0]
			} else {
				v = l.replaced[v]
			}
		}
	}
	return nil
}

func (s *symbol) describe() string {
	switch v := s.value.(type) {
	case *Function:
		params := mapStrings(v.Params, func(p *Param) string {
			if p.ByVal != nil {
				return fmt.Sprintf("%s byval(%s)", p.Typ, p.ByVal)
			}
			return p.Typ.String()
		})
		return "a function " + signatureString(v.Sig, params)
	case *Global:
		return fmt.Sprintf("a variable %s in address space %d", v.ValueType, v.Typ.AddrSpace)
	}
	return "an alias"
}

// place returns where the source has a symbol, or else where the IR does.
func (s *symbol) place() string {
	switch v := s.value.(type) {
	case *Function:
		if !s.isAlias && v.Scope != nil && v.Scope.File != nil {
			return fmt.Sprintf("%s:%d", v.Scope.File.Name, v.Scope.Line)
		}
	case *Global:
		if !s.isAlias && v.Var != nil && v.Var.File != nil {
			return fmt.Sprintf("%s:%d", v.Var.File.Name, v.Var.Line)
		}
	}
	return s.pos.String()
}

// emit copies the symbols into the result: first their headers, so that bodies can name any of them.
func (l *linker) emit(symbols []*symbol) {
	taken := map[string]bool{}
	serial := 0
	for _, s := range symbols {
		name := s.name
		for s.linkage == Internal && (taken[name] || l.winners[name] != nil) {
			serial++
			name = s.name + "." + strconv.Itoa(serial)
		}
		taken[name] = true
		if s.isAlias {
			continue
		}
		switch v := s.value.(type) {
		case *Global:
			g := *v
			g.Name = name
			l.copies[v] = &g
			l.out.Globals = append(l.out.Globals, &g)
		case *Function:
			f := *v
			f.Name = name
			l.copies[v] = &f
			l.out.Functions = append(l.out.Functions, &f)
		}
	}
	for _, g := range l.out.Globals {
		g.Init = l.value(g.Init)
	}
	for _, f := range l.out.Functions {
		l.body(f)
	}
	for _, s := range symbols {
		if s.isAlias && s.linkage != Internal {
			l.out.Aliases = append(l.out.Aliases, &Alias{Name: s.name, Target: l.value(s.value), Linkage: s.linkage, Pos: s.pos})
		}
	}
}
