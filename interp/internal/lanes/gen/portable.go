package main

import (
	"fmt"
	"strings"
)

func portableSource(ops []op) *source {
	s := newSource("lanes")
	s.line("import (\n\"math\"\n\"math/bits\"\n\"unsafe\"\n)\n\n// The operations.\nconst (")
	for i, o := range ops {
		if i == 0 {
			s.line(o.name + " Op = iota")
		} else {
			s.line(o.name)
		}
	}
	s.line("NumOps\n)\n\n// Infos describes each operation.\nvar Infos = [NumOps]Info{")
	for _, o := range ops {
		var classes []string
		for _, t := range o.operands() {
			classes = append(classes, class(t))
		}
		s.line(fmt.Sprintf("%s: {%[1]q, %d, [3]Class{%s}, %s, %s, %t, %t, %t, %t},", o.name, len(classes),
			strings.Join(classes, ", "), class(o.result()), o.rule,
			strings.Contains(o.traits, "commutes"), strings.Contains(o.traits, "costly"),
			strings.HasPrefix(o.sig, "float"), strings.HasPrefix(o.result(), "float")))
	}
	s.line("}\n\nvar portable = [NumOps]Loop{")
	for _, o := range ops {
		s.line(fmt.Sprintf("%s: loop%[1]s,", o.name))
	}
	s.line("}\n\n// Scalar applies op to one lane. Values are zero-extended from their class.")
	s.line("func Scalar(op Op, a, b, c uint64) uint64 {\nswitch op {")
	for _, o := range ops {
		s.line(fmt.Sprintf("case %s:\nreturn %s", o.name, scalarCall(o, "", [3]string{"a", "b", "c"})))
	}
	s.line("}\npanic(\"no such operation\")\n}")
	for _, o := range ops {
		writeFunction(s, o)
		writeLoop(s, o)
	}
	return s
}

func goType(t string) string { return strings.Replace(t, "word", "uint32", 1) }

func parameters(o op) string {
	var params []string
	for i, t := range o.operands() {
		params = append(params, fmt.Sprintf("%c %s", 'a'+i, goType(t)))
	}
	return strings.Join(params, ", ")
}

func writeFunction(s *source, o op) {
	result := goType(o.result())
	body := o.expr
	if width, ok := strings.CutPrefix(result, "float"); ok {
		if programs[o.name] == nil {
			s.line(fmt.Sprintf("\nfunc compute%s(%s) %s { return %s }", o.name, parameters(o), result, body))
		}
		result = "uint" + width
		body = "pin" + width + "(" + body + ")"
	}
	s.line(fmt.Sprintf("\n// Do%s is %[1]s for one lane.\nfunc Do%[1]s(%s) %s { return %s }",
		o.name, parameters(o), result, body))
}

// scalarCall returns an expression that applies o to three uint64 expressions and gives a uint64.
func scalarCall(o op, qualifier string, operands [3]string) string {
	var args []string
	for i, t := range o.operands() {
		switch x := operands[i]; t {
		case "bool":
			args = append(args, x+" != 0")
		case "float32":
			args = append(args, "math.Float32frombits(uint32("+x+"))")
		case "float64":
			args = append(args, "math.Float64frombits("+x+")")
		case "uint64":
			args = append(args, x)
		default:
			args = append(args, goType(t)+"("+x+")")
		}
	}
	call := qualifier + "Do" + o.name + "(" + strings.Join(args, ", ") + ")"
	switch o.result() {
	case "bool":
		return "uint64(" + qualifier + "Bit(" + call + "))"
	case "int32":
		return "uint64(uint32(" + call + "))"
	case "uint64", "float64":
		return call
	}
	return "uint64(" + call + ")"
}

// writeLoop writes the portable loop. A chunk is an array, so it has no bounds checks, and is
// unrolled by eight because Go's compiler unrolls nothing.
func writeLoop(s *source, o op) {
	s.line(fmt.Sprintf("\nfunc loop%s(x *Args) {", o.name))
	for i := range o.operands() {
		s.line(fmt.Sprintf("p%d, step%[1]d := x.Src[%[1]d], x.Step[%[1]d]", i))
	}
	s.line("dst := x.Dst\nfor n := range uintptr(x.Chunks) {")
	for i, t := range o.operands() {
		if class(t) == "Bool" {
			s.line(fmt.Sprintf("%c := *(*uint32)(unsafe.Add(p%d, n*step%[2]d))", 'a'+i, i))
		} else {
			s.line(fmt.Sprintf("%c := (*[Chunk]%s)(unsafe.Add(p%d, n*step%[3]d))", 'a'+i, t, i))
		}
	}
	arguments := func(k int) string {
		var args []string
		for i, t := range o.operands() {
			switch name := string(rune('a' + i)); t {
			case "word":
				args = append(args, name)
			case "bool":
				args = append(args, fmt.Sprintf("%s>>i&%d != 0", name, 1<<k))
			default:
				args = append(args, fmt.Sprintf("%s[i+%d]", name, k))
			}
		}
		return "(" + strings.Join(args, ", ") + ")"
	}
	unrolled := func(statement func(k int) string, end string) {
		s.line("for i := 0; i <= Chunk-8; i += 8 {")
		for k := range 8 {
			s.line(statement(k))
		}
		s.line(end + "}")
	}
	result := o.result()
	column := fmt.Sprintf("d := (*[Chunk]%s)(unsafe.Add(dst, n*unsafe.Sizeof([Chunk]%[1]s{})))", result)
	switch result {
	case "word":
		s.line("*(*uint32)(unsafe.Add(dst, n*4)) = Do" + o.name + arguments(0))
	case "bool":
		s.line("var d uint32")
		unrolled(func(k int) string { return fmt.Sprintf("r%d := Bit(Do%s%s)", k, o.name, arguments(k)) },
			"d |= (r0 + 2*r1 + 4*(r2+2*r3) + 16*(r4+2*r5+4*(r6+2*r7))) << i\n")
		s.line("*(*uint32)(unsafe.Add(dst, n*4)) = d")
	case "float32", "float64":
		s.line(column)
		if programs[o.name] != nil {
			writeProgramCalls(s, o)
			break
		}
		// One test of the sum finds any NaN among eight results.
		unrolled(func(k int) string {
			return fmt.Sprintf("r%d := compute%s%s\nd[i+%[1]d] = r%[1]d", k, o.name, arguments(k))
		},
			"if sum := r0 + r1 + (r2 + r3) + (r4 + r5 + (r6 + r7)); sum != sum {\npinEach(d[i:i+8])\n}\n")
	default:
		s.line(column)
		unrolled(func(k int) string { return fmt.Sprintf("d[i+%d] = Do%s%s", k, o.name, arguments(k)) }, "")
	}
	s.line("}\n}")
}
