package builtin

import (
	"strings"

	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/memory"
)

// spirvGroup finds the collective instructions. The first argument of each is its execution scope.
func spirvGroup(name string) Entry {
	name, ok := strings.CutPrefix(strings.TrimSuffix(name, "KHR"), "Group")
	if !ok {
		return nil
	}
	name, partial := strings.CutPrefix(name, "NonUniform")
	switch {
	case partial:
		return onlyInScope(memory.ScopeSubGroup, firstEntry(name, collective{memory.ScopeSubGroup, false}.instruction, spirvNonUniform))
	case name == "AsyncCopy":
		return onlyInScope(memory.ScopeGroup, asyncFunction("async_work_group_strided_copy"))
	case name == "WaitEvents":
		return onlyInScope(memory.ScopeGroup, waitGroupEvents)
	case collective{}.instruction(name) == nil:
		return nil
	}
	return func(c *Call) []emit.Value {
		return c.inExecutionScope(func(c *Call, team memory.Scope) []emit.Value { return collective{team, true}.instruction(name)(c) })
	}
}

func onlyInScope(team memory.Scope, entry Entry) Entry {
	if entry == nil {
		return nil
	}
	return func(c *Call) []emit.Value {
		if scope, known := c.spirvScope(c.integer(0)).Constant(); known && scope != uint64(team) {
			emit.Refuse("%s: the execution scope must be the %v", c.Name, team)
		}
		return entry(c.withoutArg(0))
	}
}

// instruction finds what both kinds of team have.
func (t collective) instruction(name string) Entry {
	operator := strings.ToLower(name)
	switch name {
	case "All", "Any":
		return t.function(operator)
	case "Broadcast":
		return func(c *Call) []emit.Value {
			args := [][]emit.Value{c.Args[0]}
			for _, id := range c.Args[1] {
				args = append(args, []emit.Value{id})
			}
			return t.broadcast(c.withArgs(args...))
		}
	case "IAdd", "FAdd", "IMul", "FMul", "SMin", "UMin", "FMin", "SMax", "UMax", "FMax":
		operator = operator[1:]
	case "BitwiseAnd", "BitwiseOr", "BitwiseXor":
		operator = operator[len("bitwise"):]
	case "LogicalAnd", "LogicalOr", "LogicalXor":
		operator = "logical_" + operator[len("logical"):]
	default:
		return nil
	}
	scan := func(kind code.ScanKind, clustered bool) Entry { return t.scan(kind, operator, clustered) }
	return withSign(name[0] != 'U',
		byGroupOperation(scan(code.Reduce, false), scan(code.Inclusive, false), scan(code.Exclusive, false), scan(code.Reduce, true)))
}

// byGroupOperation lets the first argument choose: Reduce, InclusiveScan, ExclusiveScan or ClusteredReduce.
func byGroupOperation(entries ...Entry) Entry {
	return func(c *Call) []emit.Value { return entries[c.immediate(0)](c.withoutArg(0)) }
}

func spirvNonUniform(name string) Entry {
	switch name {
	case "AllEqual":
		return allEqual
	case "Elect", "Ballot":
		return ballotFunction(strings.ToLower(name))
	case "InverseBallot":
		return ballotFunction("inverse_ballot")
	case "BallotBitExtract":
		return ballotFunction("ballot_bit_extract")
	case "BallotBitCount":
		return byGroupOperation(ballotFunction("ballot_bit_count"), ballotFunction("ballot_inclusive_scan"), ballotFunction("ballot_exclusive_scan"))
	case "BallotFindLSB", "BallotFindMSB":
		return ballotFunction("ballot_find_" + strings.ToLower(name[len("BallotFind"):]))
	case "BroadcastFirst":
		return exchangeFunction("broadcast_first")
	case "Shuffle":
		return exchangeFunction("shuffle")
	case "ShuffleXor", "ShuffleUp", "ShuffleDown":
		return exchangeFunction("shuffle_" + strings.ToLower(name[len("Shuffle"):]))
	case "Rotate":
		return func(c *Call) []emit.Value {
			if len(c.Args) == 3 {
				return exchangeFunction("clustered_rotate")(c)
			}
			return exchangeFunction("rotate")(c)
		}
	}
	return nil
}
