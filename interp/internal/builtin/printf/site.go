package printf

import (
	"errors"
	"fmt"
	"math"
	"sync"
	"sync/atomic"

	cformat "github.com/oclsim/oclsim/internal/base/printf"
	"github.com/oclsim/oclsim/interp/internal/code"
)

// A site is what a call keeps for the run. Operands are known by their indices.
type site struct {
	name           string
	format, buffer int // or absent
	args           []argument
	result         resultFunc
	parsed         atomic.Pointer[cformat.Format] // the last that was used
}

const absent = -1

type argument struct {
	cformat.Type
	index int
}

var printers = sync.Pool{New: func() any { return new(printer) }}

func (s *site) run(ctx code.Context) {
	const failed = math.MaxUint32 // -1
	p := printers.Get().(*printer)
	defer printers.Put(p)
	p.start(s, ctx)
	for lane := range ctx.Lanes().All() {
		p.seek(lane)
		format, err := p.format()
		if format != nil {
			p.text, err = format.Append(p.text[:0], p)
		}
		switch {
		case err != nil:
			fail(ctx, lane, s.name, err)
		case format == nil:
			ctx.SetResult(0, lane, failed)
		default:
			ctx.Print(lane, p.text)
			ctx.SetResult(0, lane, uint64(uint32(s.result(p.text, format))))
		}
	}
	p.start(nil, nil)
}

// fail ends a work-item whose format is at fault, or the launch if it is oclsim's limit that is passed.
func fail(ctx code.Context, lane int, function string, err error) {
	if errors.Is(err, cformat.ErrLimit) {
		ctx.Abort(fmt.Errorf("%s: %w", function, err))
	} else {
		ctx.Trap(lane, function+": "+err.Error())
	}
}
