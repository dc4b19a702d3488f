package lower

import (
	"cmp"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/interp/internal/flow"
	"github.com/oclsim/oclsim/program"
)

// takeArguments binds the parameters of a unit's own function: to a launch's arguments or, if
// kernel is nil, to those of a call.
func (f *frame) takeArguments(kernel *program.Kernel) {
	for i, param := range f.source.Params {
		if kernel == nil {
			f.bind(param, f.filled(param.Typ, f.parameter))
		} else {
			f.define(param.ID, param.Typ, f.kernelArgument(kernel.Params[i], param))
		}
	}
	if f.source.Sig.Variadic && kernel == nil {
		f.extras = f.parameter(f.genericPointer())
	}
	for _, field := range f.fieldsOf(f.source.Sig.Elem) {
		f.code.Results = append(f.code.Results, field.Type.Classes()...)
	}
}

func (f *frame) parameter(t emit.Type) emit.Value {
	var nodes []*flow.Node
	for _, class := range t.Classes() {
		nodes = append(nodes, f.Graph.NewParam(class))
	}
	return emit.Make(t, nodes...)
}

func (f *frame) kernelArgument(p *program.Param, param *ir.Param) []emit.Value {
	input := func(offset, size int64) emit.Value {
		f.kernel.Inputs = append(f.kernel.Inputs, code.Input{Param: p.Index, Offset: offset, Size: size})
		return f.parameter(emit.IntType(8 * int(cmp.Or(size, 8))))
	}
	read := func(fields []emit.Field) []emit.Value {
		values := make([]emit.Value, len(fields))
		for i, field := range fields {
			pieces := []emit.Value{input(field.Offset, min(field.Type.Size(), 8))}
			if rest := field.Type.Size() - 8; rest > 0 {
				pieces = append(pieces, input(field.Offset+8, rest))
			}
			values[i] = f.Extract(pieces, 0, field.Type)
		}
		return values
	}
	switch inMemory := cmp.Or(param.ByVal, param.ByRef); {
	case p.Kind == program.SamplerParam:
		sampler, t := input(0, 4), f.scalarType(param.Typ)
		if t.Kind == emit.Pointer {
			return []emit.Value{f.Offset(f.zero(t), sampler, 1)}
		}
		return []emit.Value{f.Resize(sampler, t, false)}
	case p.Kind == program.ValueParam && inMemory != nil:
		own, chunks := f.parameterCopy(param, inMemory), f.chunks(inMemory, f.layout.Size(inMemory), 4)
		f.StoreFields(own, chunks, read(chunks), emit.Access{})
		return []emit.Value{own}
	case p.Kind == program.ValueParam:
		return read(f.fieldsOf(param.Typ))
	}
	pointer := f.pointerTo(argumentIndex(p), param.Typ)
	if f.Offsets && p.Kind == program.BufferParam {
		pointer = f.Offset(pointer, input(0, 0), 1)
	}
	return []emit.Value{pointer}
}
