package hpvm

import (
	"fmt"
	"strings"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/program"
)

var (
	i32 = ir.IntType(32)
	i64 = ir.IntType(64)
	ptr = ir.PointerType(0)
)

func word(n uint64) *ir.Const { return ir.IntConst(i64, n) }

// stubPlace is where all stubs are. It is one of oclsim's own files, so findings name their callers.
var stubPlace = ir.Pos{Text: &ir.Text{Name: program.EmbeddedDir + "/hpvm.ll"}, Line: 1, Col: 1}

// A stubBuilder makes the functions that stand for a leaf's calls: one for each call, of the call's
// own type. Lowering inlines them and folds the handles, so a query costs what get_local_id does.
type stubBuilder struct {
	*ir.Builder
	at       *placement
	stub     *ir.Function // that is being built
	count    int
	builtins map[string]*ir.Function
}

func newStubBuilder(layout *ir.Layout, at *placement) *stubBuilder {
	s := &stubBuilder{Builder: ir.NewBuilder(layout), at: at, builtins: map[string]*ir.Function{}}
	s.Pos = stubPlace
	return s
}

func signatureFor(result *ir.Type, args []ir.Value) *ir.Type {
	params := make([]*ir.Type, len(args))
	for i, arg := range args {
		params[i] = arg.Type()
	}
	return ir.FuncType(result, params...)
}

// begin starts a stub that takes the given arguments, and returns its parameters.
func (s *stubBuilder) begin(result *ir.Type, args []ir.Value) []*ir.Param {
	s.count++
	s.stub = ir.NewFunction(fmt.Sprint("stub", s.count), signatureFor(result, args))
	s.stub.Pos = stubPlace
	s.stub.Optimized = true // it keeps no variables in memory
	s.AtEnd(s.stub.AddBlock("entry"))
	return s.stub.Params
}

// ret ends a block of the stub. A program may declare a marker with a result that it lacks, which
// is then zero, or with a narrower one.
func (s *stubBuilder) ret(result ir.Value) {
	switch t := s.stub.Sig.Elem; {
	case t.Kind == ir.Void:
		s.Ret(nil)
	case result == nil:
		s.Ret(ir.ZeroConst(t))
	case t.Kind == ir.Int && t.Bits < result.Type().Bits:
		s.Ret(s.Cast(ir.Trunc, result, t))
	default:
		s.Ret(result)
	}
}

// callBuiltin calls one of the engine's built-ins, or one of the run's Go functions.
func (s *stubBuilder) callBuiltin(name string, result *ir.Type, args ...ir.Value) ir.Value {
	if s.builtins[name] == nil {
		s.builtins[name] = ir.NewFunction(name, signatureFor(result, args))
	}
	return s.Call(s.builtins[name], args...)
}

// ignore makes a call do nothing.
func (s *stubBuilder) ignore(call *ir.Instr) {
	s.begin(call.Typ, nil)
	s.ret(nil)
	call.SetCall(s.stub)
}

// implement redirects the call of a marker to a stub that does its work.
func (s *stubBuilder) implement(call *ir.Instr, marker string) {
	params := s.begin(call.Typ, call.Arguments())
	s.ret(s.markerBody(marker, params))
	call.SetCall(s.stub, call.Arguments()...)
}

// markerBody returns the marker's result, or nil if it has none.
func (s *stubBuilder) markerBody(marker string, params []*ir.Param) ir.Value {
	family, member, _ := strings.Cut(marker, "_")
	d := strings.Index("xyz", member) // of a query
	switch family {
	case "getNode":
		return s.handle(len(s.at.path) - 1)
	case "getParentNode":
		s.query(params[0], parentQuery, func(level int) ir.Value { return s.handle(level - 1) })
		return nil
	case "getNumDims":
		s.query(params[0], dimensionsQuery, func(level int) ir.Value { return word(uint64(s.at.path[level].dims)) })
		return nil
	case "getNodeInstanceID":
		s.query(params[0], d, func(level int) ir.Value { return s.id(level, d) })
		return word(0)
	case "getNumNodeInstances":
		s.query(params[0], d, func(level int) ir.Value { return word(s.at.path[level].extent[d]) })
		return word(1)
	case "barrier":
		const localAndGlobalFence = 3
		s.callBuiltin("barrier", ir.VoidType(), ir.IntConst(i32, localAndGlobalFence))
		return nil
	case "atomic":
		return s.atomic(member, params[0], params[1:])
	}
	return s.callBuiltin(marker, params[0].Typ, params[0]) // a math function
}

func (s *stubBuilder) atomic(operation string, address ir.Value, operands []*ir.Param) ir.Value {
	one := ir.IntConst(i32, 1)
	switch operation {
	case "inc":
		return s.AtomicRMW("add", address, one, ir.Monotonic)
	case "dec":
		return s.AtomicRMW("sub", address, one, ir.Monotonic)
	case "cmpxchg":
		expected, replacement := operands[0], operands[1]
		return s.ExtractField(s.CmpXchg(address, expected, replacement, ir.Monotonic, ir.Monotonic), 0)
	}
	return s.AtomicRMW(operation, address, operands[0], ir.Monotonic)
}

