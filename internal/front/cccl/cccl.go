// Package cccl finds the user's copy of Thrust, CUB and libcu++, which oclsim does not ship.
package cccl

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// Folders are the names that CCCL's headers are included under.
func Folders() []string { return []string{"thrust", "cub", "cuda", "nv"} }

// Find returns the folders to search for CCCL's headers, or none if it is not installed.
func Find() ([]string, error) {
	if root := os.Getenv("OCLSIM_CCCL"); root != "" {
		root, err := filepath.Abs(root)
		if err != nil {
			return nil, fmt.Errorf("OCLSIM_CCCL: %w", err)
		}
		if dirs := under(root); dirs != nil {
			return dirs, nil
		}
		return nil, fmt.Errorf("OCLSIM_CCCL: there is no thrust/version.h under %s", root)
	}
	for _, prefix := range prefixes() {
		if dirs := under(prefix); dirs != nil {
			return dirs, nil
		}
	}
	return nil, nil
}

// prefixes returns where packages are installed: the active conda environment, the folders above
// those on the path, the system's, and the user's other conda environments.
func prefixes() []string {
	found := []string{os.Getenv("CONDA_PREFIX")}
	for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
		// A toolkit of ours only has links to what was found for it.
		if toolkit, _ := filepath.Match("toolkit-*", filepath.Base(filepath.Dir(dir))); !toolkit {
			found = append(found, filepath.Dir(dir))
		}
	}
	found = append(found, "/usr/local", "/usr", "/usr/local/cuda")
	if home, err := os.UserHomeDir(); err == nil {
		environments, _ := os.ReadFile(filepath.Join(home, ".conda", "environments.txt")) // most users have none
		found = append(found, strings.Split(string(environments), "\n")...)
	}
	return slices.DeleteFunc(slices.Compact(found), func(prefix string) bool { return !filepath.IsAbs(prefix) })
}

// under returns the include folders of a prefix, a clone or an include folder that has CCCL.
func under(root string) []string {
	for _, layout := range [][]string{
		{"include/cccl"}, {"include"}, {"."},
		{"targets/x86_64-linux/include/cccl"}, {"targets/x86_64-linux/include"},
		{"targets/sbsa-linux/include/cccl"}, {"targets/sbsa-linux/include"}, // arm64
		{"thrust", "cub", "libcudacxx/include"},
	} {
		if _, err := os.Stat(filepath.Join(root, layout[0], "thrust", "version.h")); err != nil {
			continue
		}
		dirs := make([]string, len(layout))
		for i, dir := range layout {
			dirs[i] = filepath.Join(root, dir)
		}
		return dirs
	}
	return nil
}

// Advice returns a line that says how to install CCCL, if a compiler's log shows that it is missing.
func Advice(log string) string {
	if missing, _ := regexp.MatchString(`error: '?(thrust|cub|cuda|nv)/\S+ (file not found|No such file)`, log); !missing {
		return ""
	}
	if dirs, _ := Find(); dirs != nil {
		return "oclsim: the CCCL in " + dirs[0] + " lacks this header; name another version's folder in OCLSIM_CCCL\n"
	}
	return "oclsim: Thrust, CUB and libcu++ are not installed: run `conda install -c conda-forge cccl` or " +
		"`apt install libthrust-dev libcub-dev libcu++-dev`, or name the folder of a copy of CCCL in OCLSIM_CCCL\n"
}
