package nvvm

import (
	"slices"
	"strconv"
	"strings"

	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/builtin/ptx"
	"github.com/oclsim/oclsim/interp/internal/emit"
)

func findBarrier(words []string) call.Entry {
	switch {
	case slices.Contains(words, "cluster"):
		return nil
	case slices.Contains(words, "warp"):
		return ptx.Function("bar.warp.sync")
	}
	opcode, form := "bar", ".sync"
	if slices.Contains(words, "arrive") {
		form = ".arrive"
	}
	if words[0] == "barrier" && slices.Contains(words, form[1:]) && !slices.Contains(words, "aligned") {
		opcode = "barrier"
	}
	entry := ptx.Function(opcode + form)
	for _, operator := range [...]string{"popc", "and", "or"} {
		if slices.Contains(words, operator) {
			entry = ptx.Function("bar.red." + operator)
		}
	}
	if words[0] != "barrier0" {
		return entry
	}
	return func(c *call.Call) []emit.Value {
		number := []emit.Value{c.Int(emit.I32, 0)}
		return entry(c.WithArgs(append([][]emit.Value{number}, c.Args...)...))
	}
}

// instructionNames turns the dots of an intrinsic's name back into PTX's underscores.
var instructionNames = strings.NewReplacer("test.wait", "test_wait", "arrive.drop", "arrive_drop", "pending.count", "pending_count",
	"commit.group", "commit_group", "wait.group", "wait_group", "wait.all", "wait_all")

// findCopy takes names such as cp.async.wait.all, and cp.async.ca.shared.global.4.s, which has its size in it.
func findCopy(name string) call.Entry {
	instruction, rest, copies := strings.Cut(name, ".global.")
	if !copies {
		return ptx.Function(instructionNames.Replace(name))
	}
	size, err := strconv.Atoi(strings.TrimSuffix(rest, ".s"))
	if err != nil {
		return nil
	}
	return func(c *call.Call) []emit.Value {
		c.Require(len(c.Args) >= 2)
		args := slices.Insert(slices.Clone(c.Args), 2, []emit.Value{c.Int(emit.I32, int64(size))})
		return ptx.Function(instruction + ".global")(c.WithArgs(args...))
	}
}
