package dap

import (
	"errors"
	"maps"
	"slices"
	"strconv"

	"github.com/google/go-dap"

	"github.com/oclsim/oclsim/internal/debug/debugger"
)

// breakpoints holds the editor's breakpoints. Each request replaces one set: those of a source,
// those on functions, or those on data.
type breakpoints struct {
	sets    map[setKey][]*breakpoint
	lastID  int
	targets []*debugger.Target // by data id
}

type setKey struct {
	command, path string
	reference     int
}

type breakpoint struct {
	debugger.Breakpoint
	id int
	// install adds it to the session, which can be done only once a kernel runs.
	install func(*debugger.Breakpoint) error
	problem error
}

var errNotYet = errors.New("the program has not been launched yet")

// replace swaps one set for another, and describes the new one.
func (s *server) replace(key setKey, set []*breakpoint) []dap.Breakpoint {
	for _, old := range s.sets[key] {
		if s.run != nil {
			s.run.Delete(&old.Breakpoint)
		}
	}
	if s.sets == nil {
		s.sets = map[setKey][]*breakpoint{}
	}
	s.sets[key] = set
	described := []dap.Breakpoint{}
	for _, b := range set {
		s.lastID++
		if b.id, b.problem = s.lastID, errNotYet; s.run != nil {
			b.problem = b.install(&b.Breakpoint)
		}
		described = append(described, s.describe(b))
	}
	return described
}

func (s *server) all() []*breakpoint {
	all := slices.Concat(slices.Collect(maps.Values(s.sets))...)
	slices.SortFunc(all, func(a, b *breakpoint) int { return a.id - b.id })
	return all
}

// installWaiting adds the breakpoints that were set before the launch.
func (s *server) installWaiting() {
	for _, b := range s.all() {
		b.problem = b.install(&b.Breakpoint)
		s.notify("breakpoint", &dap.BreakpointEvent{Body: dap.BreakpointEventBody{Reason: "changed", Breakpoint: s.describe(b)}})
	}
}

func (s *server) describe(b *breakpoint) dap.Breakpoint {
	described := dap.Breakpoint{Id: b.id, Verified: b.problem == nil}
	if b.problem != nil {
		described.Message = b.problem.Error()
	} else if b.Place.Line > 0 {
		described.Source, described.Line = s.source(b.Place.File), b.Place.Line-1+s.firstLine
	}
	return described
}

func (s *server) idsOf(hit *debugger.Breakpoint) (ids []int) {
	for _, b := range s.all() {
		if &b.Breakpoint == hit {
			ids = append(ids, b.id)
		}
	}
	return ids
}

func (s *server) setLineBreakpoints(request *dap.SetBreakpointsRequest) error {
	source := request.Arguments.Source
	install := func(b *debugger.Breakpoint) error {
		b.File = s.programFile(source)
		return s.run.Break(b)
	}
	var set []*breakpoint
	for _, wanted := range request.Arguments.Breakpoints {
		b := &breakpoint{install: install}
		b.Line, b.Condition = wanted.Line+1-s.firstLine, wanted.Condition
		set = append(set, b)
	}
	described := s.replace(setKey{request.Command, source.Path, source.SourceReference}, set)
	return s.respond(request, &dap.SetBreakpointsResponse{Body: dap.SetBreakpointsResponseBody{Breakpoints: described}})
}

func (s *server) setFunctionBreakpoints(request *dap.SetFunctionBreakpointsRequest) error {
	var set []*breakpoint
	for _, wanted := range request.Arguments.Breakpoints {
		b := &breakpoint{install: func(b *debugger.Breakpoint) error { return s.run.Break(b) }}
		b.Function, b.Condition = wanted.Name, wanted.Condition
		set = append(set, b)
	}
	described := s.replace(setKey{command: request.Command}, set)
	return s.respond(request, &dap.SetFunctionBreakpointsResponse{Body: dap.SetFunctionBreakpointsResponseBody{Breakpoints: described}})
}

// accessTypes is in the order of debugger.WatchKind.
func accessTypes() []dap.DataBreakpointAccessType {
	return []dap.DataBreakpointAccessType{"write", "read", "readWrite"}
}

func (s *server) dataBreakpointInfo(request *dap.DataBreakpointInfoRequest) error {
	value, err := s.namedValue(request.Arguments)
	if err != nil {
		return err
	}
	var body dap.DataBreakpointInfoResponseBody
	if target, err := value.Target(); err != nil {
		body.Description = err.Error()
	} else {
		body.DataId, body.Description, body.AccessTypes = strconv.Itoa(len(s.targets)), target.Name, accessTypes()
		s.targets = append(s.targets, target)
	}
	return s.respond(request, &dap.DataBreakpointInfoResponse{Body: body})
}

func (s *server) setDataBreakpoints(request *dap.SetDataBreakpointsRequest) error {
	var set []*breakpoint
	for _, wanted := range request.Arguments.Breakpoints {
		b := &breakpoint{install: func(b *debugger.Breakpoint) error {
			i, err := strconv.Atoi(wanted.DataId)
			if err != nil || i < 0 || i >= len(s.targets) {
				return errors.New("the data is not of this run")
			}
			return s.run.Watch(b, s.targets[i], debugger.WatchKind(max(slices.Index(accessTypes(), wanted.AccessType), 0)))
		}}
		b.Condition = wanted.Condition
		set = append(set, b)
	}
	described := s.replace(setKey{command: request.Command}, set)
	return s.respond(request, &dap.SetDataBreakpointsResponse{Body: dap.SetDataBreakpointsResponseBody{Breakpoints: described}})
}
