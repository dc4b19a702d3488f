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

// swap numbers a set and puts it in the place of another, which it returns.
func (bs *breakpoints) swap(key setKey, set []*breakpoint) (old []*breakpoint) {
	if bs.sets == nil {
		bs.sets = map[setKey][]*breakpoint{}
	}
	for _, b := range set {
		bs.lastID++
		b.id = bs.lastID
	}
	old = bs.sets[key]
	bs.sets[key] = set
	return old
}

func (bs *breakpoints) all() []*breakpoint {
	all := slices.Concat(slices.Collect(maps.Values(bs.sets))...)
	slices.SortFunc(all, func(a, b *breakpoint) int { return a.id - b.id })
	return all
}

func (bs *breakpoints) idsOf(hit *debugger.Breakpoint) (ids []int) {
	for _, b := range bs.all() {
		if &b.Breakpoint == hit {
			ids = append(ids, b.id)
		}
	}
	return ids
}

// addTarget returns the data id by which the editor may ask to watch a target.
func (bs *breakpoints) addTarget(target *debugger.Target) string {
	bs.targets = append(bs.targets, target)
	return strconv.Itoa(len(bs.targets) - 1)
}

func (bs *breakpoints) target(dataID string) (*debugger.Target, error) {
	i, err := strconv.Atoi(dataID)
	if err != nil || i < 0 || i >= len(bs.targets) {
		return nil, errors.New("the data is not of this run")
	}
	return bs.targets[i], nil
}

var errNotYet = errors.New("the program has not been launched yet")

// replace swaps one set for another, and describes the new one.
func (s *server) replace(key setKey, set []*breakpoint) []dap.Breakpoint {
	for _, old := range s.breakpoints.swap(key, set) {
		if s.run != nil {
			s.run.Delete(&old.Breakpoint)
		}
	}
	described := []dap.Breakpoint{}
	for _, b := range set {
		b.problem = errNotYet
		if s.run != nil {
			b.problem = b.install(&b.Breakpoint)
		}
		described = append(described, s.describe(b))
	}
	return described
}

// installWaiting adds the breakpoints that were set before the launch.
func (s *server) installWaiting() {
	for _, b := range s.breakpoints.all() {
		b.problem = b.install(&b.Breakpoint)
		s.notify("breakpoint", &dap.BreakpointEvent{Body: dap.BreakpointEventBody{Reason: "changed", Breakpoint: s.describe(b)}})
	}
}

func (s *server) describe(b *breakpoint) dap.Breakpoint {
	described := dap.Breakpoint{Id: b.id, Verified: b.problem == nil}
	if b.problem != nil {
		described.Message = b.problem.Error()
	} else if b.Place.Line > 0 {
		described.Source = s.sources.describe(s.run, b.Place)
		described.Line = b.Place.Line - 1 + s.firstLine
	}
	return described
}

func (s *server) setLineBreakpoints(request *dap.SetBreakpointsRequest) error {
	source := request.Arguments.Source
	var set []*breakpoint
	for _, wanted := range request.Arguments.Breakpoints {
		install := func(b *debugger.Breakpoint) error {
			place, err := s.sources.programLine(s.run, source, wanted.Line+1-s.firstLine)
			if err != nil {
				return err
			}
			b.File, b.Line = place.File, place.Line
			return s.run.Break(b)
		}
		b := &breakpoint{install: install}
		b.Condition = wanted.Condition
		set = append(set, b)
	}
	described := s.replace(setKey{command: request.Command, path: source.Path, reference: source.SourceReference}, set)
	return s.respond(request, &dap.SetBreakpointsResponse{Body: dap.SetBreakpointsResponseBody{Breakpoints: described}})
}

func (s *server) setFunctionBreakpoints(request *dap.SetFunctionBreakpointsRequest) error {
	var set []*breakpoint
	for _, wanted := range request.Arguments.Breakpoints {
		b := &breakpoint{install: func(b *debugger.Breakpoint) error { return s.run.Break(b) }}
		b.Function = wanted.Name
		b.Condition = wanted.Condition
		set = append(set, b)
	}
	described := s.replace(setKey{command: request.Command}, set)
	return s.respond(request, &dap.SetFunctionBreakpointsResponse{Body: dap.SetFunctionBreakpointsResponseBody{Breakpoints: described}})
}

// watchKind reads an access type, which is "write" if it is left out.
func watchKind(access dap.DataBreakpointAccessType) debugger.WatchKind {
	switch access {
	case "read":
		return debugger.WatchReads
	case "readWrite":
		return debugger.WatchAccesses
	}
	return debugger.WatchChanges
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
		body.DataId = s.breakpoints.addTarget(target)
		body.Description = target.Name
		body.AccessTypes = []dap.DataBreakpointAccessType{"write", "read", "readWrite"}
	}
	return s.respond(request, &dap.DataBreakpointInfoResponse{Body: body})
}

func (s *server) setDataBreakpoints(request *dap.SetDataBreakpointsRequest) error {
	var set []*breakpoint
	for _, wanted := range request.Arguments.Breakpoints {
		b := &breakpoint{install: func(b *debugger.Breakpoint) error {
			target, err := s.breakpoints.target(wanted.DataId)
			if err != nil {
				return err
			}
			return s.run.Watch(b, target, watchKind(wanted.AccessType))
		}}
		b.Condition = wanted.Condition
		set = append(set, b)
	}
	described := s.replace(setKey{command: request.Command}, set)
	return s.respond(request, &dap.SetDataBreakpointsResponse{Body: dap.SetDataBreakpointsResponseBody{Breakpoints: described}})
}
