package printf

import (
	"encoding/binary"
	"fmt"

	cformat "github.com/oclsim/oclsim/internal/base/printf"
	"github.com/oclsim/oclsim/interp/internal/builtin/native"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
)

// printer reads a format and its arguments for the lanes of one call, one after another.
type printer struct {
	site *site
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

func (p *printer) start(s *site, ctx code.Context) {
	p.site = s
	p.ctx = ctx
	p.shared = nil
	p.strings = p.strings[:0]
	p.contents = p.contents[:0]
}

func (p *printer) isConstant(at code.Pointer) bool {
	o := p.ctx.Object(at.Object)
	return o.Space == memory.Constant || o.Space == memory.Global && o.Mode == memory.ReadOnly
}

func (p *printer) seek(lane int) {
	p.lane = lane
	p.next = 0
}

// format returns the lane's format, or neither that nor an error if the engine refused to read it.
func (p *printer) format() (format *cformat.Format, err error) {
	if p.site.format == absent {
		return p.site.parsed.Load(), nil
	}
	at := native.Pointer(p.ctx, p.site.format, p.lane)
	if p.shared != nil && at == p.sharedAt {
		return p.shared, nil
	}
	var read bool
	p.source, read = native.AppendString(p.source[:0], p.ctx, p.lane, at, cformat.MaxOutput+1, plugins.UsePrint)
	if !read {
		return nil, nil
	}
	if len(p.source) > cformat.MaxOutput {
		return nil, fmt.Errorf("the format is past the limit of %d MiB", cformat.MaxOutput>>20)
	}
	format = p.site.parsed.Load()
	if format == nil || format.String() != string(p.source) {
		format, err = cformat.Parse(string(p.source))
		if err != nil {
			return nil, err
		}
		p.site.parsed.Store(format)
	}
	if p.isConstant(at) {
		p.shared, p.sharedAt = format, at
	}
	return format, nil
}

// Next implements cformat.Arguments.
func (p *printer) Next(want cformat.Type) (cformat.Type, []uint64) {
	p.values = p.values[:0]
	if p.site.buffer != absent {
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
		p.pointer = native.Pointer(p.ctx, arg.index, p.lane)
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
		at := native.Pointer(p.ctx, p.site.buffer, p.lane)
		aligned := (p.next + size - 1) / size * size
		at.Offset += aligned
		p.next = aligned + size
		clear(p.word[:])
		p.ctx.Read(p.lane, at, p.word[:size], plugins.UsePrint)
		p.values = append(p.values, binary.LittleEndian.Uint64(p.word[:]))
	}
	if want.Kind == cformat.Pointer {
		p.pointer = p.ctx.Find(p.values[0])
	}
	return p.values
}

// Text implements cformat.Arguments.
func (p *printer) Text(to []byte, limit int) []byte {
	for _, s := range p.strings {
		if s.at == p.pointer && s.limit == limit {
			return append(to, p.contents[s.start:s.end]...)
		}
	}
	start := len(to)
	to, read := native.AppendString(to, p.ctx, p.lane, p.pointer, limit, plugins.UsePrint)
	if read && len(p.strings) < maxSharedStrings && p.isConstant(p.pointer) {
		shared := sharedString{at: p.pointer, limit: limit, start: len(p.contents)}
		p.contents = append(p.contents, to[start:]...)
		shared.end = len(p.contents)
		p.strings = append(p.strings, shared)
	}
	return to
}
