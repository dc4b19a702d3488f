package emit

import (
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/flow"
	"github.com/oclsim/oclsim/interp/internal/lanes"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
)

// Query returns an id or a size, as an I64. The dimension, 0 to 2, is 0 for questions that have none.
func (b *Builder) Query(q code.Question, dimension int) Value {
	return Value{Type: I64, a: b.Graph.Pure(code.Query, lanes.W64, uint64(code.QueryImm(q, dimension)))}
}

// LocalLinearID returns a work-item's index in its group, as an I64. Sub-groups are cut from it.
func (b *Builder) LocalLinearID() Value {
	id := b.Query(code.LocalID, 2)
	for d := 1; d >= 0; d-- {
		id = b.Add(b.Mul(id, b.Query(code.LocalSize, d)), b.Query(code.LocalID, d))
	}
	return id
}

// Barrier is a barrier, or the start of a collective operation.
type Barrier struct {
	Scope memory.Scope // ScopeGroup or ScopeSubGroup
	// Width, if given, cuts a group into teams of so many work-items.
	Width int
	// Fences is an I32 set of memory.Spaces whose accesses it orders. It may be left out.
	Fences Value
	// Mask, if given, is an integer with a bit for each lane of the sub-group that takes part.
	Mask Value
	// Operation, if given, lets lanes with equal masks meet across all barriers that have the same.
	// Those must be followed by the same Shuffles and Scans.
	Operation string
	// ExcuseExited leaves out work-items that have finished, as CUDA does.
	ExcuseExited bool
	Uniform      []Uniform
}

// Uniform is an argument that must be the same for the whole team. Name is for reports.
type Uniform struct {
	Name  string
	Value Value
}

// Converge waits until each lane's whole team has arrived, by the same calls and on the same iteration
// of every loop, and reports a divergence if it cannot. Afterwards the team is active together.
func (b *Builder) Converge(m Barrier) {
	d := &code.BarrierDetail{Scope: m.Scope, Width: m.Width, Masked: m.Mask.Valid(), Operation: m.Operation, ExcuseExited: m.ExcuseExited}
	if !m.Fences.Valid() {
		m.Fences = b.Int(I32, 0)
	}
	if !m.Mask.Valid() {
		m.Mask = b.Int(I64, -1)
	}
	args := []*flow.Node{m.Fences.a, b.Resize(m.Mask, I64, false).a}
	for _, u := range m.Uniform {
		for _, n := range Nodes(nil, u.Value) {
			args = append(args, n)
			d.Uniform = append(d.Uniform, code.Uniform{Name: u.Name})
		}
	}
	b.EffectWith(code.Converge, d, args...)
}

// An Arrival is at one of the group's numbered barriers, which counts whole sub-groups.
type Arrival struct {
	Number Value // an I32 below code.NumberedBarriers
	Count  Value // an I32: how many work-items end a phase, or 0 for all that have not finished
	// Waits holds the lanes until the phase ends. With Aligned, all that wait must do so at one instruction.
	Waits, Aligned bool
}

// Arrive makes an arrival. The sub-group must Converge first.
func (b *Builder) Arrive(a Arrival) {
	d := &code.ArriveDetail{Waits: a.Waits, Aligned: a.Aligned}
	b.EffectWith(code.Arrive, d, a.Number.a, a.Count.a)
	d.Site.Partial = true
	if a.Waits {
		b.EffectWith(code.Converge, &code.BarrierDetail{Scope: memory.ScopeGroup, Numbered: true}, b.Int(I32, 0).a, b.Int(I64, -1).a)
	}
}

// Sync tells the plugins of a step in the use of a barrier object or a pipeline. The integers are
// those of plugins.Sync, and may be left out.
func (b *Builder) Sync(kind plugins.SyncKind, barrier, count Value) {
	operand := func(x Value) *flow.Node {
		if !x.Valid() {
			return b.Int(I64, 0).a
		}
		return b.Resize(x, I64, false).a
	}
	d := &code.SyncDetail{Kind: kind}
	b.EffectWith(code.Sync, d, operand(barrier), operand(count))
	d.Site.Partial = kind == plugins.SyncArrive || kind == plugins.SyncTrack
}

// Shuffle returns the value that another lane of the group or sub-group holds, with its definedness.
// The source is an integer, counted from the team's first lane. If that lane is idle or absent the
// result is undefined. It does not wait: Converge first where the team must be whole.
func (b *Builder) Shuffle(scope memory.Scope, x, source Value) Value {
	source = b.Resize(b.Min(source, b.Int(source.Type, 1<<min(source.Type.Bits, 31)-1), false), I32, false)
	x = b.each(x, func(value *flow.Node) *flow.Node {
		n := b.EffectWith(code.Shuffle, &code.ShuffleDetail{Scope: scope}, value, source.a)
		return b.Graph.AddResult(n, value.Class)
	})
	if x.Type.Kind == Pointer {
		return x
	}
	return b.trim(x)
}

// Scan combines x, of at most 64 bits, over the active lanes of each group or sub-group, in rising
// order of lane. If key is given, only lanes with equal keys combine: a ballot is a Reduce of
// 1<<lane with Or, and a match is the same with the matched value as its key. The identity is a
// constant. All that an undefined input reaches is undefined. Like Shuffle, it does not wait.
func (b *Builder) Scan(scope memory.Scope, kind code.ScanKind, combine Binary, x, identity, key Value) Value {
	if !key.Valid() {
		key = b.Int(I32, 0)
	}
	d := &code.ScanDetail{Scope: scope, Kind: kind, Identity: identity.a.Imm}
	d.Combine, d.Op = compile(x.Type, combine)
	n := b.EffectWith(code.Scan, d, x.a, key.a)
	return b.trim(b.Results(n, x.Type)[0])
}

// AsyncCopy starts a copy for the whole group, which must Converge first, and returns its event as
// an I64. Elements have size bytes; count, the strides (in elements) and event are integers. An
// event that is not 0 is shared with the new copy.
func (b *Builder) AsyncCopy(to, from, count, toStride, fromStride, event Value, size int64) Value {
	args := Nodes(nil, to, from)
	for _, v := range []Value{count, toStride, fromStride, event} {
		args = Nodes(args, b.Resize(v, I64, false))
	}
	align := size & -size
	d := &code.AsyncCopyDetail{To: b.target(to, align), From: b.source(from, align), ElementSize: size}
	d.To.Site.Async, d.From.Site.Async = true, true
	return b.Results(b.EffectWith(code.AsyncCopy, d, args...), I64)[0]
}

// AsyncWait waits for the copies of the event at some index of a list. The group must Converge first.
func (b *Builder) AsyncWait(event, index Value) {
	b.Effect(code.AsyncWait, b.Resize(event, I64, false).a, b.Resize(index, I64, false).a)
}
