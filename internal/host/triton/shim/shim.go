// Package shim holds the Python that leads Triton's launches to oclsim's runtime library.
package shim

import (
	"embed"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

//go:embed python/*.py python/_oclsim/*.py
var files embed.FS

// Install writes the shim to a new folder. It returns the variables, as NAME=VALUE, by which any
// Python finds the shim as it starts, and the shim the library.
func Install(folder, library string) ([]string, error) {
	python, err := fs.Sub(files, "python")
	if err == nil {
		err = os.CopyFS(folder, python)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot set up Python for Triton: %w", err)
	}
	path := folder
	if inherited := os.Getenv("PYTHONPATH"); inherited != "" {
		path += string(filepath.ListSeparator) + inherited
	}
	return []string{"PYTHONPATH=" + path, "OCLSIM_DRIVER=" + library}, nil
}
