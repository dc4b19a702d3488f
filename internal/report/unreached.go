package report

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/oclsim/oclsim/program"
)

// Unreached is an access to memory that no launch of a kernel reached, and so was not checked.
type Unreached struct {
	Kernel string `json:"kernel"`
	program.Place
}

func unreachedIn(k *program.Kernel, places []program.Place) (list []Unreached) {
	if k.Symbol == "main" {
		return nil // a host program's error paths are no news
	}
	for _, place := range places {
		list = append(list, Unreached{k.Name, place})
	}
	return list
}

// addUnreached keeps what neither summary reached. It must come before other's kernels are added.
func (s *Summary) addUnreached(other Summary) {
	if len(s.Unreached)+len(other.Unreached) == 0 {
		return
	}
	theirs := map[Unreached]bool{}
	for _, u := range other.Unreached {
		theirs[u] = true
	}
	s.Unreached = slices.DeleteFunc(s.Unreached, func(u Unreached) bool {
		return slices.Contains(other.Kernels, u.Kernel) && !theirs[u]
	})
	for _, u := range other.Unreached {
		if !slices.Contains(s.Kernels, u.Kernel) {
			s.Unreached = append(s.Unreached, u)
		}
	}
}

// unreachedCaveat qualifies a clean run: "; 1 memory access was never reached, so not checked: k.cl:5".
func (r Report) unreachedCaveat() string {
	list := slices.Clone(r.Summary.Unreached)
	if len(list) == 0 || r.Errors() > 0 || !r.Summary.Complete {
		return ""
	}
	slices.SortStableFunc(list, func(a, b Unreached) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
	})
	var lines []string
	for _, u := range list {
		lines = append(lines, Position(program.Place{File: u.File, Line: u.Line, Function: u.Function}))
	}
	where := firstFew(slices.Compact(lines), "line")
	if len(list) == 1 {
		return "; 1 memory access was never reached, so not checked: " + where
	}
	return fmt.Sprintf("; %d memory accesses were never reached, so not checked: %s", len(list), where)
}
