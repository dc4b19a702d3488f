package main

import (
	"fmt"
	"math/big"
	"regexp"
	"strings"
)

// scaleMark ends each line of a .sim file that grows with the problem: the global size, whose last
// extent above 1 grows; a buffer, whose size and range grow; or an integer value.
const scaleMark = "# scales"

var (
	globalSizes = regexp.MustCompile(`^\s*(\d+)\s+(\d+)\s+(\d+)\s*$`)
	valueNumber = regexp.MustCompile(`>\s*(\d+)\s*$`)
	bufferSize  = regexp.MustCompile(`size=(\d+)`)
	bufferRange = regexp.MustCompile(`range=(-?\d+):(-?\d+):(-?\d+)`)
)

func (w workload) scales() bool { return strings.Contains(w.text, scaleMark) }

// scaled returns the workload at a multiple of its size. The marks stay.
func (w workload) scaled(scale int) (workload, error) {
	lines := strings.Split(w.text, "\n")
	for i, line := range lines {
		if line, marked := strings.CutSuffix(strings.TrimSpace(line), scaleMark); marked {
			scaled, ok := scaleLine(line, big.NewInt(int64(scale)))
			if !ok {
				return w, fmt.Errorf("line %d is no global size, buffer or integer, so it cannot scale", i+1)
			}
			lines[i] = scaled + scaleMark
		}
	}
	w.text = strings.Join(lines, "\n")
	return w, nil
}

func scaleLine(line string, scale *big.Int) (string, bool) {
	// The patterns below match only decimal integers.
	group := func(match []int, n int) *big.Int {
		v, _ := new(big.Int).SetString(line[match[2*n]:match[2*n+1]], 10)
		return v
	}
	replace := func(match []int, n int, v *big.Int) string {
		return line[:match[2*n]] + v.String() + line[match[2*n+1]:]
	}
	multiply := func(match []int, n int) string { return replace(match, n, new(big.Int).Mul(group(match, n), scale)) }

	if m := globalSizes.FindStringSubmatchIndex(line); m != nil {
		n := 3
		for n > 1 && group(m, n).Int64() == 1 {
			n--
		}
		return multiply(m, n), true
	}
	if m := valueNumber.FindStringSubmatchIndex(line); m != nil {
		return multiply(m, 1), true
	}
	if m := bufferRange.FindStringSubmatchIndex(line); m != nil {
		first := group(m, 1)
		step := group(m, 2)
		last := group(m, 3)
		// last = first + (last - first + step)*scale - step
		last.Sub(last, first).Add(last, step).Mul(last, scale).Sub(last, step).Add(last, first)
		line = replace(m, 3, last)
	}
	if m := bufferSize.FindStringSubmatchIndex(line); m != nil {
		return multiply(m, 1), true
	}
	return "", false
}
