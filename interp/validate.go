package interp

import (
	"fmt"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp/internal/lower"
	"github.com/oclsim/oclsim/program"
	"github.com/oclsim/oclsim/workitem"
)

// validate returns an error if a launch does not fit its kernel.
func (l Launch) validate(options Options) error {
	k := l.Kernel
	if err := l.Range.Check(); err != nil {
		return err
	}
	if len(l.Args) != len(k.Params) {
		return fmt.Errorf("kernel %s takes %d arguments, not %d", k.Name, len(k.Params), len(l.Args))
	}
	if size := ir.Of(k).Info.RequiredGroupSize; size[0] != 0 {
		if required := (workitem.ID{uint64(size[0]), uint64(size[1]), uint64(size[2])}); required != l.Range.Local {
			return fmt.Errorf("kernel %s requires a local size of %v, not %v", k.Name, required, l.Range.Local)
		}
	}
	for _, n := range [...]int{options.SubGroupSize, ir.Of(k).Info.SubGroupSize} {
		if n < 0 || n > 64 || n&(n-1) != 0 {
			return fmt.Errorf("the size of a sub-group must be a power of two from 1 to 64, not %d", n)
		}
	}
	if l.SharedMem < 0 || l.SharedMem > lower.MaxVariableSize {
		return fmt.Errorf("%d bytes of shared memory is past the limit of %d MiB", l.SharedMem, lower.MaxVariableSize>>20)
	}
	if len(options.Plugins) > maxPlugins {
		return fmt.Errorf("a launch takes at most %d plugins", maxPlugins)
	}
	for i, p := range k.Params {
		if problem := l.Args[i].misfit(p); problem != "" {
			return fmt.Errorf("argument %d of kernel %s, %v, %s", i, k.Name, p, problem)
		}
	}
	return nil
}

func (a *Arg) misfit(p *program.Param) string {
	switch {
	case p.Kind == program.ValueParam && int64(len(a.Bytes)) != p.Type.Size:
		return fmt.Sprintf("takes %d bytes, not %d", p.Type.Size, len(a.Bytes))
	case p.Kind == program.SamplerParam && len(a.Bytes) != 4:
		return "takes a sampler"
	case p.Kind == program.LocalParam && (a.LocalSize < 0 || a.LocalSize > lower.MaxVariableSize):
		return fmt.Sprintf("has %d bytes, past the limit of %d MiB", a.LocalSize, lower.MaxVariableSize>>20)
	case p.Kind == program.ImageParam && (a.Object == nil || a.Object.Image == nil):
		return "takes an image"
	case p.Kind == program.ImageParam && a.Object.Image.Kind != p.Image:
		return "takes another kind of image"
	}
	return ""
}
