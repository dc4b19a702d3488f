package hpvm

import (
	"fmt"
	"slices"
	"strings"

	"github.com/oclsim/oclsim/internal/base/usertext"
	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp"
)

// A role is a set of the kinds of code.
type role uint8

const (
	inHost role = 1 << iota
	inInternal
	inLeaf
)

func (r role) String() string {
	return map[role]string{inHost: "host code", inInternal: "an internal node", inLeaf: "a leaf", inInternal | inLeaf: "a node"}[r]
}

// A marker is one of HPVM's calls.
type marker struct {
	name  string // without its prefix
	roles role
	// signature has a letter for the result and then for each operand: v is void, p a pointer, n any
	// integer, w one of 32 bits and f a float. A final * stands for any more.
	signature string
	// do makes the call. It is nil for those that a leaf's kernel has in its own code.
	do func(*run, *interp.Call)
}

func onHost(do func(*host, *interp.Call)) func(*run, *interp.Call) {
	return func(r *run, c *interp.Call) { do(r.host, c) }
}

func onTracker(do func(*tracker, *interp.Call)) func(*run, *interp.Call) {
	return func(r *run, c *interp.Call) { do(r.tracker, c) }
}

func onGraph(do func(*graph, *interp.Call)) func(*run, *interp.Call) {
	return func(r *run, c *interp.Call) {
		g := r.recording
		g.call = c
		do(g, c)
		g.call = nil
	}
}

func markers() []marker {
	all := []marker{
		{"init", inHost, "v", onHost((*host).initialize)},
		{"cleanup", inHost, "v", onHost((*host).cleanup)},
		{"launch", inHost, "pnpp", onHost((*host).launchGraph)},
		{"wait", inHost, "vp", onHost((*host).wait)},
		{"push", inHost, "vpp", onHost((*host).push)},
		{"pop", inHost, "pp", onHost((*host).pop)},
		{"trackMemory", inHost, "vpn", onTracker((*tracker).track)},
		{"requestMemory", inHost, "vpn", (*run).request},
		{"untrackMemory", inHost, "vp", onTracker((*tracker).untrack)},
		{"hint", inInternal | inLeaf, "vn", func(*run, *interp.Call) {}},
		{"attributes", inInternal | inLeaf, "vn*", (*run).checkAttributeCounts},
		{"createNodeND", inInternal, "pnp*", onGraph((*graph).createNode)},
		{"bindIn", inInternal, "vpnnn", onGraph((*graph).bindIn)},
		{"bindOut", inInternal, "vpnnn", onGraph((*graph).bindOut)},
		{"edge", inInternal, "pppnnnn", onGraph((*graph).edge)},
		{"malloc", inLeaf, "pn", (*run).allocateBlock},
		{"getNode", inLeaf, "p", nil},
		{"getParentNode", inLeaf, "pp", nil},
		{"getNumDims", inLeaf, "np", nil},
		{"return", inLeaf, "vn*", nil},
		{"barrier", inLeaf, "v", nil},
		{"atomic_cmpxchg", inLeaf, "wpww", nil},
	}
	for _, family := range [...]struct{ prefix, names, signature string }{
		{"getNodeInstanceID_", "x y z", "np"}, {"getNumNodeInstances_", "x y z", "np"},
		{"atomic_", "add sub xchg and or xor min max umin umax", "wpw"}, {"atomic_", "inc dec", "wp"},
		{"", "floor sqrt rsqrt sin cos", "ff"},
	} {
		for name := range strings.FieldsSeq(family.names) {
			all = append(all, marker{family.prefix + name, inLeaf, family.signature, nil})
		}
	}
	return all
}

// projects are the names that HPVM has had.
var projects = [...]string{"hpvm", "visc"}

// symbols returns the names by which programs call the marker.
func (m marker) symbols() (symbols []string) {
	for _, project := range projects {
		symbols = append(symbols, "__"+project+"__"+m.name)
		if verb, ok := strings.CutSuffix(m.name, "Memory"); ok {
			symbols = append(symbols, "llvm_"+project+"_"+verb+"_mem")
		}
	}
	return symbols
}

