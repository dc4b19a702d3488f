package code

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/oclsim/oclsim/interp/internal/lanes"
	"github.com/oclsim/oclsim/program"
)

// Print returns a kernel's code as text, for people and golden tests. An instruction with a site
// is followed by its line and column in the program.
//
// A register is named by its class and number: b1 holds a bit, w2 a word and d3 two words.
// Constants stand in place of their registers, and an object is @ and its name.
func Print(k *Kernel, source *program.Program) string {
	p := &printer{kernel: k, source: source, objects: objectNames(k)}
	p.header()
	for _, f := range k.Functions {
		p.function(f)
	}
	return p.text.String()
}

type printer struct {
	kernel  *Kernel
	source  *program.Program
	objects []string // by ID
	text    strings.Builder

	// Of the function being printed:
	code      *Function
	constants map[Reg]Constant
	labels    map[int32]string
}

// objectNames adds its ID to each object whose name an earlier one has.
func objectNames(k *Kernel) []string {
	names := make([]string, len(k.Objects))
	taken := map[string]bool{}
	for id, o := range k.Objects {
		names[id] = "@" + o.Name
		if taken[o.Name] {
			names[id] += fmt.Sprint(".", id)
		}
		taken[o.Name] = true
	}
	return names
}

func (p *printer) header() {
	k := p.kernel
	fmt.Fprintf(&p.text, "kernel %s\n", k.Entry.Name)
	for id, o := range k.Objects {
		switch o.Kind {
		case NullObject:
		case ArgumentObject:
			fmt.Fprintf(&p.text, "  %s: %v, argument %d\n", p.objects[id], o.Space, o.Index)
		case SharedObject:
			fmt.Fprintf(&p.text, "  %s: %v, sized by the launch\n", p.objects[id], o.Space)
		case FunctionObject:
			fmt.Fprintf(&p.text, "  %s: function\n", p.objects[id])
		default:
			fmt.Fprintf(&p.text, "  %s: %v, %d bytes\n", p.objects[id], o.Space, o.Size)
		}
	}
	if k.UsesAddresses {
		p.text.WriteString("  objects need addresses\n")
	}
	if k.TakesTurns {
		p.text.WriteString("  groups take turns\n")
	}
	if k.OneGroup {
		p.text.WriteString("  a batch is one group\n")
	}
}

func (p *printer) function(f *Function) {
	p.code = f
	p.constants = map[Reg]Constant{}
	for _, c := range f.Constants {
		p.constants[c.Reg] = c
	}
	p.labels = labels(f)
	fmt.Fprintf(&p.text, "\nfunction %s(%s)\n", f.Name, p.list(f.Params))
	for pc := range f.Instrs {
		if label, isTarget := p.labels[int32(pc)]; isTarget {
			p.text.WriteString(label + ":\n")
		}
		in := &f.Instrs[pc]
		line := "  " + p.results(in) + p.operation(in)
		if place, known := p.placeOf(in); known {
			line = fmt.Sprintf("%-55s ; %v", line, place)
		}
		p.text.WriteString(line + "\n")
	}
}

func (p *printer) placeOf(in *Instr) (place program.Place, known bool) {
	if in.Site() == nil {
		return place, false
	}
	stack := in.Site().Stack(p.source)
	if len(stack) == 0 {
		return place, false
	}
	place = stack[0]
	if place.File != "" {
		place.File = filepath.Base(place.File)
	}
	return place, true
}

// labels names the targets of a function's edges, in order.
func labels(f *Function) map[int32]string {
	names := map[int32]string{}
	for _, edge := range f.Edges {
		names[edge.Target] = ""
	}
	count := 0
	for pc := range int32(len(f.Instrs)) {
		if _, isTarget := names[pc]; isTarget {
			count++
			names[pc] = fmt.Sprint("L", count)
		}
	}
	return names
}

func (p *printer) reg(r Reg) string {
	c, isConstant := p.constants[r]
	switch {
	case r == NoReg:
		return "_"
	case !isConstant:
		return fmt.Sprint([...]string{lanes.Bool: "b", lanes.W32: "w", lanes.W64: "d"}[p.code.Classes[r]], r)
	case c.Undefined:
		return "undef"
	case c.IsObject:
		return p.objects[c.Bits]
	}
	return number(p.code.Classes[r], c.Bits)
}

// number gives a small integer in decimal, and what may be a float or a mask in hexadecimal.
func number(class lanes.Class, bits uint64) string {
	const small = 1 << 20
	value := Signed(class, bits)
	if value >= -small && value <= small {
		return fmt.Sprint(value)
	}
	return fmt.Sprintf("%#x", bits)
}

func (p *printer) list(regs []Reg) string {
	names := make([]string, len(regs))
	for i, r := range regs {
		names[i] = p.reg(r)
	}
	return strings.Join(names, ", ")
}

func (p *printer) results(in *Instr) string {
	results := in.written()
	if len(results) == 0 {
		return ""
	}
	return p.list(results) + " = "
}

func (p *printer) operation(in *Instr) string {
	info := infoOf(in.Op)
	name := strings.ToLower(info.name)
	if qualifier := p.qualifier(in); qualifier != "" {
		name += "." + qualifier
	}
	operands := p.operands(in)
	for i := range int32(info.edges) {
		operands = append(operands, p.edge(&p.code.Edges[in.Imm+i]))
	}
	return strings.TrimSpace(name + " " + strings.Join(operands, ", "))
}

