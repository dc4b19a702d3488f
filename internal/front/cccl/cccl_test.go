package cccl_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/oclsim/oclsim/internal/front/cccl"
)

func install(t *testing.T, dir string) (root string) {
	t.Helper()
	root = t.TempDir()
	folder := filepath.Join(root, dir, "thrust")
	if err := os.MkdirAll(folder, 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(folder, "version.h"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	return root
}

func TestEachLayoutIsFound(t *testing.T) {
	for _, dir := range []string{".", "include", "include/cccl", "targets/x86_64-linux/include", "targets/sbsa-linux/include/cccl", "thrust"} {
		root := install(t, dir)
		for _, variable := range []string{"OCLSIM_CCCL", "CONDA_PREFIX"} {
			t.Setenv("OCLSIM_CCCL", "")
			t.Setenv(variable, root)
			if dirs, err := cccl.Find(); err != nil || !slices.Contains(dirs, filepath.Join(root, dir)) {
				t.Errorf("%s through %s: got %q, %v", dir, variable, dirs, err)
			}
		}
	}
}

func TestWrongFolderIsAnError(t *testing.T) {
	t.Setenv("OCLSIM_CCCL", t.TempDir())
	if _, err := cccl.Find(); err == nil || !strings.Contains(err.Error(), "OCLSIM_CCCL") {
		t.Errorf("got %v", err)
	}
}

func TestAdviceIsOnlyForItsHeaders(t *testing.T) {
	for log, want := range map[string]bool{
		"a.cu:1:10: fatal error: 'cub/cub.cuh' file not found":              true,
		"a.cpp:1:10: fatal error: thrust/sort.h: No such file or directory": true,
		"a.cu:1:10: fatal error: 'mine/cub/cub.cuh' file not found":         false,
	} {
		if got := cccl.Advice(log); strings.Contains(got, "OCLSIM_CCCL") != want {
			t.Errorf("%s: got %q", log, got)
		}
	}
}