// misfit says what is wrong with the types of a call, which a (...) prototype lets through.
func (m marker) misfit(call *ir.Instr) string {
	fits := func(letter byte, t *ir.Type) bool {
		switch letter {
		case 'p':
			return t.Kind == ir.Pointer
		case 'f':
			return t.Kind == ir.Float
		}
		return t.Kind == ir.Int && (t.Bits == 32 || letter == 'n' && t.Bits <= 64)
	}
	letters, open := strings.CutSuffix(m.signature[1:], "*")
	symbol := call.Callee().Name
	operands := call.Arguments()
	if len(operands) < len(letters) || len(operands) > len(letters) && !open {
		return fmt.Sprintf("%s takes %s, not %d", symbol, usertext.Count(len(letters), "operand"), len(operands))
	}
	for i := range len(letters) {
		if !fits(letters[i], operands[i].Type()) {
			return fmt.Sprintf("operand %d of %s cannot be %s", i, symbol, typeName(operands[i].Type()))
		}
	}
	if m.signature[0] != 'v' && call.Typ.Kind != ir.Void && !fits(m.signature[0], call.Typ) {
		return fmt.Sprintf("%s is declared to return %s, which it does not", symbol, typeName(call.Typ))
	}
	return ""
}

func typeName(t *ir.Type) string {
	if t.Kind == ir.Pointer {
		return "a pointer"
	}
	if name := t.ScalarName(); name[0] != 'i' {
		return "a " + name
	}
	return "an " + t.ScalarName()
}

// The functions that edited and generated code calls. No C program can name them.
const (
	reserveSymbol  = "oclsim.reserve"
	releaseSymbol  = "oclsim.release"
	finishSymbol   = "oclsim.finish"
	badQuerySymbol = "oclsim.badQuery"
)

// goFunction declares one of those, or another function that takes any arguments.
func goFunction(symbol string, result *ir.Type) *ir.Function {
	signature := ir.FuncType(result)
	signature.Variadic = true
	return ir.NewFunction(symbol, signature)
}

func (r *run) externals() []interp.External {
	all := []interp.External{
		{Name: reserveSymbol, Do: r.reserveVariable},
		{Name: releaseSymbol, Do: r.releaseVariable},
		{Name: finishSymbol, Do: r.host.finish},
		{Name: badQuerySymbol, Do: r.reportQuery},
	}
	for _, project := range projects { // the timers that HPVM's front end adds measure nothing here
		for _, timer := range [...]string{"initializeTimerSet", "switchToTimer", "printTimerSet"} {
			all = append(all, interp.External{Name: "llvm_" + project + "_" + timer, Do: func(*interp.Call) {}, ReadOnly: true})
		}
	}
	for f, m := range r.code.markers {
		all = append(all, interp.External{Name: f.Name, Do: func(c *interp.Call) { r.call(m, c) }})
	}
	return slices.Clip(all)
}

func (r *run) role() role {
	switch {
	case r.placed != nil:
		return inLeaf
	case r.recording != nil:
		return inInternal
	}
	return inHost
}

// call checks a marker's call, and makes it.
func (r *run) call(m marker, c *interp.Call) {
	symbol := c.Site().Builtin
	problem := m.misfit(ir.Of(c.Site()))
	switch {
	case m.roles&r.role() == 0:
		misuse(c, "%s is called in %v, but belongs in %v", symbol, r.role(), m.roles)
	case problem != "":
		misuse(c, "%s", problem)
		c.Abort(r.stop("a malformed call"))
	case m.do == nil:
		c.Abort(fmt.Errorf("%s is reached through a function pointer, which is not supported", symbol))
	case m.roles == inHost:
		if m.name != "init" {
			r.host.checkInitialized(c)
		}
		m.do(r, c)
		r.hostChecker.resubscribe(c)
	default:
		m.do(r, c)
	}
}

// Handles are small addresses, which are in no object. Those of streams lie below these.
const (
	firstGraphHandle = 1 << 21
	firstNodeHandle  = 1 << 23
	nodeHandles      = 1 << 23
)

// setPointer sets a call's result, unless it was declared to have none.
func setPointer(c *interp.Call, p interp.Pointer) {
	if c.Result().Type().Kind == ir.Pointer {
		c.Result().SetPointer(p)
	}
}
