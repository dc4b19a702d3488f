package builtin

import (
	"strconv"
	"strings"

	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/memory"
)

// Signature is a decoded symbol. It adds what IR types lack: signs, pointees and kinds of image.
type Signature struct {
	Name    string // as in the source
	Mangled bool
	Params  []Param // as many as could be decoded
}

// Param is the source type of a parameter. For a pointer, the other fields describe the pointee.
type Param struct {
	Type     emit.Type // of the scalar or the vector's elements; zero for void and named types
	Unsigned bool
	Width    int    // 1 for a scalar
	Named    string // such as "memory_order", "ocl_sampler" or "ocl_image2d_ro"
	Pointer  bool
	Space    memory.Space // by SPIR's numbers; an argument's Type has the target's own
}

// ImageType is what an image's type says of it.
type ImageType struct {
	Kind  memory.ImageKind
	Depth bool
	Mode  memory.Mode
}

// Image reports whether the parameter is an image, and of which type. SPIR 1.2's names have no
// access, and count as ReadWrite.
func (p Param) Image() (t ImageType, ok bool) {
	name, ok := strings.CutPrefix(p.Named, "ocl_image")
	for mode, suffix := range [...]string{memory.ReadWrite: "_rw", memory.ReadOnly: "_ro", memory.WriteOnly: "_wo"} {
		if stem, found := strings.CutSuffix(name, suffix); found {
			name, t.Mode = stem, memory.Mode(mode)
		}
	}
	name, t.Depth = strings.CutSuffix(strings.ReplaceAll(name, "_", ""), "depth")
	for kind, spelling := range [...]string{
		memory.Image1D: "1d", memory.Image1DBuffer: "1dbuffer", memory.Image1DArray: "1darray",
		memory.Image2D: "2d", memory.Image2DArray: "2darray", memory.Image3D: "3d",
	} {
		if t.Kind = memory.ImageKind(kind); ok && name == spelling {
			return t, true
		}
	}
	return ImageType{}, false
}

// decode reads the part of the Itanium mangling that built-ins use: a function outside any
// namespace. Any other symbol is its own name.
func decode(symbol string) Signature {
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

// A decoder numbers each type that is not a plain scalar as it ends, for back-references. All the
// qualifiers of a type, its address space included, count once together. In OpenCL C that holds
// even for the private space, which is not spelled.
type decoder struct {
	rest   string
	seen   []Param
	openCL bool // an address space has been met
}

const maxTypeDepth = 16

func (d *decoder) take(prefix string) (ok bool) {
	d.rest, ok = strings.CutPrefix(d.rest, prefix)
	return ok
}

func (d *decoder) number() int {
	rest := strings.TrimLeft(d.rest, "0123456789")
	n, err := strconv.Atoi(d.rest[:len(d.rest)-len(rest)])
	if d.rest = rest; err != nil {
		return 0
	}
	return n
}

func (d *decoder) name() (name string) {
	if n := d.number(); n <= len(d.rest) {
		name, d.rest = d.rest[:n], d.rest[n:]
	}
	return name
}

func (d *decoder) param(depth int) (p Param, ok bool) {
	if p, ok = d.scalar(); ok || d.rest == "" || depth > maxTypeDepth {
		return p, ok
	}
	switch {
	case d.take("S"):
		return d.backReference()
	case d.take("P"), d.take("R"):
		qualified := strings.IndexAny(d.rest, "UrVK") == 0
		if p, ok = d.param(depth + 1); d.openCL && !qualified {
			d.seen = append(d.seen, p)
		}
		p.Pointer = true
	case d.take("Dv"):
		width := d.number()
		d.take("_")
		p, ok = d.param(depth + 1)
		p.Width = width
	case d.take("U7_Atomic"):
		p, ok = d.param(depth + 1)
	case strings.IndexByte("UrVK", d.rest[0]) >= 0:
		space := d.qualifiers()
		p, ok = d.param(depth + 1)
		p.Space = space
	case d.take("N"):
		for p.Named = d.name(); p.Named != "" && !d.take("E"); p.Named = d.name() {
			d.seen = append(d.seen, p)
		}
		ok = p.Named != ""
	default:
		p = Param{Named: d.name(), Width: 1}
		ok = p.Named != ""
	}
	d.seen = append(d.seen, p)
	return p, ok
}

func (d *decoder) backReference() (Param, bool) {
	digits, rest, ok := strings.Cut(d.rest, "_")
	index, err := strconv.ParseUint("0"+digits, 36, 16)
	if digits != "" {
		index++
	}
	if d.rest = rest; !ok || err != nil || int(index) >= len(d.seen) {
		return Param{}, false
	}
	return d.seen[index], true
}

func (d *decoder) qualifiers() (space memory.Space) {
	for {
		switch {
		case d.take("r"), d.take("V"), d.take("K"):
		case !strings.HasPrefix(d.rest, "U7_Atomic") && d.take("U"):
			switch d.openCL = true; d.name() {
			case "AS1", "CLglobal":
				space = memory.Global
			case "AS2", "CLconstant":
				space = memory.Constant
			case "AS3", "CLlocal":
				space = memory.Local
			case "AS4", "CLgeneric":
				space = memory.Generic
			}
		default:
			return space
		}
	}
}

func (d *decoder) scalar() (Param, bool) {
	for _, s := range [...]struct {
		code     string
		t        emit.Type
		unsigned bool
	}{
		{"f", emit.F32, false}, {"i", emit.I32, false}, {"j", emit.I32, true}, {"d", emit.F64, false},
		{"l", emit.I64, false}, {"m", emit.I64, true}, {"x", emit.I64, false}, {"y", emit.I64, true},
		{"c", emit.I8, false}, {"a", emit.I8, false}, {"h", emit.I8, true},
		{"s", emit.I16, false}, {"t", emit.I16, true}, {"b", emit.I1, true}, {"v", emit.Type{}, false},
		{"Dh", emit.F16, false}, {"DF16_", emit.F16, false}, {"DF16b", emit.BF16, false},
	} {
		if d.take(s.code) {
			return Param{Type: s.t, Unsigned: s.unsigned, Width: 1}, true
		}
	}
	return Param{}, false
}
