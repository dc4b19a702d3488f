package flow_test

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/oclsim/oclsim/internal/test/testenv"
	"github.com/oclsim/oclsim/interp/internal/flow"
	"github.com/oclsim/oclsim/interp/internal/lanes"
)

func TestMain(m *testing.M) { testenv.Seed(m, 3000) }

func TestFoldsThatSpeedRestsOn(t *testing.T) {
	g := flow.New()
	x, y := g.NewParam(lanes.W32), g.NewParam(lanes.W32)
	k := func(value uint64) *flow.Node { return g.Const(lanes.W32, value) }
	half := g.Op(lanes.LShr32, x, k(1))
	for name, pair := range map[string][2]*flow.Node{
		"operands in either order":   {g.Op(lanes.Add32, x, y), g.Op(lanes.Add32, y, x)},
		"constants gathered":         {g.Op(lanes.Sub32, g.Op(lanes.Add32, x, k(5)), k(5)), x},
		"a product by a power of 2":  {g.Op(lanes.Mul32, x, k(8)), g.Op(lanes.Shl32, x, k(3))},
		"a signed remainder of +x":   {g.Op(lanes.SRem32, half, k(4)), g.Op(lanes.And32, half, k(3))},
		"a mask that changes no bit": {g.Op(lanes.And32, half, k(1<<31-1)), half},
		"a sum cut back to 32 bits":  {g.Op(lanes.Low, g.Op(lanes.Add64, g.Op(lanes.SExt, x), g.Op(lanes.ZExt, y))), g.Op(lanes.Add32, x, y)},
		"extended values compared":   {g.Op(lanes.SLt64, g.Op(lanes.ZExt, x), g.Op(lanes.ZExt, y)), g.Op(lanes.ULt32, x, y)},
	} {
		if pair[0] != pair[1] {
			t.Errorf("%s is not folded", name)
		}
	}
}

// An expression is built twice: as a node, which is folded, and as its value for one lane.
type expression struct {
	node  *flow.Node
	value uint64
}

func TestFoldingKeepsValues(t *testing.T) {
	var integerOps []lanes.Op
	for op := range lanes.NumOps {
		if op.IsInteger() {
			integerOps = append(integerOps, op)
		}
	}
	integerOps = append(integerOps, lanes.ZExt, lanes.SExt, lanes.Low, lanes.High, lanes.Pack, lanes.AndBool, lanes.OrBool, lanes.XorBool)
	edges := rapid.SampledFrom([]uint64{0, 1, 2, 3, 8, 31, 255, 1<<31 - 1, 1 << 31, 1<<32 - 1, 1 << 63, 1<<64 - 1})
	rapid.Check(t, func(t *rapid.T) {
		g := flow.New()
		var params []uint64
		byClass := map[lanes.Class][]expression{}
		for _, class := range []lanes.Class{lanes.Bool, lanes.W32, lanes.W32, lanes.W64} {
			value, constant := edges.Draw(t, "param")&class.Mask(), edges.Draw(t, "constant")&class.Mask()
			params = append(params, value)
			byClass[class] = append(byClass[class], expression{g.NewParam(class), value}, expression{g.Const(class, constant), constant})
		}
		for range 30 {
			op := rapid.SampledFrom(integerOps).Draw(t, "op")
			info := lanes.Infos[op]
			var args []*flow.Node
			var values [3]uint64
			for i, class := range info.Operands[:info.Arity] {
				operand := rapid.SampledFrom(byClass[class]).Draw(t, "operand")
				args = append(args, operand.node)
				values[i] = operand.value
			}
			e := expression{g.Op(op, args...), lanes.Scalar(op, values[0], values[1], values[2])}
			if got := flow.Evaluate(e.node, func(param *flow.Node) uint64 { return params[param.Imm] }); got != e.value {
				t.Fatalf("%s%#x folds to %#x, want %#x", info.Name, values, got, e.value)
			}
			byClass[info.Result] = append(byClass[info.Result], e)
		}
	})
}
