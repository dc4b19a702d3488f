// Package npy reads and writes NumPy's .npy files, of plain numbers.
//
// A file is a magic string, a version, the length of a header, the header (a Python dictionary
// with the keys descr, fortran_order and shape) and then the data.
package npy

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
)

const (
	magic         = "\x93NUMPY"
	maxHeaderSize = 1 << 16
	maxDataSize   = 1 << 48
	maxDimensions = 64 // NumPy's own limit
)

// Header describes an array.
type Header struct {
	Kind  byte // 'b'oolean, 'i'nteger, 'u'nsigned, 'f'loat, or 'V' for the two bytes that ml_dtypes saves a bfloat16 as
	Size  int64
	Shape []int64 // a complex array is read as floats, with a last extent of 2

	bigEndian, fortran, complex bool
}

// DataSize returns the bytes that the array takes.
func (h Header) DataSize() int64 {
	size := h.Size
	for _, extent := range h.Shape {
		size *= extent
	}
	return size
}

// Type returns NumPy's name for the type of the numbers.
func (h Header) Type() string {
	name := "bool"
	switch h.Kind {
	case 'i':
		name = "int"
	case 'u':
		name = "uint"
	case 'f':
		name = "float"
	case 'V':
		name = "bfloat"
	default:
		return name
	}
	return name + strconv.FormatInt(8*h.Size, 10)
}

// ReadHeader reads a file up to its data.
func ReadHeader(r io.Reader) (Header, error) {
	var start [8]byte
	if _, err := io.ReadFull(r, start[:]); err != nil || string(start[:6]) != magic {
		if string(start[:2]) == "PK" {
			return Header{}, errors.New("it is a .npz archive; save the one array with numpy.save")
		}
		return Header{}, errors.New("it does not start as a .npy file does")
	}
	major, minor := start[6], start[7]
	if major < 1 || major > 3 {
		return Header{}, fmt.Errorf("it has format version %d.%d, and only 1.0 to 3.0 are known", major, minor)
	}
	var length [4]byte
	lengthSize := len(length)
	if major == 1 {
		lengthSize = 2
	}
	_, err := io.ReadFull(r, length[:lengthSize])
	size := binary.LittleEndian.Uint32(length[:])
	if size > maxHeaderSize {
		return Header{}, fmt.Errorf("its header of %d bytes is past the limit of %d", size, maxHeaderSize)
	}
	text := make([]byte, size)
	if err == nil {
		_, err = io.ReadFull(r, text)
	}
	if err != nil {
		return Header{}, errors.New("it ends inside its header")
	}
	return parseHeader(string(text))
}

func parseHeader(text string) (h Header, err error) {
	text = strings.Join(strings.Fields(strings.ReplaceAll(text, `"`, "'")), "")
	if strings.Contains(text, "'descr':[") {
		return h, errors.New("it holds a structured array; save array.view(numpy.uint8) to pass its bytes")
	}
	descr, hasType := between(text, "'descr':'", "'")
	shape, hasShape := between(text, "'shape':(", ")")
	h.fortran = strings.Contains(text, "'fortran_order':True")
	hasOrder := h.fortran || strings.Contains(text, "'fortran_order':False")
	if !hasType || !hasShape || !hasOrder {
		return h, errors.New("its header lacks descr, fortran_order or shape")
	}
	code := strings.TrimLeft(descr, "<>|=")
	if !slices.Contains(strings.Fields("b1 i1 i2 i4 i8 u1 u2 u4 u8 f2 f4 f8 c8 c16 V2"), code) {
		return h, fmt.Errorf("its type %q is not a boolean, or an integer, float or complex of up to 64 bits", descr)
	}
	h.bigEndian = descr[0] == '>'
	h.Kind = code[0]
	h.complex = code[0] == 'c'
	h.Size, _ = strconv.ParseInt(code[1:], 10, 64)
	size := h.Size
	for word := range strings.FieldsFuncSeq(shape, func(r rune) bool { return r == ',' }) {
		extent, err := strconv.ParseInt(strings.TrimSuffix(word, "L"), 10, 64)
		if err != nil || extent < 0 || extent > maxDataSize/size || len(h.Shape) == maxDimensions {
			return h, errors.New("its shape is not a list of sizes that fit in memory")
		}
		size *= max(extent, 1)
		h.Shape = append(h.Shape, extent)
	}
	if h.complex {
		h.Kind = 'f'
		h.Size /= 2
		h.Shape = append(h.Shape, 2)
	}
	return h, nil
}

func between(text, before, after string) (string, bool) {
	_, rest, found := strings.Cut(text, before)
	inner, _, closed := strings.Cut(rest, after)
	return inner, found && closed
}

// ReadData fills data, of DataSize bytes, with the array: little-endian, and the last index fastest.
func (h Header) ReadData(r io.Reader, data []byte) error {
	stored := data
	if h.fortran {
		stored = make([]byte, len(data))
	}
	if n, err := io.ReadFull(r, stored); err != nil {
		return fmt.Errorf("it ends after %d of its %d bytes of data", n, len(data))
	}
	if h.bigEndian {
		for number := range slices.Chunk(stored, int(h.Size)) {
			slices.Reverse(number)
		}
	}
	if h.fortran {
		h.transpose(data, stored)
	}
	return nil
}

// transpose copies an array that has its first index fastest.
func (h Header) transpose(to, from []byte) {
	shape, size := h.Shape, h.Size
	if h.complex {
		shape = shape[:len(shape)-1]
		size *= 2
	}
	shape = slices.DeleteFunc(slices.Clone(shape), func(extent int64) bool { return extent == 1 })
	strides, index := make([]int64, len(shape)), make([]int64, len(shape))
	stride := size
	for d, extent := range shape {
		strides[d] = stride
		stride *= extent
	}
	var at int64
	for number := range slices.Chunk(to, int(size)) {
		copy(number, from[at:])
		for d := len(shape) - 1; d >= 0; d-- {
			at += strides[d]
			index[d]++
			if index[d] < shape[d] {
				break
			}
			at -= strides[d] * shape[d]
			index[d] = 0
		}
	}
}

// Write writes a little-endian array that has its last index fastest.
func Write(w io.Writer, h Header, data []byte) error {
	order := '<'
	shape := ""
	if h.Size == 1 {
		order = '|'
	}
	for _, extent := range h.Shape {
		shape += fmt.Sprintf("%d, ", extent)
	}
	shape = strings.TrimSuffix(shape, " ")
	if len(h.Shape) > 1 {
		shape = strings.TrimSuffix(shape, ",")
	}
	text := fmt.Sprintf("{'descr': '%c%c%d', 'fortran_order': False, 'shape': (%s), }", order, h.Kind, h.Size, shape)
	const prefix, alignment = len(magic) + 4, 64
	unpadded := prefix + len(text) + len("\n")
	text += strings.Repeat(" ", (alignment-unpadded%alignment)%alignment) + "\n"
	header := binary.LittleEndian.AppendUint16([]byte(magic+"\x01\x00"), uint16(len(text)))
	if _, err := w.Write(append(header, text...)); err != nil {
		return err
	}
	_, err := w.Write(data)
	return err
}
