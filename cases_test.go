package oclsim_test

import (
	"path/filepath"
	"testing"

	"github.com/oclsim/oclsim/internal/clang/clangtest"
	"github.com/oclsim/oclsim/oclsimtest"
)

func TestCases(t *testing.T) {
	clangtest.Need(t)
	for _, language := range []string{"opencl", "cuda", "hip"} {
		t.Run(language, func(t *testing.T) {
			oclsimtest.Cases{Threads: []int{1, 2, 16}}.Run(t, filepath.Join("testdata", "cases", language))
		})
	}
}
