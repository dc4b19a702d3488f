package dap

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/google/go-dap"

	"github.com/oclsim/oclsim/internal/debug/debugger"
	"github.com/oclsim/oclsim/internal/debug/repl"
	"github.com/oclsim/oclsim/internal/report"
	"github.com/oclsim/oclsim/memory"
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
	s.launchRequest = &request.Request
	program := s.config.Program
	if program[0] == '-' {
		program = "./" + program
	}
	status := s.launcher(append([]string{program}, s.config.Args...), debugger.NewSession(s), console{s, "stdout"}, console{s, "stderr"})
	if s.run, s.threads = nil, nil; s.launchRequest != nil {
		problem := strings.TrimSpace(string(s.early))
		s.launchRequest, s.early = nil, nil
		return errors.New(cmp.Or(problem, "no kernel was launched"))
	}
	s.notify("exited", &dap.ExitedEvent{Body: dap.ExitedEventBody{ExitCode: status}})
	s.notify("terminated", &dap.TerminatedEvent{})
	return nil
}

// Stopped is for debugger.Frontend.
func (s *server) Stopped(run *debugger.Run, stop debugger.Stop) debugger.Motion {
	s.run, s.stop, s.handles = run, stop, handles{}
	s.threads = s.page(stop.Item)
	first := !s.launched
	if first {
		s.begin()
	}
	switch {
	case s.closed || s.motion != nil:
	case s.config.NoDebug:
		s.motion = &debugger.Motion{Kind: debugger.Detach}
	case first && stop.Reason == debugger.Entered && !s.config.StopOnEntry:
		s.motion = &debugger.Motion{Kind: debugger.Continue, Afresh: true}
	case stop.Reason == debugger.Ended && s.last.Kind == debugger.Continue && stop.Err == nil && !s.config.StopAtEnd:
		s.motion = &debugger.Motion{Kind: debugger.Continue}
	default:
		s.announce(stop)
	}
	for s.motion == nil && !s.closed {
		s.handle(s.next())
	}
	if s.closed {
		return debugger.Motion{Kind: debugger.Quit}
	}
	s.last, s.motion = *s.motion, nil
	return s.last
}

// begin answers the launch request, and lets the client finish setting breakpoints.
func (s *server) begin() {
	request := s.launchRequest
	s.launchRequest, s.launched, s.motion = nil, true, nil
	_ = s.respond(request, &dap.Response{})
	_, _ = console{s, "stderr"}.Write(s.early)
	s.installWaiting()
	for !s.configured && !s.closed && s.motion == nil {
		s.handle(s.next())
	}
}

// Interrupted is for debugger.Frontend.
func (s *server) Interrupted(run *debugger.Run) bool {
	for s.run = run; !s.closed; {
		select {
		case in := <-s.incoming:
			switch in.request.(type) {
			case *dap.PauseRequest, *dap.TerminateRequest, *dap.DisconnectRequest, nil:
				s.handle(in)
				return true
			case *dap.SetBreakpointsRequest, *dap.SetFunctionBreakpointsRequest, *dap.SetDataBreakpointsRequest, *dap.ThreadsRequest:
				s.handle(in)
			default:
				s.deferred = append(s.deferred, in)
			}
		default:
			return false
		}
	}
	return true
}

func (s *server) announce(stop debugger.Stop) {
	body := dap.StoppedEventBody{Reason: "step", ThreadId: s.threadID(stop.Item), AllThreadsStopped: true}
	explain := stop.Err != nil || stop.Result != nil
	switch stop.Reason {
	case debugger.Entered, debugger.AtStart:
		body.Reason = "entry"
	case debugger.HitBreakpoint:
		if body.Reason, body.HitBreakpointIds = "breakpoint", s.idsOf(stop.Breakpoint); stop.Breakpoint.Function != "" {
			body.Reason = "function breakpoint"
		}
	case debugger.HitWatchpoint:
		body.Reason, body.HitBreakpointIds, explain = "data breakpoint", s.idsOf(stop.Breakpoint), true
	case debugger.Found:
		body.Reason, body.Description, body.Text, explain = "exception", string(stop.Finding.Kind), stop.Finding.Message, true
	case debugger.Interrupted:
		body.Reason = "pause"
	case debugger.Switched, debugger.Accessed:
		body.Reason, explain = "goto", true
	case debugger.ItemFinished, debugger.Ended:
		explain = true
	}
	if explain {
		_, _ = io.WriteString(console{s, "console"}, repl.Describe(s.run, stop))
	}
	s.notify("stopped", &dap.StoppedEvent{Body: body})
}

func (s *server) step(request dap.RequestMessage, thread int, granularity dap.SteppingGranularity, motion debugger.Motion) error {
	item, err := s.item(thread)
	if err != nil {
		return err
	}
	if motion.Item = &item; granularity == "instruction" {
		motion.Kind = debugger.StepInstruction
	}
	s.motion = &motion
	return s.respond(request, &dap.Response{})
}

func (s *server) exceptionInfo(request *dap.ExceptionInfoRequest) error {
	f := s.stop.Finding
	if f == nil {
		return errors.New("the run has not stopped at a finding")
	}
	return s.respond(request, &dap.ExceptionInfoResponse{Body: dap.ExceptionInfoResponseBody{
		ExceptionId: string(f.Kind), Description: f.Message, BreakMode: "always",
		Details: &dap.ExceptionDetails{Message: f.Message, TypeName: string(f.Kind), StackTrace: report.Text{}.Finding(*f)},
	}})
}

// A thread's id is one more than its work-item's index, counted group by group.

func (s *server) threadID(item workitem.Item) int {
	r := s.run.Launch().Range
	group, local, _ := r.Locate(item.Global)
	return int(group*r.Local.Volume()) + local + 1
}

func (s *server) item(thread int) (workitem.Item, error) {
	r := s.run.Launch().Range
	group, local := uint64(thread-1)/r.Local.Volume(), uint64(thread-1)%r.Local.Volume()
	if thread < 1 || group >= r.Groups().Volume() || local >= r.GroupSize(r.Groups().At(group)).Volume() {
		return workitem.Item{}, fmt.Errorf("there is no thread %d", thread)
	}
	return r.Item(group, int(local)), nil
}

// page returns the threads that the editor is shown: a run of work-items around one.
func (s *server) page(around workitem.Item) (threads []dap.Thread) {
	l, size := s.run.Launch(), s.config.ThreadPage
	first := (s.threadID(around)-1)/size*size + 1
	for id := first; id < first+size; id++ {
		item, err := s.item(id)
		if err != nil {
			continue
		}
		name := fmt.Sprintf("%s %v", l.Noun(memory.ScopeItem), item.Global)
		if l.SpeaksCUDA() {
			name = l.Who(item)
		}
		threads = append(threads, dap.Thread{Id: id, Name: name})
	}
	return threads
}
