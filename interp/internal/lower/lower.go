// Package lower turns the IR that a kernel reaches into flat code.
//
// Source is compiled unoptimised, since an optimiser deletes and invents the very accesses that are
// to be checked. Lowering wins the speed back in ways that keep every check: it inlines calls, takes
// vectors and aggregates apart, keeps in registers the private variables whose address goes nowhere,
// and folds, shares and hoists pure arithmetic.
package lower

import (
	"fmt"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/oclsim/oclsim/internal/front/describe"
	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp/internal/builtin"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/interp/internal/flow"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/program"
)

// Options chooses among the forms of a kernel's code.
type Options struct {
	// Blocks announces each basic block and each way out of a branch.
	Blocks bool
	// Debug lets a debugger stop at each instruction, and keeps every value for it.
	Debug bool
	// Marked says which results to mark.
	Marked plugins.Marks
	// Offsets lets pointer arguments point into their buffers, not only at the start.
	Offsets bool
	// StrictAlignment gives each variable only the alignment that it declares.
	StrictAlignment bool
	// Branches keeps every branch at which lanes may part, for an order that preempts them there.
	Branches bool
}

// Externals finds the entry for a function that the program's user supplies, or returns nil.
type Externals func(*ir.Function) builtin.Entry

type lowerer struct {
	Options
	program   *program.Program
	layout    *ir.Layout
	externals Externals
	kernel    *code.Kernel

	facts        map[*ir.Function]*facts
	fields       map[*ir.Type][]emit.Field
	scalarCounts map[*ir.Type]int
	wideScalars  map[*ir.Type]bool
	functions    map[*ir.Function]*code.Function
	queue        []*code.Function
	objects
	atomics     []globalAtomic
	problems    []problem
	refused     map[emit.Refusal]bool
	operations  int // in the functions reached so far
	loweredSize int // of the finished units
}

type problem struct {
	text  string
	place program.Place
}

func newLowerer(p *program.Program, externals Externals, options Options) *lowerer {
	return &lowerer{
		Options: options, program: p, layout: ir.Of(p).Layout, externals: externals,
		kernel: &code.Kernel{}, facts: map[*ir.Function]*facts{}, fields: map[*ir.Type][]emit.Field{},
		functions: map[*ir.Function]*code.Function{}, refused: map[emit.Refusal]bool{},
		scalarCounts: map[*ir.Type]int{}, wideScalars: map[*ir.Type]bool{},
	}
}

// Kernel lowers a kernel and all that it reaches. Its error lists everything that cannot be run.
func Kernel(k *program.Kernel, externals Externals, options Options) (_ *code.Kernel, err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = ourFault(k, fmt.Sprintf("%v\n%s", fault, debug.Stack()))
		}
	}()
	l := newLowerer(k.Program, externals, options)
	l.startObjects(k)
	l.kernel.Entry = &code.Function{Name: k.Name, Source: ir.Of(k)}
	l.function(l.kernel.Entry, k)
	l.initialize()
	for len(l.queue) > 0 {
		f := l.queue[0]
		l.queue = l.queue[1:]
		l.function(f, nil)
		l.initialize()
	}
	if len(l.problems) > 0 {
		return nil, l.refusal(k)
	}
	l.settleOrder()
	l.settlePhases()
	l.layOut()
	l.agreeWithPlainCode(k)
	if err := code.Verify(l.kernel); err != nil {
		return nil, ourFault(k, err.Error())
	}
	return l.kernel, nil
}

func ourFault(k *program.Kernel, cause string) error {
	return fmt.Errorf("internal error, a fault of oclsim and not of kernel %s: %s", k.Name, cause)
}

// function lowers the entry of a kernel or, if that is nil, a function that is really called.
func (l *lowerer) function(f *code.Function, kernel *program.Kernel) {
	u := &unit{lowerer: l, Builder: emit.NewBuilder(), code: f, isKernel: kernel != nil, lateAllocas: map[*flow.Node]*ir.Instr{}}
	if l.Marked != 0 {
		u.Marks = &l.kernel.Marks
	}
	l.kernel.Functions = append(l.kernel.Functions, f)
	root := u.newFrame(f.Source, nil, nil)
	place := func() program.Place { return l.placeOf(f.Source) }
	entered := l.attempt(place, func() {
		root.checkSize()
		root.takeArguments(kernel)
	})
	if !entered {
		return
	}
	root.body()
	l.loweredSize += u.size()
	if len(l.problems) > 0 {
		return
	}
	if !u.Graph.Shape() {
		text := fmt.Sprintf("loops nest deeper than the limit of %d", flow.MaxLoopDepth)
		l.problems = append(l.problems, problem{text, place()})
		return
	}
	u.optimize()
	u.finish()
}

