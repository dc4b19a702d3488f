package launch

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/oclsim/oclsim/internal/base/atomicfile"
	"github.com/oclsim/oclsim/internal/base/usertext"
	"github.com/oclsim/oclsim/internal/launch/npy"
)

func extension(path string) string { return strings.ToLower(filepath.Ext(path)) }

// readFile fills the buffer from a .npy file, or from any other as raw bytes.
func (b *buffer) readFile(size int64) error {
	path := b.Text
	switch extension(path) {
	case ".png":
		return fmt.Errorf("%s is a picture, which only an image parameter takes", path)
	case ".txt", ".csv", ".tsv", ".json", ".npz":
		return fmt.Errorf("%s would be read as raw bytes; save the numbers as .npy, or name raw bytes .bin", path)
	}
	file, fileSize, err := openData(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }() // nothing was written
	reader := &parallelReader{file: file, size: fileSize, workers: b.workers}
	if extension(path) == ".npy" {
		return b.readArray(reader, fileSize, size)
	}
	if err := b.allocateFor(path, fileSize, size); err != nil {
		return err
	}
	_, err = io.ReadFull(reader, b.object.Bytes())
	return err
}

// A parallelReader has several threads share a large read, and with it the first touch of the memory.
type parallelReader struct {
	file     io.ReaderAt
	at, size int64
	workers  workers
}

func (r *parallelReader) Read(data []byte) (int, error) {
	if r.at == r.size {
		return 0, io.EOF
	}
	data = data[:min(int64(len(data)), r.size-r.at)]
	var failure atomic.Pointer[error]
	r.workers.inParallel(data, 1, func(part []byte, offset int) {
		if n, err := r.file.ReadAt(part, r.at+int64(offset)); n < len(part) {
			failure.Store(&err)
		}
	})
	if err := failure.Load(); err != nil {
		return 0, *err
	}
	r.at += int64(len(data))
	return len(data), nil
}

// openData opens a regular file, and returns its size.
func openData(path string) (*os.File, int64, error) {
	info, err := os.Stat(path)
	if err == nil && !info.Mode().IsRegular() {
		err = errors.New("it is not a regular file")
	}
	var file *os.File
	if err == nil {
		file, err = os.Open(path)
	}
	if err != nil {
		return nil, 0, usertext.FileError("read", path, err)
	}
	return file, info.Size(), nil
}

func (b *buffer) readArray(file io.Reader, fileSize, size int64) error {
	header, err := npy.ReadHeader(file)
	if err == nil && header.DataSize() > fileSize {
		err = fmt.Errorf("its shape calls for %d bytes, and the file has %d", header.DataSize(), fileSize)
	}
	if err == nil {
		err = b.adoptType(header)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", b.Text, err)
	}
	if err := b.allocateFor(b.Text, header.DataSize(), size); err != nil {
		return err
	}
	b.shape = header.Shape
	if err := header.ReadData(file, b.object.Bytes()); err != nil {
		return fmt.Errorf("%s: %w", b.Text, err)
	}
	return nil
}

// adoptType checks an array's numbers against the buffer's type, or gives it one if it has none.
func (b *buffer) adoptType(header npy.Header) error {
	e := b.element
	held := number{unsigned, header.Size}
	switch header.Kind {
	case 'i':
		held.kind = signed
	case 'f':
		held.kind = floating
	}
	holdsBits := held.holdsSameBits(number{unsigned, e.number.size})
	if header.Kind == 'V' && header.Size == bfloat16.size {
		held = bfloat16
	}
	padded := e.members != nil && !e.mixed && e.width()*e.number.size < e.size
	switch {
	case e.untyped:
		b.element = element{name: held.String(), size: held.size, number: held}
	case held == uchar && e.members != nil: // a struct's own bytes
	case e.mixed:
		return fmt.Errorf("it holds %s, but the members of %s have several types; save their bytes as uint8", header.Type(), e.name)
	case e.number == bfloat16 && !holdsBits:
		return fmt.Errorf("it holds %s, not bfloat16; save an array of ml_dtypes.bfloat16, or the upper halves of float32 as uint16",
			header.Type())
	case e.number.float8() != 0 && !holdsBits:
		return fmt.Errorf("it holds %s, not %v; save an array of 8-bit floats as array.view(numpy.uint8)", header.Type(), e.number)
	case !e.number.lacksInNumPy() && !held.holdsSameBits(e.number):
		want := arrayHeader(e.number, nil).Type()
		return fmt.Errorf("it holds %s, not %s (%v); convert it with astype(numpy.%s), or give the type %v to pass its bytes as they are",
			header.Type(), want, e.number, want, held)
	case padded && len(header.Shape) > 1 && header.Shape[len(header.Shape)-1] == e.width():
		return fmt.Errorf("its rows have %d numbers, but %s takes %s; pad them to %d",
			e.width(), e.name, usertext.Count(e.size, "byte"), e.size/e.number.size)
	case e.number.kind == eitherSign && e.members == nil:
		b.element.number = held
	}
	return nil
}

func arrayHeader(n number, shape []int64) npy.Header {
	if n.lacksInNumPy() {
		n.kind = unsigned
	}
	kind := [...]byte{unsigned: 'u', signed: 'i', eitherSign: 'i', floating: 'f'}[n.kind]
	return npy.Header{Kind: kind, Size: n.size, Shape: shape}
}

// save writes the buffer as .npy, as a picture, or as raw bytes.
func (b *buffer) save(path string) error {
	return atomicfile.Write(path, func(w io.Writer) error {
		switch extension(path) {
		case ".png":
			return writePNG(w, b.object)
		case ".npy":
			return npy.Write(w, b.arrayHeader(), b.object.Bytes())
		}
		_, err := w.Write(b.object.Bytes())
		return err
	})
}

// arrayHeader keeps the shape that the buffer was given, with a last extent for vectors and structs.
func (b *buffer) arrayHeader() npy.Header {
	e := b.element
	size := b.object.Size()
	shape := b.Shape
	if b.InBytes || shape == nil {
		shape = []int64{size / e.size}
	}
	if lanes := e.size / e.number.size; lanes > 1 {
		shape = append(slices.Clone(shape), lanes)
	}
	if b.object.Image != nil {
		shape = b.imageShape()
	}
	flat := []int64{size / e.number.size}
	for _, candidate := range [][]int64{b.shape, shape, flat} {
		header := arrayHeader(e.number, candidate)
		if candidate != nil && header.DataSize() == size {
			return header
		}
	}
	return arrayHeader(uchar, []int64{size})
}
