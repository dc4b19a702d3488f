package hpvm

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/oclsim/oclsim/internal/front/ir"
)

// stubs writes the IR of the functions that stand for a leaf's calls: one for each call, of the
// call's own type, with parameters %p0, %p1 and so on. Lowering inlines them and folds the handles,
// so a query costs what get_local_id does.
type stubs struct {
	at     *placement
	text   strings.Builder
	serial int
}

func (s *stubs) module() string {
	return s.text.String() + `declare i64 @get_local_id(i32)
declare i64 @get_group_id(i32)
declare i64 @get_global_id(i32)
declare void @barrier(i32)
declare float @floor(float)
declare float @sqrt(float)
declare float @rsqrt(float)
declare float @sin(float)
declare float @cos(float)
declare void @` + badQuerySymbol + "(i64, i32)\n"
}

func spellType(t *ir.Type) string {
	if t.Kind == ir.Pointer {
		return "ptr"
	}
	return t.String()
}

func (s *stubs) line(format string, args ...any) { fmt.Fprintf(&s.text, format+"\n", args...) }

// value writes an instruction, and returns the name of its result.
func (s *stubs) value(format string, args ...any) string {
	s.serial++
	s.line("%%v%d = %s", s.serial, fmt.Sprintf(format, args...))
	return fmt.Sprintf("%%v%d", s.serial)
}

// define writes the stub for a call. Body returns its result, or "" if it has none.
func (s *stubs) define(call *ir.Instr, body func() string) {
	var params []string
	for i, arg := range call.Args[1:] {
		params = append(params, fmt.Sprintf("%s %%p%d", spellType(arg.Type()), i))
	}
	s.serial++
	s.line("define %s @stub%d(%s) {\nentry:", spellType(call.Typ), s.serial, strings.Join(params, ", "))
	s.ret(call, body())
	s.line("}")
}

func (s *stubs) ret(call *ir.Instr, result string) {
	if call.Typ.Kind == ir.Void {
		s.line("ret void")
	} else {
		s.line("ret %s %s", spellType(call.Typ), cmp.Or(result, "zeroinitializer"))
	}
}

func (s *stubs) marker(call *ir.Instr, name string) {
	family, member, _ := strings.Cut(name, "_")
	s.define(call, func() string {
		switch family {
		case "getNode":
			return s.value("inttoptr i64 1 to ptr")
		case "getParentNode":
			return s.query(call, parentQuery, "null", func(level int) string {
				return s.value("inttoptr i64 %d to ptr", len(s.at.path)-level+1)
			})
		case "getNodeInstanceID":
			d := int(member[0] - 'x')
			return s.query(call, d, "0", func(level int) string { return s.id(level, d) })
		case "getNumNodeInstances":
			d := int(member[0] - 'x')
			return s.query(call, d, "1", func(level int) string { return fmt.Sprint(s.at.path[level].extent[d]) })
		case "barrier":
			s.line("call void @barrier(i32 3)") // local and global memory
			return ""
		case "atomic":
			return s.atomic(member)
		}
		return s.value("call float @%s(float %%p0)", name)
	})
}

func (s *stubs) atomic(operation string) string {
	switch operation {
	case "inc":
		return s.value("atomicrmw add ptr %%p0, i32 1 monotonic")
	case "dec":
		return s.value("atomicrmw sub ptr %%p0, i32 1 monotonic")
	case "cmpxchg":
		return s.value("extractvalue { i32, i1 } %s, 0", s.value("cmpxchg ptr %%p0, i32 %%p1, i32 %%p2 monotonic monotonic"))
	}
	return s.value("atomicrmw %s ptr %%p0, i32 %%p1 monotonic", operation)
}

// query returns the answer for the level of the path that a handle names. Where there is none, it
// reports that and goes on with otherwise.
func (s *stubs) query(call *ir.Instr, dimension int, otherwise string, answer func(level int) string) string {
	handle := s.value("ptrtoint ptr %%p0 to i64")
	for level, n := range s.at.path {
		if dimension < n.dims || dimension == parentQuery && level > 0 {
			s.line("br i1 %s, label %%is%d, label %%not%[2]d\nis%[2]d:", s.value("icmp eq i64 %s, %d", handle, len(s.at.path)-level), level)
			result := answer(level)
			if call.Typ.Kind == ir.Int && call.Typ.Bits < 64 {
				result = s.value("trunc i64 %s to %v", result, call.Typ)
			}
			s.ret(call, result)
			s.line("not%d:", level)
		}
	}
	s.line("call void @%s(i64 %s, i32 %d)", badQuerySymbol, handle, dimension)
	return otherwise
}

// coordinates returns where a work-item is in the leaf's grid, and which copy of the grid that is.
func (s *stubs) coordinates(d int) (own, copy string) {
	if s.at.fitsGroup() {
		return s.value("call i64 @get_local_id(i32 %d)", d), s.value("call i64 @get_group_id(i32 %d)", d)
	}
	id, extent := s.value("call i64 @get_global_id(i32 %d)", d), s.at.node().extent[d]
	if s.at.copies()[d] == 1 {
		return id, "0"
	}
	return s.value("urem i64 %s, %d", id, extent), s.value("udiv i64 %s, %d", id, extent)
}

func (s *stubs) id(level, d int) string {
	path, nearest := s.at.path, s.at.nearest()
	extent := path[level].extent
	own, copy := s.coordinates(d)
	switch {
	case extent[d] == 1 || level < s.at.pinned:
		return fmt.Sprint(s.at.idAt(level, 0)[d])
	case level == len(path)-1:
		return own
	case level == nearest && s.at.copies()[d] == extent[d]:
		return copy
	}
	_, copy = s.coordinates(2)
	stride := uint64(1) // along z, from one id to the next
	if level < nearest {
		stride = path[nearest].extent[2]
		for _, between := range path[level+1 : nearest] {
			stride *= between.extent.Volume()
		}
		for _, faster := range extent[:d] {
			stride *= faster
		}
	}
	return s.value("urem i64 %s, %d", s.value("udiv i64 %s, %d", copy, stride), extent[d])
}

// replica is placement.replicaOf in IR.
func (s *stubs) replica() string {
	extent, copies := s.at.node().extent, s.at.copies()
	mulAdd := func(x string, factor uint64, y string) string {
		return s.value("add i64 %s, %s", s.value("mul i64 %s, %d", x, factor), y)
	}
	inner, outer := "0", "0"
	for d := 2; d >= 0; d-- {
		own, copy := s.coordinates(d)
		inner, outer = mulAdd(inner, extent[d], own), mulAdd(outer, copies[d], copy)
	}
	return mulAdd(outer, extent.Volume(), inner)
}

// input writes a stub that loads the replica's value from a table with the given number of them.
func (s *stubs) input(call *ir.Instr, values uint64) {
	s.define(call, func() string {
		index := s.value("udiv i64 %s, %d", s.replica(), s.at.replicas/values)
		return s.value("load %s, ptr %s", spellType(call.Typ), s.value("getelementptr i64, ptr %%p0, i64 %s", index))
	})
}

// output writes a stub that fills the replica's row of the outputs.
func (s *stubs) output(call *ir.Instr, outputs []output) {
	s.define(call, func() string {
		row := s.value("getelementptr [%d x i64], ptr %%p0, i64 %s", 1+len(outputs), s.replica())
		s.line("store i64 1, ptr %s", row)
		for i, o := range outputs {
			if o.copyOf == nil {
				s.line("store %s %%p%d, ptr %s", spellType(o.typ), i+1, s.value("getelementptr i64, ptr %s, i64 %d", row, i+1))
			}
		}
		return ""
	})
}
