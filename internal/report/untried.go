package report

import (
	"fmt"
	"slices"

	"github.com/oclsim/oclsim/internal/base/usertext"
)

// Untried is a kernel with a launch that was not run in some other order that was due.
type Untried struct {
	Kernel string `json:"kernel"`
	Reason string `json:"reason"`
	// Asked says that the user wanted those orders, so that the run is partial without them.
	Asked bool `json:"asked,omitempty"`
}

func (u Untried) String() string {
	return fmt.Sprintf("kernel %s was not checked in other orders, since %s", u.Kernel, u.Reason)
}

// LacksAskedOrders reports whether some launch was not run in the orders that the user asked for.
func (s Summary) LacksAskedOrders() bool {
	return slices.ContainsFunc(s.Untried, func(u Untried) bool { return u.Asked })
}

// untriedCaveats names the first few kernels, and counts the rest.
func (s Summary) untriedCaveats() (caveats []string) {
	const mostShown = 3
	var shown []string
	others := map[string]bool{}
	for _, u := range s.Untried {
		switch {
		case slices.Contains(shown, u.Kernel):
		case len(shown) < mostShown:
			shown = append(shown, u.Kernel)
			caveats = append(caveats, u.String())
		default:
			others[u.Kernel] = true
		}
	}
	if len(others) > 0 {
		caveats = append(caveats, "likewise "+usertext.Count(len(others), "more kernel"))
	}
	return caveats
}
