package nvcc_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/oclsim/oclsim/internal/front/nvcc"
)

func namesOptionsFile(word string) bool {
	return strings.Contains(word, "@") || strings.Contains(word, "optf") || strings.Contains(word, "options-file")
}

func FuzzCommandLine(f *testing.F) {
	f.Add(`-c a.cu -o a.o -gencode 'arch=compute_80,code=[sm_80,"compute_80"]' -Xcompiler=-fPIC,-O2 -DX=a\\,b -rdc=true`, false)
	f.Add(`-x cu b.cpp -arch=native -MD -MF b.d -MT b.o --std c++17 -I include -lcudart -Xlinker -rpath,. -maxrregcount 32`, false)
	f.Add(`--offload-arch=gfx90a:xnack- -fgpu-rdc -shared c.hip d.cpp -Wl,-z,now -isystem x`, true)
	f.Fuzz(func(t *testing.T, line string, isHIP bool) {
		words, err := nvcc.Split(line)
		if err != nil || slices.ContainsFunc(words, namesOptionsFile) {
			return
		}
		dialect := nvcc.NVCC
		if isHIP {
			dialect = nvcc.HIPCC
		}
		command, err := nvcc.Parse(dialect, words)
		if (command == nil) == (err == nil) {
			t.Errorf("got the command %v and the error %v", command, err)
		}
	})
}
