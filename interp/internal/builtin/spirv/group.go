package spirv

import (
	"fmt"
	"slices"
	"strings"

	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/builtin/collective"
	"github.com/oclsim/oclsim/interp/internal/builtin/numeric"
	"github.com/oclsim/oclsim/interp/internal/builtin/opencl"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/memory"
)

// findGroup finds the collective instructions. The first argument of each is its execution scope.
func findGroup(name string) call.Entry {
	name, ok := strings.CutPrefix(strings.TrimSuffix(name, "KHR"), "Group")
	if !ok {
		return nil
	}
	if name, ok := strings.CutPrefix(name, "NonUniform"); ok {
		return onlyInScope(memory.ScopeSubGroup, findNonUniform(name))
	}
	switch name {
	case "AsyncCopy":
		return onlyInScope(memory.ScopeGroup, opencl.Find("async_work_group_strided_copy"))
	case "WaitEvents":
		return onlyInScope(memory.ScopeGroup, opencl.Find("wait_group_events"))
	}
	forTeam := func(scope memory.Scope) call.Entry {
		return findOfTeam(collective.Team{Scope: scope, Whole: true}, name)
	}
	if forTeam(memory.ScopeGroup) == nil {
		return nil
	}
	return byExecutionScope(forTeam)
}

// onlyInScope returns the entry of an instruction that has one execution scope, or nil for no entry.
func onlyInScope(team memory.Scope, entry call.Entry) call.Entry {
	if entry == nil {
		return nil
	}
	return func(c *call.Call) []emit.Value {
		if scope, known := scopeArg(c, 0).Constant(); known && scope != uint64(team) {
			c.Refuse(fmt.Sprintf("the execution scope must be the %v", team))
		}
		return entry(c.WithoutFirstArg())
	}
}

var scanOperators = map[string]numeric.Operator{
	"IAdd": numeric.Add, "FAdd": numeric.Add,
	"IMul": numeric.Mul, "FMul": numeric.Mul,
	"SMin": numeric.Min, "UMin": numeric.Min, "FMin": numeric.Min,
	"SMax": numeric.Max, "UMax": numeric.Max, "FMax": numeric.Max,
	"BitwiseAnd": numeric.And, "LogicalAnd": numeric.And,
	"BitwiseOr": numeric.Or, "LogicalOr": numeric.Or,
	"BitwiseXor": numeric.Xor, "LogicalXor": numeric.Xor,
}

// findOfTeam finds what every kind of team has.
func findOfTeam(team collective.Team, name string) call.Entry {
	switch name {
	case "All":
		return team.All()
	case "Any":
		return team.Any()
	case "Broadcast": // the local id is one vector, where OpenCL has an argument for each dimension
		return func(c *call.Call) []emit.Value {
			args := slices.AppendSeq([][]emit.Value{c.Arg(0)}, slices.Chunk(c.Arg(1), 1))
			return team.Broadcast(c.WithArgs(args...))
		}
	}
	op, ok := scanOperators[name]
	if !ok {
		return nil
	}
	logical := strings.HasPrefix(name, "Logical")
	scan := func(kind code.ScanKind, clustered bool) call.Entry {
		return team.Scan(collective.ScanFunction{Kind: kind, Operator: op, Logical: logical, Clustered: clustered})
	}
	return call.WithSign(!strings.HasPrefix(name, "U"), byGroupOperation([]call.Entry{
		reduce:          scan(code.Reduce, false),
		inclusiveScan:   scan(code.Inclusive, false),
		exclusiveScan:   scan(code.Exclusive, false),
		clusteredReduce: scan(code.Reduce, true),
	}))
}

// The values of Group Operation.
const (
	reduce          = 0
	inclusiveScan   = 1
	exclusiveScan   = 2
	clusteredReduce = 3
)

// byGroupOperation lets the first argument choose among entries.
func byGroupOperation(entries []call.Entry) call.Entry {
	return func(c *call.Call) []emit.Value {
		operation := c.Immediate(0)
		c.Require(operation < uint64(len(entries)))
		return entries[operation](c.WithoutFirstArg())
	}
}

// subGroupFunctions has the OpenCL function that each of these non-uniform instructions is.
var subGroupFunctions = map[string]string{
	"AllEqual":         "sub_group_non_uniform_all_equal",
	"Elect":            "sub_group_elect",
	"Ballot":           "sub_group_ballot",
	"InverseBallot":    "sub_group_inverse_ballot",
	"BallotBitExtract": "sub_group_ballot_bit_extract",
	"BallotFindLSB":    "sub_group_ballot_find_lsb",
	"BallotFindMSB":    "sub_group_ballot_find_msb",
	"BroadcastFirst":   "sub_group_broadcast_first",
	"Shuffle":          "sub_group_shuffle",
	"ShuffleXor":       "sub_group_shuffle_xor",
	"ShuffleUp":        "sub_group_shuffle_up",
	"ShuffleDown":      "sub_group_shuffle_down",
}

func findNonUniform(name string) call.Entry {
	if function, ok := subGroupFunctions[name]; ok {
		return opencl.Find(function)
	}
	switch name {
	case "BallotBitCount":
		return byGroupOperation([]call.Entry{
			reduce:        opencl.Find("sub_group_ballot_bit_count"),
			inclusiveScan: opencl.Find("sub_group_ballot_inclusive_scan"),
			exclusiveScan: opencl.Find("sub_group_ballot_exclusive_scan"),
		})
	case "Rotate":
		return rotate
	}
	return findOfTeam(collective.ActiveSubGroup, name)
}

// rotate takes a value and a distance, and may take the size of a cluster.
func rotate(c *call.Call) []emit.Value {
	if len(c.Args) == 3 {
		return opencl.Find("sub_group_clustered_rotate")(c)
	}
	return opencl.Find("sub_group_rotate")(c)
}
