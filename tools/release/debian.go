package main

import (
	"crypto/md5"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

const control = `Package: oclsim
Version: %s
Architecture: %s
Maintainer: %s
Installed-Size: %d
Depends: %s
Recommends: clang (>= 1:14), g++, ocl-icd-libopencl1
Suggests: llvm-spirv | llvm-spirv-14, libthrust-dev, libcub-dev, libcu++-dev
Section: devel
Priority: optional
Description: software GPU that finds bugs in OpenCL, CUDA, HIP and Triton kernels
 oclsim runs GPU kernels on the CPU, reports their data races, invalid memory
 accesses, barrier divergence and uninitialised values, and steps through them.
 .
 Its OpenCL driver, and its stand-ins for nvcc and hipcc, are seen only by
 programs that "oclsim exec" starts.
`

const changelog = `oclsim (%s) unstable; urgency=medium

  * See CHANGELOG.md.

 -- %s  %s
`

const copyright = `Copyright %d The oclsim project

oclsim is under the Apache License, version 2.0, whose text is in
/usr/share/common-licenses/Apache-2.0.

THIRD-PARTY-LICENSES, beside this file, has the notices of the code that is
linked into it.
`

const lintianOverrides = `# The command is pure Go, and linking the C library would slow every start.
oclsim: statically-linked-binary [usr/bin/oclsim]
`

// A debianPackage is made from the files under root/usr.
type debianPackage struct {
	root       string
	version    string // in Debian's form
	maintainer string
}

func (d debianPackage) tree() prefix { return prefix(filepath.Join(d.root, "usr")) }

// pack writes the package in the folder work, and returns its name.
func (d debianPackage) pack(work string) (string, error) {
	architecture, err := output(exec.Command("dpkg", "--print-architecture"))
	if err != nil {
		return "", err
	}
	depends, err := libraryPackages(work, d.tree().path(driverPath))
	if err != nil {
		return "", err
	}
	if err := d.followPolicy(); err != nil {
		return "", err
	}
	if err := d.writeControlFiles(architecture, depends); err != nil {
		return "", err
	}
	name := fmt.Sprintf("oclsim_%s_%s.deb", d.version, architecture)
	_, err = output(exec.Command("dpkg-deb", "--build", "--root-owner-group", d.root, filepath.Join(work, name)))
	return name, err
}

// followPolicy moves files to where Debian wants them, and adds those that it asks of every package.
func (d debianPackage) followPolicy() error {
	tree := d.tree()
	now := time.Now()
	return errors.Join(
		os.Rename(tree.path(zshPath), tree.path("share/zsh/vendor-completions")),
		os.Remove(tree.path(docPath+"/LICENSE")),
		tree.write(docPath+"/copyright", fmt.Appendf(nil, copyright, now.Year())),
		tree.writeCompressed(docPath+"/changelog.gz", fmt.Appendf(nil, changelog, d.version, d.maintainer, now.Format(time.RFC1123Z))),
		tree.write("share/lintian/overrides/oclsim", []byte(lintianOverrides)),
		tree.setModes(),
	)
}

func (d debianPackage) writeControlFiles(architecture, depends string) error {
	size, err := kibibytes(d.root)
	if err != nil {
		return err
	}
	sums, err := checksums(d.root)
	if err != nil {
		return err
	}
	folder := prefix(filepath.Join(d.root, "DEBIAN"))
	return errors.Join(
		folder.write("control", fmt.Appendf(nil, control, d.version, architecture, d.maintainer, size, depends)),
		folder.write("md5sums", sums),
		folder.setModes(),
		os.Chmod(d.root, 0o755),
	)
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

// checksums lists the files of a folder as md5sum does, for dpkg --verify.
func checksums(folder string) (list []byte, err error) {
	files := os.DirFS(folder)
	err = fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(files, name)
		list = fmt.Appendf(list, "%x  %s\n", md5.Sum(data), name)
		return err
	})
	return list, err
}
