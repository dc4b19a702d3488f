package toolkit

import (
	"embed"
	"io/fs"
	"strings"

	"github.com/oclsim/oclsim/internal/base/usertext"
	"github.com/oclsim/oclsim/internal/front/nvcc"
)

//go:embed files
var fixed embed.FS

// A file is one of the toolkit's, apart from its headers.
type file struct {
	name, text string
	mode       fs.FileMode
}

// libraries are the names that the runtime library is linked under. The headers of those that it
// does not implement refuse each call.
const libraries = `cudart cuda cublas cublasLt cufft cufftw curand cusparse cusolver cudnn nccl nvrtc nvJitLink nvToolsExt nvidia-ml
	amdhip64 hipblas`

func contents(command, library string) []file {
	script := func(name, body string) file { return file{"bin/" + name, "#!/bin/sh\n" + body + "\n", 0o777} }
	start := "exec " + usertext.ShellQuote(command) + " cc "
	files := []file{
		script("nvcc", start+`--driver-mode=nvcc "$@"`),
		script("hipcc", start+`--driver-mode=hipcc "$@"`),
		script("amdclang++", start+`--driver-mode=hipcc "$@"`), // CMake will not have a compiler called hipcc
		script("rocm_agent_enumerator", "echo "+nvcc.DefaultHIPArch),
		script("amdgpu-arch", "echo "+nvcc.DefaultHIPArch),
		script("__nvcc_device_query", "printf "+strings.TrimPrefix(nvcc.DefaultCUDAArch, "sm_")),
		{"version.json", `{"cuda": {"name": "oclsim", "version": "` + CUDAVersion + `"}}` + "\n", 0o666},
	}
	const emptyArchive = "!<arch>\n"
	for _, name := range []string{"cudadevrt", "culibos"} {
		files = append(files, file{"lib64/lib" + name + ".a", emptyArchive, 0o666})
	}
	if library != "" {
		linkerScript := `INPUT("` + library + `")` + "\n"
		for name := range strings.FieldsSeq(libraries) {
			files = append(files,
				file{"lib64/lib" + name + ".so", linkerScript, 0o666},
				file{"lib64/lib" + name + "_static.a", linkerScript, 0o666})
		}
	}
	return append(files, fixedFiles()...)
}

func fixedFiles() []file {
	var files []file
	_ = fs.WalkDir(fixed, "files", func(path string, entry fs.DirEntry, _ error) error { // embedded files cannot fail
		if entry.IsDir() {
			return nil
		}
		text, err := fixed.ReadFile(path)
		f := file{name: strings.TrimPrefix(path, "files/"), mode: 0o666}
		f.text = strings.ReplaceAll(string(text), "@HIP_VERSION@", HIPVersion)
		if strings.HasPrefix(f.name, "bin/") {
			f.mode = 0o777
		}
		files = append(files, f)
		return err
	})
	return files
}
