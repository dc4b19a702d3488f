package main

import (
	"bytes"
	"debug/dwarf"
	"debug/elf"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
)

var (
	flagMacro = regexp.MustCompile(`(?m)^#define cuda(\w+) \(?(-?\d\w*)\)?$`)
	errorLine = regexp.MustCompile(`(?m)^ +cuda(\w+) = \d+, // (.*)$`)
)

// cudaTypes returns the source of package cu. The C compiler lays the types out, and its debug
// information says how.
func cudaTypes() []byte {
	var w typeWriter
	w.out.WriteString(banner + "package cu\n\nimport \"unsafe\"\n\n// The flags.\nconst (\n")
	for _, match := range flagMacro.FindAllStringSubmatch(expandIncludes("driver_types.h", map[string]bool{}), -1) {
		fmt.Fprintf(&w.out, "%s = %s\n", match[1], match[2])
	}
	w.out.WriteString(")\n\nfunc (e Error) words() (name, text string) {\nswitch e {\n")
	for _, match := range errorLine.FindAllStringSubmatch(readHeader("oclsim/errors.h"), -1) {
		fmt.Fprintf(&w.out, "case %s:\nreturn %[1]q, %q\n", match[1], match[2])
	}
	w.out.WriteString("}\nreturn \"\", \"\"\n}\n")
	types, err := compiledTypes(filepath.Join(runtimeHeaders, "driver_types.h"))
	if err != nil {
		log.Fatal(err)
	}
	for _, t := range types {
		w.declare(t)
	}
	return w.out.Bytes()
}

// compiledTypes returns the enumerations, structs and unions that a header declares.
func compiledTypes(header string) ([]dwarf.Type, error) {
	folder, err := os.MkdirTemp("", "types")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	object := filepath.Join(folder, "types.o")
	log, err := exec.Command("cc", "-xc", "-g", "-fno-eliminate-unused-debug-types", "-c", header, "-o", object).CombinedOutput()
	if err != nil {
		return nil, fmt.Errorf("%w: %s", err, log)
	}
	file, err := elf.Open(object)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	data, err := file.DWARF()
	if err != nil {
		return nil, err
	}
	var types []dwarf.Type
	for entries := data.Reader(); ; {
		entry, err := entries.Next()
		if entry == nil {
			return types, err
		}
		if entry.Tag != dwarf.TagEnumerationType && entry.Tag != dwarf.TagStructType && entry.Tag != dwarf.TagUnionType {
			continue
		}
		t, err := data.Type(entry.Offset)
		if err != nil {
			return nil, err
		}
		types = append(types, t)
	}
}

// goName returns the name in package cu of a type or a constant, or "" if it has none.
func goName(c string) string {
	if c == "dim3" {
		return "Dim3"
	}
	if name, ok := strings.CutPrefix(c, "cuda"); ok {
		return name
	}
	return ""
}

func exported(member string) (name string) {
	for word := range strings.FieldsFuncSeq(member, func(r rune) bool { return r == '_' }) {
		name += strings.ToUpper(word[:1]) + word[1:]
	}
	return name
}

type typeWriter struct{ out bytes.Buffer }

func (w *typeWriter) declare(t dwarf.Type) {
	switch t := t.(type) {
	case *dwarf.EnumType:
		name := goName(t.EnumName)
		fmt.Fprintf(&w.out, "\ntype %s int32\n\nconst (\n", name)
		for _, value := range t.Val {
			fmt.Fprintf(&w.out, "%s %s = %d\n", goName(value.Name), name, value.Val)
		}
		w.out.WriteString(")\n")
	case *dwarf.StructType:
		name := goName(t.StructName)
		switch {
		case name == "" || t.Incomplete:
		case t.Kind == "union":
			w.declareUnion(t, name)
		default:
			definition := w.structType(t, name)
			fmt.Fprintf(&w.out, "\ntype %s %s\n", name, definition)
		}
	}
}

// declareUnion writes a type of the union's size, with a method for each member.
func (w *typeWriter) declareUnion(t *dwarf.StructType, name string) {
	fmt.Fprintf(&w.out, "\ntype %s struct{ _ [%d]uint64 }\n", name, t.Size()/8)
	for _, field := range t.Field {
		member := exported(field.Name)
		goType := w.goType(field.Type, name+member)
		if strings.HasPrefix(goType, "struct") {
			fmt.Fprintf(&w.out, "\ntype %s %s\n", name+member, goType)
			goType = name + member
		}
		fmt.Fprintf(&w.out, "\nfunc (u *%s) %s() *%s { return (*%[3]s)(unsafe.Pointer(u)) }\n", name, member, goType)
	}
}

func (w *typeWriter) structType(t *dwarf.StructType, name string) string {
	text := "struct {\n"
	for _, field := range t.Field {
		member := exported(field.Name)
		if member == "" {
			member = "Union"
		}
		text += member + " " + w.goType(field.Type, name+member) + "\n"
	}
	return text + "}"
}

// goType returns the Go form of a type. A union with no name is declared with the one given.
func (w *typeWriter) goType(t dwarf.Type, name string) string {
	switch t := t.(type) {
	case *dwarf.TypedefType:
		return w.goType(t.Type, name)
	case *dwarf.QualType:
		return w.goType(t.Type, name)
	case *dwarf.ArrayType:
		return fmt.Sprintf("[%d]%s", t.Count, w.goType(t.Type, name))
	case *dwarf.EnumType:
		return goName(t.EnumName)
	case *dwarf.PtrType:
		if pointee, ok := t.Type.(*dwarf.StructType); ok && pointee.Incomplete {
			return "Handle"
		}
		return "Address"
	case *dwarf.StructType:
		switch {
		case goName(t.StructName) != "":
			return goName(t.StructName)
		case t.Kind == "union":
			w.declareUnion(t, name)
			return name
		}
		return w.structType(t, name)
	case *dwarf.CharType, *dwarf.UcharType:
		return "byte"
	case *dwarf.IntType:
		return fmt.Sprint("int", 8*t.Size())
	case *dwarf.UintType:
		return fmt.Sprint("uint", 8*t.Size())
	case *dwarf.FloatType:
		return fmt.Sprint("float", 8*t.Size())
	}
	log.Fatalf("%s has the type %v, which has no Go form", name, t)
	return ""
}
