package interp

import (
	"fmt"
	"sync/atomic"
)

const (
	// maxOutput is how many bytes one launch may print.
	maxOutput = 1 << 28
	// A batch tells the launch how much it has printed after each countStep bytes, and then writes it
	// if it may and holds more than flushSize.
	countStep = 1 << 16
	flushSize = 1 << 20
)

// outputBuffer is what a batch has printed, by group, so that it can be written in the order of groups.
type outputBuffer struct {
	groups [][]byte
	size   int64
	// uncounted is how much of size the launch has not been told of.
	uncounted int64
}

func (o *outputBuffer) add(group int, text []byte) {
	for len(o.groups) <= group {
		o.groups = append(o.groups, nil)
	}
	o.groups[group] = append(o.groups[group], text...)
	o.size += int64(len(text))
	o.uncounted += int64(len(text))
}

func (o *outputBuffer) count(total *atomic.Int64) {
	total.Add(o.uncounted)
	o.uncounted = 0
}

// take moves what the batch has printed to the end of text.
func (o *outputBuffer) take(text []byte, total *atomic.Int64) []byte {
	if o.size == 0 {
		return text
	}
	o.count(total)
	for i, printed := range o.groups {
		text = append(text, printed...)
		o.groups[i] = printed[:0]
	}
	o.size = 0
	return text
}

// Print implements sched.Output.
func (l *launch) Print(text []byte) {
	if len(text) > 0 && l.Stdout != nil {
		if _, err := l.Stdout.Write(text); err != nil {
			l.fail(fmt.Errorf("writing the kernel's output: %w", err))
		}
	}
}
