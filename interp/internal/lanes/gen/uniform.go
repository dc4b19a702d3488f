package main

import (
	"fmt"
	"log"
	"os"
	"strings"
)

// uniformSource fills the engine's scalar loop with a case for each operation that is mere
// arithmetic. One that makes a call would have the whole loop keep its state on the stack.
func uniformSource(template string, ops []op) *source {
	text, err := os.ReadFile(template)
	if err != nil {
		log.Fatal(err)
	}
	var cases strings.Builder
	for _, o := range ops {
		if o.makesCall() {
			continue
		}
		fmt.Fprintf(&cases, "case lanes.%s:\n", o.name)
		if len(o.operands()) == 3 {
			cases.WriteString("c := registerAt(regs, in.C)\nif c.Flags != 0 {\ngoto done\n}\n")
		}
		fmt.Fprintf(&cases, "v = %s\n", scalarCall(o, "lanes.", [3]string{"a.Bits", "b.Bits", "c.Bits"}))
		if o.result() == "bool" {
			cases.WriteString("goto compared\n")
		}
	}
	s := newSource("interp")
	s.WriteString(strings.Replace(string(text), "//CASES\n", cases.String(), 1))
	return s
}

// makesCall reports whether an operation's scalar form is more than a few instructions.
func (o op) makesCall() bool {
	for _, quick := range []string{"FAdd", "FSub", "FMul", "FDiv", "FSqrt", "FEq", "FLt", "FLe", "S32ToF", "U32ToF", "F32ToF64", "F64ToF32"} {
		if strings.HasPrefix(o.name, quick) {
			return false
		}
	}
	return strings.Contains(o.sig, "float") || strings.HasPrefix(o.name, "Popcount")
}
