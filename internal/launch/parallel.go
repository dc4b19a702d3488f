package launch

import (
	"cmp"
	"runtime"
	"sync"
)

// workers is how many threads may fill, format or compare a buffer; 0 is one for each core.
type workers int

func (w workers) count() int { return cmp.Or(int(w), runtime.GOMAXPROCS(0)) }

// parallelChunk is a huge page: two threads that fault in the same one would wait for each other.
const parallelChunk = 2 << 20

// inParallel calls work on the parts of data, each a whole number of units.
func (w workers) inParallel(data []byte, unit int, work func(part []byte, offset int)) {
	chunks := (len(data) + parallelChunk/2) / parallelChunk
	parts := min(w.count(), chunks)
	var group sync.WaitGroup
	offset := 0
	for part := 1; part < parts; part++ {
		start := offset
		end := chunks * part / parts * parallelChunk / unit * unit
		group.Go(func() { work(data[start:end], start) })
		offset = end
	}
	work(data[offset:], offset)
	group.Wait()
}

// inOrder splits count items into parts, produces those in parallel, and consumes one at a time, in
// their order, until that fails. A thread uses one T again for each of its parts.
func inOrder[T any](w workers, count int64, produce func(part *T, first, end int64), consume func(part *T) error) error {
	// The text of a part stays in the processor's cache until it is written.
	const partSize = 8 << 10
	parts := (count + partSize - 1) / partSize
	threads := max(min(int64(w.count()), parts), 1)
	// One message goes round the threads. It lets its holder consume, and says whether anyone has failed.
	ring := make([]chan error, threads)
	for i := range ring {
		ring[i] = make(chan error, 1)
	}
	ring[0] <- nil
	failures := make([]error, threads)
	run := func(thread int64) {
		var part T
		var err error
		for first := thread * partSize; first < count && err == nil; first += threads * partSize {
			produce(&part, first, min(first+partSize, count))
			err = <-ring[thread]
			if err == nil {
				err = consume(&part)
			}
			ring[(thread+1)%threads] <- err
		}
		failures[thread] = err
	}
	var group sync.WaitGroup
	for thread := int64(1); thread < threads; thread++ {
		group.Go(func() { run(thread) })
	}
	run(0)
	group.Wait()
	return cmp.Or(failures...)
}
