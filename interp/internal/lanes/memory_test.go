package lanes

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"unsafe"

	"pgregory.net/rapid"
)

var (
	portableGathers  = [4]func(*Transfer){gather[uint8, uint32], gather[uint16, uint32], gather[uint32, uint32], gather[uint64, uint64]}
	portableScatters = [4]func(*Transfer){scatter[uint8, uint32], scatter[uint16, uint32], scatter[uint32, uint32], scatter[uint64, uint64]}
)

func randomMask(r *rand.Rand, chunks int) column {
	var eighths int
	return newColumn(Bool, chunks, func(lane int) uint64 {
		if lane%Chunk == 0 || lane%8 == 0 && r.IntN(6) == 0 {
			eighths = []int{0, 1, 4, 7, 8, 8}[r.IntN(6)]
		}
		return uint64(Bit(r.IntN(8) < eighths))
	})
}

// randomOffsets makes runs that are consecutive, equal, strided or scattered, some with one lane
// out of line. Idle lanes continue the run or point far away.
func randomOffsets(r *rand.Rand, mask column, chunks, size, limit int) column {
	var next, step int
	return newColumn(W32, chunks, func(lane int) uint64 {
		if lane == 0 || lane%8 == 0 && r.IntN(3) == 0 {
			next, step = r.IntN(limit), []int{size, size, size, 0, 0, -size, 2 * size, 1, 97}[r.IntN(9)]
		}
		offset := (next + limit) % limit
		next = offset + step
		switch {
		case mask.at(lane) == 0 && r.IntN(2) == 0:
			return r.Uint64()
		case r.IntN(50) == 0:
			offset = r.IntN(limit)
		}
		return uint64(offset - limit/2)
	})
}

func TestGathersAndScatters(t *testing.T) {
	const limit = 2000
	for log := range 4 {
		size, class := 1<<log, W32+Class(log/3)
		check := func(t *rapid.T, gather, scatter func(*Transfer)) {
			r := drawSource(t)
			chunks, memory := 1+r.IntN(6), make([]byte, limit+8)
			for i := range memory {
				memory[i] = byte(r.Uint32())
			}
			mask, values := randomMask(r, chunks), newColumn(class, chunks, func(int) uint64 { return r.Uint64() })
			offsets, loaded := randomOffsets(r, mask, chunks, size, limit), newColumn(class, chunks, func(int) uint64 { return 1<<64 - 1 })
			x := Transfer{loaded.pointer(), unsafe.Pointer(&memory[limit/2]), offsets.pointer(), mask.pointer(), chunks, 0, len(memory) - limit/2}
			gather(&x)
			want := bytes.Clone(memory)
			for lane := range chunks * Chunk {
				if at := int(int32(offsets.at(lane))) + limit/2; mask.at(lane) != 0 {
					if element := binary.LittleEndian.Uint64(memory[at:]) & (1<<(8*size) - 1); loaded.at(lane) != element {
						t.Fatalf("lane %d gathered %#x, want %#x", lane, loaded.at(lane), element)
					}
					copy(want[at:], binary.LittleEndian.AppendUint64(nil, values.at(lane))[:size])
				}
			}
			x.Column = values.pointer()
			scatter(&x)
			if !bytes.Equal(memory, want) {
				t.Fatal("the scatter left the wrong bytes")
			}
		}
		t.Run(fmt.Sprint(size), rapid.MakeCheck(func(t *rapid.T) {
			for range 5 {
				check(t, Gathers[log], Scatters[log])
				check(t, portableGathers[log], portableScatters[log])
			}
		}))
	}
}

