package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
)

// packTarball writes a tarball in the folder work, and returns its name.
func packTarball(work string, tree prefix, version string) (string, error) {
	stem := fmt.Sprintf("oclsim-%s-%s-%s", strings.TrimPrefix(version, "v"), runtime.GOOS, runtime.GOARCH)
	_, err := output(exec.Command("tar", "--create", "--gzip", "--force-local", "--file", filepath.Join(work, stem+".tar.gz"),
		"--sort=name", "--owner=root:0", "--group=root:0", "--transform", `s,^\.,`+stem+",", "--directory", string(tree), "."))
	return stem + ".tar.gz", err
}

const control = `Package: oclsim
Version: %s
Architecture: %s
Maintainer: The oclsim project
Installed-Size: %d
Depends: %s
Recommends: clang (>= 1:14), g++, ocl-icd-libopencl1
Suggests: llvm-spirv | llvm-spirv-14, libthrust-dev, libcub-dev, libcu++-dev
Section: devel
Priority: optional
Description: software GPU that finds bugs in OpenCL, CUDA and HIP kernels
 oclsim runs GPU kernels on the CPU, reports their data races, invalid memory
 accesses, barrier divergence and uninitialised values, and steps through them.
 .
 Its OpenCL driver, and its stand-ins for nvcc and hipcc, are seen only by
 programs that "oclsim exec" starts.
`

// packDeb writes a Debian package of root in the folder work, and returns its name. It first moves
// files to where Debian wants them.
func packDeb(work, root, version string) (string, error) {
	tree := prefix(filepath.Join(root, "usr"))
	architecture, err := output(exec.Command("dpkg", "--print-architecture"))
	if err != nil {
		return "", err
	}
	depends, err := libraryPackages(work, tree.path(driverPath))
	if err != nil {
		return "", err
	}
	size, err := kibibytes(root)
	if err != nil {
		return "", err
	}
	version = debianVersion(version)
	if err := errors.Join(
		os.Rename(tree.path(zshPath), tree.path("share/zsh/vendor-completions")),
		os.Rename(tree.path(docPath+"/LICENSE"), tree.path(docPath+"/copyright")),
		prefix(root).write("DEBIAN/control", fmt.Appendf(nil, control, version, architecture, size, depends)),
		os.Chmod(filepath.Join(root, "DEBIAN"), 0o755),
		os.Chmod(root, 0o755),
	); err != nil {
		return "", err
	}
	name := fmt.Sprintf("oclsim_%s_%s.deb", version, architecture)
	_, err = output(exec.Command("dpkg-deb", "--build", "--root-owner-group", root, filepath.Join(work, name)))
	return name, err
}

// debianVersion rewrites a semantic version so that dpkg, too, sorts a pre-release before its release.
func debianVersion(version string) string {
	return strings.ReplaceAll(strings.TrimPrefix(version, "v"), "-", "~")
}

// libraryPackages returns the packages, with their least versions, that a binary is linked to.
func libraryPackages(work, binary string) (string, error) {
	binary, err := filepath.Abs(binary)
	if err == nil {
		err = prefix(work).write("debian/control", nil) // dpkg-shlibdeps runs only beside one
	}
	if err != nil {
		return "", err
	}
	cmd := exec.Command("dpkg-shlibdeps", "-O", binary)
	cmd.Dir = work
	variable, err := output(cmd)
	return strings.TrimPrefix(variable, "shlibs:Depends="), err
}

func kibibytes(folder string) (total int64, err error) {
	err = filepath.Walk(folder, func(_ string, info fs.FileInfo, err error) error {
		if err == nil {
			total += (info.Size() + 1023) / 1024
		}
		return err
	})
	return total, err
}
