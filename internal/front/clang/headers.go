package clang

import (
	"embed"
	"hash/crc32"
	"io"
	"io/fs"
	"path"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/oclsim/oclsim/program"
)

//go:embed headers
var headers embed.FS

// forwarders returns the SDK's headers that have no text of their own, with the embedded header that
// each stands for. Those whose contents are always included stand for none.
func forwarders(l Language) map[string]string {
	switch l {
	case CUDA:
		return map[string]string{
			"cuda.h": "", "cuda_runtime.h": "", "cuda_runtime_api.h": "", "cuda_profiler_api.h": "",
			"device_launch_parameters.h": "", "device_functions.h": "", "device_atomic_functions.h": "",
			"builtin_types.h": "", "driver_types.h": "", "math_functions.h": "", "vector_types.h": "", "vector_functions.h": "",
			"cuda_fp16.h": "oclsim/fp16.h", "cuda_bf16.h": "oclsim/bf16.h",
			"cooperative_groups.h": "oclsim/groups.h", "cooperative_groups/reduce.h": "oclsim/groups.h",
			"cooperative_groups/scan.h": "oclsim/groups.h", "cooperative_groups/memcpy_async.h": "oclsim/groups.h",
		}
	case HIP:
		return map[string]string{
			"hip/hip_runtime.h": "", "hip/hip_runtime_api.h": "", "hip/hip_common.h": "", "hip/hip_vector_types.h": "",
			"hip/device_functions.h": "", "hip/math_functions.h": "",
			"hip/hip_fp16.h": "oclsim/fp16.h", "hip/hip_bfloat16.h": "hip/hip_bf16.h",
			"hip/hip_cooperative_groups.h": "oclsim/groups.h",
		}
	}
	return nil
}

// eachHeader visits a language's embedded headers, named from their set on: "cuda/prelude.h".
func eachHeader(l Language, visit func(name string, content fs.File) error) error {
	for _, set := range l.headerSets() {
		err := fs.WalkDir(headers, path.Join("headers", set), func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return nil //nolint:nilerr // a set may be empty
			}
			file, err := headers.Open(name)
			if err != nil {
				return err
			}
			return visit(strings.TrimPrefix(name, "headers/"), file)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// headersDigest changes when a language's embedded headers do. Every warm run pays for it, hence
// a checksum and not a cryptographic hash.
func headersDigest(l Language) string {
	var digest []byte
	buffer := make([]byte, 4096)
	_ = eachHeader(l, func(name string, content fs.File) error { // embedded files cannot fail
		sum := crc32.NewIEEE()
		_, err := io.CopyBuffer(sum, content, buffer)
		digest = strconv.AppendUint(append(digest, name...), uint64(sum.Sum32()), 16)
		return err
	})
	return string(digest)
}

// writeHeaders copies a language's embedded headers to dir, and returns the flags that find them.
func writeHeaders(dir string, l Language) ([]string, error) {
	var flags []string
	sets := l.headerSets()
	for _, set := range sets {
		flags = append(flags, "-isystem", filepath.Join(dir, set))
	}
	for name, target := range forwarders(l) {
		if target != "" {
			target = "#include <" + target + ">\n"
		}
		if err := writeUnder(dir, path.Join(sets[0], name), []byte(target)); err != nil {
			return nil, err
		}
	}
	err := eachHeader(l, func(name string, content fs.File) error {
		if name == sets[0]+"/prelude.h" {
			flags = append(flags, "-include", filepath.Join(dir, name))
		}
		text, err := io.ReadAll(content)
		if err != nil {
			return err
		}
		return writeUnder(dir, name, text)
	})
	return flags, err
}

// markEmbeddedFiles moves clang's own headers under program.EmbeddedDir in the debug information,
// and empties the embedded text of all that are there: reports never show it. A prefix map cannot
// do the former, as only starting clang would tell where its headers are.
func markEmbeddedFiles(ir string) string {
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
