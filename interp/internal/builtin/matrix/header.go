package matrix

// The functions behind mma.h. They take each fragment as eight words, of which it may need fewer,
// and each of PTX's names as a constant that has its characters, the first in the lowest byte.

import (
	"encoding/binary"
	"strings"

	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/builtin/numeric"
	"github.com/oclsim/oclsim/interp/internal/emit"
)

const fragmentWords = 8

// FindHeaderFunction finds a function by its name after "__oclsim_wmma_".
func FindHeaderFunction(name string) call.Entry {
	var entry func(*arguments) []emit.Value
	switch name {
	case "load_matrix_sync":
		entry = func(args *arguments) []emit.Value { return args.asWords(args.stored().Load(args.call)) }
	case "store_matrix_sync":
		entry = func(args *arguments) []emit.Value { //nolint:unparam // every entry has results
			storeMatrix(args)
			return nil
		}
	case "mma_sync":
		entry = multiplyMatrices
	default:
		return nil
	}
	return func(c *call.Call) []emit.Value {
		c.Here.Builtin = name
		return entry(&arguments{call: c})
	}
}

func storeMatrix(args *arguments) {
	stored := args.stored()
	args.call.Require(stored.Role == Sums)
	stored.Store(args.call, args.registers(stored.Fragment))
}

func multiplyMatrices(args *arguments) []emit.Value {
	p := Product{WMMA: true, Shape: args.shape()}
	p.D = args.format()
	p.A = args.format()
	p.B = p.A
	p.C = args.format()
	if modifier := args.name(); modifier == "sat" {
		p.Saturates = true
	} else {
		p.Combine = numeric.Operator(modifier)
	}
	if !p.Exists() {
		emit.Refuse("mma_sync has no form for these fragments")
	}
	a := args.registers(p.fragment(A, p.A))
	b := args.registers(p.fragment(B, p.B))
	sums := args.registers(p.fragment(Sums, p.C))
	return args.asWords(p.Multiply(args.call, a, b, sums))
}

// arguments reads a call's arguments in order.
type arguments struct {
	call *call.Call
	read int
}

func (a *arguments) next() int {
	a.read++
	return a.read - 1
}

func (a *arguments) number() int { return int(a.call.Immediate(a.next())) }

func (a *arguments) name() string {
	characters := binary.LittleEndian.AppendUint64(nil, a.call.Immediate(a.next()))
	return strings.TrimRight(string(characters), "\x00")
}

func (a *arguments) format() Format { return Format(a.name()) }

func (a *arguments) shape() Shape { return Shape{M: a.number(), N: a.number(), K: a.number()} }

func (a *arguments) stored() Stored {
	s := Stored{Fragment: Fragment{Shape: a.shape(), Role: Role(a.name()), Format: a.format(), Padded: true}}
	s.ByRows = a.name() == "row"
	s.Start = a.call.Pointer(a.next())
	s.Stride = a.call.Scalar(a.next(), call.Only(emit.I32))
	if !s.Exists() {
		emit.Refuse("%s has no form for this fragment", a.call.Here.Builtin)
	}
	return s
}

func (a *arguments) registers(f Fragment) []emit.Value {
	words := a.call.Vector(a.next(), call.Only(emit.I32))
	return a.call.Reinterpret(words, f.Format.Register(), f.Registers())
}

func (a *arguments) asWords(registers []emit.Value) []emit.Value {
	return a.call.Reinterpret(registers, emit.I32, fragmentWords)
}
