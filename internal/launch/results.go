package launch

import (
	"cmp"
	"slices"

	"github.com/oclsim/oclsim/internal/device"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
)

// A span is some bytes of a buffer that owns them.
type span struct {
	root       *memory.Object
	start, end int64
}

// reachHost returns the findings for the buffers that count as the run's results: those that are
// printed, saved or compared, and those of the last launch.
func (j *Job) reachHost(options device.Options) (findings []plugins.Finding) {
	if !options.Chained && !options.Strict {
		return nil
	}
	for _, s := range joinSpans(j.results()) {
		for _, f := range device.ReachHost(s.root, s.start, s.end-s.start, options) {
			wasStored := f.Kernel != ""
			if wasStored && !options.Chained {
				continue // a lone launch has reported it
			}
			f.Kernel = cmp.Or(f.Kernel, j.lastKernelOf(s.root))
			findings = append(findings, f)
		}
	}
	return findings
}

func (j *Job) results() (objects []*memory.Object) {
	if j.PrintsMemory {
		objects = j.Objects()
	}
	for _, o := range j.outputs {
		objects = append(objects, o.buffer.object)
	}
	launches := j.DistinctLaunches()
	for _, b := range launches[len(launches)-1].reached() {
		objects = append(objects, b.object)
	}
	return objects
}

// joinSpans returns the bytes of some objects, each byte once.
func joinSpans(objects []*memory.Object) (spans []span) {
	for _, object := range objects {
		root, start := object.Root()
		joined := span{root, start, start + object.Size()}
		spans = slices.DeleteFunc(spans, func(s span) bool {
			overlaps := s.root == root && s.start <= joined.end && joined.start <= s.end
			if overlaps {
				joined.start, joined.end = min(joined.start, s.start), max(joined.end, s.end)
			}
			return overlaps
		})
		spans = append(spans, joined)
	}
	return spans
}

// lastKernelOf returns the name of the last kernel that is passed any part of an object's buffer, or "".
func (j *Job) lastKernelOf(object *memory.Object) string {
	root, _ := object.Root()
	sharesRoot := func(b *buffer) bool {
		other, _ := b.object.Root()
		return other == root
	}
	for _, l := range slices.Backward(j.DistinctLaunches()) {
		if slices.ContainsFunc(l.reached(), sharesRoot) {
			return l.Kernel.Name
		}
	}
	return ""
}
