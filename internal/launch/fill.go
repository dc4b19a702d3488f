package launch

import (
	"fmt"
	"math"
	"runtime"
	"sync"
	"unsafe"

	"github.com/oclsim/oclsim/internal/base/arena"
)

// parallelChunk is a huge page: two threads that fault in the same one would wait for each other.
const parallelChunk = 2 << 20

// inParallel calls work on the parts of data, each a whole number of units, from every core.
func inParallel(data []byte, unit int, work func(part []byte, offset int)) {
	parts := min(runtime.GOMAXPROCS(0), len(data)/parallelChunk)
	offset := 0
	var group sync.WaitGroup
	if parts > 1 {
		size := max(len(data)/parts/parallelChunk*parallelChunk/unit, 1) * unit
		for ; parts > 1 && offset+size < len(data); parts-- {
			start := offset
			group.Go(func() { work(data[start:start+size], start) })
			offset += size
		}
	}
	work(data[offset:], offset)
	group.Wait()
}

// repeat tiles zeroed data with a pattern.
func repeat(data, pattern []byte) {
	if arena.FirstSet(pattern) == len(pattern) {
		return
	}
	inParallel(data, len(pattern), func(part []byte, _ int) { arena.Tile(part, pattern) })
}

// ramp is the numbers start, start+step and so on, as bits of their type.
type ramp struct {
	number
	start, step uint64
	// summed has each float be the last one plus the step, rounding errors and all, as in Oclgrind.
	summed bool
}

// parseRamp reads "START STEP" or "START STEP LAST", for count numbers.
func parseRamp(text string, n number, count int64, hex bool) (r ramp, err error) {
	w := words{rest: text}
	start, step, last := w.next(""), w.next(""), w.next("")
	r.number = n
	if r.start, err = n.parse(start, hex); err != nil {
		return r, err
	}
	stepType := n
	if n.kind != floating {
		stepType = number{eitherSign, 8}
	}
	if r.step, err = stepType.parse(step, hex); err != nil || last == "" {
		return r, err
	}
	end, err := n.parse(last, hex)
	if err != nil {
		return r, err
	}
	if length := r.lengthTo(end); length != float64(count) {
		if length >= 1 && length == math.Trunc(length) && !math.IsInf(length, 0) {
			return r, fmt.Errorf("the range %s:%s:%s has %.0f values, but the size holds %d of type %v", start, step, last, length, count, n)
		}
		return r, fmt.Errorf("steps of %s do not lead from %s to %s", step, start, last)
	}
	first, increment := n.toFloat(r.start), n.toFloat(r.step)
	r.summed = n.kind == floating && (first != math.Trunc(first) || increment != math.Trunc(increment))
	return r, nil
}

// lengthTo returns how many numbers lead to end. It is not a whole number if the steps miss end.
func (r ramp) lengthTo(end uint64) float64 {
	if r.kind != floating {
		return float64(int64(r.extend(end)-r.extend(r.start)))/float64(int64(r.step)) + 1
	}
	first, step, last := r.toFloat(r.start), r.toFloat(r.step), r.toFloat(end)
	steps := (last - first) / step
	epsilon := r.toFloat(r.fromFloat(1)+1) - 1
	if slack := 2 * epsilon * (math.Abs(first) + math.Abs(last)) / math.Abs(step); math.Abs(steps-math.Round(steps)) <= slack {
		steps = math.Round(steps)
	}
	return steps + 1
}

// value returns the i-th number.
func (r ramp) value(i int64) uint64 {
	if r.kind != floating {
		return r.start + uint64(i)*r.step
	}
	return r.fromFloat(r.toFloat(r.start) + float64(float64(i)*r.toFloat(r.step)))
}

// write stores what value returns, in loops without calls. data is aligned for the type.
func (r ramp) write(data []byte) {
	switch {
	case r.summed && r.size == 4:
		sumFloats(viewAs[float32](data), float32(r.toFloat(r.start)), float32(r.toFloat(r.step)))
		return
	case r.summed && r.size == 8:
		sumFloats(viewAs[float64](data), r.toFloat(r.start), r.toFloat(r.step))
		return
	}
	inParallel(data, int(r.size), func(part []byte, offset int) {
		first := int64(offset) / r.size
		switch r.number {
		case number{floating, 2}:
			halves := viewAs[uint16](part)
			for i := range halves {
				halves[i] = uint16(r.value(first + int64(i)))
			}
		case number{floating, 4}:
			if r.isExactFloat32(len(data) / 4) {
				rampExact(viewAs[float32](part), float32(r.toFloat(r.value(first))), float32(r.toFloat(r.step)))
			} else {
				rampFloats(viewAs[float32](part), float64(first), r.toFloat(r.start), r.toFloat(r.step))
			}
		case number{floating, 8}:
			rampFloats(viewAs[float64](part), float64(first), r.toFloat(r.start), r.toFloat(r.step))
		case number{r.kind, 1}:
			rampExact(part, uint8(r.value(first)), uint8(r.step))
		case number{r.kind, 2}:
			rampExact(viewAs[uint16](part), uint16(r.value(first)), uint16(r.step))
		case number{r.kind, 4}:
			rampExact(viewAs[uint32](part), uint32(r.value(first)), uint32(r.step))
		default:
			rampExact(viewAs[uint64](part), r.value(first), r.step)
		}
	})
}

func viewAs[T uint16 | uint32 | uint64 | float32 | float64](data []byte) []T {
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(data))), uintptr(len(data))/unsafe.Sizeof(T(0)))
}

// isExactFloat32 reports whether count numbers, and their differences, are integers that a float holds.
func (r ramp) isExactFloat32(count int) bool {
	start, step := r.toFloat(r.start), r.toFloat(r.step)
	return start == math.Trunc(start) && step == math.Trunc(step) && math.Abs(start)+float64(count)*math.Abs(step) <= 1<<24
}

// rampExact takes one addition a number, and is for ramps in which none rounds.
func rampExact[T uint8 | uint16 | uint32 | uint64 | float32](out []T, value, step T) {
	step2, step3, step4 := 2*step, 3*step, 4*step
	i := 0
	for ; i+8 <= len(out); i += 8 {
		o, middle := (*[8]T)(out[i:]), value+step4
		o[0], o[1], o[2], o[3] = value, value+step, value+step2, value+step3
		o[4], o[5], o[6], o[7] = middle, middle+step, middle+step2, middle+step3
		value += 2 * step4
	}
	for ; i < len(out); i++ {
		out[i] = value
		value += step
	}
}

// rampFloats converts each product, so that no target fuses it with the sum.
func rampFloats[T float32 | float64](out []T, index, start, step float64) {
	for ; len(out) >= 4; out = out[4:] {
		out[0] = T(start + float64(index*step))
		out[1] = T(start + float64((index+1)*step))
		out[2] = T(start + float64((index+2)*step))
		out[3] = T(start + float64((index+3)*step))
		index += 4
	}
	for i := range out {
		out[i] = T(start + float64((index+float64(i))*step))
	}
}

func sumFloats[T float32 | float64](out []T, value, step T) {
	for i := range out {
		out[i] = value
		value += step
	}
}
