// Package dap serves the debugger to editors, by the Debug Adapter Protocol.
//
// One goroutine reads requests, and the caller's does all else. The launch request runs the kernels
// on that goroutine too, and the debugger calls back: at a stop, where the server answers requests
// until one moves the run, and often during a motion, where it answers those that cannot wait.
package dap

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/google/go-dap"

	"github.com/oclsim/oclsim/internal/debug/debugger"
)

// A Launcher does what oclsim run does with some arguments, under a session, and returns the exit status.
type Launcher func(args []string, session *debugger.Session, stdout, stderr io.Writer) int

type server struct {
	launcher Launcher
	out      io.Writer
	seq      int
	failure  error // to write

	incoming <-chan incoming
	deferred []incoming // those that came during a motion

	// firstLine and firstColumn are where the client starts counting.
	firstLine, firstColumn int
	config                 launchConfig
	launchRequest          *dap.Request // until it is answered
	early                  []byte       // what was said on standard error before that

	launched, configured, closed bool

	run     *debugger.Run // nil unless kernels are running
	stop    debugger.Stop
	last    debugger.Motion
	motion  *debugger.Motion // that the latest request asked for
	threads []dap.Thread     // as of the latest stop
	sources
	breakpoints
	handles
}

// incoming is a request, perhaps one that could not be decoded, or else why there are no more.
type incoming struct {
	request dap.RequestMessage
	problem error
	end     error
}

// Serve answers requests until the client disconnects.
func Serve(in io.Reader, out io.Writer, launcher Launcher) error {
	requests, done := make(chan incoming), make(chan struct{})
	defer close(done)
	go func() {
		for reader, more := bufio.NewReader(in), true; more; {
			next := read(reader)
			select {
			case requests <- next:
				more = next.end == nil
			case <-done:
				more = false
			}
		}
	}()
	s := &server{launcher: launcher, out: out, incoming: requests, firstLine: 1, firstColumn: 1}
	for !s.closed {
		s.handle(s.next())
	}
	return s.failure
}

func read(reader *bufio.Reader) incoming {
	content, err := dap.ReadBaseMessage(reader)
	if err != nil {
		return incoming{end: err}
	}
	message, err := dap.DecodeProtocolMessage(content)
	if request, ok := message.(dap.RequestMessage); ok && err == nil {
		return incoming{request: request}
	}
	var plain dap.Request
	if json.Unmarshal(content, &plain) != nil || plain.Type != "request" {
		return incoming{end: errors.New("it is not a request")}
	}
	if _, unknown := errors.AsType[*dap.DecodeProtocolMessageFieldError](err); unknown {
		err = nil
	}
	return incoming{request: &plain, problem: err}
}

func (s *server) next() incoming {
	if len(s.deferred) == 0 {
		return <-s.incoming
	}
	first := s.deferred[0]
	s.deferred = s.deferred[1:]
	return first
}

func (s *server) handle(in incoming) {
	if in.end != nil {
		if s.closed = true; !errors.Is(in.end, io.EOF) && s.failure == nil {
			s.failure = fmt.Errorf("cannot read a message of the Debug Adapter Protocol: %w", in.end)
		}
		return
	}
	err := in.problem
	if err == nil {
		err = s.dispatch(in.request)
	}
	if err != nil {
		s.refuse(in.request.GetRequest(), err)
	}
}

// dispatch answers a request, unless it returns an error.
func (s *server) dispatch(message dap.RequestMessage) error {
	switch request := message.(type) {
	case *dap.InitializeRequest:
		return s.initialize(request)
	case *dap.LaunchRequest:
		return s.launch(request)
	case *dap.ConfigurationDoneRequest:
		s.configured = true
	case *dap.DisconnectRequest:
		s.closed = true
	case *dap.TerminateRequest:
		s.motion = &debugger.Motion{Kind: debugger.Quit}
	case *dap.SetExceptionBreakpointsRequest, *dap.PauseRequest: // every finding stops the run, and this one is stopped
	case *dap.SetBreakpointsRequest:
		return s.setLineBreakpoints(request)
	case *dap.SetFunctionBreakpointsRequest:
		return s.setFunctionBreakpoints(request)
	case *dap.SetDataBreakpointsRequest:
		return s.setDataBreakpoints(request)
	case *dap.ThreadsRequest:
		return s.respond(request, &dap.ThreadsResponse{Body: dap.ThreadsResponseBody{Threads: append([]dap.Thread{}, s.threads...)}})
	case *dap.SourceRequest:
		return s.sourceText(request)
	default:
		return s.dispatchStopped(message)
	}
	return s.respond(message, &dap.Response{})
}

