package main

import (
	"fmt"
	"math"
	"math/big"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/oclsim/oclsim/internal/launch"
)

// scaleMark ends each line of a .sim file that grows with the problem: the global size, whose last
// extent above 1 grows; a buffer, whose size and range grow; or an integer value.
const scaleMark = "# scales"

// A workload is a .sim file of a correct kernel.
type workload struct {
	name, path string
	text       string
	program    string // the path of the file that it runs
}

// findWorkloads reads a .sim file, or all of a folder's.
func findWorkloads(path string) (list []workload, err error) {
	paths := []string{path}
	if filepath.Ext(path) != ".sim" {
		entries, err := os.ReadDir(path)
		if err != nil {
			return nil, err
		}
		paths = nil
		for _, entry := range entries {
			if filepath.Ext(entry.Name()) == ".sim" {
				paths = append(paths, filepath.Join(path, entry.Name()))
			}
		}
	}
	if paths == nil {
		return nil, fmt.Errorf("%s has no .sim files", path)
	}
	for _, path := range paths {
		run, err := launch.Read(path)
		if err != nil {
			return nil, err
		}
		text, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		name := strings.TrimSuffix(filepath.Base(path), ".sim")
		list = append(list, workload{name, path, string(text), run.Programs[0].Files[0]})
	}
	return list, nil
}

var (
	dumpWord    = regexp.MustCompile(`(<[^>]*)\bdump\b`)
	floatDump   = regexp.MustCompile(`<[^>]*\b((half|float|double)\b[^>]*\bdump|dump\b[^>]*\b(half|float|double))\b`)
	globalSizes = regexp.MustCompile(`^\s*(\d+)\s+(\d+)\s+(\d+)\s*$`)
	valueNumber = regexp.MustCompile(`>\s*(\d+)\s*$`)
	bufferSize  = regexp.MustCompile(`size=(\d+)`)
	bufferRange = regexp.MustCompile(`range=(-?\d+):(-?\d+):(-?\d+)`)
)

// timedText returns the launch without its dumps, at a multiple of its size.
func (w workload) timedText(scale int) (string, error) {
	lines := strings.Split(dumpWord.ReplaceAllString(w.text, "$1"), "\n")
	for i, line := range lines {
		if line, marked := strings.CutSuffix(strings.TrimSpace(line), scaleMark); marked {
			scaled, ok := scaleLine(line, big.NewInt(int64(scale)))
			if !ok {
				return "", fmt.Errorf("line %d is no global size, buffer or integer, so it cannot scale", i+1)
			}
			lines[i] = scaled
		}
	}
	return strings.Join(lines, "\n"), nil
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

// Oclgrind gives no name for the arguments of bitcode.
var dumpLine = regexp.MustCompile(`(?m)^  (\w*\[\d+\]) = (\S+)$`)

// compareDumps wants integers to be equal and floats close, since built-ins and fused products
// round differently from one implementation to the next.
func (w workload) compareDumps(ours, theirs string) error {
	a, b := dumpLine.FindAllStringSubmatch(ours, -1), dumpLine.FindAllStringSubmatch(theirs, -1)
	if len(a) != len(b) {
		return fmt.Errorf("it dumps %d numbers, and oclsim %d", len(b), len(a))
	}
	floats := floatDump.MatchString(w.text)
	for i := range a {
		element := a[i][1]
		our, their := a[i][2], b[i][2]
		if our != their && (!floats || !areClose(our, their)) {
			return fmt.Errorf("its %s is %s, and oclsim's %s", element, their, our)
		}
	}
	return nil
}

func areClose(ours, theirs string) bool {
	const tolerance = 1e-3
	x, errX := strconv.ParseFloat(ours, 64)
	y, errY := strconv.ParseFloat(theirs, 64)
	return errX == nil && errY == nil && math.Abs(x-y) <= tolerance*max(1, math.Abs(x))
}
