// Package formula defines the mathematical functions as straight-line programs over float64, from
// which the generator writes a Go function and an AVX2 loop that agree bit for bit.
//
// Each function is written once for both precisions. For a float32 result a float64 has bits to
// spare, and polynomials are short. For a float64 result, values that need more are pairs. No
// coefficient is written down: polynomials are fitted when the code is generated.
package formula

import (
	"math"
	"slices"
)

// Step is an operation on 64 bits.
type Step uint8

// The steps. Min and Max give their second operand if either is NaN.
const (
	Input Step = iota // number Bits
	Constant
	Add
	Sub
	Mul
	Div
	FMA
	Sqrt
	Abs
	Neg
	Round // ties to even
	Floor
	Min
	Max
	Choose // the second operand if the first is true, or else the third
	// Rare gives its second operand unless the first is true, and then calls the Go function Name with
	// the operands that follow. The vector loop leaves such lanes to the portable one.
	Rare

	// These give truth values.
	Less
	Equal
	NotEqual
	Negative // tests the sign bit
	Both
	Either

	// These work on bits.
	And
	Xor
	AddBits
	SubBits
	ShiftLeft // by Bits
	ShiftRight
)

// GivesBits reports whether a step's result is bits, and not a float or a truth value.
func (s Step) GivesBits() bool {
	switch s {
	case And, Xor, AddBits, SubBits, ShiftLeft, ShiftRight:
		return true
	}
	return false
}

// Node is a step with its operands.
type Node struct {
	Step Step
	Args []*Node
	Bits uint64
	Name string
}

type (
	value   = *Node
	operand interface{ value | float64 | int }
)

func number[T operand](x T) value {
	switch x := any(x).(type) {
	case int:
		return number(float64(x))
	case float64:
		return bitsOf(math.Float64bits(x))
	}
	return any(x).(value)
}

func bitsOf(bits uint64) value { return &Node{Step: Constant, Bits: bits} }

func step(s Step, args ...value) value { return &Node{Step: s, Args: args} }

// absent stands for a term that this precision does without. It is zero, and costs nothing.
var absent value

func add[A, B operand](a A, b B) value {
	x, y := number(a), number(b)
	switch absent {
	case x:
		return y
	case y:
		return x
	}
	return step(Add, x, y)
}

func mul[A, B operand](a A, b B) value {
	if number(a) == absent || number(b) == absent {
		return absent
	}
	return step(Mul, number(a), number(b))
}

func fma[A, B, C operand](a A, b B, c C) value {
	if mul(a, b) == absent || number(c) == absent {
		return add(mul(a, b), c)
	}
	return step(FMA, number(a), number(b), number(c))
}

func neg(x value) value {
	switch {
	case x == absent:
		return absent
	case x.Step == Constant:
		return bitsOf(x.Bits ^ signBit)
	}
	return step(Neg, x)
}

func choose[A, B operand](condition value, a A, b B) value {
	if number(a) == absent && number(b) == absent {
		return absent
	}
	orZero := func(x value) value {
		if x == absent {
			return number(0)
		}
		return x
	}
	return step(Choose, condition, orZero(number(a)), orZero(number(b)))
}

func rare(condition, usual value, function string, args ...value) value {
	return &Node{Step: Rare, Args: append([]value{condition, usual}, args...), Name: function}
}

func sub[A, B operand](a A, b B) value      { return step(Sub, number(a), number(b)) }
func div[A, B operand](a A, b B) value      { return step(Div, number(a), number(b)) }
func less[A, B operand](a A, b B) value     { return step(Less, number(a), number(b)) }
func equal[A, B operand](a A, b B) value    { return step(Equal, number(a), number(b)) }
func notEqual[A, B operand](a A, b B) value { return step(NotEqual, number(a), number(b)) }
func both(a, b value) value                 { return step(Both, a, b) }
func either(a, b value) value               { return step(Either, a, b) }
func negative(x value) value                { return step(Negative, x) }
func sqrt(x value) value                    { return step(Sqrt, x) }
func abs(x value) value                     { return step(Abs, x) }
func round(x value) value                   { return step(Round, x) }
func floor(x value) value                   { return step(Floor, x) }
func and(x value, mask uint64) value        { return step(And, x, bitsOf(mask)) }

func shiftLeft(x value, n uint64) value  { return &Node{Step: ShiftLeft, Args: []value{x}, Bits: n} }
func shiftRight(x value, n uint64) value { return &Node{Step: ShiftRight, Args: []value{x}, Bits: n} }

// atMost and atLeast let a NaN through.
func atMost(x value, limit float64) value  { return step(Min, number(limit), x) }
func atLeast(x value, limit float64) value { return step(Max, number(limit), x) }

const signBit = 1 << 63

// flip negates x if the sign bit of by is set.
func flip(x, by value) value { return step(Xor, x, and(by, signBit)) }

var (
	infinity = math.Inf(1)
	nan      = math.Float64frombits(0x7ff8 << 48)
)

// Schedule lists the distinct nodes that lead to a result, each after its operands.
func Schedule(result *Node) (nodes []*Node) {
	seen, depths := map[*Node]*Node{}, map[*Node]int{}
	var depth func(n *Node) int
	depth = func(n *Node) int {
		if depths[n] == 0 {
			for _, arg := range n.Args {
				depths[n] = max(depths[n], depth(arg)+1)
			}
		}
		return depths[n]
	}
	var visit func(n *Node) *Node
	visit = func(n *Node) *Node {
		if seen[n] == nil {
			c := &Node{Step: n.Step, Bits: n.Bits, Name: n.Name}
			// The longest chain goes first, so that fewer values wait for it.
			for _, arg := range slices.SortedStableFunc(slices.Values(n.Args), func(a, b *Node) int { return depth(b) - depth(a) }) {
				visit(arg)
			}
			for _, arg := range n.Args {
				c.Args = append(c.Args, seen[arg])
			}
			same := slices.IndexFunc(nodes, func(m *Node) bool {
				return m.Step == c.Step && m.Bits == c.Bits && m.Name == c.Name && slices.Equal(m.Args, c.Args)
			})
			if same < 0 {
				same = len(nodes)
				nodes = append(nodes, c)
			}
			seen[n] = nodes[same]
		}
		return seen[n]
	}
	visit(result)
	return nodes
}
