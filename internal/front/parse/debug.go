package parse

import (
	"cmp"
	"slices"

	"github.com/oclsim/oclsim/internal/front/ir"
)

// maxDebugDepth bounds chains of scopes, inlined calls and types. Each else-if adds a scope.
const maxDebugDepth = 10_000

// A debugReader decodes each node once. Its maps are keyed by where a node starts.
type debugReader struct {
	*parser
	level     int
	locSlab   slab[ir.Loc]
	locs      []*ir.Loc // by node number
	otherLocs map[int32]*ir.Loc
	files     map[int32]*ir.File
	units     map[int32]*ir.File
	scopes    map[int32]*ir.Scope
	variables map[int32]*ir.Variable
	types     map[int32]*ir.SourceType
	pointees  map[*ir.SourceType]ref // of the pointers in unfilled
	unfilled  []*ir.SourceType
}

func (p *parser) readDebugInfo() {
	d := &debugReader{
		parser: p, locs: make([]*ir.Loc, len(p.nodeStarts.dense)), otherLocs: map[int32]*ir.Loc{},
		files: map[int32]*ir.File{}, scopes: map[int32]*ir.Scope{}, variables: map[int32]*ir.Variable{},
		types: map[int32]*ir.SourceType{}, pointees: map[*ir.SourceType]ref{}, units: map[int32]*ir.File{},
	}
	for _, n := range p.instrNotes {
		n.on.Loc = d.location(n.ref)
	}
	for i := range p.bindingNotes {
		d.completeBinding(&p.bindingNotes[i])
	}
	for _, n := range p.globalNotes {
		n.on.Var = d.variable(n.ref)
	}
	for _, notes := range p.functions {
		for _, a := range notes.attachments {
			if a.name == "dbg" {
				notes.fn.Scope = d.scope(a.ref)
				d.nameParameters(notes.fn, a.ref)
			}
		}
	}
	d.fillPointees()
}

// open decodes a node that others may be reached through. The caller closes it.
func (d *debugReader) open(r ref) node {
	d.level++
	if d.level > maxDebugDepth {
		d.failAt(r.at, "debug information is circular, or deeper than the limit of %d levels", maxDebugDepth)
	}
	return d.node(r)
}

func (d *debugReader) close(n node) {
	d.release(n)
	d.level--
}

// once returns what decode makes of a node, which is nil for null.
func once[T any](d *debugReader, known map[int32]*T, r ref, decode func(node) *T) *T {
	if !r.exists() {
		return nil
	}
	start := d.start(r)
	v, ok := known[start]
	if !ok {
		n := d.open(r)
		v = decode(n)
		known[start] = v
		d.close(n)
	}
	return v
}

// location is the busiest decoder, so it looks in a slice before it tries a map.
func (d *debugReader) location(r ref) *ir.Loc {
	decode := func(n node) *ir.Loc {
		loc := d.locSlab.one()
		loc.Line, loc.Col = int(n.count("line")), int(n.count("column"))
		loc.Scope = d.scope(n.ref("scope"))
		if loc.Scope == nil || n.kind != "DILocation" {
			d.failAt(r.at, "expected a !DILocation whose scope is in a function")
		}
		loc.InlinedAt = d.location(n.ref("inlinedAt"))
		return loc
	}
	if !r.exists() || r.id < 0 || int(r.id) >= len(d.locs) {
		return once(d, d.otherLocs, r, decode)
	}
	if d.locs[r.id] == nil {
		n := d.open(r)
		d.locs[r.id] = decode(n)
		d.close(n)
	}
	return d.locs[r.id]
}

func (d *debugReader) file(r ref) *ir.File {
	return once(d, d.files, r, func(n node) *ir.File {
		f := &ir.File{Name: n.text("filename"), Dir: n.text("directory"), Source: n.text("source")}
		d.module.Files = append(d.module.Files, f)
		return f
	})
}

// unit returns a compile unit's file, which nothing else names if #line renames all its code.
func (d *debugReader) unit(r ref) *ir.File {
	return once(d, d.units, r, func(n node) *ir.File {
		d.module.Triton = d.module.Triton || n.text("producer") == "triton"
		return d.file(n.ref("file"))
	})
}

// scope returns nil for a scope outside any function.
func (d *debugReader) scope(r ref) *ir.Scope {
	return once(d, d.scopes, r, func(n node) *ir.Scope {
		if n.kind != "DISubprogram" && n.kind != "DILexicalBlock" && n.kind != "DILexicalBlockFile" {
			return nil
		}
		s := &ir.Scope{File: d.file(n.ref("file")), Line: int(n.count("line")), Col: int(n.count("column"))}
		if n.kind == "DISubprogram" {
			s.Symbol = n.text("linkageName")
			s.Function = cmp.Or(n.text("name"), s.Symbol)
			d.unit(n.ref("unit"))
			return s
		}
		s.Parent = d.scope(n.ref("scope"))
		if s.Parent == nil {
			return nil
		}
		s.Function = s.Parent.Function
		s.Symbol = s.Parent.Symbol
		if s.File == nil {
			s.File = s.Parent.File
		}
		if n.kind == "DILexicalBlockFile" && s.File == s.Parent.File { // it only holds a discriminator
			return s.Parent
		}
		return s
	})
}

func (d *debugReader) variable(r ref) *ir.Variable {
	return once(d, d.variables, r, func(n node) *ir.Variable {
		if n.kind == "DIGlobalVariableExpression" {
			return d.variable(n.ref("var"))
		}
		return &ir.Variable{
			Name: n.text("name"), Type: d.sourceType(n.ref("type")), Scope: d.scope(n.ref("scope")),
			File: d.file(n.ref("file")), Line: int(n.count("line")), Arg: int(n.count("arg")),
		}
	})
}

// nameParameters gives a function's parameters their variables, if the two correspond one to one.
func (d *debugReader) nameParameters(f *ir.Function, subprogram ref) {
	params := f.Params
	if len(params) > 0 && params[0].SRet != nil {
		params = params[1:]
	}
	vars := make([]*ir.Variable, len(params))
	surplus := false
	consider := func(v *ir.Variable) {
		switch {
		case v == nil || v.Arg == 0 || v.Scope != f.Scope:
		case v.Arg > len(vars):
			surplus = true
		default:
			vars[v.Arg-1] = v
		}
	}
	for _, in := range f.Blocks[0].Instrs {
		for _, b := range in.Bindings {
			consider(b.Var)
		}
	}
	if f.Kernel && slices.Contains(vars, nil) { // the optimiser leaves no binding of an unused one
		n := d.node(subprogram)
		retained := d.node(n.ref("retainedNodes"))
		for _, entry := range retained.fields {
			consider(d.variable(entry.ref))
		}
		d.release(retained)
		d.release(n)
	}
	if !surplus && (f.Kernel || !slices.Contains(vars, nil)) {
		for i, param := range params {
			param.Var = vars[i]
		}
	}
}
