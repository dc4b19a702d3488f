package clang_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/oclsim/oclsim/internal/front/clang"
	"github.com/oclsim/oclsim/internal/test/clangtest"
)

// eachHeader visits the headers of some sets, by the names that they are included under.
func eachHeader(t *testing.T, visit func(name, text string), sets ...string) {
	for _, set := range sets {
		folder := os.DirFS(filepath.Join("headers", set))
		err := fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			text, err := fs.ReadFile(folder, name)
			visit(name, string(text))
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
}

func TestTemplateParametersHaveReservedNames(t *testing.T) {
	parameters := regexp.MustCompile(`template <[^<>]*`)
	plainName := regexp.MustCompile(`[\w.] +([a-zA-Z]\w*) *(?:[,=]|$)`)
	seen := 0
	eachHeader(t, func(name, text string) {
		for _, list := range parameters.FindAllString(text, -1) {
			seen++
			if match := plainName.FindStringSubmatch(list); match != nil && !strings.Contains(list, "decltype") {
				t.Errorf("%s: a user's macro may be named %s, in %q", name, match[1], list)
			}
		}
	}, ".")
	if seen == 0 {
		t.Error("no template was found")
	}
}

func TestUsersMacrosLeaveTheHeadersAlone(t *testing.T) {
	clangtest.Need(t)
	var options string
	for letter := 'A'; letter <= 'Z'; letter++ {
		options += " -D" + string(letter) + "=4"
	}
	for name := range strings.FieldsSeq("Args Count Function Group Layout Length Op Pair Result Size Stages State Vec Word") {
		options += " -D" + name + "=4"
	}
	for _, language := range []clang.Language{clang.CUDA, clang.HIP} {
		var source string
		eachHeader(t, func(name, _ string) {
			isPublic := !strings.HasPrefix(name, "oclsim/")
			isPortable := name == "cooperative_groups.h" || name == "cuda_fp16.h"
			if isPublic && (isPortable || strings.HasPrefix(name, "hip") == (language == clang.HIP)) {
				source += "#include <" + name + ">\n"
			}
		}, "runtime", "sdk", "gpu")
		source += "__global__ void k(float *p) { atomicAdd(p, __shfl_sync(~0u, p[N], T)); }\n"
		unit := clang.Unit{Name: "k.cu", Text: []byte(source), Language: language, InMemory: true, Options: options}
		wantText(t, compile(t, unit), "@_Z1kPf(")
	}
}