func TestRows(t *testing.T) {
	const chunks, limit = 3, 2000
	r := rand.New(rand.NewPCG(1, 2))
	all := newColumn(Bool, chunks, func(int) uint64 { return 1 })
	for log := range 4 {
		size, class := 1<<log, W32+Class(log/3)
		loops := []struct {
			quick, general func(*Transfer)
			step           int
		}{{RowGathers[log], portableGathers[log], size}, {RowBroadcasts[log], portableGathers[log], 0}, {RowScatters[log], portableScatters[log], size}}
		for i, loop := range loops {
			var start int
			offsets := newColumn(W32, chunks, func(lane int) uint64 {
				if lane%Row == 0 {
					start = r.IntN(limit - Row*size)
				}
				return uint64(start + lane%Row*loop.step)
			})
			run := func(transfer func(*Transfer)) (memory []byte, values []uint64) {
				for i := range limit {
					memory = append(memory, byte(i*i>>3))
				}
				column := newColumn(class, chunks, func(lane int) uint64 { return uint64(lane) * 0x9e3779b97f4a7c15 })
				transfer(&Transfer{column.pointer(), unsafe.Pointer(&memory[0]), offsets.pointer(), all.pointer(), chunks, 1 << 40, limit})
				for lane := range chunks * Chunk {
					values = append(values, column.at(lane))
				}
				return memory, values
			}
			memory, values := run(loop.quick)
			if wantMemory, want := run(loop.general); !bytes.Equal(memory, wantMemory) || !slices.Equal(values, want) {
				t.Errorf("loop %d for %d bytes differs from the general one", i, size)
			}
		}
	}
}

func checkSplatAndRange[U uint32 | uint64, S int32 | int64](t *testing.T, class Class,
	splat func(unsafe.Pointer, U, int), extremes func(_, _ unsafe.Pointer, _ int) (S, S)) {
	rapid.Check(t, func(t *rapid.T) {
		r := drawSource(t)
		chunks, flavour := 1+r.IntN(4), r.IntN(mixed)
		mask, values := randomMask(r, chunks), newColumn(class, chunks, func(int) uint64 { return randomValue(r, class, flavour) })
		mask.words[0] |= 2
		wantLow, wantHigh := S(values.at(1)), S(values.at(1))
		for lane := range chunks * Chunk {
			if x := S(values.at(lane)); mask.at(lane) != 0 {
				wantLow, wantHigh = min(wantLow, x), max(wantHigh, x)
			}
		}
		if low, high := extremes(values.pointer(), mask.pointer(), chunks); low != wantLow || high != wantHigh {
			t.Fatalf("range is %d to %d, want %d to %d", low, high, wantLow, wantHigh)
		}
		value, beyond := randomValue(r, class, anyBits), values.at(chunks*Chunk)
		splat(values.pointer(), U(value), chunks)
		for lane := range chunks*Chunk + 1 {
			if want := choose(lane < chunks*Chunk, value, beyond); values.at(lane) != want {
				t.Fatalf("after the splat lane %d is %#x, want %#x", lane, values.at(lane), want)
			}
		}
	})
}

func TestSplatsAndRanges(t *testing.T) {
	checkSplatAndRange(t, W32, Splat32, Range32)
	checkSplatAndRange(t, W64, Splat64, Range64)
	checkSplatAndRange(t, W32, splat[uint32], range32)
	checkSplatAndRange(t, W64, splat[uint64], range64)
}

func BenchmarkTransfers(b *testing.B) {
	memory := make([]uint32, 1<<13)
	values := newColumn(W32, benchmarkChunks, func(int) uint64 { return math.MaxUint32 })
	for _, stride := range []int{4, 0, 68} {
		offsets := newColumn(W32, benchmarkChunks, func(lane int) uint64 { return uint64(lane * stride) })
		for _, word := range []uint32{math.MaxUint32, 0x7f7f7f7f, 0x55555555, 0x00100100} {
			mask := newColumn(Bool, benchmarkChunks, func(lane int) uint64 { return uint64(word >> (lane % Chunk)) })
			x := Transfer{values.pointer(), unsafe.Pointer(&memory[0]), offsets.pointer(), mask.pointer(), benchmarkChunks, 0, len(memory)}
			for i, loop := range []func(*Transfer){portableGathers[2], Gathers[2], portableScatters[2], Scatters[2]} {
				name := [...]string{"gather/portable", "gather/best", "scatter/portable", "scatter/best"}[i]
				b.Run(fmt.Sprintf("stride=%d,mask=%x,%s", stride, word, name), func(b *testing.B) {
					for b.Loop() {
						loop(&x)
					}
					reportPerLane(b)
				})
			}
		}
	}
}
