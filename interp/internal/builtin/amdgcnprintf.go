package builtin

import (
	"math"
	"sync"
	"sync/atomic"

	cformat "github.com/oclsim/oclsim/internal/base/printf"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/plugins"
)

// For AMD's GPUs clang turns printf into a message to the host: one call begins it, and others
// append the format and each argument, the last of them saying so. They pass on a number for the message.

var (
	openMessages sync.Map // a hostMessage by its number
	lastMessage  atomic.Uint64
)

// hostMessage is a format, and then its arguments.
type hostMessage struct {
	parts []messagePart
	next  int
}

type messagePart struct {
	bits uint64
	text []byte
}

func hostPrintf(step string) Entry {
	switch step {
	case "begin":
		return func(c *Call) []emit.Value {
			return c.Native(func(ctx code.Context) {
				for lane := range ctx.Lanes().All() {
					ctx.SetResult(0, lane, lastMessage.Add(1))
				}
			}, []emit.Type{emit.I64})
		}
	case "append_string_n":
		return appending(func(ctx code.Context, lane int) []messagePart {
			at := pointerOperand(ctx, 2, lane)
			if at.Object == 0 {
				return []messagePart{{text: []byte("(null)")}}
			}
			text, _ := appendString(nil, ctx, lane, at, cformat.MaxOutput, plugins.UsePrint)
			return []messagePart{{ctx.Address(at), text}}
		})
	case "append_args":
		return appending(func(ctx code.Context, lane int) []messagePart {
			parts := make([]messagePart, min(ctx.Arg(2, lane), 7))
			for i := range parts {
				parts[i].bits = ctx.Arg(3+i, lane)
			}
			return parts
		})
	}
	return nil
}

// appending returns the entry of a call that adds parts. Its operands are the message's number,
// whether it is now complete, and the arguments between those.
func appending(parts func(ctx code.Context, lane int) []messagePart) Entry {
	return func(c *Call) []emit.Value {
		args := c.registers()
		last := len(args) - 1
		c.Use(plugins.UsePrint, args[1:last]...)
		operands := mapScalars(append([]emit.Value{args[0], args[last]}, args[1:last]...), c.Freeze)
		return c.NativeAccess(func(ctx code.Context) {
			for lane := range ctx.Lanes().All() {
				var message hostMessage
				if before, ok := openMessages.LoadAndDelete(ctx.Arg(0, lane)); ok {
					message = before.(hostMessage)
				}
				message.parts = append(message.parts, parts(ctx, lane)...)
				if ctx.Arg(1, lane) != 0 {
					ctx.SetResult(0, lane, message.print(ctx, lane))
					continue
				}
				openMessages.Store(ctx.Arg(0, lane), message)
				ctx.SetResult(0, lane, ctx.Arg(0, lane))
			}
		}, false, []emit.Type{emit.I64}, operands...)
	}
}

func (m *hostMessage) print(ctx code.Context, lane int) (length uint64) {
	if len(m.parts) == 0 {
		return 0
	}
	var text []byte
	format, err := cformat.Parse(string(m.parts[0].text))
	if err == nil {
		text, err = format.Append(nil, m)
	}
	if err != nil {
		ctx.Trap(lane, "printf: "+err.Error())
		return math.MaxUint64
	}
	ctx.Print(lane, text)
	return uint64(len(text))
}

// Next implements cformat.Arguments.
func (m *hostMessage) Next(want cformat.Type) (cformat.Type, []uint64) {
	if m.next++; m.next >= len(m.parts) {
		return want, nil
	}
	return want, []uint64{m.parts[m.next].bits & (1<<want.Bits - 1)}
}

// Text implements cformat.Arguments.
func (m *hostMessage) Text(to []byte, limit int) []byte {
	text := m.parts[m.next].text
	return append(to, text[:min(limit, len(text))]...)
}
