package interp

import "github.com/oclsim/oclsim/interp/internal/jit"

// CompilesLoops says whether solo loops are machine code here.
var CompilesLoops = jit.CompilesLoops
