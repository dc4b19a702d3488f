package arena

import (
	"bytes"
	"iter"
)

// Fill sets every byte of data to value.
func Fill(data []byte, value byte) {
	if value == 0 {
		clear(data)
	} else if len(data) > 0 {
		data[0] = value
		repeatStart(data, 1, cachedBytes)
	}
}

// Tile fills data with copies of a pattern, which must not be empty.
func Tile(data, pattern []byte) {
	repeatStart(data, copy(data, pattern), max(cachedBytes/len(pattern), 1)*len(pattern))
}

// cachedBytes is how much can be copied again and again without leaving the processor's cache.
const cachedBytes = 16 << 10

// repeatStart doubles the first done bytes until they fill data, copying at most a given number at once.
func repeatStart(data []byte, done, most int) {
	for done < len(data) {
		done += copy(data[done:], data[:min(done, most)])
	}
}

var zeros [512]byte

// FirstSet returns the index of the first byte that is not zero, or len(data).
func FirstSet(data []byte) int {
	at := 0
	for at < len(data) {
		n := min(len(zeros), len(data)-at)
		if !bytes.Equal(data[at:at+n], zeros[:n]) {
			break
		}
		at += n
	}
	for at < len(data) && data[at] == 0 {
		at++
	}
	return at
}

// EachSet yields the index of each byte that is not zero.
func EachSet(data []byte) iter.Seq[int] {
	return func(yield func(int) bool) {
		for at := 0; at < len(data); at++ {
			if data[at] == 0 {
				at += FirstSet(data[at:])
			}
			if at == len(data) || !yield(at) {
				return
			}
		}
	}
}
