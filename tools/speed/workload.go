package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/oclsim/oclsim/internal/launch"
)

// A workload is a .sim file, with what the comments of its program say.
type workload struct {
	name, path   string
	text         string // differs from the file once the workload is scaled or loses dumps
	program      string // the path of the file that it runs
	buildOptions string
	wanted       string // the kind of a bug that it has on purpose, or empty
}

// These comments mean what they do in a test case.
var (
	optionsComment = regexp.MustCompile(`(?m)^// options: (.*)$`)
	wantComment    = regexp.MustCompile(`(?://|;) want: ([\w-]+)`)
)

// findWorkloads reads a .sim file, or all of a folder's.
func findWorkloads(path string) (list []workload, err error) {
	paths := []string{path}
	if filepath.Ext(path) != ".sim" {
		entries, err := os.ReadDir(path)
		if err != nil {
			return nil, err
		}
		paths = nil
		for _, entry := range entries {
			if filepath.Ext(entry.Name()) == ".sim" {
				paths = append(paths, filepath.Join(path, entry.Name()))
			}
		}
	}
	if paths == nil {
		return nil, fmt.Errorf("%s has no .sim files", path)
	}
	for _, path := range paths {
		w, err := readWorkload(path)
		if err != nil {
			return nil, err
		}
		list = append(list, w)
	}
	return list, nil
}

func readWorkload(path string) (workload, error) {
	w := workload{name: strings.TrimSuffix(filepath.Base(path), ".sim"), path: path}
	run, err := launch.Read(path)
	if err != nil {
		return w, err
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return w, err
	}
	w.text = string(text)
	w.program = run.Programs[0].Files[0]
	source, err := os.ReadFile(w.program)
	if err != nil {
		return w, err
	}
	if match := optionsComment.FindSubmatch(source); match != nil {
		w.buildOptions = string(match[1])
	}
	if match := wantComment.FindSubmatch(source); match != nil {
		w.wanted = string(match[1])
	}
	return w, nil
}

// programName matches the first word of a launch file, after any comments.
var programName = regexp.MustCompile(`\A(?:\s*#.*)*\s*(\S+)`)

// withProgram returns the workload with a text that names another program.
func (w workload) withProgram(path string) workload {
	match := programName.FindStringSubmatchIndex(w.text) // it has been parsed
	start, end := match[2], match[3]
	w.text = w.text[:start] + path + w.text[end:]
	return w
}

// parse reads the workload's text, by way of a file in a scratch folder.
func (w workload) parse(scratch string) (*launch.Run, error) {
	program, err := filepath.Abs(w.program)
	if err != nil {
		return nil, err
	}
	file, err := w.withProgram(program).write(scratch)
	if err != nil {
		return nil, err
	}
	run, err := launch.Read(file)
	if err != nil {
		return nil, err
	}
	run.Programs[0].BuildOptions = w.buildOptions
	return run, nil
}

// write saves the workload's text in a folder, and returns the file's path.
func (w workload) write(folder string) (string, error) {
	file := filepath.Join(folder, w.name+".sim")
	return file, os.WriteFile(file, []byte(w.text), 0o666)
}

// judge takes the error of a run of oclsim, and returns nil if its verdict is the right one.
func (w workload) judge(checks string, err error) error {
	const foundBugs = 1 // oclsim's exit status
	if w.wanted == "" || checks != "all" {
		return err
	}
	if err == nil {
		return fmt.Errorf("oclsim does not find its %s", w.wanted)
	}
	exit, exited := errors.AsType[*exec.ExitError](err)
	if exited && exit.ExitCode() == foundBugs && strings.Contains(err.Error(), "["+w.wanted+"]") {
		return nil
	}
	return err
}
