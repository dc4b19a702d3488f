package hpvm

import (
	"regexp"
	"slices"
	"strings"

	"github.com/oclsim/oclsim/internal/front/ir"
)

// HPVM's front end turns the markers of C into intrinsics, and those that describe a node into
// parts of its function: the outputs become a struct that it returns, the attributes go on its
// parameters, and the hint goes in a list of the module's. All of that is turned back here.

var intrinsicName = regexp.MustCompile(`^llvm\.(hpvm|visc)\.(.+)$`)

// renamedMarkers lists the intrinsics whose markers are named otherwise than by writing _ for a dot.
var renamedMarkers = map[string]string{
	"createNode": "createNodeND", "createNode1D": "createNodeND", "createNode2D": "createNodeND", "createNode3D": "createNodeND",
	"createEdge": "edge", "bind.input": "bindIn", "bind.output": "bindOut",
}

// A translator turns a program's intrinsics into markers.
type translator struct {
	*code
	known   map[string]marker // by symbol
	project string            // "hpvm" or "visc"
	nodes   []*ir.Function    // that intrinsics name
}

func (c *code) translateIntrinsics(known map[string]marker) {
	t := translator{code: c, known: known}
	for _, f := range ir.Of(c.Program).Functions {
		for _, in := range slices.Collect(f.Instrs()) {
			t.translateCall(in)
		}
	}
	for _, f := range t.nodes {
		if c.isInternal(f) {
			continue
		}
		t.declareLeaf(f)
		t.declareOutputs(f)
		f.Renumber()
	}
}

// declaration returns the function that stands for a marker, or nil if there is no such marker.
func (t *translator) declaration(name string) *ir.Function {
	symbol := "__" + t.project + "__" + name
	m, ok := t.known[symbol]
	if !ok {
		return nil
	}
	for f := range t.markers {
		if f.Name == symbol {
			return f
		}
	}
	f := goFunction(symbol, ir.VoidType())
	t.markers[f] = m
	return f
}

// translateCall leaves alone an intrinsic that has no marker, so that it is refused by its own name.
func (t *translator) translateCall(call *ir.Instr) {
	callee := call.Callee()
	if callee == nil || !strings.HasPrefix(callee.Name, "llvm.") {
		return
	}
	match := intrinsicName.FindStringSubmatch(callee.Name)
	if match == nil {
		return
	}
	t.project = match[1]
	name, renamed := renamedMarkers[match[2]]
	if !renamed {
		name = strings.ReplaceAll(match[2], ".", "_")
	}
	declaration := t.declaration(name)
	if declaration == nil {
		return
	}
	args := call.Arguments()
	switch {
	case name == "launch" && len(args) == 3:
		root, arguments := args[0], args[1]
		streams := args[2]
		t.noteNode(root)
		args = []ir.Value{streams, root, arguments}
	case name == "createNodeND" && len(args) > 0:
		function, extents := args[0], args[1:]
		t.noteNode(function)
		args = append([]ir.Value{count(len(extents)), function}, t.widened(call, extents)...)
	}
	call.SetCall(declaration, args...)
}

func count(n int) ir.Value { return ir.IntConst(i32, uint64(n)) }

func (t *translator) noteNode(v ir.Value) {
	f, _ := ir.WithoutCasts(v).(*ir.Function)
	if f != nil && !f.IsDeclaration() && !slices.Contains(t.nodes, f) {
		t.nodes = append(t.nodes, f)
	}
}

// builderAt returns a builder that inserts before an instruction, and in its place in the source.
func (t *translator) builderAt(in *ir.Instr) *ir.Builder {
	b := ir.NewBuilder(t.layout)
	b.Before(in)
	b.Loc, b.Pos = in.Loc, in.Pos
	return b
}