var (
	questionNames = [...]string{
		LocalID: "local_id", GroupID: "group_id", GlobalID: "global_id", LocalSize: "local_size",
		EnqueuedLocalSize: "enqueued_local_size", GlobalSize: "global_size", NumGroups: "num_groups",
		GlobalOffset: "global_offset", WorkDim: "work_dim", SubGroupSize: "sub_group_size", SharedMemSize: "shared_mem_size",
	}
	propertyNames = [...]string{
		SpaceOf: "space", ImageKind: "kind", ImageOrder: "order", ImageType: "type", ImageWidth: "width",
		ImageHeight: "height", ImageDepth: "depth", ImageLayers: "layers", ImageRowPitch: "row_pitch",
		ImageSlicePitch: "slice_pitch", ImageTexelSize: "texel_size", TextureLevels: "levels",
		TextureSamplerX: "sampler_x", TextureSamplerY: "sampler_y", TextureSamplerZ: "sampler_z", TextureBorderRed: "border_red",
		TextureBorderGreen: "border_green", TextureBorderBlue: "border_blue", TextureBorderAlpha: "border_alpha",
	}
)

// qualifier returns what follows the name of an instruction, after a dot.
func (p *printer) qualifier(in *Instr) string {
	switch d := in.Detail.(type) {
	case *AccessDetail:
		return fmt.Sprint(d.Size)
	case *AtomicDetail:
		return fmt.Sprint(d.Kind, ".", d.Size)
	case *BarrierDetail:
		return d.Scope.String()
	case *ShuffleDetail:
		return d.Scope.String()
	case *ProductDetail:
		return "product"
	case *PermuteDetail:
		return "permute"
	case *ScanDetail:
		return fmt.Sprint(d.Kind, ".", d.Scope)
	}
	switch in.Op {
	case Query:
		question, _ := in.Question()
		return questionNames[question]
	case Inspect:
		return propertyNames[in.Imm]
	}
	return ""
}

func (p *printer) operands(in *Instr) (operands []string) {
	switch d := in.Detail.(type) {
	case *AccessDetail:
		operands = []string{p.place(d)}
		if len(d.Stored) > 0 {
			operands = append(operands, p.list(d.Stored))
		}
		return operands
	case *AtomicDetail:
		return p.atomicOperands(d)
	case *CallDetail:
		if d.Callee != nil {
			return []string{d.Callee.Name + "(" + p.list(d.Args) + ")"}
		}
		return []string{p.reg(d.Pointer) + "(" + p.list(d.Args) + ")"}
	case *NativeDetail:
		return []string{d.Site.Builtin + "(" + p.list(d.Args) + ")"}
	case *ApplyDetail:
		operands = []string{fmt.Sprintf("%q", d.Func.Name)}
	case *TrapDetail:
		operands = []string{fmt.Sprintf("%q", d.Message)}
	}
	switch in.Op {
	case Query:
		_, dimension := in.Question()
		return []string{fmt.Sprint(dimension)}
	case Frame:
		return []string{p.objects[in.Imm]}
	case Enter, Step:
		return []string{fmt.Sprint(in.Imm)}
	}
	in.eachOperand(func(name string, r *Reg) {
		if name != "" {
			name += "="
		}
		operands = append(operands, name+p.reg(*r))
	})
	return operands
}

func (p *printer) atomicOperands(d *AtomicDetail) []string {
	operands := []string{p.place(&d.AccessDetail)}
	if d.Kind != AtomicLoad {
		operands = append(operands, p.reg(d.Operand))
	}
	if d.Kind == AtomicCompareExchange {
		operands = append(operands, "expected="+p.reg(d.Expected), "failed="+p.reg(d.FailedOrder))
	}
	return append(operands, "order="+p.reg(d.Order), "scope="+p.reg(d.Scope))
}

// place gives an access's object and offset in bytes: @in[16 + 4*w3<64], where 64 bounds a subscript.
func (p *printer) place(d *AccessDetail) string {
	var sum []string
	if d.Displacement != 0 || len(d.Terms) == 0 {
		sum = append(sum, fmt.Sprint(d.Displacement))
	}
	for _, t := range d.Terms {
		term := p.reg(t.Reg)
		if t.Unsigned {
			term = "zext(" + term + ")"
		}
		if t.Scale != 1 {
			term = fmt.Sprint(t.Scale, "*", term)
		}
		if t.Bound != 0 {
			term += fmt.Sprint("<", t.Bound)
		}
		sum = append(sum, term)
	}
	return p.reg(d.Object) + "[" + strings.Join(sum, " + ") + "]"
}

func (p *printer) edge(e *Edge) string {
	text := p.labels[e.Target]
	if len(e.Moves) > 0 {
		moves := make([]string, len(e.Moves))
		for i, move := range e.Moves {
			moves[i] = p.reg(move.Dst) + " = " + p.reg(move.Src)
		}
		text += "(" + strings.Join(moves, ", ") + ")"
	}
	if e.Spins {
		text += " spinning"
	}
	return text
}