func (s *server) dispatchStopped(message dap.RequestMessage) error {
	if _, unknown := message.(*dap.Request); !unknown && s.run == nil {
		return errors.New("no kernel is running")
	}
	switch request := message.(type) {
	case *dap.ContinueRequest:
		s.motion = &debugger.Motion{Kind: debugger.Continue}
		return s.respond(request, &dap.ContinueResponse{Body: dap.ContinueResponseBody{AllThreadsContinued: true}})
	case *dap.ReverseContinueRequest:
		s.motion = &debugger.Motion{Kind: debugger.Continue, Reverse: true}
		return s.respond(request, &dap.Response{})
	case *dap.NextRequest:
		return s.step(request, request.Arguments.ThreadId, request.Arguments.Granularity, debugger.Motion{Kind: debugger.Next})
	case *dap.StepInRequest:
		return s.step(request, request.Arguments.ThreadId, request.Arguments.Granularity, debugger.Motion{Kind: debugger.Step})
	case *dap.StepOutRequest:
		return s.step(request, request.Arguments.ThreadId, "", debugger.Motion{Kind: debugger.Finish})
	case *dap.StepBackRequest:
		return s.step(request, request.Arguments.ThreadId, request.Arguments.Granularity, debugger.Motion{Kind: debugger.Next, Reverse: true})
	case *dap.StackTraceRequest:
		return s.stackTrace(request)
	case *dap.ScopesRequest:
		return s.scopes(request)
	case *dap.VariablesRequest:
		return s.variables(request)
	case *dap.EvaluateRequest:
		return s.evaluate(request)
	case *dap.DataBreakpointInfoRequest:
		return s.dataBreakpointInfo(request)
	case *dap.ExceptionInfoRequest:
		return s.exceptionInfo(request)
	}
	return fmt.Errorf("the request %q is not supported", message.GetRequest().Command)
}

func (s *server) send(message dap.Message, header *dap.ProtocolMessage, kind string) {
	s.seq++
	header.Seq, header.Type = s.seq, kind
	if s.failure == nil {
		s.failure = dap.WriteProtocolMessage(s.out, message)
		s.closed = s.closed || s.failure != nil
	}
}

// respond always returns nil, so that a handler can end with it.
func (s *server) respond(to dap.RequestMessage, response dap.ResponseMessage) error {
	header, request := response.GetResponse(), to.GetRequest()
	header.RequestSeq, header.Command, header.Success = request.Seq, request.Command, header.Message == ""
	s.send(response, &header.ProtocolMessage, "response")
	return nil
}

func (s *server) refuse(request *dap.Request, err error) {
	// A message's format is a template, so the text goes in as a variable.
	details := &dap.ErrorMessage{Id: 1, Format: "{_text}", Variables: map[string]string{"_text": err.Error()}, ShowUser: request.Command == "launch"}
	_ = s.respond(request, &dap.ErrorResponse{Response: dap.Response{Message: err.Error()}, Body: dap.ErrorResponseBody{Error: details}})
}

func (s *server) notify(name string, event dap.EventMessage) {
	header := event.GetEvent()
	header.Event = name
	s.send(event, &header.ProtocolMessage, "event")
}

// console is one of the editor's streams of output, by its category.
type console struct {
	*server
	category string
}

func (c console) Write(text []byte) (int, error) {
	if c.launchRequest != nil && c.category == "stderr" {
		c.early = append(c.early, text...)
	} else if len(text) > 0 {
		c.notify("output", &dap.OutputEvent{Body: dap.OutputEventBody{Category: c.category, Output: string(text)}})
	}
	return len(text), nil
}
