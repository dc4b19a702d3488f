package main

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/oclsim/oclsim/internal/launch"
	"github.com/oclsim/oclsim/internal/report"
	"github.com/oclsim/oclsim/program"
	"github.com/oclsim/oclsim/workitem"
)

//go:embed native.py
var nativeHost string

// nativeLaunch is what native.py reads. It answers with a nativeResult.
type nativeLaunch struct {
	Source, Kernel string
	Global, Local  workitem.ID
	Args           []nativeArg
	Runs           int
}

// nativeArg has one field set, or none for a null pointer.
type nativeArg struct {
	Value, Buffer []byte
	LocalSize     int64
}

type nativeResult struct {
	Seconds float64
	Buffers map[int][]byte // by argument
}

// runNative runs a workload on PoCL, and returns its dumps and the kernel's seconds. For a workload
// in IR, it runs the OpenCL C file of the same name.
func (s *settings) runNative(w workload) (dump string, seconds float64, err error) {
	ext := filepath.Ext(w.program)
	source, err := os.ReadFile(strings.TrimSuffix(w.program, ext) + ".cl")
	if err != nil || ext != ".cl" && ext != ".ll" {
		return "", 0, errors.New("it has no OpenCL C source")
	}
	run, err := launch.Read(w.path)
	if err != nil {
		return "", 0, err
	}
	job, err := launch.Prepare(context.Background(), run)
	if err != nil {
		return "", 0, err
	}
	defer job.Release()

	l := job.DistinctLaunches()[0]
	request := nativeLaunch{Source: string(source), Kernel: l.Kernel.Name, Global: l.Range.Global, Local: l.Range.Local, Runs: s.runs}
	for i, arg := range l.Args {
		native := nativeArg{Value: arg.Bytes}
		if l.Kernel.Params[i].Kind == program.LocalParam {
			native.LocalSize = arg.LocalSize
		} else if arg.Object != nil {
			native.Buffer = arg.Object.Bytes()
		}
		request.Args = append(request.Args, native)
	}
	answer, err := s.askNativeHost(request)
	if err != nil {
		return "", 0, err
	}
	for i, data := range answer.Buffers {
		copy(l.Args[i].Object.Bytes(), data)
	}
	var out strings.Builder
	err = job.Finish(&out, new(report.Collector))
	return out.String(), answer.Seconds, err
}

func (s *settings) askNativeHost(request nativeLaunch) (answer nativeResult, err error) {
	input, err := json.Marshal(request)
	if err != nil {
		return answer, err
	}
	var messages strings.Builder
	host := exec.Command(s.python, "-c", nativeHost)
	host.Stdin = bytes.NewReader(input)
	host.Stderr = &messages
	// PoCL renamed the variable in version 4.
	host.Env = append(os.Environ(), fmt.Sprint("POCL_MAX_PTHREAD_COUNT=", s.threads[0]), fmt.Sprint("POCL_CPU_MAX_CU_COUNT=", s.threads[0]))
	output, err := host.Output()
	if text := strings.TrimSpace(messages.String()); err != nil && text != "" {
		// Python gives the cause last.
		return answer, errors.New(text[strings.LastIndexByte(text, '\n')+1:])
	} else if err != nil {
		return answer, err
	}
	err = json.Unmarshal(output, &answer)
	return answer, err
}
