package opencl

import (
	"strings"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/builtin/collective"
	"github.com/oclsim/oclsim/interp/internal/builtin/numeric"
	"github.com/oclsim/oclsim/interp/internal/builtin/scalars"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/memory"
)

// findCollective finds the work-group and sub-group functions.
func findCollective(name string) call.Entry {
	if operation, ok := strings.CutPrefix(name, "work_group_"); ok {
		return findOfTeam(collective.Team{Scope: memory.ScopeGroup, Whole: true}, operation)
	}
	if operation, ok := strings.CutPrefix(name, "sub_group_non_uniform_"); ok {
		return findOfTeam(collective.ActiveSubGroup, operation)
	}
	if operator, ok := strings.CutPrefix(name, "sub_group_clustered_reduce_"); ok {
		return findScan(collective.ActiveSubGroup, collective.ScanFunction{Kind: code.Reduce, Clustered: true}, operator)
	}
	operation, ok := strings.CutPrefix(name, "sub_group_")
	if !ok {
		return findLaneMask(name)
	}
	if entry := findOfTeam(collective.Team{Scope: memory.ScopeSubGroup, Whole: true}, operation); entry != nil {
		return entry
	}
	return call.First(operation, findShuffle, findBallot)
}

var scanPrefixes = [...]struct {
	prefix string
	kind   code.ScanKind
}{{"reduce_", code.Reduce}, {"scan_inclusive_", code.Inclusive}, {"scan_exclusive_", code.Exclusive}}

// findOfTeam finds what every kind of team has.
func findOfTeam(team collective.Team, operation string) call.Entry {
	switch operation {
	case "all":
		return team.All()
	case "any":
		return team.Any()
	case "all_equal":
		return allEqual
	case "broadcast":
		return team.Broadcast
	}
	for _, scan := range scanPrefixes {
		if operator, ok := strings.CutPrefix(operation, scan.prefix); ok {
			return findScan(team, collective.ScanFunction{Kind: scan.kind}, operator)
		}
	}
	return nil
}

// findScan completes a scan with an operator such as add or logical_and.
func findScan(team collective.Team, f collective.ScanFunction, operator string) call.Entry {
	operator, f.Logical = strings.CutPrefix(operator, "logical_")
	op, ok := numeric.OperatorNamed(operator)
	if !ok {
		return nil
	}
	f.Operator = op
	return team.Scan(f)
}

func allEqual(c *call.Call) []emit.Value {
	c.Arity(1)
	own := c.Vector(0, call.Anything)
	first := collective.ActiveSubGroup.Shuffle(c, own, collective.FirstActiveID(c))
	equal := scalars.Map2(own, first, func(x, y emit.Value) emit.Value {
		if x.Type.IsFloat() {
			return c.Compare(ir.OEQ, x, y)
		}
		return c.Equal(x, y)
	})
	return c.IntegerResult(collective.Reduction(memory.ScopeSubGroup, numeric.And).Vote(c, scalars.Fold(equal, c.And)))
}
