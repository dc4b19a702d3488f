package clang

import (
	"bytes"
	"encoding/binary"
)

// bitcodeTriple returns a module's target triple, or "". LLVM writes it unabbreviated and before
// the module's first abbreviation, so this needs little of the bitstream format.
func bitcodeTriple(data []byte) string {
	const (
		enterBlock, plainRecord = 1, 3 // the abbreviations that need no definition
		moduleBlock             = 8
		tripleRecord            = 2
	)
	r := bitReader{data: data, at: 8 * uint64(len(bitcodeMagic))}
	if bytes.HasPrefix(data, []byte(wrapperMagic)) && len(data) >= 12 {
		r.at += 8 * uint64(binary.LittleEndian.Uint32(data[8:]))
	}
	for width := uint64(2); !r.ended(); {
		switch r.fixed(width) {
		case enterBlock:
			id, inner := r.variable(8), r.variable(4)
			r.at = (r.at + 31) &^ 31
			if words := r.fixed(32); id == moduleBlock {
				width = min(inner, 32)
			} else {
				r.at += 32 * words
			}
		case plainRecord:
			code := r.variable(6)
			var operands []byte
			for n := r.variable(6); n > 0 && !r.ended(); n-- {
				operands = append(operands, byte(r.variable(6)))
			}
			if code == tripleRecord {
				return string(operands)
			}
		default:
			return ""
		}
	}
	return ""
}

// bitReader reads LLVM's bitstream, and zeros past its end.
type bitReader struct {
	data []byte
	at   uint64
}

func (r *bitReader) ended() bool { return r.at/8 >= uint64(len(r.data)) }

func (r *bitReader) fixed(width uint64) (value uint64) {
	for i := uint64(0); i < width && !r.ended(); i++ {
		value |= uint64(r.data[r.at/8]>>(r.at%8)&1) << i
		r.at++
	}
	return value
}

// variable reads chunks of the given width, whose top bit says that another follows.
func (r *bitReader) variable(width uint64) (value uint64) {
	more := uint64(1) << (width - 1)
	for shift := uint64(0); ; shift += width - 1 {
		chunk := r.fixed(width)
		value |= (chunk &^ more) << shift
		if chunk&more == 0 {
			return value
		}
	}
}
