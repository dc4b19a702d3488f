package dap

import (
	"errors"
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

// handles holds what the editor refers to by number, from 1, until the run moves.
type handles struct {
	frames     []frameHandle
	containers []container
}

type frameHandle struct {
	*debugger.Frame
	index int
}

// A container is a scope, or a value with the expression that gives it.
type container struct {
	scope      func() []debugger.Variable
	value      *debugger.Value
	expression string
}

var errStale = errors.New("that belongs to an earlier stop")

func (s *server) contain(c container) int {
	s.containers = append(s.containers, c)
	return len(s.containers)
}

// frame returns a frame by its id or, for 0, the chosen work-item's innermost.
func (s *server) frame(id int) (frameHandle, error) {
	if id == 0 {
		return frameHandle{s.run.Frames(s.run.Focus())[0], 0}, nil
	} else if id < 0 || id > len(s.frames) {
		return frameHandle{}, errStale
	}
	return s.frames[id-1], nil
}

func (s *server) stackTrace(request *dap.StackTraceRequest) error {
	a := request.Arguments
	item, err := s.item(a.ThreadId)
	if err != nil {
		return err
	}
	frames := s.run.Frames(item)
	body := dap.StackTraceResponseBody{StackFrames: []dap.StackFrame{}, TotalFrames: len(frames)}
	for i := max(a.StartFrame, 0); i < len(frames) && (a.Levels <= 0 || len(body.StackFrames) < a.Levels); i++ {
		f := frames[i]
		s.frames = append(s.frames, frameHandle{f, i})
		described := dap.StackFrame{
			Id: len(s.frames), Name: f.Place.Function, Source: s.source(f.Place.File),
			Line: max(f.Place.Line-1, 0) + s.firstLine, Column: max(f.Place.Column-1, 0) + s.firstColumn,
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
		names := "get_global_id(0), get_global_id(1), get_global_id(2), get_local_id(0), get_local_id(1), get_local_id(2), get_group_id(0), get_group_id(1), get_group_id(2)"
		if s.run.Launch().SpeaksCUDA() {
			names = "threadIdx, blockIdx, blockDim, gridDim"
		}
		all, _ := f.EvaluateAll(names) // they always parse
		return all
	}
	scope := func(name, hint string, list func() []debugger.Variable) dap.Scope {
		return dap.Scope{Name: name, PresentationHint: hint, VariablesReference: s.contain(container{scope: list}), Expensive: hint == "registers"}
	}
	return s.respond(request, &dap.ScopesResponse{Body: dap.ScopesResponseBody{Scopes: []dap.Scope{
		scope("Locals", "locals", f.Locals), scope("Arguments", "arguments", f.Arguments), scope("Globals", "", f.Globals),
		scope("Ids", "", ids), scope("Registers", "registers", f.Registers),
	}}})
}

func (s *server) container(reference int) (container, error) {
	if reference < 1 || reference > len(s.containers) {
		return container{}, errStale
	}
	return s.containers[reference-1], nil
}

// children returns some of what a container holds; a count of 0 is all.
func (c container) children(start, count int) (all []debugger.Variable) {
	if start = max(start, 0); count <= 0 || count > maxChildren {
		count = maxChildren
	}
	if c.scope != nil {
		all = c.scope()
		all = all[min(start, len(all)):]
		return all[:min(count, len(all))]
	}
	for i := int64(start); i < c.value.Len() && len(all) < count; i++ {
		all = append(all, c.value.Child(i))
	}
	return all
}

// expressionOf returns an expression for a child.
func (c container) expressionOf(child string) string {
	parent := c.expression
	if strings.ContainsAny(parent, " *@+-&(") {
		parent = "(" + parent + ")"
	}
	switch {
	case c.scope != nil:
		return child
	case child[0] == '[':
		return parent + child
	case child[0] == '<': // anonymous, so its members are the parent's
		return c.expression
	}
	return parent + "." + child
}

func (s *server) variables(request *dap.VariablesRequest) error {
	a := request.Arguments
	c, err := s.container(a.VariablesReference)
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
		if described.VariablesReference = s.contain(container{value: v.Value, expression: expression}); v.Indexed() {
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
	c, err := s.container(a.VariablesReference)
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
	var body dap.EvaluateResponseBody
	if command, given := strings.CutPrefix(a.Expression, commandPrefix); given && a.Context == "repl" {
		s.run.Choose(f.Item)
		if body.Result, s.motion, err = repl.Command(s.run, f.index, command); err != nil {
			return err
		}
	} else if v := f.Evaluate(a.Expression); v.Problem() != nil {
		return v.Problem()
	} else {
		described := s.describeValue(debugger.Variable{Value: v}, a.Expression, a.Format, debugger.MaxShown)
		body = dap.EvaluateResponseBody{Result: described.Value, Type: described.Type, VariablesReference: described.VariablesReference, IndexedVariables: described.IndexedVariables}
	}
	_ = s.respond(request, &dap.EvaluateResponse{Body: body})
	if s.motion != nil { // the editor does not expect an evaluation to move the run
		s.notify("continued", &dap.ContinuedEvent{Body: dap.ContinuedEventBody{ThreadId: s.threadID(f.Item), AllThreadsContinued: true}})
	}
	return nil
}
