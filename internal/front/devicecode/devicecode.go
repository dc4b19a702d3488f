// Package devicecode is the form in which a host program carries the device side of a translation
// unit: what the compiler driver embeds where a fat binary would be, and the runtime reads back.
//
// It is a header of HeaderSize bytes, a line of JSON that describes the unit, and the unit's IR as
// text. The header is the magic word and the size of the whole, as 64 bits with the low byte first.
package devicecode

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"unsafe"
)

const magic = "OCLSIM01"

// HeaderSize is how many bytes Size needs.
const HeaderSize = len(magic) + 8

// Unit is the device side of a translation unit.
type Unit struct {
	Name        string   `json:"name"` // of the source file
	Arch        string   `json:"arch"` // such as sm_80 or gfx90a
	Relocatable bool     `json:"relocatable,omitempty"`
	Managed     []string `json:"managed,omitempty"` // the registered names of its managed variables
	IR          string   `json:"-"`
}

// Encode returns the bytes to embed.
func (u Unit) Encode() []byte {
	description, _ := json.Marshal(u) // strings and booleans cannot fail
	size := HeaderSize + len(description) + len("\n") + len(u.IR)
	data := append(make([]byte, 0, size), magic...)
	data = binary.LittleEndian.AppendUint64(data, uint64(size))
	data = append(data, description...)
	data = append(data, '\n')
	return append(data, u.IR...)
}

// Size returns the size of the encoded unit that starts with header, or false if another compiler
// wrote it.
func Size(header []byte) (int, bool) {
	if len(header) < HeaderSize || string(header[:len(magic)]) != magic {
		return 0, false
	}
	size := binary.LittleEndian.Uint64(header[len(magic):])
	return int(size), size >= uint64(HeaderSize) && size <= math.MaxInt32
}

// Decode reads an encoded unit. The unit's IR shares data, which must not change.
func Decode(data []byte) (Unit, error) {
	size, ok := Size(data)
	if !ok {
		return Unit{}, errors.New("the device code was not compiled by oclsim cc")
	}
	if size > len(data) {
		return Unit{}, errors.New("the device code is cut short")
	}
	description, text, _ := bytes.Cut(data[HeaderSize:size], []byte("\n"))
	var u Unit
	if err := json.Unmarshal(description, &u); err != nil {
		return Unit{}, fmt.Errorf("the device code is damaged: %w", err)
	}
	u.IR = unsafe.String(unsafe.SliceData(text), len(text))
	return u, nil
}
