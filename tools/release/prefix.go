package main

import (
	"bytes"
	"compress/gzip"
	"debug/buildinfo"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/semver"
)

// A prefix is a folder laid out as /usr is. It has no .icd file: the driver is a platform only for
// the commands that oclsim exec starts.
type prefix string

const (
	programPath = "bin/oclsim"
	driverPath  = "lib/oclsim/liboclsim.so"
	docPath     = "share/doc/oclsim"
	zshPath     = "share/zsh/site-functions"
)

func (p prefix) path(name string) string { return filepath.Join(string(p), name) }

// install fills the prefix, and returns the version, which it finds if none is given.
func (p prefix) install(version string) (string, error) {
	version, err := p.buildProgram(version)
	if err != nil {
		return "", err
	}
	if err := errors.Join(p.buildDriver(), p.writeCompletions(), p.writeManual(version), p.copyDocs(), p.writeNotices()); err != nil {
		return "", err
	}
	return version, p.setModes()
}

func goBuild(cgo string, args ...string) error {
	cmd := exec.Command("go", append([]string{"build", "-trimpath"}, args...)...)
	cmd.Env = append(os.Environ(), "CGO_ENABLED="+cgo)
	_, err := output(cmd)
	return err
}

// buildProgram builds without cgo. With it, pflag's import of net would link the C library, which
// slows every start.
func (p prefix) buildProgram(version string) (string, error) {
	if version != "" && semver.Canonical(version)+semver.Build(version) != version {
		return "", fmt.Errorf("the version %q is not of the form v1.2.3", version)
	}
	err := goBuild("0", fmt.Sprint("-buildvcs=", version == ""), "-ldflags", "-s -X github.com/oclsim/oclsim/cli.release="+version,
		"-o", p.path(programPath), "./cmd/oclsim")
	if err != nil || version != "" {
		return version, err
	}
	info, err := buildinfo.ReadFile(p.path(programPath))
	if err != nil {
		return "", err
	}
	if !semver.IsValid(info.Main.Version) {
		return "", errors.New("outside a Git clone, -version is needed")
	}
	return info.Main.Version, nil
}

func (p prefix) buildDriver() error {
	err := goBuild("1", "-tags", "opencl", "-buildmode=c-shared", "-ldflags", "-s", "-o", p.path(driverPath), "./cmd/liboclsim")
	if err != nil {
		return err
	}
	return os.RemoveAll(p.path(strings.TrimSuffix(driverPath, ".so") + ".h"))
}

func (p prefix) write(name string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(p.path(name)), 0o777); err != nil {
		return err
	}
	return os.WriteFile(p.path(name), data, 0o666)
}

func (p prefix) writeCompressed(name string, data []byte) error {
	var packed bytes.Buffer
	writer, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression) // the level is valid
	_, err := writer.Write(data)
	if err := errors.Join(err, writer.Close()); err != nil {
		return err
	}
	return p.write(name, packed.Bytes())
}

func (p prefix) writeCompletions() error {
	for shell, name := range map[string]string{
		"bash": "share/bash-completion/completions/oclsim",
		"fish": "share/fish/vendor_completions.d/oclsim.fish",
		"zsh":  zshPath + "/_oclsim",
	} {
		script, err := output(exec.Command(p.path(programPath), "completion", shell))
		if err == nil {
			err = p.write(name, []byte(script+"\n"))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// copyDocs copies the manual, with the pictures and examples that it refers to.
func (p prefix) copyDocs() error {
	for _, name := range []string{"README.md", "CHANGELOG.md", "LICENSE"} {
		text, err := os.ReadFile(name)
		if err == nil {
			err = p.write(filepath.Join(docPath, name), text)
		}
		if err != nil {
			return err
		}
	}
	return errors.Join(
		os.CopyFS(p.path(docPath+"/docs"), os.DirFS("docs")),
		os.CopyFS(p.path(docPath+"/examples"), os.DirFS("examples")),
	)
}

// writeNotices gathers the licences of the code that is linked in, which ask to go with it.
func (p prefix) writeNotices() error {
	const moduleAndFolder = "{{if .Standard}}Go {{.Root}}{{else if not .Module.Main}}{{.Module.Path}} {{.Module.Dir}}{{end}}"
	list, err := output(exec.Command("go", "list", "-deps", "-tags", "opencl", "-f", moduleAndFolder, "./cmd/oclsim", "./cmd/liboclsim"))
	if err != nil {
		return err
	}
	var notices bytes.Buffer
	for _, line := range slices.Compact(slices.Sorted(slices.Values(strings.Split(list, "\n")))) {
		module, folder, _ := strings.Cut(line, " ")
		sizeBefore := notices.Len()
		for _, name := range []string{"LICENSE", "LICENSE.txt", "LICENSE.md", "COPYING", "NOTICE"} {
			if text, err := os.ReadFile(filepath.Join(folder, name)); err == nil {
				fmt.Fprintf(&notices, "==== %s: %s\n\n%s\n", module, name, text)
			}
		}
		if notices.Len() == sizeBefore {
			return fmt.Errorf("found no licence of %s in %s", module, folder)
		}
	}
	return p.write(docPath+"/THIRD-PARTY-LICENSES", notices.Bytes())
}

// setModes makes the files readable by all, whatever the umask.
func (p prefix) setModes() error {
	return filepath.WalkDir(string(p), func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() || path == p.path(programPath):
			return os.Chmod(path, 0o755)
		}
		return os.Chmod(path, 0o644)
	})
}
