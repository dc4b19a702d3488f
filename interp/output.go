package interp

import (
	"fmt"

	"github.com/oclsim/oclsim/plugins"
)

// maxOutput is how many bytes one launch may print.
const maxOutput = 1 << 28

// output is what a batch has printed, by group, so that it can be written in the order of groups.
type output struct {
	groups [][]byte
	size   int64
	// counted is how much of size the launch has been told of.
	counted int64
}

func (r *runner) print(site *plugins.Site, lane int, text []byte) {
	o, group := &r.output, r.batch.GroupOf(lane)
	for len(o.groups) <= group {
		o.groups = append(o.groups, nil)
	}
	o.groups[group] = append(o.groups[group], text...)
	if o.size += int64(len(text)); r.launch.printed.Load()+o.size-o.counted > maxOutput {
		r.abort(site, fmt.Errorf("the launch has printed more than the limit of %d MiB", maxOutput>>20))
	}
	if o.size-o.counted > 1<<16 {
		r.countOutput()
		if r.batch.Groups == 1 && o.size > 1<<20 && r.worker.hasTurn() {
			r.flushOutput()
		}
	}
}

func (r *runner) countOutput() {
	o := &r.output
	fresh := o.size - o.counted
	o.counted = o.size
	r.launch.printed.Add(fresh)
}

// takeOutput moves what the batch has printed to the end of text.
func (r *runner) takeOutput(text []byte) []byte {
	o := &r.output
	if o.size == 0 {
		return text
	}
	r.countOutput()
	for i, printed := range o.groups {
		text, o.groups[i] = append(text, printed...), printed[:0]
	}
	o.size, o.counted = 0, 0
	return text
}

// flushOutput writes what the batch has printed. Its worker must have the turn.
func (r *runner) flushOutput() {
	w := r.worker
	r.launch.write(r.takeOutput(w.text))
	w.text = w.text[:0]
}

func (l *launch) write(text []byte) {
	if len(text) > 0 && l.Stdout != nil {
		if _, err := l.Stdout.Write(text); err != nil {
			l.fail(fmt.Errorf("writing the kernel's output: %w", err))
		}
	}
}
