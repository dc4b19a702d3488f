package clang

import (
	"embed"
	"errors"
	"hash/crc32"
	"io"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/oclsim/oclsim/program"
)

//go:embed all:headers
var headers embed.FS

// The folders under headers/ are sets. Of those that CUDA and HIP see, runtime declares the calls
// that oclsim implements and sdk the rest of what a toolkit's include folder has: any C or C++
// compiler can read these two. The device's side is in gpu, and what differs in cuda and hip.
// Those in cccl adapt the user's CCCL.

// aliases returns the headers of a set that have no text of their own, with the header that each
// stands for, if any.
func aliases(set string) map[string]string {
	switch set {
	case "gpu":
		return map[string]string{
			"cooperative_groups.h": "oclsim/groups.h", "cooperative_groups/reduce.h": "oclsim/groups.h",
			"cooperative_groups/scan.h": "oclsim/groups.h", "cooperative_groups/memcpy_async.h": "oclsim/groups.h",
			"cuda_pipeline_primitives.h": "cuda_pipeline.h", "cuda_awbarrier_primitives.h": "cuda_awbarrier.h",
			"hip/hip_cooperative_groups.h": "oclsim/groups.h",
		}
	case "sdk":
		return map[string]string{
			// The prelude has what these declare, and host compilers see none of it.
			"device_functions.h": "", "device_atomic_functions.h": "", "math_functions.h": "", "common_functions.h": "",
			"sm_20_atomic_functions.h": "", "sm_20_intrinsics.h": "", "sm_30_intrinsics.h": "", "sm_32_intrinsics.h": "",
			"sm_35_intrinsics.h": "", "sm_60_atomic_functions.h": "", "sm_61_intrinsics.h": "",
			"hip/device_functions.h": "", "hip/math_functions.h": "", "hip/hip_common.h": "",

			"cooperative_groups/reduce.h": "cooperative_groups.h", "cooperative_groups/scan.h": "cooperative_groups.h",
			"cooperative_groups/memcpy_async.h": "cooperative_groups.h", "hip/hip_cooperative_groups.h": "cooperative_groups.h",
			"device_launch_parameters.h": "vector_types.h", "device_types.h": "host_defines.h",
			"cuda_device_runtime_api.h": "cuda_runtime_api.h", "cuda_occupancy.h": "cuda_runtime_api.h",
			"cuda_fp16.hpp": "cuda_fp16.h", "cuda_bf16.hpp": "cuda_bf16.h",
			"cublas_v2.h": "cublas_api.h", "cudaProfiler.h": "cuda.h", "cudaTypedefs.h": "cuda.h", "cufftXt.h": "cufft.h",
			"cusparse_v2.h": "cusparse.h", "cusolver_common.h": "cusolverDn.h",
			"nvToolsExt.h": "nvtx3/nvToolsExt.h", "nvToolsExtCuda.h": "nvtx3/nvToolsExt.h", "nvToolsExtCudaRt.h": "nvtx3/nvToolsExt.h",
			"nvtx3/nvToolsExtCuda.h": "nvtx3/nvToolsExt.h", "nvtx3/nvToolsExtCudaRt.h": "nvtx3/nvToolsExt.h",
			"hipblas.h": "hipblas/hipblas.h", "hiprand_kernel.h": "hiprand/hiprand_kernel.h",
			"hip/hip_fp16.h": "cuda_fp16.h", "hip/hip_bfloat16.h": "hip/hip_bf16.h",
			"hip/hip_vector_types.h": "vector_functions.h", "hip/hip_version.h": "hip/hip_runtime_api.h",
		}
	}
	return nil
}

// eachHeader visits the headers of a set, by the names that they are included under.
func eachHeader(set string, visit func(name string, text io.Reader) error) error {
	targets := aliases(set)
	for _, name := range slices.Sorted(maps.Keys(targets)) {
		text := ""
		if targets[name] != "" {
			text = "#include <" + targets[name] + ">\n"
		}
		if err := visit(name, strings.NewReader(text)); err != nil {
			return err
		}
	}
	root := path.Join("headers", set)
	return fs.WalkDir(headers, root, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return nil //nolint:nilerr // a set may be empty
		}
		file, err := headers.Open(name)
		if err != nil {
			return err
		}
		return visit(strings.TrimPrefix(name, root+"/"), file)
	})
}

