package triton

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/oclsim/oclsim/internal/base/scalar"
	"github.com/oclsim/oclsim/internal/device"
	"github.com/oclsim/oclsim/internal/host/command"
	"github.com/oclsim/oclsim/internal/host/queue"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/program"
	"github.com/oclsim/oclsim/workitem"
)

// errInvalidLaunch is a fault of the program's, which has been reported as a finding.
var errInvalidLaunch = errors.New("a GPU refuses the launch")

func (r *Runtime) launch(q launchRequest) (reply, error) {
	if q.Kernel < 1 || q.Kernel > len(r.kernels) {
		return reply{}, fmt.Errorf("no kernel has the handle %d", q.Kernel)
	}
	k := r.kernels[q.Kernel-1]
	if err := r.run(k, q); err != nil {
		return reply{}, fmt.Errorf("kernel %s: %w", k.Name, err)
	}
	return reply{Observed: r.storages.withUndefinedStores()}, nil
}

func (r *Runtime) run(k *kernel, q launchRequest) error {
	if slices.Min(q.Grid[:]) <= 0 { // Triton skips such a launch
		return nil
	}
	space, err := r.rangeOf(k, q)
	if err != nil {
		return err
	}
	if err := r.storages.keepOnly(q.Storages); err != nil {
		return err
	}
	args, err := r.arguments(k, q.Args)
	if err != nil {
		return err
	}
	launch := command.Launch{
		Launch:  interp.Launch{Kernel: k.Kernel, Range: space, Args: args, SharedMem: k.shared},
		Program: k.loaded, Source: k, Awaited: true, HostWaits: true,
		Explain: func(f *plugins.Finding) { f.Locations = append(f.Locations, q.Origin.launchNotes(k.Kernel)...) },
	}
	return r.do("a launch", q.Origin, func(e *queue.Event) error { return r.context.Launch(e, launch) })
}

// rangeOf returns the threads of a launch, if the GPU would run it.
func (r *Runtime) rangeOf(k *kernel, q launchRequest) (workitem.Range, error) {
	demand := device.Demand{
		Block: workitem.ID{k.warps * uint64(r.gpu.WarpSize), 1, 1}, DynamicShared: k.shared, MaxDynamicShared: r.gpu.SharedOptIn,
	}
	for axis, programs := range q.Grid {
		demand.Grid[axis] = uint64(programs)
	}
	refused := r.gpu.CheckLaunch(demand)
	if refused == nil {
		return demand.Range(), nil
	}
	finding := refused.Finding(k.Kernel)
	finding.Locations = q.Origin.Locations()
	r.recorder.Finding(finding)
	return workitem.Range{}, fmt.Errorf("%w: %s", errInvalidLaunch, finding.Dialect.Words(refused.Reason))
}

func (r *Runtime) arguments(k *kernel, given []argument) (args []interp.Arg, err error) {
	if len(given) != len(k.Params) {
		return nil, fmt.Errorf("it has %d parameters, and is given %d arguments", len(k.Params), len(given))
	}
	args = make([]interp.Arg, len(given))
	for i, p := range k.Params {
		args[i], err = r.argument(p, given[i])
		if err != nil {
			return nil, fmt.Errorf("argument %s: %w", p.Name, err)
		}
	}
	return args, nil
}

func (r *Runtime) argument(p *program.Param, given argument) (interp.Arg, error) {
	if given.Tensor != nil {
		return r.storages.argument(*given.Tensor)
	}
	if p.Kind == program.BufferParam {
		address, err := integerBits(given.Number)
		return r.storages.pointer(address), err
	}
	bits, err := numberBits(given.Number, p.Type)
	return device.ScalarArg(p, bits), err
}

func numberBits(text string, t *program.Type) (uint64, error) {
	if t.Kind != program.FloatType {
		return integerBits(text)
	}
	x, err := strconv.ParseFloat(text, 64)
	if t.BFloat {
		return scalar.BFloatBits(x), err
	}
	return scalar.FloatBits(x, 8*int(t.Size)), err
}

func integerBits(text string) (uint64, error) {
	if signed, err := strconv.ParseInt(text, 10, 64); err == nil {
		return uint64(signed), nil
	}
	return strconv.ParseUint(text, 10, 64)
}
