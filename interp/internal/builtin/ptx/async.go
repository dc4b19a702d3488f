package ptx

import (
	"slices"

	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/builtin/memmodel"
	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/memory"
)

// findAsync finds the asynchronous copies, and the barrier objects that can wait for them.
func findAsync(opcode string) operation {
	switch opcode {
	case "cp":
		return asyncOperation
	case "mbarrier":
		return mbarrier
	}
	return nil
}

func asyncOperation(c *call.Call, in *instruction) []emit.Value {
	in.need(in.take("async"))
	switch in.needOneOf("commit_group", "wait_group", "wait_all", "mbarrier", "ca", "cg") {
	case "commit_group":
		memmodel.CommitCopies(c)
	case "wait_group":
		memmodel.AwaitCopies(c, in.word(0))
	case "wait_all":
		memmodel.CommitCopies(c)
		memmodel.AwaitCopies(c, c.Int(emit.I32, 0))
	case "mbarrier":
		trackCopies(c, in)
	case "ca", "cg":
		copyAsync(c, in)
	}
	return nil
}

// copyAsync has a destination, a source and a size. A number of bytes to read, or a predicate that
// says to read none, may follow, and then a cache policy.
func copyAsync(c *call.Call, in *instruction) {
	in.needOneOf("shared", "shared::cta")
	in.need(in.take("global"))
	operands := len(in.sources)
	if in.take("L2::cache_hint") {
		operands--
	}
	in.modifiers = slices.DeleteFunc(in.modifiers, isCacheHint)
	in.need(operands == 3 || operands == 4)
	size, known := in.word(2).Constant()
	in.need(known && (size == 4 || size == 8 || size == 16))

	read := in.word(2)
	if operands == 4 && in.sources[3].Type == emit.I1 {
		read = c.Select(in.predicate(3), c.Int(emit.I32, 0), read)
	} else if operands == 4 {
		read = in.word(3)
	}
	to, from := AsPointer(c, in.sources[0]), AsPointer(c, in.sources[1])
	to.Type.Space, from.Type.Space = memory.Local, memory.Global
	c.Here.Builtin = "cp.async"
	memmodel.CopyAsync(c, to, from, int64(size), read)
}
