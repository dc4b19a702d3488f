package syntax

import (
	"strconv"
	"strings"
)

// A scope holds the names that are declared between two braces.
type scope struct {
	outer  *scope
	number int
	names  map[string]bool
	ranges map[string]uint64 // r<4> declares r0 to r3
	uses   []*Symbol         // not yet resolved, since a label may come after its uses
}

func newScope(outer *scope, number int) *scope {
	return &scope{outer: outer, number: number, names: map[string]bool{}, ranges: map[string]uint64{}}
}

func (s *scope) use(name string) *Symbol {
	symbol := &Symbol{Name: name}
	s.uses = append(s.uses, symbol)
	return symbol
}

func (s *scope) declares(name string) bool {
	stem := strings.TrimRight(name, "0123456789")
	index, err := strconv.ParseUint(name[len(stem):], 10, 64)
	return s.names[name] || err == nil && index < s.ranges[stem]
}

// close resolves the uses of the scope's own names, and returns the outer scope, which gets the rest.
func (s *scope) close() *scope {
	for _, symbol := range s.uses {
		if s.declares(symbol.Name) {
			symbol.Scope = s.number
		} else {
			s.outer.uses = append(s.outer.uses, symbol)
		}
	}
	return s.outer
}
