package dap

import (
	"errors"
	"io"

	"github.com/google/go-dap"

	"github.com/oclsim/oclsim/internal/debug/debugger"
	"github.com/oclsim/oclsim/internal/debug/repl"
	"github.com/oclsim/oclsim/internal/report"
)

// Stopped is for debugger.Frontend.
func (s *server) Stopped(run *debugger.Run, stop debugger.Stop) debugger.Motion {
	s.run = run
	s.stop = stop
	s.handles = handles{}
	s.threads = threadPage(run.Launch(), stop.Item, s.config.ThreadPage)
	first := !s.launched
	if first {
		s.begin()
	}
	ranToEnd := stop.Reason == debugger.Ended && s.last.Kind == debugger.Continue && stop.Err == nil
	switch {
	case s.closed || s.motion != nil:
	case s.config.NoDebug:
		s.motion = &debugger.Motion{Kind: debugger.Detach}
	case first && stop.Reason == debugger.Entered && !s.config.StopOnEntry:
		s.motion = &debugger.Motion{Kind: debugger.Continue, Afresh: true}
	case ranToEnd && !s.config.StopAtEnd:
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
	s.last = *s.motion
	s.motion = nil
	return s.last
}

// Interrupted is for debugger.Frontend.
func (s *server) Interrupted(run *debugger.Run) bool {
	s.run = run
	for !s.closed {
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
	body := dap.StoppedEventBody{Reason: "step", ThreadId: threadID(s.run.Launch().Range, stop.Item), AllThreadsStopped: true}
	explain := stop.Err != nil || stop.Result != nil
	switch stop.Reason {
	case debugger.Entered, debugger.AtStart:
		body.Reason = "entry"
	case debugger.HitBreakpoint:
		body.Reason = "breakpoint"
		if stop.Breakpoint.Function != "" {
			body.Reason = "function breakpoint"
		}
		body.HitBreakpointIds = s.breakpoints.idsOf(stop.Breakpoint)
	case debugger.HitWatchpoint:
		body.Reason = "data breakpoint"
		body.HitBreakpointIds = s.breakpoints.idsOf(stop.Breakpoint)
		explain = true
	case debugger.Found:
		body.Reason = "exception"
		body.Description = string(stop.Finding.Kind)
		body.Text = stop.Finding.Message
		explain = true
	case debugger.Interrupted:
		body.Reason = "pause"
	case debugger.Switched, debugger.Accessed:
		body.Reason = "goto"
		explain = true
	case debugger.ItemFinished, debugger.Ended:
		explain = true
	}
	if explain {
		_, _ = io.WriteString(s.console("console"), repl.Describe(s.run, stop))
	}
	s.notify("stopped", &dap.StoppedEvent{Body: body})
}

func (s *server) step(request dap.RequestMessage, thread int, granularity dap.SteppingGranularity, motion debugger.Motion) error {
	item, err := itemOf(s.run.Launch().Range, thread)
	if err != nil {
		return err
	}
	motion.Item = &item
	if granularity == "instruction" {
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
