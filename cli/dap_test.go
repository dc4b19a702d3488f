package cli

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-dap"

	"github.com/oclsim/oclsim/internal/test/clangtest"
)

// An editor is a scripted client of oclsim dap.
type editor struct {
	t       *testing.T
	to      io.WriteCloser
	from    *bufio.Reader
	seq     int
	pending []dap.Message // read, and not yet awaited
	output  string
	status  chan int
	folder  string
}

func newEditor(t *testing.T) *editor {
	t.Chdir(filepath.Join("testdata", "debug"))
	folder, _ := os.Getwd()
	input, to := io.Pipe()
	from, output, err := os.Pipe() // with room, as between processes
	if err != nil {
		t.Fatal(err)
	}
	e := &editor{t: t, to: to, from: bufio.NewReader(from), status: make(chan int, 1), folder: folder}
	go func() {
		a := app{stdin: input, stdout: output, stderr: io.Discard}
		status := a.main([]string{"dap"})
		_ = output.Close()
		e.status <- status
	}()
	t.Cleanup(func() {
		_ = to.Close()
		if status := <-e.status; status != 0 {
			t.Errorf("oclsim dap exited with %d", status)
		}
		_ = from.Close()
	})
	capabilities := ask[*dap.InitializeResponse](e, "initialize", `{"adapterID": "oclsim"}`).Body
	if !capabilities.SupportsStepBack || !capabilities.SupportsDataBreakpoints {
		t.Errorf("the capabilities are %+v", capabilities)
	}
	await[*dap.InitializedEvent](e)
	return e
}

func (e *editor) send(command, arguments string, values ...any) {
	e.seq++
	text := fmt.Sprintf(`{"seq": %d, "type": "request", "command": %q, "arguments": %s}`, e.seq, command, fmt.Sprintf(arguments, values...))
	if err := dap.WriteBaseMessage(e.to, []byte(text)); err != nil {
		e.t.Fatal(err)
	}
}

// await returns the first message of a type. An error response that comes instead fails the test.
func await[T dap.Message](e *editor) T {
	e.t.Helper()
	for {
		for i, message := range e.pending {
			if wanted, ok := message.(T); ok {
				e.pending = slices.Delete(e.pending, i, i+1)
				return wanted
			} else if refusal, ok := message.(*dap.ErrorResponse); ok {
				e.t.Fatalf("%s failed: %s", refusal.Command, refusal.Message)
			}
		}
		message, err := dap.ReadProtocolMessage(e.from)
		if err != nil {
			e.t.Fatalf("waiting for %T: %v; the output was:\n%s", *new(T), err, e.output)
		}
		if event, ok := message.(*dap.OutputEvent); ok {
			e.output += event.Body.Output
		} else {
			e.pending = append(e.pending, message)
		}
	}
}

func ask[T dap.Message](e *editor, command, arguments string, values ...any) T {
	e.t.Helper()
	e.send(command, arguments, values...)
	return await[T](e)
}

func (e *editor) launch(arguments, more string) {
	words, _ := json.Marshal(strings.Fields(arguments)[1:])
	ask[*dap.LaunchResponse](e, "launch", `{"program": %q, "args": %s%s}`, strings.Fields(arguments)[0], words, more)
}

// move makes a request that moves the run, checks the reason and line of the stop, and returns its thread and innermost frame.
func (e *editor) move(command string, thread int, reason string, line int) (int, dap.StackFrame) {
	e.t.Helper()
	e.send(command, `{"threadId": %d}`, thread)
	return e.stopped(reason, line)
}

func (e *editor) stopped(reason string, line int) (int, dap.StackFrame) {
	e.t.Helper()
	stop := await[*dap.StoppedEvent](e).Body
	frame := ask[*dap.StackTraceResponse](e, "stackTrace", `{"threadId": %d}`, stop.ThreadId).Body.StackFrames[0]
	if stop.Reason != reason || frame.Line != line && line != 0 {
		e.t.Fatalf("stopped for %s at line %d, want %s at %d", stop.Reason, frame.Line, reason, line)
	}
	return stop.ThreadId, frame
}

func (e *editor) scope(frame dap.StackFrame, name string) int {
	scopes := ask[*dap.ScopesResponse](e, "scopes", `{"frameId": %d}`, frame.Id).Body.Scopes
	return scopes[slices.IndexFunc(scopes, func(s dap.Scope) bool { return s.Name == name })].VariablesReference
}

func (e *editor) variable(reference int, name string) dap.Variable {
	e.t.Helper()
	all := ask[*dap.VariablesResponse](e, "variables", `{"variablesReference": %d}`, reference).Body.Variables
	i := slices.IndexFunc(all, func(v dap.Variable) bool { return v.Name == name })
	if i < 0 {
		e.t.Fatalf("%s is not among %+v", name, all)
	}
	return all[i]
}

func (e *editor) evaluate(frame dap.StackFrame, expression string) string {
	e.t.Helper()
	return ask[*dap.EvaluateResponse](e, "evaluate", `{"frameId": %d, "expression": %q, "context": "repl"}`, frame.Id, expression).Body.Result
}

