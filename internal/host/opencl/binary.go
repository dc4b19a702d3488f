package opencl

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"

	"github.com/oclsim/oclsim/internal/front/load"
	"github.com/oclsim/oclsim/internal/host/opencl/cl"
)

// A program binary holds the IR of each translation unit, and so the source that the IR embeds:
//
//	magic, type, then for each unit: name, text; then a checksum of all that
//
// The type is a byte, and a string has its length before it.
const binaryMagic = "oclsim program 1\n"

func encodeBinary(binaryType uint32, units []load.Source) []byte {
	data := append([]byte(binaryMagic), byte(binaryType))
	for _, unit := range units {
		for _, field := range [][]byte{[]byte(unit.Name), unit.Text} {
			data = append(binary.AppendUvarint(data, uint64(len(field))), field...)
		}
	}
	return binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data))
}

func decodeBinary(data []byte) (binaryType uint32, units []load.Source) {
	const damaged = "the binary is damaged, or comes from another driver"
	end := len(data) - 4
	require(end > len(binaryMagic) && bytes.HasPrefix(data, []byte(binaryMagic)), cl.INVALID_BINARY, damaged)
	require(binary.LittleEndian.Uint32(data[end:]) == crc32.ChecksumIEEE(data[:end]), cl.INVALID_BINARY, damaged)
	rest := data[len(binaryMagic)+1 : end]
	field := func() []byte {
		size, n := binary.Uvarint(rest)
		require(n > 0 && size <= uint64(len(rest)-n), cl.INVALID_BINARY, damaged)
		value := rest[n:][:size]
		rest = rest[n+len(value):]
		return value
	}
	for len(rest) > 0 {
		name := string(field())
		units = append(units, load.Source{Name: name, Text: field()})
	}
	return uint32(data[len(binaryMagic)]), units
}
