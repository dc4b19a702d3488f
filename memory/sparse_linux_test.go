package memory

import (
	"testing"

	"golang.org/x/sys/unix"
)

func TestLargeUndefinedBufferTakesMemoryOnlyWhereTouched(t *testing.T) {
	const size, middle = 8 << 30, 5<<30 + 123
	var before, after unix.Rusage
	if err := unix.Getrusage(unix.RUSAGE_SELF, &before); err != nil {
		t.Fatal(err)
	}
	o, err := New(size)
	if err != nil {
		t.Fatal(err)
	}
	defer o.Release()
	if err := o.Undefine(); err != nil {
		t.Fatal(err)
	}
	o.Define(middle, 1<<30)
	o.Bytes()[size-1] = 1
	shadow := o.Undefined()
	for offset, want := range map[int64]byte{0: 0xff, middle - 1: 0xff, middle: 0, middle + 1<<29: 0, middle + 1<<30 - 1: 0, middle + 1<<30: 0xff, size - 1: 0xff} {
		if shadow[offset] != want {
			t.Errorf("the shadow at %d is %#x, want %#x", offset, shadow[offset], want)
		}
	}
	if err := unix.Getrusage(unix.RUSAGE_SELF, &after); err != nil {
		t.Fatal(err)
	}
	if grown := after.Maxrss - before.Maxrss; grown > 64<<10 {
		t.Errorf("it took %d KiB", grown)
	}
}