// optimize takes variables and addresses out of memory and integers, and drops needless checks.
func (u *unit) optimize() {
	u.Graph.Simplify()
	for round := 0; round < maxPromotionRounds && !u.Debug; round++ {
		if !u.promote() && !u.unrollTiles() {
			break
		}
		u.Graph.Simplify()
	}
	if u.pruneChecks() {
		u.Graph.Simplify()
	}
	if u.carryObjects() {
		u.Graph.Simplify()
	}
}

// finish works out what the checks need to know of an optimised unit, and assembles it.
func (u *unit) finish() {
	u.Graph.FindLoops()
	u.refuseKeptAllocas()
	steering := u.Graph.Steering()
	retries := u.noteRetries(steering)
	carriesPointers := u.endCarriedPointers()
	if retries || carriesPointers {
		u.Graph.Simplify()
		u.Graph.FindLoops()
	}
	u.describeSites()
	u.relaxVolatiles(steering)
	u.makeSelects()
	u.Graph.Assemble(u.code, u.objectID, u.waits)
	u.noteLoops()
}

// makeSelects turns small branches into selects. Where lanes may wait for one another, which loops
// count as waiting depends on what their branches test, so those stay.
func (u *unit) makeSelects() {
	const rounds, largestGraph = 3, 50_000
	waits := func(b *flow.Block) bool { return slices.ContainsFunc(b.Nodes, u.waits) }
	if u.Branches || u.Debug || u.Graph.Size() > largestGraph {
		return
	}
	all := !slices.ContainsFunc(u.Graph.Blocks, waits)
	for round := 0; round < rounds && u.Graph.MakeSelects(all); round++ {
		u.Graph.Simplify()
	}
}

// callee returns the code of a function that is really called, which is lowered later.
func (l *lowerer) callee(source *ir.Function) *code.Function {
	f := l.functions[source]
	if f == nil {
		f = &code.Function{Name: describe.FunctionName(source), Source: source}
		l.functions[source] = f
		l.queue = append(l.queue, f)
	}
	return f
}

func (l *lowerer) placeOf(f *ir.Function) program.Place {
	return describe.Stack(l.program, f.Blocks[0].Instrs[0])[0]
}

// A consequence is the panic for an operand whose own instruction was refused.
type consequence struct{}

// attempt runs build, and notes a problem if that refuses.
func (l *lowerer) attempt(place func() program.Place, build func()) (ok bool) {
	defer func() {
		switch refusal := recover().(type) {
		case nil, consequence:
		case emit.Refusal:
			if !l.refused[refusal] {
				l.refused[refusal] = true
				l.problems = append(l.problems, problem{string(refusal), place()})
			}
		default:
			panic(refusal)
		}
	}()
	build()
	return true
}

// Error says why a kernel cannot be run.
type Error struct{ text string }

func (e *Error) Error() string { return e.text }

func (l *lowerer) refusal(k *program.Kernel) error {
	const most = 50
	var text strings.Builder
	fmt.Fprintf(&text, "cannot run kernel %s:", k.Name)
	for _, p := range l.problems[:min(len(l.problems), most)] {
		fmt.Fprintf(&text, "\n%v: %s", p.place, p.text)
	}
	if more := len(l.problems) - most; more > 0 {
		fmt.Fprintf(&text, "\nand %d more", more)
	}
	return &Error{text.String()}
}

// A unit is one function of the flat code, with all that is inlined into it.
type unit struct {
	*lowerer
	*emit.Builder
	code       *code.Function
	isKernel   bool
	homes      int
	translated int // instructions
	unrolled   int // effects that were added so
	// lateAllocas gives, by object, the allocas that have no lifetime markers and are not in an entry block.
	lateAllocas map[*flow.Node]*ir.Instr
}

func (u *unit) here() program.Place { return u.placeOfSite(&u.Here) }

func (l *lowerer) placeOfSite(site *plugins.Site) program.Place {
	if stack := site.Stack(l.program); len(stack) > 0 {
		return stack[0]
	}
	return describe.Stack(l.program, ir.Of(site))[0]
}
