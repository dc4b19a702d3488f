package main

import (
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
)

// forOclgrind returns the workload in a form that Oclgrind reads: OpenCL C, or bitcode for IR.
func (s *settings) forOclgrind(w workload) (workload, error) {
	switch filepath.Ext(w.program) {
	case ".cl", ".bc":
		return w, nil
	case ".ll":
		text, err := filepath.Abs(w.program)
		if err != nil {
			return w, err
		}
		bitcode := filepath.Join(s.scratch, "program.bc")
		_, _, err = w.execute(s.assembler, text, "-o", bitcode)
		w.text = textProgram.ReplaceAllLiteralString(w.text, bitcode)
		return w, err
	}
	return w, errors.New("it is not OpenCL")
}

var textProgram = regexp.MustCompile(`(?m)^\S+\.ll\b`)

// oclgrindDump looks for a fatal error's message, since Oclgrind exits with 0 after some.
func (s *settings) oclgrindDump(w workload) (string, error) {
	file, err := s.writeLaunch(w.text)
	if err != nil {
		return "", err
	}
	dump, messages, err := w.execute(s.oclgrind, file)
	if fatal := fatalError.FindStringSubmatch(messages); fatal != nil {
		err = errors.New(fatal[1])
	}
	return dump, err
}

var fatalError = regexp.MustCompile(`OCLGRIND FATAL ERROR.*\n(.*)`)

func (s *settings) timeOclgrind(w workload) (p pair, err error) {
	file, err := s.writeTimed(w, 1)
	if err != nil {
		return p, err
	}
	command := []string{s.oclgrind, "--num-threads", strconv.Itoa(s.threads[0]), file}
	p.memory, err = s.executeForPeak(w, command...)
	if err != nil {
		return p, err
	}
	// Oclgrind sees races in correct locks and flags; printing them all is not what is being timed.
	command = append(command, "--data-races", "--uninitialized", "--max-errors", "1")
	if _, missing := exec.LookPath("timeout"); missing == nil {
		command = append([]string{"timeout", fmt.Sprint(s.patience.Seconds())}, command...)
	}
	p.all, err = s.executeForPeak(w, command...)
	if err != nil {
		if p.all.seconds >= s.patience.Seconds() {
			err = fmt.Errorf("it does not finish in %v", s.patience)
		}
		p.all = cost{}
	}
	return p, err
}
