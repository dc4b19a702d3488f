// Package toolkit keeps a folder that build tools take for an installation of CUDA and of ROCm.
//
// Its compilers are scripts that start oclsim cc, and its libraries are linker scripts that name
// oclsim's runtime library by its full path, so that a program finds it however it was linked.
// Build tools remember the folder's path, so it lives in the cache, under a name that hashes all
// that it holds. It is renamed into place when complete, and never changes.
package toolkit

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/oclsim/oclsim/internal/front/cccl"
	"github.com/oclsim/oclsim/internal/front/clang"
)

// The versions that the toolkit claims to be.
const (
	CUDARelease = "13.0"
	CUDAVersion = CUDARelease + ".0"
	HIPVersion  = "6.2.0"
)

// Toolkit is the folder.
type Toolkit struct{ Root string }

// Include returns the folder of the headers that any compiler can read, with CCCL's if installed.
func (t Toolkit) Include() string { return filepath.Join(t.Root, "include") }

// Headers returns the folder of the headers that CUDA and HIP files are compiled with.
func (t Toolkit) Headers() string { return filepath.Join(t.Root, "headers") }

// Lib returns the folder of the libraries.
func (t Toolkit) Lib() string { return filepath.Join(t.Root, "lib64") }

// Bin returns the folder of the compilers.
func (t Toolkit) Bin() string { return filepath.Join(t.Root, "bin") }

// Environment returns the variables that lead build tools to the toolkit, as NAME=VALUE.
func (t Toolkit) Environment() []string {
	variables := []string{
		"PATH=" + t.Bin() + string(filepath.ListSeparator) + os.Getenv("PATH"),
		"CUDACXX=" + filepath.Join(t.Bin(), "nvcc"),
		"HIPCXX=" + filepath.Join(t.Bin(), "amdclang++"),
		"HIP_PLATFORM=amd",
		// With these, a Makefile that names a missing /usr/local/cuda to the host's compiler still works.
		appended("C_INCLUDE_PATH", t.Include()),
		appended("CPLUS_INCLUDE_PATH", t.Include()),
		appended("LIBRARY_PATH", t.Lib()),
	}
	for _, name := range []string{"CUDA_HOME", "CUDA_PATH", "CUDA_ROOT", "CUDA_BIN_PATH", "HIP_PATH", "ROCM_PATH", "ROCM_HOME"} {
		variables = append(variables, name+"="+t.Root)
	}
	return variables
}

// appended returns a variable that lists folders, with one more at its end.
func appended(name, dir string) string {
	dirs := append(filepath.SplitList(os.Getenv(name)), dir)
	return name + "=" + strings.Join(dirs, string(filepath.ListSeparator))
}

// Resolve returns the path of a command that the toolkit has, and any other name as it is.
func (t Toolkit) Resolve(command string) string {
	path := filepath.Join(t.Bin(), command)
	if info, err := os.Stat(path); err != nil || info.IsDir() || filepath.Base(command) != command {
		return command
	}
	return path
}

// Open returns the toolkit for the oclsim command and the runtime library at the given paths, and
// makes it if it is missing. Without a library, it can only compile.
func Open(command, library string) (Toolkit, error) {
	ccclDirs, err := cccl.Find()
	if err != nil {
		return Toolkit{}, err
	}
	files := contents(command, library)
	hash := sha256.Sum256(fmt.Append(nil, files, ccclDirs, clang.HeadersDigest(clang.CUDA), clang.HeadersDigest(clang.HIP)))
	name := fmt.Sprintf("toolkit-%x", hash[:8])
	if cache := clang.CacheDir(); cache != "" {
		if t, err := openIn(cache, name, files, ccclDirs); err == nil {
			return t, nil
		}
	}
	parent, err := privateTempDir()
	if err != nil {
		return Toolkit{}, fmt.Errorf("cannot make the toolkit: %w", err)
	}
	return openIn(parent, name, files, ccclDirs)
}

func openIn(parent, name string, files []file, ccclDirs []string) (Toolkit, error) {
	root, err := filepath.Abs(filepath.Join(parent, name))
	if err != nil {
		return Toolkit{}, err
	}
	t := Toolkit{Root: root}
	if t.exists() {
		return t, nil
	}
	if err := os.MkdirAll(parent, 0o700); err != nil {
		return t, err
	}
	scratch, err := os.MkdirTemp(parent, ".toolkit")
	if err != nil {
		return t, err
	}
	defer os.RemoveAll(scratch) //nolint:errcheck // nothing depends on it
	err = Toolkit{Root: scratch}.fill(files, ccclDirs)
	if err == nil {
		err = os.Rename(scratch, root)
	}
	if err != nil && !t.exists() { // or another process was quicker
		return t, fmt.Errorf("cannot make the toolkit: %w", err)
	}
	return t, nil
}

func (t Toolkit) exists() bool {
	_, err := os.Stat(filepath.Join(t.Bin(), "nvcc"))
	return err == nil
}

// privateTempDir returns a folder that stands in for the cache. Since its name can be guessed and
// its scripts are run, no other user may have access to it.
func privateTempDir() (string, error) {
	dir := filepath.Join(os.TempDir(), fmt.Sprintf("oclsim-%d", os.Getuid()))
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return "", err
	}
	info, err := os.Lstat(dir)
	if err != nil {
		return "", err
	}
	if !info.IsDir() || info.Mode().Perm() != 0o700 || !ownedByUser(info) {
		return "", fmt.Errorf("%s is not a private folder; name another in OCLSIM_CACHE", dir)
	}
	return dir, nil
}

func (t Toolkit) fill(files []file, ccclDirs []string) error {
	for _, f := range files {
		path := filepath.Join(t.Root, f.name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
		}
		if err := os.WriteFile(path, []byte(f.text), f.mode); err != nil {
			return err
		}
	}
	return errors.Join(
		os.Symlink("lib64", filepath.Join(t.Root, "lib")),
		os.Symlink(".", filepath.Join(t.Lib(), "stubs")),
		os.MkdirAll(filepath.Join(t.Root, "nvvm", "libdevice"), 0o777), // by which CMake knows the root
		clang.WriteHeaders(t.Headers(), clang.CUDA),
		clang.WriteHeaders(t.Headers(), clang.HIP),
		clang.WriteHostHeaders(t.Include()),
		os.Symlink(".", filepath.Join(t.Include(), "cccl")), // where CUDA 13 has CCCL
		t.linkCCCL(ccclDirs),
	)
}

// linkCCCL links to CCCL's own folders only, since others' headers may lie beside them.
func (t Toolkit) linkCCCL(dirs []string) error {
	for _, name := range cccl.Folders() {
		for _, dir := range dirs {
			target := filepath.Join(dir, name)
			if _, err := os.Stat(target); err != nil {
				continue
			}
			if err := os.Symlink(target, filepath.Join(t.Include(), name)); err != nil {
				return err
			}
			break
		}
	}
	return nil
}
