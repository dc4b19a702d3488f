package cuda

import (
	"slices"

	"github.com/oclsim/oclsim/internal/base/arena"
	"github.com/oclsim/oclsim/internal/host/cuda/cu"
	"github.com/oclsim/oclsim/internal/host/hostptr"
)

// While a stream is captured, its operations become nodes that depend on its frontier, and then are
// that frontier. Another stream joins by waiting for an event recorded there, and the first must
// wait for it again before the capture ends. A call that cannot be captured invalidates it.

type capture struct {
	id      uint64
	graph   *graph
	isOwn   bool // the graph was made for it
	origin  *stream
	streams []*stream
	thread  *thread
	mode    cu.StreamCaptureMode
	invalid bool
	ended   bool
	lists   []arena.Block // that queries have given the host
}

// invalidate refuses the call, and marks the capture as invalid.
func (c *capture) invalidate(status cu.Error, reason string) {
	c.invalid = true
	refuse(status, "%s", reason)
}

// forbid is invalidate for a call that no capture allows. The capture may be nil.
func (c *capture) forbid(reason string) {
	if c != nil {
		c.invalidate(cu.ErrorStreamCaptureUnsupported, reason)
	}
}

func (c *capture) requireValid() {
	require(!c.invalid, cu.ErrorStreamCaptureInvalidated, "an earlier error has invalidated the capture")
}

// join makes a stream's next node depend on some of the capture's.
func (c *capture) join(s *stream, nodes []*node) {
	c.requireValid()
	switch s.capture {
	case nil:
		s.capture = c
		c.streams = append(c.streams, s)
	case c:
	default:
		s.capture.invalid = true
		c.invalidate(cu.ErrorStreamCaptureMerge, "the stream and the event belong to different captures")
	}
	for _, n := range nodes {
		if c.graph.nodes.has(n) { // an event may name one that has been destroyed since
			s.frontier.add(n)
		}
	}
}

func (s *stream) addNode(op operation, at site) {
	s.capture.requireValid()
	s.frontier = listOf(s.capture.graph.add(op, at, s.frontier.all()))
}

// isJoined reports whether the first stream has waited for all that the others have captured.
func (c *capture) isJoined() bool {
	reached := map[*node]bool{}
	for pending := slices.Clone(c.origin.frontier.all()); len(pending) > 0; pending = pending[1:] {
		if n := pending[0]; !reached[n] {
			reached[n] = true
			pending = append(pending, n.dependencies.all()...)
		}
	}
	isLoose := func(n *node) bool { return !reached[n] }
	return !slices.ContainsFunc(c.streams, func(s *stream) bool { return slices.ContainsFunc(s.frontier.all(), isLoose) })
}

func (all *graphs) endCapture(c *capture) {
	c.ended = true
	for _, s := range c.streams {
		s.capture = nil
		s.frontier = nodeList{}
	}
	for i := range c.lists {
		c.lists[i].Free()
	}
	all.captures = slices.DeleteFunc(all.captures, func(other *capture) bool { return other == c })
}

// forbidUnsafeCall refuses a call, such as cudaMalloc, that the modes of the thread and of some capture rule out.
func (all *graphs) forbidUnsafeCall(t *thread) {
	for _, c := range all.captures {
		bothGlobal := t.captureMode == cu.StreamCaptureModeGlobal && c.mode == cu.StreamCaptureModeGlobal
		neitherRelaxed := t.captureMode != cu.StreamCaptureModeRelaxed && c.mode != cu.StreamCaptureModeRelaxed
		if bothGlobal || neitherRelaxed && c.thread == t {
			c.forbid("the call is not allowed while a stream is being captured, unless the mode is relaxed")
		}
	}
}

func (all *graphs) forbidWaitForDevice() {
	for _, c := range all.captures {
		c.forbid("the device cannot be waited for while one of its streams is being captured")
	}
}

// forbidLegacyStream refuses a use of the legacy stream that would wait for one that is being captured.
func (all *graphs) forbidLegacyStream() {
	for _, c := range all.captures {
		if slices.ContainsFunc(c.streams, (*stream).isBlocking) {
			c.invalidate(cu.ErrorStreamCaptureImplicit, "the legacy stream would wait for a blocking stream that is being captured")
		}
	}
}

func requireCaptureMode(mode cu.StreamCaptureMode) {
	requireValue(mode >= cu.StreamCaptureModeGlobal && mode <= cu.StreamCaptureModeRelaxed, "there is no such mode of capture")
}

