package region

import (
	"errors"
	"math"
	"reflect"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/oclsim/oclsim/internal/host/hazard"
	"github.com/oclsim/oclsim/memory"
)

// box returns two slices of two rows of two bytes, with gaps between them all.
func box(t *testing.T, o *memory.Object, start uint64) Region {
	r, err := Pitched(Extent{Width: 2, Height: 2, Depth: 2}, 4, 9)
	if err != nil {
		t.Fatal(err)
	}
	r.Object, r.Start = o, start
	return r
}

func TestCopyAndFillLeaveTheGaps(t *testing.T) {
	target := memory.Wrap([]byte("................"))
	source := Packed(Extent{Width: 2, Height: 2, Depth: 2})
	source.Object = memory.Wrap([]byte("abcdefgh"))
	if err := box(t, target, 1).CopyFrom(source); err != nil {
		t.Fatal(err)
	}
	if got := string(target.Bytes()); got != ".ab..cd...ef..gh" {
		t.Errorf("the copy gave %s", got)
	}
	box(t, target, 0).Fill([]byte("x"))
	if got := string(target.Bytes()); got != "xxb.xxd..xxf.xxh" {
		t.Errorf("the fill gave %s", got)
	}
}

func TestBytesAreInTheRoot(t *testing.T) {
	whole := memory.Wrap(make([]byte, 128))
	inPart := box(t, whole.Part(100, 20), 0)
	rows := []hazard.Range{{Start: 100, End: 102}, {Start: 104, End: 106}, {Start: 109, End: 111}, {Start: 113, End: 115}}
	if diff := cmp.Diff(hazard.SetOf(rows...), inPart.Set(), cmp.Exporter(func(reflect.Type) bool { return true })); diff != "" {
		t.Error(diff)
	}
	if inPart.Span() != 15 {
		t.Errorf("the span is %d", inPart.Span())
	}
	if !inPart.Overlaps(box(t, whole, 101)) || inPart.Overlaps(box(t, whole, 102)) {
		t.Error("boxes must overlap just when their rows do")
	}
}

func TestBadPitchesAndHugeSizes(t *testing.T) {
	size := Extent{Width: 4, Height: 3, Depth: 2}
	if _, err := Pitched(size, 3, 0); !errors.Is(err, ErrRowPitch) {
		t.Errorf("a short row pitch gave %v", err)
	}
	if _, err := Pitched(size, 5, 14); !errors.Is(err, ErrSlicePitch) {
		t.Errorf("a short slice pitch gave %v", err)
	}
	if span := Packed(Extent{Width: 1 << 40, Height: 1 << 40, Depth: 2}).Span(); span != math.MaxUint64 {
		t.Errorf("a span wrapped round to %d", span)
	}
}
