package launch

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/oclsim/oclsim/internal/base/arena"
)

func TestSixDigitsAreThoseOfStrconv(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for range 100_000 {
		power := math.Pow10(random.IntN(220) - 110)
		for _, f := range [...]float64{
			math.Float64frombits(random.Uint64() >> 2),
			float64(float32(random.Float64())) * math.Pow10(random.IntN(16)-8),
			(float64(100_000+random.IntN(900_000)) + 0.5) * power, // a tie, or nearly
			(999_999 + random.Float64()) * power,
			math.Nextafter(power, float64(random.IntN(2))*math.MaxFloat64),
			float64(random.IntN(1000)) / 8,
		} {
			got := number{floating, 8}.format(nil, math.Float64bits(-f), sixDigits)
			if want := strconv.FormatFloat(-f, 'g', sixDigits, 64); string(got) != want {
				t.Fatalf("%v gives %s, want %s", -f, got, want)
			}
		}
	}
}

func filled(t *testing.T, d *Data, w workers) *buffer {
	t.Helper()
	b, err := newBuffer(d, rawBytes(), w)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(b.release)
	size, err := b.statedSize()
	if err == nil {
		err = b.build(size)
	}
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func TestLongPrintIsTheSameOnAnyThreads(t *testing.T) {
	const count, undefinedAt = 20_001, 15_000
	var want strings.Builder
	fmt.Fprintf(&want, "\nArgument 'v': %d bytes\n", 16*count)
	for i := range 3 * count {
		fmt.Fprintf(&want, "  v[%d].%c = %d", i/3, "xyz"[i%3], i-1000)
		if i == 3*undefinedAt {
			want.WriteString(" (uninitialised)")
		}
		want.WriteString("\n")
	}
	want.WriteString("\n")

	b := filled(t, &Data{Type: "int3", Shape: []int64{count}, Source: Ramp, Text: "-1000 1"}, 1)
	shadow, err := b.object.Shadow()
	if err != nil {
		t.Fatal(err)
	}
	shadow[16*undefinedAt] = 1
	b.object.Reconsider(0)
	for _, threads := range []workers{1, 3, 64} {
		var got strings.Builder
		if err := b.print(&got, "v", threads); err != nil || got.String() != want.String() {
			t.Errorf("the text on %d threads differs; the error is %v", threads, err)
		}
	}
}

// fullDisk takes a number of writes.
type fullDisk int

func (d *fullDisk) Write(data []byte) (int, error) {
	*d--
	if *d < 0 {
		return 0, io.ErrShortWrite
	}
	return len(data), nil
}

func TestPrintStopsAtTheFirstFailure(t *testing.T) {
	b := filled(t, &Data{Shape: []int64{100_000}, Source: Fill, Text: "0"}, 1)
	for room := range fullDisk(14) {
		disk := room
		if err := b.print(&disk, "v", 4); !errors.Is(err, io.ErrShortWrite) || disk != -1 {
			t.Errorf("with room for %d writes: the error is %v, after %d that failed", room, err, -disk)
		}
	}
}

func TestLongComparisonIsTheSameOnAnyThreads(t *testing.T) {
	ramp := &Data{Type: "int", Shape: []int64{50_000}, Source: Ramp, Text: "0 1"}
	o := output{Output: Output{Expect: ramp}, name: "v", buffer: filled(t, ramp, 1), expected: filled(t, ramp, 1)}
	for index, difference := range map[int]uint32{9000: 1, 20_000: 5, 30_000: 5, 49_999: 2} {
		viewAs[uint32](o.buffer.object.Bytes())[index] += difference
	}
	for _, threads := range []workers{1, 3} {
		f := o.compare(threads)[0]
		got := fmt.Sprint(f.Count, " ", f.Elements, ", ", f.Hint)
		if want := "4 v[9000] to v[49999], the largest difference: v[20000] is 20005, expected 20000"; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestLargeBuffersAreFilledAlikeOnAnyThreads(t *testing.T) {
	ramp := &Data{Type: "short3", Shape: []int64{3*parallelChunk/8 + 5}, Source: Ramp, Text: "1 7"}
	want := filled(t, ramp, 1).object.Bytes()
	if !bytes.Equal(filled(t, ramp, 3).object.Bytes(), want) {
		t.Error("the ranges differ")
	}
	got := make([]byte, len(want))
	reader := &parallelReader{file: bytes.NewReader(want), at: 3, size: int64(len(want)), workers: 3}
	n, err := io.ReadFull(reader, got)
	if !errors.Is(err, io.ErrUnexpectedEOF) || !bytes.Equal(got[:n], want[3:]) || arena.FirstSet(got[n:]) != 3 {
		t.Errorf("the read gives %d bytes, or wrong ones, and the error %v", n, err)
	}
}
