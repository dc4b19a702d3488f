package main

import (
	"bytes"
	"fmt"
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
	macro := regexp.MustCompile(`(?m)^#define CL_([A-Z]\w*) +(-?\d\w*|\(1 << \d+\))`)
	statuses, rest, _ := bytes.Cut(core, []byte("/* cl_bool */"))

	var out, names bytes.Buffer
	out.WriteString(banner + "package cl\n\n// The results of a call.\nconst (\n")
	_, statuses, _ = bytes.Cut(statuses, []byte("/* Error Codes */"))

	for _, m := range macro.FindAllSubmatch(statuses, -1) {
		fmt.Fprintf(&out, "%s Status = %s\n", m[1], m[2])
		fmt.Fprintf(&names, "case %s:\nreturn \"CL_%[1]s\"\n", m[1])
	}
	out.WriteString(")\n\n// The other constants.\nconst (\n")
	for _, m := range macro.FindAllSubmatch(rest, -1) {
		fmt.Fprintf(&out, "%s = %s\n", m[1], m[2])
	}
	for _, m := range macro.FindAllSubmatch(extensions, -1) {
		if slices.Contains(extensionConstants, string(m[1])) {
			fmt.Fprintf(&out, "%s = %s\n", m[1], m[2])
		}
	}
	fmt.Fprintf(&out, ")\n\nfunc (s Status) name() string {\nswitch s {\n%s}\nreturn \"\"\n}\n", &names)
	return out.Bytes(), nil
}
