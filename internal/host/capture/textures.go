package capture

import (
	"strings"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/program"
)

// textureFunctions starts the names of all that the texture and surface functions of CUDA and HIP come down to.
const textureFunctions = "__oclsim_image_"

// usesTextures reports whether a kernel, or a function that it leads to, accesses a texture or a surface.
func usesTextures(k *program.Kernel) bool {
	seen := map[*ir.Function]bool{}
	var visit func(*ir.Function) bool
	visit = func(f *ir.Function) bool {
		seen[f] = true
		for in := range f.Instrs() {
			for _, operand := range in.Args {
				if named, ok := ir.WithoutCasts(operand).(*ir.Function); ok && !seen[named] && visit(named) {
					return true
				}
			}
		}
		return strings.HasPrefix(f.Name, textureFunctions)
	}
	return visit(ir.Of(k))
}
