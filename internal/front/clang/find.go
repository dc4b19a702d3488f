package clang

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
)

// Path returns the compiler in use: the one that OCLSIM_CLANG names, else the newest installed.
func Path() (string, error) {
	compiler, err := findClang()
	return compiler.path, err
}

func findClang() (tool, error) {
	return find("clang", "OCLSIM_CLANG", "install clang 14 or later (`apt install clang`, "+
		"`dnf install clang` or `brew install llvm`), or name one in OCLSIM_CLANG; .ll files need no compiler")
}

func findTranslator() (tool, error) {
	return find("llvm-spirv", "OCLSIM_LLVM_SPIRV", "install it (`apt install llvm-spirv-19` or "+
		"`brew install spirv-llvm-translator`), or name it in OCLSIM_LLVM_SPIRV")
}

func find(name, variable, advice string) (tool, error) {
	if chosen := os.Getenv(variable); chosen != "" {
		path, err := exec.LookPath(chosen)
		if err != nil {
			return tool{}, fmt.Errorf("%s=%s: %w", variable, chosen, errors.Unwrap(err))
		}
		return identify(path)
	}
	// Listing /usr/bin takes longer than a small launch, so the answer is cached as well.
	dirs := searchDirs()
	k := newKey("find", name)
	k.add(dirs...)
	if out, ok := lookUp(k.sum()); ok {
		if found, err := identify(out.IR); err == nil {
			return found, nil
		}
	}
	var stamps []stamp
	for _, dir := range dirs {
		stamps = append(stamps, stamp{kind: toolsStamp, path: dir, time: settledTime(dir), value: toolsIn(dir)})
	}
	path := newest(name, stamps)
	if path == "" {
		return tool{}, fmt.Errorf("%s is not installed: %s", name, advice)
	}
	store(k.sum(), stamps, Output{IR: path})
	return identify(path)
}

func identify(path string) (tool, error) {
	resolved, err := filepath.EvalSymlinks(path)
	if err != nil {
		return tool{}, err
	}
	return tool{path: path, identity: resolved + " " + sizeAndTime(resolved)}, nil
}

// searchDirs returns the path, and the folders where Homebrew and LLVM's installer hide clang from it.
func searchDirs() []string {
	var dirs []string
	for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
		if filepath.IsAbs(dir) {
			dirs = append(dirs, dir)
		}
	}
	switch runtime.GOOS {
	case "darwin":
		for _, pattern := range []string{"/opt/homebrew/opt/llvm*/bin", "/usr/local/opt/llvm*/bin"} {
			kegs, _ := filepath.Glob(pattern) // the pattern is valid
			dirs = append(dirs, kegs...)
		}
	case "windows":
		dirs = append(dirs, filepath.Join(os.Getenv("ProgramFiles"), "LLVM", "bin"))
	default:
		dirs = append(dirs, "/home/linuxbrew/.linuxbrew/opt/llvm/bin")
	}
	return dirs
}

// toolsIn lists the files in dir that may be one of our tools, separated by slashes.
func toolsIn(dir string) string {
	return listing(dir, func(name string) bool {
		return strings.HasPrefix(name, "clang") || strings.HasPrefix(name, "llvm-spirv")
	})
}

// newest picks the highest version of a tool from folders' listings, and the first among equals.
func newest(name string, listings []stamp) string {
	best, bestVersion := "", -1
	for _, dir := range listings {
		for file := range strings.SplitSeq(dir.value, "/") {
			path := filepath.Join(dir.path, file)
			suffix, ok := strings.CutPrefix(strings.TrimSuffix(file, ".exe"), name)
			version, err := strconv.Atoi(strings.TrimPrefix(suffix, "-"))
			if !ok || suffix != "" && err != nil {
				continue
			}
			if suffix == "" {
				version = installedVersion(path)
			}
			if _, err := exec.LookPath(path); err == nil && version > bestVersion {
				best, bestVersion = path, version
			}
		}
	}
	return best
}

// installedVersion reads the major version of the LLVM that a program belongs to from the name of
// its header folder. It is 0 when unknown.
func installedVersion(path string) int {
	resolved, _ := filepath.EvalSymlinks(path) // a broken link has no version
	entries, _ := os.ReadDir(filepath.Join(filepath.Dir(resolved), "..", "lib", "clang"))
	highest := 0
	for _, entry := range entries {
		major, _, _ := strings.Cut(entry.Name(), ".")
		if version, err := strconv.Atoi(major); err == nil {
			highest = max(highest, version)
		}
	}
	return highest
}
