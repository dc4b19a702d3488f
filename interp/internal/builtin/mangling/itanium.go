package mangling

import (
	"strconv"
	"strings"

	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/memory"
)

// Decode reads the part of the Itanium mangling that built-ins use: a function outside any
// namespace. Any other symbol is its own name.
func Decode(symbol string) Signature {
	rest, mangled := strings.CutPrefix(symbol, "_Z")
	d := decoder{rest: rest}
	name := d.name()
	if !mangled || name == "" {
		return Signature{Name: symbol}
	}
	s := Signature{Name: name, Mangled: true}
	for d.rest != "" && d.rest != "v" {
		p, ok := d.param(0)
		if !ok {
			break
		}
		s.Params = append(s.Params, p)
	}
	return s
}

// A decoder numbers each type that is not a plain scalar as it ends, for the substitutions that
// refer back to it. All the qualifiers of a type, its address space included, count once together.
// In OpenCL C that holds even for the private space, which is not written.
type decoder struct {
	rest          string
	substitutions []Param
	openCL        bool // an address space has been read
}

const maxTypeDepth = 16

func (d *decoder) take(prefix string) (ok bool) {
	d.rest, ok = strings.CutPrefix(d.rest, prefix)
	return ok
}

func (d *decoder) atQualifier() bool { return strings.IndexAny(d.rest, "UrVK") == 0 }

func (d *decoder) number() int {
	rest := strings.TrimLeft(d.rest, "0123456789")
	digits := strings.TrimSuffix(d.rest, rest)
	d.rest = rest
	n, err := strconv.Atoi(digits)
	if err != nil {
		return 0
	}
	return n
}

// name reads a length and that many characters.
func (d *decoder) name() string {
	length := d.number()
	if length > len(d.rest) {
		return ""
	}
	name := d.rest[:length]
	d.rest = d.rest[length:]
	return name
}

func (d *decoder) param(depth int) (Param, bool) {
	p, ok := d.scalar()
	if ok || d.rest == "" || depth > maxTypeDepth {
		return p, ok
	}
	switch {
	case d.take("S"):
		return d.substitution()
	case d.take("P"), d.take("R"):
		qualified := d.atQualifier()
		p, ok = d.param(depth + 1)
		if d.openCL && !qualified { // the pointee in the private space
			d.substitutions = append(d.substitutions, p)
		}
		p.Pointer = true
	case d.take("Dv"):
		width := d.number()
		d.take("_")
		p, ok = d.param(depth + 1)
		p.Width = width
	case d.take("U7_Atomic"):
		p, ok = d.param(depth + 1)
	case d.atQualifier():
		space := d.qualifiers()
		p, ok = d.param(depth + 1)
		p.Space = space
	case d.take("N"):
		p = d.nestedName()
		ok = p.Named != ""
	default:
		p = Param{Named: d.name(), Width: 1}
		ok = p.Named != ""
	}
	d.substitutions = append(d.substitutions, p)
	return p, ok
}

// nestedName returns the type with the last name before an E. The scopes before it are numbered too.
func (d *decoder) nestedName() Param {
	for {
		p := Param{Named: d.name()}
		if p.Named == "" || d.take("E") {
			return p
		}
		d.substitutions = append(d.substitutions, p)
	}
}

// substitution reads what follows the S of S_, S0_, S1_ and so on, which count in base 36.
func (d *decoder) substitution() (Param, bool) {
	digits, rest, ok := strings.Cut(d.rest, "_")
	d.rest = rest
	index, err := strconv.ParseUint("0"+digits, 36, 16)
	if digits != "" {
		index++
	}
	if !ok || err != nil || int(index) >= len(d.substitutions) {
		return Param{}, false
	}
	return d.substitutions[index], true
}

var addressSpaces = map[string]memory.Space{
	"AS1": memory.Global, "CLglobal": memory.Global,
	"AS2": memory.Constant, "CLconstant": memory.Constant,
	"AS3": memory.Local, "CLlocal": memory.Local,
	"AS4": memory.Generic, "CLgeneric": memory.Generic,
}

// qualifiers skips restrict, volatile and const, and returns the address space among them.
func (d *decoder) qualifiers() memory.Space {
	space := memory.Private
	for {
		switch {
		case d.take("r"), d.take("V"), d.take("K"):
		case !strings.HasPrefix(d.rest, "U7_Atomic") && d.take("U"):
			d.openCL = true
			if named, ok := addressSpaces[d.name()]; ok {
				space = named
			}
		default:
			return space
		}
	}
}

var scalarCodes = [...]struct {
	code     string
	t        emit.Type
	unsigned bool
}{
	{"f", emit.F32, false}, {"i", emit.I32, false}, {"j", emit.I32, true}, {"d", emit.F64, false},
	{"l", emit.I64, false}, {"m", emit.I64, true}, {"x", emit.I64, false}, {"y", emit.I64, true},
	{"c", emit.I8, false}, {"a", emit.I8, false}, {"h", emit.I8, true},
	{"s", emit.I16, false}, {"t", emit.I16, true}, {"b", emit.I1, true}, {"v", emit.Type{}, false},
	{"Dh", emit.F16, false}, {"DF16_", emit.F16, false}, {"DF16b", emit.BF16, false},
}

func (d *decoder) scalar() (Param, bool) {
	for _, s := range scalarCodes {
		if d.take(s.code) {
			return Param{Type: s.t, Unsigned: s.unsigned, Width: 1}, true
		}
	}
	return Param{}, false
}
