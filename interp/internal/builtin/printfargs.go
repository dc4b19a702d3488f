package builtin

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"slices"

	cformat "github.com/oclsim/oclsim/internal/base/printf"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
)

// printer reads a format and its arguments for the lanes of one call, in turn.
type printer struct {
	site *printSite
	ctx  code.Context
	lane int

	next    int64        // the index of the next argument, or its offset in the buffer
	pointer code.Pointer // the last argument, if it was one
	values  []uint64

	// Text that no lane can change is read once for all that pass the same pointer.
	shared   *cformat.Format
	sharedAt code.Pointer
	strings  []sharedString
	contents []byte

	text, source []byte
	word         [8]byte
}

// sharedString is a string that has been read into printer.contents.
type sharedString struct {
	at                code.Pointer
	limit, start, end int
}

// maxSharedStrings keeps the search short when every lane has its own string.
const maxSharedStrings = 8

func (p *printer) start(site *printSite, ctx code.Context) {
	p.site, p.ctx, p.shared, p.strings, p.contents = site, ctx, nil, p.strings[:0], p.contents[:0]
}

func (p *printer) isConstant(at code.Pointer) bool {
	o := p.ctx.Object(at.Object)
	return o.Space == memory.Constant || o.Space == memory.Global && o.Mode == memory.ReadOnly
}

func (p *printer) seek(lane int) { p.lane, p.next = lane, 0 }

func (p *printer) pointerOperand(index int) code.Pointer {
	return code.Pointer{Object: uint32(p.ctx.Arg(index, p.lane)), Offset: int64(p.ctx.Arg(index+1, p.lane))}
}

// format returns the lane's format, or neither that nor an error if the engine refused to read it.
func (p *printer) format() (format *cformat.Format, err error) {
	if p.site.format < 0 {
		return p.site.parsed.Load(), nil
	}
	at := p.pointerOperand(p.site.format)
	if p.shared != nil && at == p.sharedAt {
		return p.shared, nil
	}
	var read bool
	if p.source, read = appendString(p.source[:0], p.ctx, p.lane, at, cformat.MaxOutput+1, plugins.UsePrint); !read {
		return nil, nil
	}
	if len(p.source) > cformat.MaxOutput {
		return nil, fmt.Errorf("the format is past the limit of %d MiB", cformat.MaxOutput>>20)
	}
	if format = p.site.parsed.Load(); format == nil || format.String() != string(p.source) {
		if format, err = cformat.Parse(string(p.source)); err != nil {
			return nil, err
		}
		p.site.parsed.Store(format)
	}
	if p.isConstant(at) {
		p.shared, p.sharedAt = format, at
	}
	return format, nil
}

func (p *printer) Next(want cformat.Type) (cformat.Type, []uint64) {
	if p.values = p.values[:0]; p.site.buffer >= 0 {
		return want, p.nextInBuffer(want)
	}
	if int(p.next) == len(p.site.args) {
		return want, nil
	}
	arg := &p.site.args[p.next]
	p.next++
	switch arg.Kind {
	case cformat.Other:
		p.values = append(p.values, 0)
	case cformat.Pointer:
		p.pointer = p.pointerOperand(arg.index)
		p.values = append(p.values, p.ctx.Address(p.pointer))
	default:
		for i := range arg.Count {
			p.values = append(p.values, p.ctx.Arg(arg.index+i, p.lane))
		}
	}
	return arg.Type, p.values
}

func (p *printer) nextInBuffer(want cformat.Type) []uint64 {
	size := int64(want.Bits / 8)
	for range want.Count {
		at := p.pointerOperand(p.site.buffer)
		p.next = (p.next+size-1)/size*size + size
		at.Offset += p.next - size
		clear(p.word[:])
		p.ctx.Read(p.lane, at, p.word[:size], plugins.UsePrint)
		p.values = append(p.values, binary.LittleEndian.Uint64(p.word[:]))
	}
	if want.Kind == cformat.Pointer {
		p.pointer = p.ctx.Find(p.values[0])
	}
	return p.values
}

func (p *printer) Text(to []byte, limit int) []byte {
	for _, s := range p.strings {
		if s.at == p.pointer && s.limit == limit {
			return append(to, p.contents[s.start:s.end]...)
		}
	}
	start := len(to)
	to, read := appendString(to, p.ctx, p.lane, p.pointer, limit, plugins.UsePrint)
	if read && len(p.strings) < maxSharedStrings && p.isConstant(p.pointer) {
		p.strings = append(p.strings, sharedString{p.pointer, limit, len(p.contents), len(p.contents) + len(to) - start})
		p.contents = append(p.contents, to[start:]...)
	}
	return to
}

// StringArgument reads a C string of at most limit bytes for a function that is not in the program.
func StringArgument(ctx code.Context, lane int, at code.Pointer, limit int) (_ string, read bool) {
	text, read := appendString(nil, ctx, lane, at, limit, plugins.UseArgument)
	return string(text), read
}

// appendString appends a C string of at most limit bytes, without its terminator, and reports
// whether all of it could be read. It reads nothing past the terminator.
func appendString(to []byte, ctx code.Context, lane int, at code.Pointer, limit int, use plugins.Use) (_ []byte, read bool) {
	for step := likelyStringSize(ctx, at, limit); limit > 0; step = 1 {
		start := len(to)
		to = slices.Grow(to, step)[:start+step]
		if !ctx.Read(lane, at, to[start:], use) {
			return to[:start], false
		}
		if end := bytes.IndexByte(to[start:], 0); end >= 0 {
			return to[:start+end], true
		}
		at.Offset, limit = at.Offset+int64(step), limit-step
	}
	return to, true
}

// likelyStringSize looks ahead, unchecked, so that a string in a buffer takes one checked read.
func likelyStringSize(ctx code.Context, at code.Pointer, limit int) int {
	o := ctx.Object(at.Object)
	if o == nil || o.Buffer == nil || o.Buffer.Released() || uint64(at.Offset) >= uint64(o.Buffer.Size()) {
		return 1
	}
	rest := o.Buffer.Bytes()[at.Offset:]
	rest = rest[:min(len(rest), limit)]
	if end := bytes.IndexByte(rest, 0); end >= 0 {
		return end + 1
	}
	return len(rest)
}
