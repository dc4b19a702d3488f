package main

import (
	"bytes"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"regexp"
	"slices"
)

// extensionConstants are those that the runtime needs from cl_ext.h.
var extensionConstants = []string{
	"PLATFORM_ICD_SUFFIX_KHR", "DEVICE_HALF_FP_CONFIG", "DEVICE_INTEGER_DOT_PRODUCT_CAPABILITIES_KHR",
	"DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT_PACKED_KHR", "DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT_KHR",
}

var numericMacro = regexp.MustCompile(`(?m)^#define CL_([A-Z]\w*) +(-?\d\w*|\(1 << \d+\))`)

// macros yields the name, less "CL_", and the value of each numeric macro in a header.
func macros(header []byte) iter.Seq2[string, string] {
	return func(yield func(name, value string) bool) {
		for _, match := range numericMacro.FindAllStringSubmatch(string(header), -1) {
			if !yield(match[1], match[2]) {
				return
			}
		}
	}
}

// constants returns the source of package cl, from the numeric macros of the headers in a folder.
func constants(headers string) ([]byte, error) {
	core, err := os.ReadFile(filepath.Join(headers, "cl.h"))
	if err != nil {
		return nil, err
	}
	extensions, err := os.ReadFile(filepath.Join(headers, "cl_ext.h"))
	if err != nil {
		return nil, err
	}
	statuses, rest, _ := bytes.Cut(core, []byte("/* cl_bool */"))

	var out, names bytes.Buffer
	out.WriteString(banner + "package cl\n\n// The results of a call.\nconst (\n")
	_, statuses, _ = bytes.Cut(statuses, []byte("/* Error Codes */"))

	for name, value := range macros(statuses) {
		fmt.Fprintf(&out, "%s Status = %s\n", name, value)
		fmt.Fprintf(&names, "case %s:\nreturn \"CL_%[1]s\"\n", name)
	}
	out.WriteString(")\n\n// The other constants.\nconst (\n")
	for name, value := range macros(rest) {
		fmt.Fprintf(&out, "%s = %s\n", name, value)
	}
	for name, value := range macros(extensions) {
		if slices.Contains(extensionConstants, name) {
			fmt.Fprintf(&out, "%s = %s\n", name, value)
		}
	}
	fmt.Fprintf(&out, ")\n\nfunc (s Status) name() string {\nswitch s {\n%s}\nreturn \"\"\n}\n", &names)
	return out.Bytes(), nil
}