func expect[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func TestEditorFollowsARace(t *testing.T) {
	e := newEditor(t)
	e.launch("tour.ll -k racy --global 4 --local 4 -a out=zeros:5 --print out", "")
	e.send("configurationDone", "{}")
	thread, frame := e.stopped("exception", 38)
	expect(t, "the source", frame.Source.Path, filepath.Join(e.folder, "tour.cl"))
	info := ask[*dap.ExceptionInfoResponse](e, "exceptionInfo", `{"threadId": %d}`, thread).Body
	expect(t, "the exception", info.ExceptionId+": "+info.Description, "data-race: data race on tile[3]: read and write by different work-items")

	e.move("stepBack", thread, "step", 38) // the start of the line
	_, frame = e.move("stepBack", thread, "step", 37)
	locals := e.scope(frame, "Locals")
	expect(t, "mirror", e.variable(locals, "mirror").Value, "<uninitialised>")
	element := e.variable(e.variable(locals, "tile").VariablesReference, "[3]")
	expect(t, "the element", element.EvaluateName+" = "+element.Value, "tile[3] = 30")

	e.evaluate(frame, "`other")
	thread, frame = e.stopped("goto", 36)
	expect(t, "the other thread", thread, 4)
	expect(t, "its id", e.evaluate(frame, "lid"), "3")

	e.move("continue", thread, "exception", 38)
	e.send("continue", `{"threadId": 1}`)
	expect(t, "the exit status", await[*dap.ExitedEvent](e).Body.ExitCode, 1)
	await[*dap.TerminatedEvent](e)
	if !strings.Contains(e.output, "out[1] = 30") || !strings.Contains(e.output, "oclsim: 1 error") {
		t.Errorf("the output is:\n%s", e.output)
	}
	ask[*dap.DisconnectResponse](e, "disconnect", "{}")
}

func TestEditorBreaksInAMillionThreads(t *testing.T) {
	e := newEditor(t)
	const breakpoints = `{"source": {"path": %q}, "breakpoints": [%s]}`
	moved := filepath.Join(t.TempDir(), "moved")
	early := ask[*dap.SetBreakpointsResponse](e, "setBreakpoints", breakpoints, filepath.Join(moved, "tour.cl"), `{"line": 14, "condition": "gid == 70004"}`).Body.Breakpoints[0]
	expect(t, "a breakpoint before the launch", early.Verified, false)
	source, err := os.ReadFile("tour.cl")
	if err != nil || os.Mkdir(moved, 0o777) != nil || os.WriteFile(filepath.Join(moved, "tour.cl"), source, 0o666) != nil {
		t.Fatal("cannot move the source")
	}
	e.launch("tour.ll -k tour --global 1048576 --local 8 -a uninit:1048576 -a range:1048576 -a 3", fmt.Sprintf(`, "threadPage": 16, "sourceMap": {%q: %q}`, e.folder, moved))
	changed := await[*dap.BreakpointEvent](e).Body.Breakpoint
	expect(t, "the breakpoint", fmt.Sprint(changed.Id, changed.Verified, changed.Line), fmt.Sprint(early.Id, true, 16))
	e.send("configurationDone", "{}")
	thread, frame := e.stopped("breakpoint", 16)
	expect(t, "the source", frame.Source.Path, filepath.Join(moved, "tour.cl"))
	threads := ask[*dap.ThreadsResponse](e, "threads", "{}").Body.Threads
	expect(t, "the page", fmt.Sprint(len(threads), threads[4]), fmt.Sprint(16, dap.Thread{Id: thread, Name: "work-item (70004,0,0)"}))

	in := e.variable(e.scope(frame, "Arguments"), "in")
	page := ask[*dap.VariablesResponse](e, "variables", `{"variablesReference": %d, "filter": "indexed", "start": 500000, "count": 2, "format": {"hex": true}}`, in.VariablesReference).Body.Variables
	expect(t, "the elements", fmt.Sprint(in.IndexedVariables, len(page), page[1].Name, page[1].Value), "1048576 2[500001]0x7a121")

	e.move("next", thread+1, "step", 20) // another thread, which takes the other branch
	e.move("reverseContinue", thread, "breakpoint", 16)
	e.move("next", thread, "step", 17)
	e.move("next", thread, "step", 18)
	e.move("stepIn", thread, "step", 6)
	_, frame = e.move("stepOut", thread, "step", 18)
	data := ask[*dap.DataBreakpointInfoResponse](e, "dataBreakpointInfo", `{"variablesReference": %d, "name": "[5]"}`, e.variable(e.scope(frame, "Locals"), "tile").VariablesReference).Body
	expect(t, "the data", data.Description, "tile[5]")
	ask[*dap.SetDataBreakpointsResponse](e, "setDataBreakpoints", `{"breakpoints": [{"dataId": %q}]}`, data.DataId)
	writer, frame := e.move("continue", thread, "data breakpoint", 0)
	expect(t, "the writer", fmt.Sprint(writer, " ", e.evaluate(frame, "tile[5]")), fmt.Sprint(thread+1, " -70005"))

	set := ask[*dap.SetFunctionBreakpointsResponse](e, "setFunctionBreakpoints", `{"breakpoints": [{"name": "scale", "condition": "x == 90000"}, {"name": "nothing"}]}`).Body.Breakpoints
	expect(t, "the functions", fmt.Sprint(set[0].Verified, set[1].Verified), "true false")
	_, frame = e.move("continue", thread, "function breakpoint", 6)
	expect(t, "the table", strings.Split(e.evaluate(frame, "`table x"), "\n")[4], "  2          90002")
	ask[*dap.DisconnectResponse](e, "disconnect", "{}")
}

func TestEditorPauses(t *testing.T) {
	e := newEditor(t)
	e.launch("tour.ll -k endless --global 1 -a zeros:1", `, "stopOnEntry": true`)
	e.send("configurationDone", "{}")
	e.stopped("entry", 58)
	ask[*dap.ContinueResponse](e, "continue", `{"threadId": 1}`)
	e.move("pause", 1, "pause", 0)
	ask[*dap.ContinueResponse](e, "continue", `{"threadId": 1}`)
	e.send("setBreakpoints", `{"source": {"path": %q}, "breakpoints": [{"line": 59}]}`, filepath.Join(e.folder, "tour.cl"))
	e.stopped("breakpoint", 59)
	e.send("terminate", "{}")
	await[*dap.TerminatedEvent](e)
}

func TestEditorIsToldWhatIsWrong(t *testing.T) {
	e := newEditor(t)
	for _, c := range []struct{ command, arguments, refusal string }{
		{"stackTrace", `{"threadId": 1}`, "no kernel is running"},
		{"launch", `{}`, `needs a "program"`},
		{"launch", `{"program": "missing.sim"}`, "missing.sim"},
		{"launch", `{"program": "bare.sim", "args": ["--nothing"]}`, "unknown flag"},
		{"launch", `{"program": "bare.sim", "args": 3}`, "the launch configuration"},
		{"launch", `{"program": "bare.sim", "stopOnEntry": true}`, ""},
		{"stackTrace", `{"threadId": 9}`, "there is no thread 9"},
		{"stackTrace", `{"threadId": "one"}`, "cannot unmarshal"},
		{"variables", `{"variablesReference": 7}`, "an earlier stop"},
		{"evaluate", `{"expression": "%nope"}`, "no register %nope"},
		{"source", `{"sourceReference": 4}`, "not known"},
		{"attach", `{}`, "not supported"},
	} {
		if c.refusal == "" {
			ask[*dap.LaunchResponse](e, c.command, "%s", c.arguments)
		} else if got := ask[*dap.ErrorResponse](e, c.command, "%s", c.arguments).Message; !strings.Contains(got, c.refusal) {
			t.Errorf("%s %s gives %q, want %q", c.command, c.arguments, got, c.refusal)
		}
	}
	var stderr bytes.Buffer
	a := app{stdin: strings.NewReader("break 3\r\n\r\n"), stdout: io.Discard, stderr: &stderr}
	if status := a.main([]string{"dap"}); status != 2 || !strings.Contains(stderr.String(), "Debug Adapter Protocol") {
		t.Errorf("text that is no message gives status %d and %q", status, &stderr)
	}
}

// writeKernel saves source in a folder of its own, and returns its path.
func writeKernel(t *testing.T, source string) string {
	clangtest.Need(t)
	path := filepath.Join(t.TempDir(), "k.cl")
	if err := os.WriteFile(path, []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestEditorColumnsCountUTF16(t *testing.T) {
	path := writeKernel(t, "kernel void k(global int *o) {\n/* é😀 */ *o = 1;\n}\n")
	e := newEditor(t)
	e.launch(path+" --global 1 -a zeros:1", `, "stopOnEntry": true`)
	e.send("configurationDone", "{}")
	_, frame := e.stopped("entry", 2)
	expect(t, "the column", frame.Column, len("/* e12 */ *o"))
}

func TestEditorFollowsLineDirectives(t *testing.T) {
	path := writeKernel(t, "// preamble\n#line 20\nkernel void k(global int *o) {\n  o[0] = 1;\n  o[1] = 2;\n}\n")
	e := newEditor(t)
	e.launch(path+" --global 1 -a zeros:2", "")
	ask[*dap.SetBreakpointsResponse](e, "setBreakpoints", `{"source": {"path": %q}, "breakpoints": [{"line": 5}]}`, path)
	e.send("configurationDone", "{}")
	_, frame := e.stopped("breakpoint", 22)
	text := ask[*dap.SourceResponse](e, "source", `{"sourceReference": %d}`, frame.Source.SourceReference).Body.Content
	expect(t, "the line", strings.Split(text, "\n")[frame.Line-1], "  o[1] = 2;")
}
