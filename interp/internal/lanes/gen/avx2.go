package main

import (
	"bytes"
	"flag"
	"fmt"
	"log"
	"os"
	"regexp"
	"slices"
	"strings"

	. "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/ir"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const chunk = 32

// writeAVX2 writes the assembly of the AVX2 and AVX-512 loops, and the Go file that declares and installs them.
func writeAVX2(stem string, ops []op) {
	s := newSource("lanes")
	s.line("//go:build !purego\n")
	s.line("import \"unsafe\"\n\nfunc installAVX2() {")
	var stubs []string
	prefix := "avx2"
	declare := func(variable, name, signature string) {
		s.line(variable + " = " + prefix + name)
		stubs = append(stubs, "func "+prefix+name+signature)
		untyped := strings.NewReplacer("unsafe.Pointer", "*byte", "Args", "byte", "Transfer", "byte", "Tile", "byte")
		TEXT(prefix+name, 0, "func"+untyped.Replace(signature))
		labelCount = 0
	}
	ConstraintExpr("!purego")
	for _, o := range ops {
		if r, ok := recipeFor(o); ok || programs[o.name] != nil {
			declare("Loops["+o.name+"]", o.name, "(x *Args)")
			writeVectorLoop(o, r)
		}
	}
	writeMemoryLoops(declare)
	writeProducts(declare)
	s.line("}\n\nfunc installAVX512() {")
	prefix = "avx512"
	writeWideMemoryLoops(declare)
	writePool()
	s.line("}\n\n" + strings.Join(stubs, "\n"))
	if err := assemble(stem + ".s"); err != nil {
		log.Fatal(err)
	}
	write(stem+".go", s)
}

// assemble has avo allocate registers and write the file, then adds the header that names fields.
func assemble(path string) error {
	if err := flag.Set("out", path); err != nil {
		return err
	}
	Generate()
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	// A machine that has AVX-512 would run the AVX2 loops without complaint.
	avx2, _, _ := bytes.Cut(text, []byte("// func avx512"))
	if beyond := regexp.MustCompile(`AVX512|\b[XY](1[6-9]|[23]\d)\b`).Find(avx2); beyond != nil {
		return fmt.Errorf("%s uses %s", path, beyond)
	}
	return os.WriteFile(path, bytes.Replace(text, []byte("#include"), []byte("#include \"go_asm.h\"\n#include"), 1), 0o644)
}

// field returns a field of the function's argument by its name in go_asm.h.
func field(argument reg.Register, name string, index int) Mem {
	return Mem{Symbol: Symbol{Name: name}, Disp: 8 * index, Base: argument}
}

func loadWord(from Op) reg.GPVirtual {
	r := GP64()
	MOVQ(from, r)
	return r
}

func finish() {
	VZEROUPPER()
	RET()
}

// vectorLoop is the state of one operation's loop.
type vectorLoop struct {
	op
	lanes  int // in a vector: 4 if any operand or the result is 64 bits wide
	args   reg.Register
	nan    Op
	source []reg.GPVirtual
}

func bitsOf(goType string) int { return map[string]int{"Bool": 1, "W32": 32, "W64": 64}[class(goType)] }

func writeVectorLoop(o op, r recipe) {
	l := &vectorLoop{op: o, lanes: 8, args: Load(Param("x"), GP64())}
	program := programs[o.name]
	if strings.Contains(o.sig, "64") || program != nil {
		l.lanes = 4
	}
	if program != nil {
		l.runProgram(program)
		return
	}
	if r.unfit != nil {
		l.guard(r.unfit)
	}
	if strings.HasPrefix(o.result(), "float") && !r.neverNaN {
		l.nan = load(quietNaN(bitsOf(o.result())))
	}
	if r.byUniform != nil {
		general := newLabel("general")
		CMPQ(field(l.args, "Args_Step", 1), U8(0))
		JNE(general)
		l.run(r.byUniform(Mem{Base: loadWord(field(l.args, "Args_Src", 1))}, general), r.inverted)
		place(general)
	}
	l.run(r.compute, r.inverted)
}

func quietNaN(width int) Mem { return every(width, pick[uint64](width, 0x7fc00000, 0x7ff8<<48)) }

// eachChunk repeats body, with the sources moving on by their steps.
func (l *vectorLoop) eachChunk(body func()) {
	var steps []Op
	l.source = nil
	for i := range l.operands() {
		l.source = append(l.source, loadWord(field(l.args, "Args_Src", i)))
		steps = append(steps, loadWord(field(l.args, "Args_Step", i)))
	}
	repeat(loadWord(field(l.args, "Args_Chunks", 0)), func() {
		body()
		for i, step := range steps {
			ADDQ(step, l.source[i])
		}
	})
}

func repeat(count Op, body func()) {
	loop := newLabel("loop")
	place(loop)
	body()
	DECQ(count)
	JNE(loop)
}

// eachVector calls f with the operands of each vector in a chunk. A Bool operand is a lane mask.
func (l *vectorLoop) eachVector(f func(first int, a, b, c Op)) {
	var word Op
	for first := 0; first < chunk; first += l.lanes {
		var v [3]Op
		for i, t := range l.operands() {
			v[i] = Mem{Base: l.source[i], Disp: first * bitsOf(t) / 8}
			if t == "bool" {
				if word == nil {
					word = do(VPBROADCASTD, v[i])
				}
				v[i] = laneMask(256/l.lanes, word, first)
			}
		}
		f(first, v[0], v[1], v[2])
	}
}

// guard hands the whole call to the portable loop if any lane is unfit for the vector one.
func (l *vectorLoop) guard(unfit vectorForm) {
	found, fit := zero(), newLabel("fit")
	l.eachChunk(func() { l.eachVector(func(_ int, a, b, c Op) { VPOR(unfit(a, b, c), found, found) }) })
	VPTEST(found, found)
	JEQ(fit)
	VZEROUPPER()
	Instruction(&ir.Instruction{Opcode: "RET", Operands: []Op{LabelRef(fmt.Sprintf("·loop%s(SB)", l.name))}, IsTerminal: true})
	place(fit)
}

func (l *vectorLoop) run(compute vectorForm, inverted bool) {
	dst := loadWord(field(l.args, "Args_Dst", 0))
	width := bitsOf(l.result())
	l.eachChunk(func() {
		var masks []Op
		l.eachVector(func(first int, a, b, c Op) {
			v := compute(a, b, c)
			if width == 1 {
				masks = append(masks, v)
			} else {
				VMOVDQU(l.pin(v), Mem{Base: dst, Disp: first * width / 8})
			}
		})
		if width == 1 {
			word := packMasks(masks)
			if inverted {
				NOTL(word)
			}
			MOVL(word, Mem{Base: dst})
		}
		ADDQ(U32(chunk*width/8), dst)
	})
	finish()
}

func (l *vectorLoop) pin(v Op) Op {
	width := bitsOf(l.result())
	switch {
	case l.nan == nil:
		return v
	case IsXMM(v):
		return half(VBLENDVPS, v, low128(l.nan), half(VCMPPS, v, v, unordered))
	}
	return choose(width, isNaN(width, v), l.nan, v)
}

// packMasks turns a chunk of comparison results into one bit a lane.
func packMasks(masks []Op) Op {
	if len(masks) == 8 {
		var narrow []Op
		for pair := range slices.Chunk(masks, 2) {
			narrow = append(narrow, do(VPERMQ, do(VPACKSSDW, pair[0], pair[1]), U8(0xd8)))
		}
		masks = narrow
	}
	bytes := do(VPACKSSWB, do(VPACKSSDW, masks[0], masks[1]), do(VPACKSSDW, masks[2], masks[3]))
	return into(GP32(), VPMOVMSKB, do(VPERMD, table(32, func(i int) int { return i/2 + i%2*4 }), bytes))
}
