package dap

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/google/go-dap"

	"github.com/oclsim/oclsim/internal/debug/debugger"
	"github.com/oclsim/oclsim/workitem"
)

// launchConfig is the arguments of a launch request. The extension's manifest describes them.
type launchConfig struct {
	Program     string            `json:"program"`
	Args        []string          `json:"args"`
	Cwd         string            `json:"cwd"`
	StopOnEntry bool              `json:"stopOnEntry"`
	StopAtEnd   bool              `json:"stopAtEnd"`
	SourceMap   map[string]string `json:"sourceMap"`
	ThreadPage  int               `json:"threadPage"`
	NoDebug     bool              `json:"noDebug"`
}

const defaultThreadPage = 64

func (s *server) initialize(request *dap.InitializeRequest) error {
	a := request.Arguments
	if a.PathFormat != "" && a.PathFormat != "path" {
		return fmt.Errorf("the path format %q is not supported", a.PathFormat)
	}
	if !a.LinesStartAt1 {
		s.firstLine = 0
	}
	if !a.ColumnsStartAt1 {
		s.firstColumn = 0
	}
	_ = s.respond(request, &dap.InitializeResponse{Body: dap.Capabilities{
		SupportsConfigurationDoneRequest: true, SupportsFunctionBreakpoints: true, SupportsConditionalBreakpoints: true,
		SupportsEvaluateForHovers: true, SupportsStepBack: true, SupportsExceptionInfoRequest: true, SupportsDataBreakpoints: true,
		SupportsSteppingGranularity: true, SupportsTerminateRequest: true, SupportsDelayedStackTraceLoading: true,
		SupportsValueFormattingOptions: true,
	}})
	s.notify("initialized", &dap.InitializedEvent{})
	return nil
}

// launch runs all the kernels. It is answered at the first stop, or refused if there is none.
func (s *server) launch(request *dap.LaunchRequest) error {
	if s.launched {
		return errors.New("a program has been launched already")
	}
	s.config = launchConfig{ThreadPage: defaultThreadPage}
	switch err := json.Unmarshal(request.Arguments, &s.config); {
	case err != nil:
		return fmt.Errorf("the launch configuration: %w", err)
	case s.config.Program == "":
		return errors.New(`the launch configuration needs a "program": a launch file, a pipeline or a kernel's source`)
	case s.config.ThreadPage < 1 || s.config.ThreadPage > workitem.MaxGroupSize:
		return fmt.Errorf(`"threadPage" is from 1 to %d`, workitem.MaxGroupSize)
	}
	if err := os.Chdir(cmp.Or(s.config.Cwd, ".")); err != nil {
		return err
	}
	s.sources.mapping = s.config.SourceMap
	s.launchRequest = &request.Request
	program := s.config.Program
	if program[0] == '-' {
		program = "./" + program
	}
	args := append([]string{program}, s.config.Args...)
	status := s.launcher(args, debugger.NewSession(s), s.console("stdout"), s.console("stderr"))
	s.run = nil
	s.threads = nil
	if s.launchRequest != nil {
		problem := strings.TrimSpace(string(s.early))
		s.launchRequest, s.early = nil, nil
		return errors.New(cmp.Or(problem, "no kernel was launched"))
	}
	s.notify("exited", &dap.ExitedEvent{Body: dap.ExitedEventBody{ExitCode: status}})
	s.notify("terminated", &dap.TerminatedEvent{})
	return nil
}

// begin answers the launch request, and lets the client finish setting breakpoints.
func (s *server) begin() {
	request := s.launchRequest
	s.launchRequest = nil
	s.launched = true
	s.motion = nil
	_ = s.respond(request, &dap.Response{})
	_, _ = s.console("stderr").Write(s.early)
	s.installWaiting()
	for !s.configured && !s.closed && s.motion == nil {
		s.handle(s.next())
	}
}
