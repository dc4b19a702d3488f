package printf

// For AMD's GPUs clang turns printf into a message to the host: one call begins it, and others
// append the format and each argument, the last of them saying so. They pass on a number for the message.

import (
	"math"

	cformat "github.com/oclsim/oclsim/internal/base/printf"
	"github.com/oclsim/oclsim/interp/internal/builtin/call"
	"github.com/oclsim/oclsim/interp/internal/builtin/native"
	"github.com/oclsim/oclsim/interp/internal/builtin/scalars"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/emit"
	"github.com/oclsim/oclsim/plugins"
)

// hostMessage is a format, and then its arguments.
type hostMessage struct {
	parts []code.MessagePart
	next  int
}

// FindMessageStep finds one of those calls by its name after "__ockl_printf_".
func FindMessageStep(step string) call.Entry {
	switch step {
	case "begin":
		return func(c *call.Call) []emit.Value { return c.Native(beginMessages, []emit.Type{emit.I64}) }
	case "append_string_n": // takes a pointer and a length
		return func(c *call.Call) []emit.Value {
			c.Arity(4)
			return appendParts(c, readString, c.Pointer(1), c.Integer(2))
		}
	case "append_args": // takes a count, and always maxWords words
		return func(c *call.Call) []emit.Value {
			c.Arity(maxWords + 3)
			payload := make([]emit.Value, 1+maxWords)
			for i := range payload {
				payload[i] = c.Integer(1 + i)
			}
			return appendParts(c, readWords, payload...)
		}
	}
	return nil
}

const maxWords = 7

func beginMessages(ctx code.Context) {
	for lane := range ctx.Lanes().All() {
		ctx.SetResult(0, lane, ctx.Messages().Begin())
	}
}

// The operands of a call that appends.
const (
	numberOperand   = 0
	completeOperand = 1 // whether these are the last parts
	payloadOperand  = 2 // the first of several
)

func readString(ctx code.Context, lane int) []code.MessagePart {
	at := native.Pointer(ctx, payloadOperand, lane)
	if at.Object == 0 {
		return []code.MessagePart{{Text: []byte("(null)")}}
	}
	text, _ := native.AppendString(nil, ctx, lane, at, cformat.MaxOutput, plugins.UsePrint)
	return []code.MessagePart{{Bits: ctx.Address(at), Text: text}}
}

func readWords(ctx code.Context, lane int) []code.MessagePart {
	parts := make([]code.MessagePart, min(ctx.Arg(payloadOperand, lane), maxWords))
	for i := range parts {
		parts[i].Bits = ctx.Arg(payloadOperand+1+i, lane)
	}
	return parts
}

// appendParts expands a call whose first argument is the message's number, and whose last says
// whether it is now complete. The payload lies between them.
func appendParts(c *call.Call, read func(ctx code.Context, lane int) []code.MessagePart, payload ...emit.Value) []emit.Value {
	operands := []emit.Value{
		numberOperand:   c.Scalar(0, call.Only(emit.I64)),
		completeOperand: c.Integer(len(c.Args) - 1),
	}
	c.Use(plugins.UsePrint, payload...)
	operands = scalars.Map(append(operands, payload...), c.Freeze)
	return c.NativeAccess(func(ctx code.Context) {
		for lane := range ctx.Lanes().All() {
			ctx.SetResult(0, lane, extendMessage(ctx, lane, read(ctx, lane)))
		}
	}, false, []emit.Type{emit.I64}, operands...)
}

// extendMessage returns the message's number or, once it is complete, the length that it printed.
func extendMessage(ctx code.Context, lane int, parts []code.MessagePart) uint64 {
	number := ctx.Arg(numberOperand, lane)
	if ctx.Arg(completeOperand, lane) == 0 {
		ctx.Messages().Append(number, parts)
		return number
	}
	message := hostMessage{parts: append(ctx.Messages().Take(number), parts...)}
	return message.print(ctx, lane)
}

func (m *hostMessage) print(ctx code.Context, lane int) (length uint64) {
	if len(m.parts) == 0 {
		return 0
	}
	var text []byte
	format, err := cformat.Parse(string(m.parts[0].Text))
	if err == nil {
		text, err = format.Append(nil, m)
	}
	if err != nil {
		fail(ctx, lane, "printf", err)
		return math.MaxUint64
	}
	ctx.Print(lane, text)
	return uint64(len(text))
}

// Next implements cformat.Arguments. A part has no type of its own, but is never a vector.
func (m *hostMessage) Next(want cformat.Type) (cformat.Type, []uint64) {
	want.Count = 1
	m.next++
	if m.next >= len(m.parts) {
		return want, nil
	}
	return want, []uint64{m.parts[m.next].Bits & (1<<want.Bits - 1)}
}

// Text implements cformat.Arguments.
func (m *hostMessage) Text(to []byte, limit int) []byte {
	text := m.parts[m.next].Text
	return append(to, text[:min(limit, len(text))]...)
}
