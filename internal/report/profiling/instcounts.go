package profiling

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/oclsim/oclsim/internal/base/usertext"
	"github.com/oclsim/oclsim/internal/front/describe"
	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/program"
)

// instCounts is a plugin that adds to each launch's output how often each kind of instruction ran.
// The format is that of Oclgrind's --inst-counts.
type instCounts struct{}

// Name returns "inst-counts".
func (instCounts) Name() string { return "inst-counts" }

// WatchesBlocks returns true.
func (instCounts) WatchesBlocks() bool { return true }

// Attach counts the lanes that enter each block.
func (instCounts) Attach(l *plugins.Launch) plugins.Subscription {
	return plugins.CountBlocks(l, func(entered []int64) {
		if l.Stdout != nil {
			_, _ = l.Stdout.Write(histogram(l, entered)) // its owner learns of a failure when it flushes
		}
	})
}

func histogram(l *plugins.Launch, entered []int64) []byte {
	counts, bytes := map[string]int64{}, map[string]int64{}
	for id, b := range l.Blocks {
		if b.From != nil || entered[id] == 0 {
			continue
		}
		for _, in := range ir.Of(b).Instrs {
			name, size := classify(l.Kernel.Program, in)
			counts[name] += entered[id]
			bytes[name] += entered[id] * size
		}
	}
	text := fmt.Appendf(nil, "Instructions executed for kernel '%s':\n", usertext.Escape(l.Kernel.Name))
	mostFirst := func(a, b string) int { return cmp.Or(cmp.Compare(counts[b], counts[a]), cmp.Compare(a, b)) }
	for _, name := range slices.SortedFunc(maps.Keys(counts), mostFirst) {
		text = fmt.Appendf(text, "%16d - %s", counts[name], usertext.Escape(name))
		if bytes[name] > 0 {
			text = fmt.Appendf(text, " (%d bytes)", bytes[name])
		}
		text = append(text, '\n')
	}
	return append(text, '\n')
}

// classify returns an instruction's row in the histogram, and the bytes that it loads or stores.
func classify(p *program.Program, in *ir.Instr) (name string, bytes int64) {
	access := func(pointer ir.Value, t *ir.Type) (string, int64) {
		space := describe.Space(p, pointer.Type().AddrSpace)
		return fmt.Sprint(in.Op, " ", p.Target.Dialect.SpaceName(space)), ir.Of(p).Layout.StoreSize(t)
	}
	switch in.Op {
	case ir.Load:
		return access(in.Address(), in.Typ)
	case ir.Store:
		return access(in.Address(), in.Stored().Type())
	case ir.Call:
		if callee, ok := in.Args[0].(*ir.Function); ok {
			return "call " + callee.Name + "()", 0
		}
	}
	return in.Op.String(), 0
}