func (a *API) beginCapture(h cu.Handle, g *graph, frontier []*node, mode cu.StreamCaptureMode) *capture {
	all, s := a.context().graphs, a.stream(h)
	requireCaptureMode(mode)
	require(s != a.context().streams.legacy, cu.ErrorStreamCaptureUnsupported, "the legacy stream cannot be captured")
	require(s.capture == nil, cu.ErrorIllegalState, "the stream is being captured already")
	all.capturesBegun++
	c := &capture{id: all.capturesBegun, graph: g, origin: s, thread: a.thread, mode: mode}
	c.join(s, frontier)
	all.captures = append(all.captures, c)
	return c
}

// StreamBeginCapture is cudaStreamBeginCapture.
func (a *API) StreamBeginCapture(h cu.Handle, mode cu.StreamCaptureMode) {
	a.beginCapture(h, a.context().graphs.newGraph(), nil, mode).isOwn = true
}

// StreamBeginCaptureToGraph is cudaStreamBeginCaptureToGraph.
func (a *API) StreamBeginCaptureToGraph(h, into cu.Handle, dependencies *cu.Handle, _ *cu.GraphEdgeData, count uint64,
	mode cu.StreamCaptureMode,
) {
	g := a.graph(into)
	a.beginCapture(h, g, g.nodesAt(dependencies, count), mode)
}

// StreamEndCapture is cudaStreamEndCapture.
func (a *API) StreamEndCapture(h cu.Handle, result *cu.Handle) {
	s := a.stream(h)
	c := s.capture
	require(c != nil, cu.ErrorIllegalState, "the stream is not being captured")
	if c.origin != s {
		c.invalidate(cu.ErrorStreamCaptureUnmatched, "the capture began in another stream")
	}
	mayEnd := c.thread == a.thread || c.mode == cu.StreamCaptureModeRelaxed
	require(mayEnd, cu.ErrorStreamCaptureWrongThread, "the capture began on another thread")
	isJoined := c.isJoined()
	a.context().graphs.endCapture(c)
	storeOptional(result, 0)
	if c.isOwn && (c.invalid || !isJoined) {
		c.graph.destroy()
	}
	c.requireValid()
	require(isJoined, cu.ErrorStreamCaptureUnjoined, "another stream has joined the capture, and this one has not waited for its work")
	storeOptional(result, c.graph.handle())
}

// StreamIsCapturing is cudaStreamIsCapturing.
func (a *API) StreamIsCapturing(h cu.Handle, status *cu.StreamCaptureStatus) {
	a.StreamGetCaptureInfo(h, status, nil, nil, nil, nil, nil)
}

// StreamGetCaptureInfo is cudaStreamGetCaptureInfo.
func (a *API) StreamGetCaptureInfo(h cu.Handle, status *cu.StreamCaptureStatus, id *uint64, g *cu.Handle,
	dependencies, edges *cu.Address, count *uint64,
) {
	s := a.stream(h)
	c := s.capture
	switch {
	case c == nil:
		store(status, cu.StreamCaptureStatusNone)
	case c.invalid:
		store(status, cu.StreamCaptureStatusInvalidated)
	default:
		store(status, cu.StreamCaptureStatusActive)
		storeOptional(id, c.id)
		storeOptional(g, c.graph.handle())
		storeOptional(count, uint64(s.frontier.len()))
		c.storeList(dependencies, handlesOf(s.frontier.all()))
		c.storeList(edges, make([]cu.Handle, s.frontier.len())) // a plain edge is as many zeros
	}
}

// storeList gives the host a list that lasts as long as the capture, if it wants one.
func (c *capture) storeList(to *cu.Address, handles []cu.Handle) {
	if to == nil {
		return
	}
	block, err := arena.Allocate(int64(len(handles)) * pointerSize)
	must(err, cu.ErrorMemoryAllocation)
	c.lists = append(c.lists, block)
	*to = hostptr.Of(block.Bytes)
	copy(sliceOf(hostptr.At[cu.Handle](*to), uint64(len(handles))), handles)
}

// StreamUpdateCaptureDependencies is cudaStreamUpdateCaptureDependencies.
func (a *API) StreamUpdateCaptureDependencies(h cu.Handle, dependencies *cu.Handle, _ *cu.GraphEdgeData, count uint64, flags uint32) {
	s := a.stream(h)
	require(s.capture != nil, cu.ErrorIllegalState, "the stream is not being captured")
	requireFlags(flags, uint32(cu.StreamSetCaptureDependencies))
	nodes := s.capture.graph.nodesAt(dependencies, count)
	if flags == uint32(cu.StreamSetCaptureDependencies) {
		s.frontier = nodeList{}
	}
	s.capture.join(s, nodes)
}

// ThreadExchangeStreamCaptureMode is cudaThreadExchangeStreamCaptureMode.
func (a *API) ThreadExchangeStreamCaptureMode(mode *cu.StreamCaptureMode) {
	requireCaptureMode(*deref(mode))
	*mode, a.thread.captureMode = a.thread.captureMode, *mode
}
