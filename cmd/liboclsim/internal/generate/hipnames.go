package main

import (
	"path"
	"regexp"
	"strings"
)

var (
	localInclude = regexp.MustCompile(`(?m)^#include "(.*)"\n`)
	cudaPrefix   = regexp.MustCompile(`\b(__|make_)?cuda([A-Z])`)
	// unwanted matches comments, and the lines that make a file a header of its own or announce CUDA.
	unwanted = regexp.MustCompile(`(?m)^(//.*|#pragma once|#define __\w+_H__)\n|^#ifndef CUDART_VERSION\n.*\n#endif\n| //.*`)
)

// sharedHeaders are those that name nothing after CUDA.
var sharedHeaders = map[string]bool{"host_defines.h": true, "vector_types.h": true, "vector_functions.h": true}

// hipNames returns cuda_runtime.h, with all that it includes, under HIP's names. They are real
// declarations and not macros, since portable programs define CUDA's names as macros for them.
func hipNames() []byte {
	text := expandIncludes("cuda_runtime.h", map[string]bool{})
	text = unwanted.ReplaceAllString(text, "")
	text = strings.NewReplacer(
		"cudaDevAttr", "hipDeviceAttribute", "enum cudaError {", "enum hipError_t {", "CUDA_", "HIP_",
		"CUstream_st", "ihipStream_t", "CUevent_st", "ihipEvent_t",
	).Replace(text)
	text = cudaPrefix.ReplaceAllString(text, "${1}hip$2")
	text = regexp.MustCompile(`\n\n+`).ReplaceAllString(text, "\n")
	return []byte(banner + "#pragma once\n" + text)
}

func expandIncludes(name string, seen map[string]bool) string {
	if seen[name] {
		return ""
	}
	seen[name] = true
	if sharedHeaders[name] {
		return `#include "../` + name + "\"\n"
	}
	return localInclude.ReplaceAllStringFunc(readHeader(name), func(line string) string {
		included := localInclude.FindStringSubmatch(line)[1]
		return expandIncludes(path.Join(path.Dir(name), included), seen)
	})
}
