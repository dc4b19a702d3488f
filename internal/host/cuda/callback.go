package cuda

import "github.com/oclsim/oclsim/internal/host/cuda/cu"

// A hostOperation calls a function of the host's. The function may tell any of the host's threads
// that it has been reached, so that counts as the host having waited for all that came before.
type hostOperation struct {
	cu.HostNodeParams
	// isCallback says that it also takes a stream and a status, and is called after a fault too.
	isCallback bool
	stream     cu.Handle
}

func newHostOperation(params *cu.HostNodeParams) *hostOperation {
	requireValue(deref(params).Fn != 0, "the function is NULL")
	return &hostOperation{HostNodeParams: *params}
}

func (*hostOperation) nodeType() cu.GraphNodeType { return cu.GraphNodeTypeHost }

func (op *hostOperation) run(w *work) {
	r, fault := w.context.rt, w.context.fault
	if r.exiting || fault != cu.Success && !op.isCallback {
		return
	}
	args := [3]uintptr{uintptr(op.UserData)}
	if op.isCallback {
		args = [3]uintptr{uintptr(op.stream), uintptr(fault), uintptr(op.UserData)}
	}
	w.ObserveStart()
	r.heap.monitor.Observe(w.Task)
	r.output.flush()
	w.YieldSoon()
	r.commands.Unlocked(func() { r.config.Invoke(op.Fn, args) })
}

// LaunchHostFunc is cudaLaunchHostFunc.
func (a *API) LaunchHostFunc(stream cu.Handle, function, userData cu.Address) {
	a.submit(a.stream(stream), newHostOperation(&cu.HostNodeParams{Fn: function, UserData: userData}))
}

// StreamAddCallback is cudaStreamAddCallback.
func (a *API) StreamAddCallback(stream cu.Handle, callback, userData cu.Address, flags uint32) {
	s := a.stream(stream)
	requireFlags(flags, 0)
	s.capture.forbid("a callback cannot be captured, though a host function can")
	op := newHostOperation(&cu.HostNodeParams{Fn: callback, UserData: userData})
	op.isCallback, op.stream = true, stream
	a.submit(s, op)
}
