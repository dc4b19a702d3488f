package lower

import (
	"math"
	"slices"

	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/flow"
	"github.com/oclsim/oclsim/interp/internal/lanes"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/workitem"
)

// Every signed sum and product is translated as a checked one. Once values are out of memory, most
// turn out to need no check: their operands are small, or their result is only stored.

// pruneChecks turns those into plain operations, and reports whether there were any.
func (u *unit) pruneChecks() (changed bool) {
	var checked, widened []*flow.Node
	users := map[*flow.Node]int{} // of sums
	u.Graph.Walk(func(n *flow.Node) {
		for _, arg := range n.Args {
			if arg.Op == code.CheckedAdd {
				users[arg]++
			}
		}
		if _, isChecked := code.Unchecked(n.Op); isChecked {
			checked = append(checked, n)
		} else if n.Op == lanes.ZExt {
			widened = append(widened, n.Args[0])
		}
	})
	if len(checked) == 0 {
		return false
	}
	used := behind(u.uses(), func(n *flow.Node) bool { return n.IsPure() || n.Op == flow.Phi || passesOn(n) })
	summed := behind(widened, func(n *flow.Node) bool { return n.Op == lanes.Add32 || n.Op == code.CheckedAdd })
	known := bounds{}
	for _, n := range checked {
		onlyCounts := users[n] == 1 && isBoundedIncrement(n) // an i + 1 after the loop is the same node
		needed := used[n] && known.mayOverflow(n) && !onlyCounts && !movesAddress(n)
		if _, unsigned := code.MarkOf(n.Imm); unsigned != 0 {
			needed = needed && summed[n] && scalesID(n)
		}
		if !needed {
			plain, _ := code.Unchecked(n.Op)
			n.Replace(u.Graph.Op(plain.Wide(n.Class), n.Args...))
			changed = true
		}
	}
	return changed
}

// passesOn reports whether a node is an exchange between lanes, or its result.
func passesOn(n *flow.Node) bool {
	if n.Op == flow.Result {
		n = n.Args[0]
	}
	return n.Op == code.Shuffle || n.Op == code.Scan
}

// uses returns the values in which an overflow would be a finding, or might become one.
func (u *unit) uses() (values []*flow.Node) {
	for _, block := range u.Graph.Blocks {
		for _, n := range block.Nodes {
			access, isAccess := n.AsAccess()
			switch {
			case n.Op == code.Keep || passesOn(n):
			case isAccess && u.Marked&plugins.MarkStoredOverflow == 0 && !u.isPrivate(access.Object()):
				values = append(values, access.Object(), access.Offset())
			default:
				values = append(values, n.Args...)
			}
		}
		if block.End != nil {
			values = append(values, block.End.Args...)
		}
	}
	return values
}

func (u *unit) isPrivate(object *flow.Node) bool {
	return object.Op == code.Frame || object.Op == flow.Object && u.candidates[object.Imm].Kind == code.PrivateObject
}

// movesAddress reports whether a sum is one that carryObjects should see through.
func movesAddress(n *flow.Node) bool {
	return n.Op != code.CheckedMul && len(addressesBehind(n)) > 0
}

// scalesID reports whether a product is of an id and what may be a size. A hash has a large odd constant.
func scalesID(product *flow.Node) bool {
	const largestOddSize = 1 << 16
	isID := func(n *flow.Node) bool {
		sources := origins(n, func(n *flow.Node) bool {
			_, isChecked := code.Unchecked(n.Op)
			return isChecked || n.Op == lanes.Low || n.Op == lanes.Add32 || n.Op == lanes.UDiv32 || n.Op == lanes.LShr32
		})
		return slices.ContainsFunc(sources, func(n *flow.Node) bool { return asks(n, code.GroupID, code.GlobalID, code.LocalID) })
	}
	isSize := func(n *flow.Node) bool { return n.Op != flow.Const || n.Imm%2 == 0 || n.Imm < largestOddSize }
	x, y := product.Args[0], product.Args[1]
	return isID(x) && isSize(y) || isID(y) && isSize(x)
}

func asks(n *flow.Node, questions ...code.Question) bool {
	question, _ := (&code.Instr{Imm: int32(n.Imm)}).Question()
	return n.Op == code.Query && slices.Contains(questions, question)
}

// bounds holds the least and the greatest signed value of the nodes that have been asked about.
type bounds map[*flow.Node][2]int64

func (b bounds) mayOverflow(n *flow.Node) bool {
	x, y := b.of(n.Args[0]), b.of(n.Args[1])
	return code.MayOverflow(n.Op, n.Class, x[0], x[1], y[0], y[1])
}

func (b bounds) of(n *flow.Node) [2]int64 {
	if _, known := b[n]; !known {
		most := int64(n.Class.Mask() >> 1)
		b[n] = [2]int64{^most, most}
		b[n] = b.narrowed(n, b[n])
	}
	return b[n]
}

func (b bounds) narrowed(n *flow.Node, whole [2]int64) [2]int64 {
	_, isChecked := code.Unchecked(n.Op)
	switch {
	case n.Op == flow.Const:
		value := code.Signed(n.Class, n.Imm)
		return [2]int64{value, value}
	case asks(n, code.LocalID, code.LocalSize):
		return [2]int64{0, workitem.MaxGroupSize}
	case isChecked && !b.mayOverflow(n):
		return b.corners(n)
	case n.Op == lanes.ZExt:
		return [2]int64{0, math.MaxUint32}
	case n.Op == lanes.SExt || n.Op == lanes.Low:
		if inner := b.of(n.Args[0]); inner[0] >= whole[0] && inner[1] <= whole[1] {
			return inner
		}
	case n.Op.Narrow() == lanes.And32 || n.Op.Narrow() == lanes.URem32:
		if limit := b.of(n.Args[1]); limit[0] >= 0 {
			return [2]int64{0, limit[1]}
		}
	}
	return whole
}

// corners returns the bounds of a checked operation that cannot overflow.
func (b bounds) corners(n *flow.Node) [2]int64 {
	plain, _ := code.Unchecked(n.Op)
	var results []int64
	for _, x := range b.of(n.Args[0]) {
		for _, y := range b.of(n.Args[1]) {
			results = append(results, int64(lanes.Scalar(plain.Wide(lanes.W64), uint64(x), uint64(y), 0)))
		}
	}
	return [2]int64{slices.Min(results), slices.Max(results)}
}

// isBoundedIncrement recognises the i++ of for (...; i < limit; i++), which cannot overflow.
func isBoundedIncrement(sum *flow.Node) bool {
	counter := sum.Args[0]
	if sum.Op != code.CheckedAdd || !sum.Args[1].Is(1) || counter.Op != flow.Phi {
		return false
	}
	header := counter.Block
	if header.End == nil || header.End.Op != code.Branch {
		return false
	}
	test, edge := header.End.Args[0], slices.Index(counter.Args, sum)
	return test.Op.Narrow() == lanes.SLt32 && test.Args[0] == counter && edge >= 0 && followsTrueEdge(header.Preds[edge], header)
}

// followsTrueEdge reports whether every path from a loop's header to one of its blocks starts by passing the header's test.
func followsTrueEdge(block, header *flow.Block) bool {
	reached := map[*flow.Block]bool{block: true, header: true}
	for work := []*flow.Block{block}; len(work) > 0; work = work[1:] {
		if work[0] == header || work[0] == header.Succs[1] {
			return false
		}
		for _, pred := range work[0].Preds {
			if !reached[pred] {
				reached[pred] = true
				work = append(work, pred)
			}
		}
	}
	return true
}
