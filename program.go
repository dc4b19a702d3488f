package oclsim

import (
	"context"
	"errors"
	"strings"
	"sync"

	"github.com/oclsim/oclsim/internal/device"
	"github.com/oclsim/oclsim/internal/front/load"
)

// Program is linked code, ready to launch. Each kernel is lowered once, at its first launch, and
// program-scope variables keep their values between launches. Goroutines may share a Program.
type Program struct {
	device  *device.Program
	life    *lifetime
	layouts sync.Map // of each layoutKey, what checkLayout said
}

// Load compiles and links its inputs.
func Load(ctx context.Context, inputs ...Input) (*Program, error) {
	var r recipe
	for _, input := range inputs {
		if input.addTo == nil {
			return nil, errors.New("an input is the zero Input")
		}
		if err := input.addTo(&r); err != nil {
			return nil, err
		}
	}
	r.options.BuildOptions = strings.TrimSpace(r.options.BuildOptions)
	units, err := load.Modules(ctx, r.sources, r.options)
	if err != nil {
		return nil, err
	}
	for _, i := range r.built {
		forgetText(units[i].Module)
	}
	linked, err := load.LinkUnits(units)
	if err != nil {
		return nil, err
	}
	p := &Program{device: device.Load(linked, nil, r.functions...)}
	p.life = newLifetime(p, p.device.Release)
	return p, nil
}

// Close gives the program's memory back once its running launches end. Dropping the program does
// the same, later. The error is always nil.
func (p *Program) Close() error {
	p.life.close()
	return nil
}
