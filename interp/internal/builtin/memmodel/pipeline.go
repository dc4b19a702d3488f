package memmodel

import (
	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/builtin/scalars"
	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/plugins"
)

// A work-item's asynchronous copy is made at once. It is the race check that treats it as going on
// until the wait.

// CopyAsync copies size bytes, a power of two up to 16 to which both pointers must be aligned. An I32
// says how many of them to read: the rest become zeros.
func CopyAsync(c *call.Call, to, from emit.Value, size int64, read emit.Value) {
	c.Here.Pipelined = true
	defer func() { c.Here.Pipelined = false }()
	word := emit.IntType(8 * int(min(size, 8)))
	words := make([]emit.Var, size/word.Size())
	for i := range words {
		words[i] = c.NewVar(c.Int(word, 0))
	}
	all := c.Int(emit.I32, size)
	whole := func() {
		c.If(c.NonZero(read), func() {
			for i, value := range c.Load(from, word, len(words), size) {
				c.Set(words[i], value)
			}
		}, nil)
		c.Store(to, scalars.Map(words, c.Get), size)
	}
	part := func() {
		c.Copy(to, from, read, size, size)
		c.Fill(c.Offset(to, read, 1), c.Int(emit.I8, 0), c.Sub(all, read), 1)
	}
	c.TrapIf(c.Less(all, read, false), "an asynchronous copy reads more bytes than it copies")
	c.If(c.And(c.NonZero(read), c.Less(read, all, false)), part, whole)
}

// CommitCopies makes a group of each work-item's copies since its last commit.
func CommitCopies(c *call.Call) { c.Sync(plugins.SyncCommit, emit.Value{}, emit.Value{}) }

// AwaitCopies waits for all but some number of the last groups.
func AwaitCopies(c *call.Call, left emit.Value) { c.Sync(plugins.SyncWait, emit.Value{}, left) }
