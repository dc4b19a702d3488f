// Package dap serves the debugger to editors, by the Debug Adapter Protocol.
//
// One goroutine reads requests, and the caller's does all else. The launch request runs the kernels
// on that goroutine too, and the debugger calls back: at a stop, where the server answers requests
// until one moves the run, and often during a motion, where it answers those that cannot wait.
package dap

import (
	"errors"
	"fmt"
	"io"

	"github.com/google/go-dap"

	"github.com/oclsim/oclsim/internal/debug/debugger"
)

// A Launcher does what oclsim run does with some arguments, under a session, and returns the exit status.
type Launcher func(args []string, session *debugger.Session, stdout, stderr io.Writer) int

type server struct {
	connection
	launcher Launcher

	// firstLine and firstColumn are where the client starts counting.
	firstLine, firstColumn int
	config                 launchConfig
	launchRequest          *dap.Request // until it is answered
	early                  []byte       // what was said on standard error before that
	launched, configured   bool

	run     *debugger.Run // nil unless kernels are running
	stop    debugger.Stop
	last    debugger.Motion
	motion  *debugger.Motion // that the latest request asked for
	threads []dap.Thread     // as of the latest stop

	sources     sources
	breakpoints breakpoints
	handles     handles
}

// Serve answers requests until the client disconnects.
func Serve(in io.Reader, out io.Writer, launcher Launcher) error {
	done := make(chan struct{})
	defer close(done)
	s := &server{
		connection:  connection{incoming: readAll(in, done), out: out},
		launcher:    launcher,
		firstLine:   1,
		firstColumn: 1,
	}
	for !s.closed {
		s.handle(s.next())
	}
	return s.failure
}

func (s *server) handle(in incoming) {
	if in.end != nil {
		s.endInput(in.end)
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

// dispatchStopped is dispatch for the requests that need a stopped run.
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
		back := debugger.Motion{Kind: debugger.Next, Reverse: true}
		return s.step(request, request.Arguments.ThreadId, request.Arguments.Granularity, back)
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

// console is one of the editor's streams of output, by its category.
type console struct {
	*server
	category string
}

func (s *server) console(category string) console { return console{server: s, category: category} }

func (c console) Write(text []byte) (int, error) {
	if c.launchRequest != nil && c.category == "stderr" {
		c.early = append(c.early, text...)
	} else if len(text) > 0 {
		c.notify("output", &dap.OutputEvent{Body: dap.OutputEventBody{Category: c.category, Output: string(text)}})
	}
	return len(text), nil
}
