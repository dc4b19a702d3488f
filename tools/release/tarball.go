package main

import (
	"fmt"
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
