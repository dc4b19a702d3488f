package main

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"regexp"
	"strconv"
)

var (
	argHeader = regexp.MustCompile(`<[^>]*>`)
	dumpWord  = regexp.MustCompile(`\s*\bdump\b`)
	floatDump = regexp.MustCompile(`<[^>]*\b((half|float|double)\b[^>]*\bdump|dump\b[^>]*\b(half|float|double))\b`)
)

// smallDump is the size in bytes up to which a buffer takes no time to print.
const smallDump = 64 << 10

// withDumpsUpTo returns the workload without the dumps of buffers that are larger than a size in bytes.
func (w workload) withDumpsUpTo(limit int) workload {
	w.text = argHeader.ReplaceAllStringFunc(w.text, func(header string) string {
		if match := bufferSize.FindStringSubmatch(header); match != nil {
			if size, err := strconv.Atoi(match[1]); err == nil && size <= limit {
				return header
			}
		}
		return dumpWord.ReplaceAllString(header, "")
	})
	return w
}

// Oclgrind gives no name for the arguments of bitcode.
var dumpLine = regexp.MustCompile(`(?m)^  (\w*\[\d+\]) = (\S+)$`)

// compareDumps compares printed buffers. It wants integers to be equal and floats close.
func (w workload) compareDumps(ours, theirs string) error {
	a, b := dumpLine.FindAllStringSubmatch(ours, -1), dumpLine.FindAllStringSubmatch(theirs, -1)
	if len(a) != len(b) {
		return fmt.Errorf("it dumps %d numbers, and oclsim %d", len(b), len(a))
	}
	floats := floatDump.MatchString(w.text)
	for i := range a {
		element := a[i][1]
		our, their := a[i][2], b[i][2]
		if our != their && (!floats || !areCloseNumbers(our, their)) {
			return fmt.Errorf("its %s is %s, and oclsim's %s", element, their, our)
		}
	}
	return nil
}

func areCloseNumbers(ours, theirs string) bool {
	x, errX := strconv.ParseFloat(ours, 64)
	y, errY := strconv.ParseFloat(theirs, 64)
	return errX == nil && errY == nil && areClose(x, y)
}

// areClose allows for built-ins and fused products, which round differently from one implementation
// to the next.
func areClose(ours, theirs float64) bool {
	const tolerance = 1e-3
	if math.IsNaN(ours) {
		return math.IsNaN(theirs)
	}
	return !math.IsInf(ours, 0) && math.Abs(ours-theirs) <= tolerance*max(1, math.Abs(ours))
}

// floatTypes says how to read the types whose numbers need only be close.
var floatTypes = map[string]struct {
	size int
	read func([]byte) float64
}{
	"float":  {4, func(b []byte) float64 { return float64(math.Float32frombits(binary.LittleEndian.Uint32(b))) }},
	"double": {8, func(b []byte) float64 { return math.Float64frombits(binary.LittleEndian.Uint64(b)) }},
}

// compareBuffers compares the bytes of buffers whose header names a type.
func compareBuffers(typeName string, ours, theirs []byte) error {
	if len(ours) != len(theirs) {
		return fmt.Errorf("it has %d bytes, and oclsim's %d", len(theirs), len(ours))
	}
	float, isFloat := floatTypes[typeName]
	if !isFloat {
		for i := range ours {
			if ours[i] != theirs[i] {
				return fmt.Errorf("its byte %d is %d, and oclsim's %d", i, theirs[i], ours[i])
			}
		}
		return nil
	}
	for at := 0; at+float.size <= len(ours); at += float.size {
		a, b := ours[at:at+float.size], theirs[at:at+float.size]
		our, their := float.read(a), float.read(b)
		if !bytes.Equal(a, b) && !areClose(our, their) {
			return fmt.Errorf("its element %d is %g, and oclsim's %g", at/float.size, their, our)
		}
	}
	return nil
}
