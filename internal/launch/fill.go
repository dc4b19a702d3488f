package launch

import (
	"fmt"
	"math"
	"unsafe"

	"github.com/oclsim/oclsim/internal/base/arena"
)

// repeat tiles zeroed data with a pattern.
func repeat(w workers, data, pattern []byte) {
	if arena.FirstSet(pattern) == len(pattern) {
		return
	}
	w.inParallel(data, len(pattern), func(part []byte, _ int) { arena.Tile(part, pattern) })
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
	start := w.next("")
	step := w.next("")
	last := w.next("")
	r.number = n
	r.start, err = n.parse(start, hex)
	if err != nil {
		return r, err
	}
	stepType := n
	if !n.isFloat() {
		stepType = number{eitherSign, 8}
	}
	r.step, err = stepType.parse(step, hex)
	if err != nil || last == "" {
		return r, err
	}
	end, err := n.parse(last, hex)
	if err != nil {
		return r, err
	}
	if length := r.lengthTo(end); length != float64(count) {
		if length >= 1 && isWhole(length) && isFinite(length) {
			return r, fmt.Errorf("the range %s:%s:%s has %.0f values, but the size holds %d of type %v",
				start, step, last, length, count, n)
		}
		return r, fmt.Errorf("steps of %s do not lead from %s to %s", step, start, last)
	}
	first, increment := n.toFloat(r.start), n.toFloat(r.step)
	r.summed = n.isFloat() && (!isWhole(first) || !isWhole(increment))
	return r, nil
}

func isWhole(x float64) bool { return x == math.Trunc(x) }

// lengthTo returns how many numbers lead to end. It is not a whole number if the steps miss end.
func (r ramp) lengthTo(end uint64) float64 {
	if !r.isFloat() {
		return float64(int64(r.extend(end)-r.extend(r.start)))/float64(int64(r.step)) + 1
	}
	first, last := r.toFloat(r.start), r.toFloat(end)
	step := r.toFloat(r.step)
	steps := (last - first) / step
	epsilon := r.toFloat(r.fromFloat(1)+1) - 1
	slack := 2 * epsilon * (math.Abs(first) + math.Abs(last)) / math.Abs(step)
	if math.Abs(steps-math.Round(steps)) <= slack {
		steps = math.Round(steps)
	}
	return steps + 1
}

// value returns the i-th number.
func (r ramp) value(i int64) uint64 {
	if !r.isFloat() {
		return r.start + uint64(i)*r.step
	}
	return r.fromFloat(r.toFloat(r.start) + float64(float64(i)*r.toFloat(r.step)))
}

// write stores what value returns, in loops without calls. data is aligned for the type.
func (r ramp) write(w workers, data []byte) {
	switch {
	case r.summed && r.size == 4:
		sumFloats(viewAs[float32](data), float32(r.toFloat(r.start)), float32(r.toFloat(r.step)))
		return
	case r.summed && r.size == 8:
		sumFloats(viewAs[float64](data), r.toFloat(r.start), r.toFloat(r.step))
		return
	}
	w.inParallel(data, int(r.size), func(part []byte, offset int) {
		first := int64(offset) / r.size
		switch r.number {
		case e4m3, e5m2:
			for i := range part {
				part[i] = uint8(r.value(first + int64(i)))
			}
		case number{floating, 2}, bfloat16:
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
	return isWhole(start) && isWhole(step) && math.Abs(start)+float64(count)*math.Abs(step) <= 1<<24
}

// rampExact takes one addition a number, and is for ramps in which none rounds.
func rampExact[T uint8 | uint16 | uint32 | uint64 | float32](out []T, value, step T) {
	step2 := 2 * step
	step3 := 3 * step
	step4 := 4 * step
	i := 0
	for ; i+8 <= len(out); i += 8 {
		o := (*[8]T)(out[i:])
		middle := value + step4
		o[0] = value
		o[1] = value + step
		o[2] = value + step2
		o[3] = value + step3
		o[4] = middle
		o[5] = middle + step
		o[6] = middle + step2
		o[7] = middle + step3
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
