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
	lastKernels := j.lastKernels()
	for _, s := range joinSpans(j.results()) {
		for _, f := range device.ReachHost(s.root, s.start, s.end-s.start, options) {
			wasStored := f.Kernel != ""
			if wasStored && !options.Chained {
				continue // a lone launch has reported it
			}
			f.Kernel = cmp.Or(f.Kernel, lastKernels[s.root])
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
	byRoot := map[*memory.Object][]int{} // indices in spans
	for _, object := range objects {
		root, start := object.Root()
		joined := span{root, start, start + object.Size()}
		var apart []int
		for _, i := range byRoot[root] {
			s := spans[i]
			if s.start > joined.end || joined.start > s.end {
				apart = append(apart, i)
				continue
			}
			joined.start, joined.end = min(joined.start, s.start), max(joined.end, s.end)
			spans[i] = span{}
		}
		byRoot[root] = append(apart, len(spans))
		spans = append(spans, joined)
	}
	return slices.DeleteFunc(spans, func(s span) bool { return s.root == nil })
}

// lastKernels returns, for each buffer that owns its bytes, the name of the last kernel that is passed any part of it.
func (j *Job) lastKernels() map[*memory.Object]string {
	names := map[*memory.Object]string{}
	for _, l := range j.DistinctLaunches() {
		for _, b := range l.reached() {
			root, _ := b.object.Root()
			names[root] = l.Kernel.Name
		}
	}
	return names
}
