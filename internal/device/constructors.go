package device

import (
	"context"
	"fmt"
	"sync"

	"github.com/oclsim/oclsim/internal/front/describe"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/plugins"
)

// construction is the state of a program's global constructors, which run before its first launch.
type construction struct {
	mu   sync.Mutex
	done int // how many have run
}

// construct runs the constructors that have not run yet, and returns their findings.
func (p *Program) construct(ctx context.Context, options Options) (findings []plugins.Finding, err error) {
	if len(p.constructors) == 0 {
		return nil, nil
	}
	c := &p.construction
	c.mu.Lock()
	defer c.mu.Unlock()
	options.Chained = true
	options.Plugins, options.Progress = nil, nil
	for ; c.done < len(p.constructors); c.done++ {
		f := p.constructors[c.done]
		if f.IsDeclaration() || len(f.Params) > 0 {
			return findings, fmt.Errorf("cannot run the global constructor %s: it must be defined, and take no arguments", f.Name)
		}
		launch := interp.Launch{Kernel: describe.Kernel(p.Program, f), Range: OneItem()}
		result, err := p.engine.Run(ctx, launch, options.engine())
		findings = append(findings, result.Findings...)
		if err != nil {
			return findings, err
		}
	}
	return findings, nil
}
