// Package collective has the operations in which the work-items of a work-group or sub-group
// combine or exchange values: OpenCL's and SPIR-V's, and those of CUDA's warps and AMD's waves.
package collective

import (
	"math"

	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/builtin/numeric"
	"github.com/oclsim/oclsim/interp/internal/builtin/scalars"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/memory"
)

// A Team is those who take part in a collective: a work-group or a sub-group.
type Team struct {
	Scope memory.Scope
	// Whole says that the collective waits for all of them to arrive, though it orders no memory.
	// Otherwise it acts on whichever are active together.
	Whole bool
}

// ActiveSubGroup is the team of the non-uniform functions.
var ActiveSubGroup = Team{Scope: memory.ScopeSubGroup}

func (t Team) arrive(c *call.Call, uniform ...emit.Uniform) {
	if t.Whole {
		c.Converge(emit.Barrier{Scope: t.Scope, Uniform: uniform})
	}
}

// A Scan is a reduction or a prefix scan over the active work-items of a team.
type Scan struct {
	Scope    memory.Scope
	Kind     code.ScanKind
	Operator numeric.Operator
	Signed   bool
	// Key, if given, is an integer of at most 64 bits. Only work-items with equal keys combine.
	Key emit.Value
}

// Reduction returns the Scan of unsigned values that gives every work-item the total.
func Reduction(scope memory.Scope, op numeric.Operator) Scan {
	return Scan{Scope: scope, Kind: code.Reduce, Operator: op}
}

// Among returns the scan with a Key.
func (s Scan) Among(key emit.Value) Scan {
	s.Key = key
	return s
}

// Of combines an integer or float. It does not wait.
func (s Scan) Of(c *call.Call, x emit.Value) emit.Value {
	c.Require(x.Type.Bits <= 64)
	combine := func(b *emit.Builder, x, y emit.Value) emit.Value { return s.Operator.Apply(b, x, y, s.Signed) }
	return c.Scan(s.Scope, s.Kind, combine, x, s.Operator.Identity(c, x.Type, s.Signed), s.Key)
}

// Vote combines an I1.
func (s Scan) Vote(c *call.Call, predicate emit.Value) emit.Value {
	return c.NonZero(s.Of(c, c.Resize(predicate, emit.I32, false)))
}

// A ScanFunction is a built-in that reduces or scans its first argument.
type ScanFunction struct {
	Kind      code.ScanKind
	Operator  numeric.Operator
	Logical   bool // the argument counts only as true or false
	Clustered bool // the second argument is the size of the clusters that combine
}

// Scan returns the entry of a reduction or scan over the team.
func (t Team) Scan(f ScanFunction) call.Entry {
	return func(c *call.Call) []emit.Value {
		scan := Scan{Scope: t.Scope, Kind: f.Kind, Operator: f.Operator, Signed: !f.Logical && c.Signed(0)}
		if f.Clustered {
			scan.Key = c.And(SubGroupLocalID(c), c.Neg(c.Resize(c.Integer(1), emit.I32, false)))
		} else {
			c.Arity(1)
		}
		t.arrive(c)
		if f.Logical {
			return scalars.Map(c.Vector(0, call.Integers), func(x emit.Value) emit.Value {
				return c.Resize(scan.Vote(c, c.NonZero(x)), c.ResultType(call.Integers), false)
			})
		}
		return scalars.Map(c.Vector(0, call.Numbers), func(x emit.Value) emit.Value { return scan.Of(c, x) })
	}
}

// All returns the entry that says whether its argument is true for the whole team.
func (t Team) All() call.Entry {
	return t.Scan(ScanFunction{Kind: code.Reduce, Operator: numeric.And, Logical: true})
}

// Any returns the entry that says whether its argument is true for any of the team.
func (t Team) Any() call.Entry {
	return t.Scan(ScanFunction{Kind: code.Reduce, Operator: numeric.Or, Logical: true})
}

// Broadcast is the entry that takes a value, then its source's local id in up to three dimensions.
// One past the group in any of them names nobody.
func (t Team) Broadcast(c *call.Call) []emit.Value {
	const nobody = math.MaxInt32
	dimensions := len(c.Args) - 1
	c.Require(dimensions >= 1 && dimensions <= 3)
	localID := func(d int) emit.Value { return c.Resize(c.Integer(1+d), emit.I64, false) }
	source := localID(dimensions - 1)
	for d := dimensions - 2; d >= 0; d-- {
		id := localID(d)
		size := c.Query(code.LocalSize, d)
		source = c.Select(c.Less(id, size, false), c.MulAdd(source, size, id), c.Int(emit.I64, nobody))
	}
	t.arrive(c, emit.Uniform{Name: "local id", Value: source})
	return t.Shuffle(c, c.Arg(0), source)
}

// Shuffle returns values as another work-item of the team has them. It does not wait.
func (t Team) Shuffle(c *call.Call, values []emit.Value, source emit.Value) []emit.Value {
	return scalars.Map(values, func(x emit.Value) emit.Value { return c.Shuffle(t.Scope, x, source) })
}