// widened returns extents of 64 bits: early releases' intrinsics take 32.
func (t *translator) widened(call *ir.Instr, extents []ir.Value) []ir.Value {
	wide := slices.Clone(extents)
	for d, extent := range extents {
		if extent.Type().Equal(i32) {
			wide[d] = t.builderAt(call).Cast(ir.ZExt, extent, i64)
			call.Block.Func.Renumber()
		}
	}
	return wide
}

// declareLeaf starts a leaf with calls of attributes and hint.
func (t *translator) declareLeaf(f *ir.Function) {
	b := t.builderAt(f.Blocks[0].Instrs[0])
	b.Pos = f.Pos
	var read, written []ir.Value
	for i, attributes := range parameterWords(f) {
		p := f.Params[i]
		both := slices.Contains(attributes, "inout")
		if both || slices.Contains(attributes, "in") {
			read = append(read, p)
		}
		if both || slices.Contains(attributes, "out") {
			written = append(written, p)
		}
	}
	b.Call(t.declaration("attributes"), slices.Concat([]ir.Value{count(len(read))}, read, []ir.Value{count(len(written))}, written)...)
	if isHintedForGPU(f) {
		b.Call(t.declaration("hint"), count(gpuTarget))
	}
}

// declareOutputs makes a leaf call return with the fields of the struct that it returns.
func (t *translator) declareOutputs(f *ir.Function) {
	result := f.Sig.Elem
	if result.Kind != ir.Struct || len(result.Fields) == 0 {
		return
	}
	for _, block := range f.Blocks {
		ret := block.Terminator()
		if ret.Op != ir.Ret {
			continue
		}
		b := t.builderAt(ret)
		args := []ir.Value{count(len(result.Fields))}
		for i := range result.Fields {
			args = append(args, fieldOf(b, ret.Args[0], i))
		}
		b.Call(t.declaration("return"), args...)
		ret.Args[0] = ir.ZeroConst(result)
	}
}

// fieldOf returns a struct's field, and if it can, as the value that was put there: a leaf that
// only passes on a parameter or a fresh block is run differently.
func fieldOf(b *ir.Builder, aggregate ir.Value, field int) ir.Value {
	seen := map[ir.Value]bool{} // unreachable code may be circular
	for !seen[aggregate] {
		seen[aggregate] = true
		insert, ok := aggregate.(*ir.Instr)
		if !ok || insert.Op != ir.InsertValue || len(insert.Indices) != 1 {
			break
		}
		before, element := insert.Args[0], insert.Args[1]
		if insert.Indices[0] == field {
			return element
		}
		aggregate = before
	}
	return b.ExtractField(aggregate, field)
}

// parameterWords returns the words of each parameter's declaration. They are read from the text,
// since the attributes in, out and inout are not LLVM's and the parser drops them.
func parameterWords(f *ir.Function) [][]string {
	_, header, _ := strings.Cut(f.Pos.LineText(), "@")
	var list []rune // without what is nested in types and attributes
	depth := 0
	for _, r := range header {
		switch {
		case strings.ContainsRune("([{<", r):
			depth++
		case strings.ContainsRune(")]}>", r):
			depth--
		case depth == 1:
			list = append(list, r)
		}
	}
	words := make([][]string, len(f.Params))
	for i, declaration := range strings.SplitN(string(list), ",", len(words)) {
		words[i] = strings.Fields(declaration)
	}
	return words
}

var gpuHints = regexp.MustCompile(`(?m)^!(?:hpvm|visc)_hint_gpu = !\{(.+)\}`)

// isHintedForGPU reports whether the text of a function's module lists it among those for a GPU.
func isHintedForGPU(f *ir.Function) bool {
	if f.Pos.Text == nil {
		return false
	}
	text := f.Pos.Text.Content
	list := gpuHints.FindStringSubmatch(text)
	entry := regexp.MustCompile(`(?m)^(!\d+) = !\{.* @"?` + regexp.QuoteMeta(f.Name) + `"?\}`).FindStringSubmatch(text)
	return list != nil && entry != nil && slices.Contains(strings.Split(list[1], ", "), entry[1])
}
