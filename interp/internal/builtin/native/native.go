// Package native reads the operands of the Go functions that a built-in calls, through
// emit.Builder's Native, while the kernel runs.
package native

import (
	"bytes"
	"slices"

	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/plugins"
)

// Pointer returns a lane's pointer, which takes two operands from index on.
func Pointer(ctx code.Context, index, lane int) code.Pointer {
	return code.Pointer{Object: uint32(ctx.Arg(index, lane)), Offset: int64(ctx.Arg(index+1, lane))}
}

// AppendString appends a C string of at most limit bytes, without its terminator, and reports
// whether all of it could be read. It reads nothing past the terminator.
func AppendString(to []byte, ctx code.Context, lane int, at code.Pointer, limit int, use plugins.Use) (_ []byte, read bool) {
	step := likelyStringSize(ctx, at, limit)
	for limit > 0 {
		start := len(to)
		to = slices.Grow(to, step)[:start+step]
		if !ctx.Read(lane, at, to[start:], use) {
			return to[:start], false
		}
		if end := bytes.IndexByte(to[start:], 0); end >= 0 {
			return to[:start+end], true
		}
		at.Offset += int64(step)
		limit -= step
		step = 1
	}
	return to, true
}

// likelyStringSize looks ahead, unchecked, so that a string in a buffer takes one checked read.
func likelyStringSize(ctx code.Context, at code.Pointer, limit int) int {
	o := ctx.Object(at.Object)
	inLiveBuffer := o != nil && o.Buffer != nil && !o.Buffer.Released()
	if !inLiveBuffer || uint64(at.Offset) >= uint64(o.Buffer.Size()) {
		return 1
	}
	rest := o.Buffer.Bytes()[at.Offset:]
	rest = rest[:min(len(rest), limit)]
	if end := bytes.IndexByte(rest, 0); end >= 0 {
		return end + 1
	}
	return len(rest)
}
