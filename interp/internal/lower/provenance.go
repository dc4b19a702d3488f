package lower

import (
	"slices"

	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/flow"
	"github.com/oclsim/oclsim/interp/internal/lanes"
	"github.com/oclsim/oclsim/memory"
)

// An integer that is turned into a pointer is looked up at run time, which is slow and lets an
// overrun pass for an access to whatever lies next. Where the integer is one pointer's address
// moved by values that are no addresses, the new pointer is given that pointer's object instead.

// A derivation says what an integer has to do with addresses. Each node's rises to a fixed point.
type derivation uint8

const (
	underived derivation = iota // not known yet
	number                      // no address goes into it
	based                       // one pointer's address, moved
	mixed
)

func (d derivation) join(other derivation) derivation {
	if d == underived || other == underived || d == other {
		return max(d, other)
	}
	return mixed
}

// maxAlignment bounds the masks that only round an address, or only take its low bits.
const maxAlignment = 1 << 16

// A carrier works out the pointers of a unit's based integers.
type carrier struct {
	*unit
	derivations map[*flow.Node]derivation
	pointers    map[*flow.Node]carriedPointer
}

// A carriedPointer's offset has the class of its integer.
type carriedPointer struct{ object, offset *flow.Node }

// carryObjects reports whether it changed the graph.
func (u *unit) carryObjects() (changed bool) {
	var nodes, lookups []*flow.Node
	u.Graph.Walk(func(n *flow.Node) {
		nodes = append(nodes, n)
		if n.Op == code.FindObject || n.Op == code.FindOffset {
			lookups = append(lookups, n)
		}
	})
	if len(lookups) == 0 {
		return false
	}
	c := carrier{u, map[*flow.Node]derivation{}, map[*flow.Node]carriedPointer{}}
	c.settle(nodes)
	for _, n := range lookups {
		if c.derivations[n.Args[0]] != based {
			continue
		}
		if p := c.pointer(n.Args[0]); n.Op == code.FindObject {
			n.Replace(p.object)
		} else {
			n.Replace(p.offset)
		}
		changed = true
	}
	return changed
}

func (c *carrier) settle(nodes []*flow.Node) {
	for again := true; again; {
		again = false
		for _, n := range nodes {
			if next := c.derivations[n].join(c.derive(n)); next != c.derivations[n] {
				c.derivations[n] = next
				again = true
			}
		}
	}
}

func (c *carrier) derive(n *flow.Node) derivation {
	switch {
	case n.Op == code.Address:
		return based
	case n.Op == flow.Phi:
		return c.joinAll(n.Args)
	case n.Op == lanes.Select32 || n.Op == lanes.Select64:
		return c.joinAll(n.Args[1:])
	case isLoadedAddress(n):
		return mixed
	case n.Op >= lanes.NumOps || n.Class == lanes.Bool || takesLowBits(n):
		return number
	}
	var count [mixed + 1]int
	for _, arg := range n.Args {
		count[c.derivations[arg]]++
	}
	switch {
	case count[underived] > 0:
		return underived
	case count[number] == len(n.Args):
		return number
	case count[based] == 1 && count[mixed] == 0 && c.staysInObject(n):
		return based
	}
	return mixed
}

func (c *carrier) joinAll(nodes []*flow.Node) (all derivation) {
	for _, n := range nodes {
		all = all.join(c.derivations[n])
	}
	return all
}

func isLoadedAddress(n *flow.Node) bool {
	if n.Op != flow.Result || n.Args[0].Op != code.Load {
		return false
	}
	load, _ := n.Args[0].AsAccess()
	return load.Parts[slices.Index(load.Node.Results, n)].Pointer
}

func takesLowBits(n *flow.Node) bool {
	op := n.Op.Narrow()
	return (op == lanes.And32 || op == lanes.URem32) && isSmall(n.Args[1])
}

// roundsDown reports whether a node only clears some low bits.
func roundsDown(n *flow.Node) bool {
	isMask := (n.Op == lanes.And32 || n.Op == lanes.And64) && n.Args[1].Op == flow.Const
	return isMask && ^n.Args[1].Imm&n.Class.Mask() < maxAlignment
}

func isSmall(n *flow.Node) bool { return n.Op == flow.Const && n.Imm <= maxAlignment }

// staysInObject reports whether an operation on one address and some numbers only moves the address.
func (c *carrier) staysInObject(n *flow.Node) bool {
	switch n.Op {
	case lanes.ZExt, lanes.SExt:
		return true
	case lanes.Low:
		return c.program.Target.PointerBits == 32 || c.isLow(n.Args[0])
	}
	switch n.Op.Narrow() {
	case lanes.Add32:
		return true
	case lanes.Sub32: // a whole word that is taken off may be another address
		taken := n.Args[1]
		return c.derivations[taken] == number && (n.Class == lanes.W32 || taken.Op != flow.Result && taken.Op != flow.Param)
	case lanes.And32:
		return roundsDown(n)
	case lanes.Or32, lanes.Xor32:
		return isSmall(n.Args[1])
	}
	return false
}

// isLow reports whether an integer is surely the address of local or private memory, which fits 32 bits.
func (c *carrier) isLow(address *flow.Node) bool {
	if address.Op != code.Address {
		return false
	}
	objects := choices(address.Args[0])
	return objects != nil && !slices.ContainsFunc(objects, func(o *flow.Node) bool {
		return o.Op != flow.Object || c.candidates[o.Imm].Space != memory.Local && c.candidates[o.Imm].Space != memory.Private
	})
}

// pointer returns the pointer that a based integer stands for.
func (c *carrier) pointer(n *flow.Node) carriedPointer {
	if _, known := c.pointers[n]; !known {
		c.pointers[n] = c.split(n)
	}
	return c.pointers[n]
}

func (c *carrier) split(n *flow.Node) carriedPointer {
	g := c.Graph
	switch n.Op {
	case code.Address:
		return carriedPointer{n.Args[0], n.Args[1]}
	case flow.Phi:
		return c.splitPhi(n)
	case lanes.Select32, lanes.Select64:
		a, b := c.pointer(n.Args[1]), c.pointer(n.Args[2])
		return carriedPointer{g.Op(lanes.Select32, n.Args[0], a.object, b.object), g.Op(n.Op, n.Args[0], a.offset, b.offset)}
	}
	at := slices.IndexFunc(n.Args, func(arg *flow.Node) bool { return c.derivations[arg] == based })
	p := c.pointer(n.Args[at])
	switch {
	case n.Op == lanes.ZExt || n.Op == lanes.SExt:
		p.offset = g.Op(lanes.SExt, p.offset)
	case n.Op == lanes.Low:
		p.offset = g.Op(lanes.Low, p.offset)
	case n.Op.Narrow() == lanes.Add32 || n.Op.Narrow() == lanes.Sub32:
		p.offset = g.Op(n.Op, p.offset, n.Args[1-at])
	default: // a mask, whose effect depends on where the object is
		moved := g.Op(lanes.Sub32.Wide(n.Class), n, n.Args[at])
		p.offset = g.Op(lanes.Add32.Wide(n.Class), p.offset, moved)
	}
	return p
}

func (c *carrier) splitPhi(phi *flow.Node) carriedPointer {
	p := carriedPointer{c.Graph.PhiBeside(phi, lanes.W32), c.Graph.PhiBeside(phi, phi.Class)}
	c.pointers[phi] = p
	for i, arg := range phi.Args {
		incoming := c.pointer(arg)
		p.object.Args[i], p.offset.Args[i] = incoming.object, incoming.offset
	}
	return p
}
