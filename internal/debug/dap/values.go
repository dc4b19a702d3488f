package dap

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/google/go-dap"

	"github.com/oclsim/oclsim/internal/debug/debugger"
	"github.com/oclsim/oclsim/internal/debug/repl"
)

const (
	// maxChildren is the most that one request is given. Editors ask for long arrays page by page.
	maxChildren = 10_000
	// shownInline is how many scalars of a value are shown beside its name.
	shownInline = 16
	// commandPrefix makes a line in the editor's console a command of oclsim debug.
	commandPrefix = "`"
)

// frame returns a frame by its id or, for 0, the chosen work-item's innermost.
func (s *server) frame(id int) (frameHandle, error) {
	if id == 0 {
		return frameHandle{Frame: s.run.Frames(s.run.Focus())[0]}, nil
	}
	return s.handles.frame(id)
}

func (s *server) stackTrace(request *dap.StackTraceRequest) error {
	a := request.Arguments
	item, err := itemOf(s.run.Launch().Range, a.ThreadId)
	if err != nil {
		return err
	}
	frames := s.run.Frames(item)
	body := dap.StackTraceResponseBody{StackFrames: []dap.StackFrame{}, TotalFrames: len(frames)}
	for i := max(a.StartFrame, 0); i < len(frames); i++ {
		if a.Levels > 0 && len(body.StackFrames) == a.Levels {
			break
		}
		f := frames[i]
		described := dap.StackFrame{
			Id:     s.handles.addFrame(frameHandle{Frame: f, index: i}),
			Name:   f.Place.Function,
			Source: s.sources.describe(s.run, f.Place),
			Line:   max(f.Place.Line-1, 0) + s.firstLine,
			Column: editorColumn(s.run.Launch().Kernel.Program, f.Place) + s.firstColumn,
		}
		if !f.Live() {
			described.Name += fmt.Sprintf(" (%v)", s.run.Status(item))
			described.PresentationHint = "subtle"
		}
		body.StackFrames = append(body.StackFrames, described)
	}
	return s.respond(request, &dap.StackTraceResponse{Body: body})
}

func (s *server) scopes(request *dap.ScopesRequest) error {
	f, err := s.frame(request.Arguments.FrameId)
	if err != nil {
		return err
	}
	ids := func() []debugger.Variable {
		names := "get_global_id(0), get_global_id(1), get_global_id(2), " +
			"get_local_id(0), get_local_id(1), get_local_id(2), " +
			"get_group_id(0), get_group_id(1), get_group_id(2)"
		if s.run.Launch().SpeaksCUDA() {
			names = "threadIdx, blockIdx, blockDim, gridDim"
		}
		all, _ := f.EvaluateAll(names) // they always parse
		return all
	}
	scope := func(name, hint string, list func() []debugger.Variable) dap.Scope {
		reference := s.handles.addContainer(container{scope: list})
		return dap.Scope{Name: name, PresentationHint: hint, VariablesReference: reference, Expensive: hint == "registers"}
	}
	return s.respond(request, &dap.ScopesResponse{Body: dap.ScopesResponseBody{Scopes: []dap.Scope{
		scope("Locals", "locals", f.Locals), scope("Arguments", "arguments", f.Arguments), scope("Globals", "", f.Globals),
		scope("Ids", "", ids), scope("Registers", "registers", f.Registers),
	}}})
}

func (s *server) variables(request *dap.VariablesRequest) error {
	a := request.Arguments
	c, err := s.handles.container(a.VariablesReference)
	if err != nil {
		return err
	}
	described := []dap.Variable{}
	if indexed := c.value != nil && c.value.Indexed(); a.Filter == "" || indexed == (a.Filter == "indexed") {
		for _, v := range c.children(a.Start, a.Count) {
			described = append(described, s.describeValue(v, c.expressionOf(v.Name), a.Format, shownInline))
		}
	}
	return s.respond(request, &dap.VariablesResponse{Body: dap.VariablesResponseBody{Variables: described}})
}

func (s *server) describeValue(v debugger.Variable, expression string, format *dap.ValueFormat, most int) dap.Variable {
	style := debugger.Style{Most: most}
	if format != nil && format.Hex {
		style.Base = 'x'
	}
	described := dap.Variable{Name: v.Name, Value: v.Format(style), Type: v.Type.String(), EvaluateName: expression}
	if n := v.Len(); n > 0 {
		described.VariablesReference = s.handles.addContainer(container{value: v.Value, expression: expression})
		if v.Indexed() {
			described.IndexedVariables = int(min(n, math.MaxInt32))
		}
	}
	return described
}

// namedValue finds what a data breakpoint is asked about: a container's child, or an expression.
func (s *server) namedValue(a dap.DataBreakpointInfoArguments) (*debugger.Value, error) {
	if a.VariablesReference == 0 {
		f, err := s.frame(a.FrameId)
		if err != nil {
			return nil, err
		}
		return f.Evaluate(a.Name), nil
	}
	c, err := s.handles.container(a.VariablesReference)
	if err != nil {
		return nil, err
	}
	start, _ := strconv.Atoi(strings.Trim(a.Name, "[]")) // 0 for a member
	var found *debugger.Value
	for _, v := range c.children(start, 0) {
		if v.Name == a.Name { // the last is the innermost
			found = v.Value
		}
	}
	if found == nil {
		return nil, fmt.Errorf("there is no %q there", a.Name)
	}
	return found, nil
}

func (s *server) evaluate(request *dap.EvaluateRequest) error {
	a := request.Arguments
	f, err := s.frame(a.FrameId)
	if err != nil {
		return err
	}
	if command, given := strings.CutPrefix(a.Expression, commandPrefix); given && a.Context == "repl" {
		return s.command(request, f, command)
	}
	v := f.Evaluate(a.Expression)
	if err := v.Problem(); err != nil {
		return err
	}
	described := s.describeValue(debugger.Variable{Value: v}, a.Expression, a.Format, debugger.MaxShown)
	return s.respond(request, &dap.EvaluateResponse{Body: dap.EvaluateResponseBody{
		Result:             described.Value,
		Type:               described.Type,
		VariablesReference: described.VariablesReference,
		IndexedVariables:   described.IndexedVariables,
	}})
}

// command answers an evaluation that is a command of oclsim debug.
func (s *server) command(request *dap.EvaluateRequest, f frameHandle, line string) error {
	s.run.Choose(f.Item)
	output, motion, err := repl.Command(s.run, f.index, line)
	s.motion = motion
	if err != nil {
		return err
	}
	_ = s.respond(request, &dap.EvaluateResponse{Body: dap.EvaluateResponseBody{Result: output}})
	if motion != nil { // the editor does not expect an evaluation to move the run
		body := dap.ContinuedEventBody{ThreadId: threadID(s.run.Launch().Range, f.Item), AllThreadsContinued: true}
		s.notify("continued", &dap.ContinuedEvent{Body: body})
	}
	return nil
}
