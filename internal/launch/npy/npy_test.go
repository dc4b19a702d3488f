package npy

import (
	"bytes"
	"encoding/binary"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func readFile(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func decode(file []byte) (Header, []byte, error) {
	r := bytes.NewReader(file)
	h, err := ReadHeader(r)
	if err != nil {
		return h, nil, err
	}
	data := make([]byte, h.DataSize())
	return h, data, h.ReadData(r, data)
}

func TestReadsWhatNumPyWrites(t *testing.T) {
	var want []byte
	for i := range 24 {
		want, _ = binary.Append(want, binary.LittleEndian, float32(i))
	}
	for _, name := range []string{"float32", "big_endian", "fortran", "fortran_big_endian", "fortran_complex", "version3"} {
		h, data, err := decode(readFile(t, name+".npy"))
		if err != nil || h.Type() != "float32" || !bytes.Equal(data, want) {
			t.Errorf("%s: got %s %v, error %v", name, h.Type(), data, err)
		}
		if name != "fortran_complex" && !slices.Equal(h.Shape, []int64{2, 3, 4}) {
			t.Errorf("%s: shape %v", name, h.Shape)
		}
	}
}

func TestWritesWhatNumPyWrites(t *testing.T) {
	for _, name := range []string{"float32.npy", "uint8.npy"} {
		want := readFile(t, name)
		h, data, err := decode(want)
		if err != nil {
			t.Fatal(err)
		}
		var got bytes.Buffer
		if err := Write(&got, h, data); err != nil || !bytes.Equal(got.Bytes(), want) {
			t.Errorf("%s: wrote %q, error %v", name, got.Bytes(), err)
		}
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	whole := readFile(t, "float32.npy")
	for cause, file := range map[string][]byte{
		"structured array":       readFile(t, "structured.npy"),
		`type "<U1"`:             readFile(t, "text.npy"),
		".npz archive":           readFile(t, "archive.npz"),
		"ends inside its header": whole[:40],
		"ends after 95 of":       whole[:len(whole)-1],
		"does not start as":      []byte("1,2,3\n"),
		"fit in memory":          bytes.Replace(whole, []byte("(2, 3, 4), }                     "), []byte("(9999999999, 9999999999, 4), }   "), 1),
	} {
		if _, _, err := decode(file); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("want an error with %q, got %v", cause, err)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, name := range []string{"uint8.npy", "fortran_big_endian.npy", "fortran_complex.npy", "version3.npy"} {
		f.Add(readFile(f, name))
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		if h, err := ReadHeader(bytes.NewReader(file)); err != nil || h.DataSize() > int64(len(file)) || len(h.Shape) > maxDimensions {
			return
		}
		h, data, err := decode(file)
		if err != nil {
			return
		}
		var again bytes.Buffer
		if err := Write(&again, h, data); err != nil {
			t.Fatal(err)
		}
		if h2, data2, err := decode(again.Bytes()); err != nil || !bytes.Equal(data, data2) || !slices.Equal(h.Shape, h2.Shape) {
			t.Fatalf("%+v came back as %+v, error %v", h, h2, err)
		}
	})
}