// HeadersDigest changes when a language's embedded headers do. Every warm run pays for it, hence
// a checksum and not a cryptographic hash.
func HeadersDigest(l Language) string {
	var digest []byte
	buffer := make([]byte, 4096)
	for _, set := range l.headerSets() {
		_ = eachHeader(set, func(name string, text io.Reader) error { // embedded files cannot fail
			sum := crc32.NewIEEE()
			_, err := io.CopyBuffer(sum, text, buffer)
			digest = strconv.AppendUint(append(digest, name...), uint64(sum.Sum32()), 16)
			return err
		})
	}
	return string(digest)
}

func writeSet(dir, set string) error {
	return eachHeader(set, func(name string, content io.Reader) error {
		text, err := io.ReadAll(content)
		if err != nil {
			return err
		}
		return writeUnder(dir, name, text)
	})
}

// WriteHeaders copies a language's embedded headers to dir, each set to a folder of its own.
func WriteHeaders(dir string, l Language) error {
	for _, set := range l.headerSets() {
		if err := writeSet(filepath.Join(dir, set), set); err != nil {
			return err
		}
	}
	return nil
}

// WriteHostHeaders copies to dir the headers of CUDA and HIP that any compiler can read.
func WriteHostHeaders(dir string) error {
	return errors.Join(writeSet(dir, "sdk"), writeSet(dir, "runtime")) // the latter wins, as on the search path
}

// HeaderFlags returns the arguments with which clang uses the headers that WriteHeaders put in dir.
func HeaderFlags(dir string, l Language) []string {
	flags := []string{"-ffile-prefix-map=" + dir + "=" + program.EmbeddedDir}
	sets := l.headerSets()
	for _, set := range sets {
		if set == "cccl" {
			flags = append(flags, CCCLFlags(dir)...)
		} else {
			flags = append(flags, "-isystem", filepath.Join(dir, set))
		}
	}
	if _, err := fs.Stat(headers, path.Join("headers", sets[0], "prelude.h")); err == nil {
		flags = append(flags, "-include", filepath.Join(dir, sets[0], "prelude.h"))
	}
	return flags
}

// CCCLFlags returns the arguments with which any compiler uses the headers in dir that adapt CCCL.
// They must come before a copy that the user names.
func CCCLFlags(dir string) []string { return []string{"-I", filepath.Join(dir, "cccl")} }

// MarkEmbeddedFiles moves clang's own headers under program.EmbeddedDir in the debug information,
// and empties the embedded text of all that are there, which reports never show, and of the
// system's. A prefix map cannot do the former, as only starting clang would tell where its headers are.
func MarkEmbeddedFiles(ir string) string {
	const opening = `!DIFile(filename: "`
	var out strings.Builder
	out.Grow(len(ir))
	for {
		before, rest, found := strings.Cut(ir, " = "+opening)
		out.WriteString(before)
		if !found {
			return out.String()
		}
		fields, after, _ := strings.Cut(rest, "\n")
		name, fields, _ := strings.Cut(fields, `"`)
		if inside, ok := clangHeader(strings.ReplaceAll(name, `\\`, "/")); ok {
			name = program.EmbeddedDir + "/clang/" + inside
		}
		if kept, _, ok := strings.Cut(fields, `, source: "`); ok && program.IsEmbedded(name) {
			fields = kept + `, source: " ")`
		} else if ok && installed(name) {
			fields = kept + ")"
		}
		out.WriteString(" = " + opening + name + `"` + fields + "\n")
		ir = after
	}
}

// clangHeader returns the name of a file inside .../clang/VERSION/include.
func clangHeader(file string) (string, bool) {
	_, rest, _ := strings.Cut(file, "/clang/")
	version, inside, found := strings.Cut(rest, "/include/")
	return inside, found && version != "" && strings.Trim(version, "0123456789.") == ""
}