// handle returns the handle of the node at a level of the path.
func (s *stubBuilder) handle(level int) ir.Value {
	return s.Cast(ir.IntToPtr, word(s.at.handleAt(level)), ptr)
}

// query has the stub return the answer for the level of the path that a handle names. Where there
// is none, the stub reports that and goes on.
func (s *stubBuilder) query(node ir.Value, dimension int, answer func(level int) ir.Value) {
	handle := s.Cast(ir.PtrToInt, node, i64)
	for level, n := range s.at.path {
		hasAnswer := dimension < n.dims || dimension == dimensionsQuery || dimension == parentQuery && level > 0
		if !hasAnswer {
			continue
		}
		match := s.stub.AddBlock(fmt.Sprint("is", level))
		next := s.stub.AddBlock(fmt.Sprint("not", level))
		s.CondBr(s.ICmp(ir.IntEQ, handle, word(s.at.handleAt(level))), match, next)
		s.AtEnd(match)
		s.ret(answer(level))
		s.AtEnd(next)
	}
	s.callBuiltin(badQuerySymbol, ir.VoidType(), handle, ir.IntConst(i32, uint64(dimension)))
}

// coordinates returns where a work-item is in the leaf's grid, and which copy of the grid that is.
func (s *stubBuilder) coordinates(d int) (own, gridCopy ir.Value) {
	get := func(name string) ir.Value { return s.callBuiltin(name, i64, ir.IntConst(i32, uint64(d))) }
	if s.at.fitsGroup() {
		return get("get_local_id"), get("get_group_id")
	}
	id := get("get_global_id")
	if s.at.copies()[d] == 1 {
		return id, word(0)
	}
	extent := word(s.at.node().extent[d])
	return s.Binary(ir.URem, id, extent), s.Binary(ir.UDiv, id, extent)
}

// id is placement.idAt in IR, for one dimension.
func (s *stubBuilder) id(level, d int) ir.Value {
	path, nearest := s.at.path, s.at.nearest()
	extent := path[level].extent
	own, gridCopy := s.coordinates(d)
	switch {
	case extent[d] == 1 || level < s.at.pinned:
		return word(s.at.idAt(level, 0)[d])
	case level == len(path)-1:
		return own
	case level == nearest && s.at.copies()[d] == extent[d]:
		return gridCopy
	}
	_, gridCopy = s.coordinates(2)
	stride := uint64(1) // along z, from one id to the next
	if level < nearest {
		stride = path[nearest].extent[2]
		for _, between := range path[level+1 : nearest] {
			stride *= between.extent.Volume()
		}
		for _, faster := range extent[:d] {
			stride *= faster
		}
	}
	return s.Binary(ir.URem, s.Binary(ir.UDiv, gridCopy, word(stride)), word(extent[d]))
}

// replica is placement.replicaOf in IR.
func (s *stubBuilder) replica() ir.Value {
	extent, copies := s.at.node().extent, s.at.copies()
	mulAdd := func(x ir.Value, factor uint64, y ir.Value) ir.Value {
		return s.Binary(ir.Add, s.Binary(ir.Mul, x, word(factor)), y)
	}
	var inner, outer ir.Value = word(0), word(0)
	for d := 2; d >= 0; d-- {
		own, gridCopy := s.coordinates(d)
		inner = mulAdd(inner, extent[d], own)
		outer = mulAdd(outer, copies[d], gridCopy)
	}
	return mulAdd(outer, extent.Volume(), inner)
}

// input returns a stub that loads the replica's value from a table with the given number of them.
func (s *stubBuilder) input(t *ir.Type, table ir.Value, values uint64) *ir.Function {
	params := s.begin(t, []ir.Value{table})
	index := s.Binary(ir.UDiv, s.replica(), word(s.at.replicas/values))
	s.ret(s.Load(t, s.GetElementPtr(i64, params[0], index)))
	return s.stub
}

// output redirects a call of return to a stub that fills the replica's row of a table.
func (s *stubBuilder) output(call *ir.Instr, table ir.Value, outputs []output) {
	args := append([]ir.Value{table}, returnedValues(call)...)
	params := s.begin(call.Typ, args)
	rows, values := params[0], params[1:]
	row := s.GetElementPtr(ir.ArrayType(int64(rowWords(outputs)), i64), rows, s.replica())
	s.Store(word(1), row)
	for port, o := range outputs {
		if o.copyOf == nil {
			s.Store(values[port], s.GetElementPtr(i64, row, word(uint64(1+port))))
		}
	}
	s.ret(nil)
	call.SetCall(s.stub, args...)
}
