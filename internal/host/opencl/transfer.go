package opencl

import (
	"math/bits"
	"slices"

	"github.com/oclsim/oclsim/internal/host/opencl/cl"
	"github.com/oclsim/oclsim/internal/host/order"
)

const maxPatternSize = 128

// enqueueCopy enqueues a copy between regions of the same extent.
func (a *API) enqueueCopy(q *queue, kind, blocking uint32, to, from region, events Events) {
	if to.mem != nil && from.mem != nil {
		require(!to.overlaps(from), cl.MEM_COPY_OVERLAP, "the source and the destination overlap")
	}
	c := command{kind: kind, blocking: blocking != cl.FALSE, run: func(*event) {
		a.rt.unlocked(func() { to.copyFrom(from) })
		if to.mem == nil {
			q.context.hostWrote(to)
		}
	}}
	c.use(from, order.Read)
	c.use(to, order.Write)
	a.enqueue(q, events, c)
}

func (a *API) enqueueRead(q *queue, kind, blocking uint32, host, from region, events Events) {
	from.mem.requireHostAccess(true, false)
	a.enqueueCopy(q, kind, blocking, host, from, events)
}

func (a *API) enqueueWrite(q *queue, kind, blocking uint32, to, host region, events Events) {
	to.mem.requireHostAccess(false, true)
	a.enqueueCopy(q, kind, blocking, to, host, events)
}

func (a *API) enqueueFill(q *queue, kind uint32, to region, pattern []byte, events Events) {
	c := command{kind: kind, run: func(*event) { a.rt.unlocked(func() { to.fill(pattern) }) }}
	c.use(to, order.Write)
	a.enqueue(q, events, c)
}

// readPattern returns a copy of a pattern that is to fill size bytes from start.
func readPattern(pattern Address, patternSize, start, size uint64) []byte {
	require(pattern != 0, cl.INVALID_VALUE, "the pattern is NULL")
	require(bits.OnesCount64(patternSize) == 1 && patternSize <= maxPatternSize, cl.INVALID_VALUE,
		"the pattern's size is not a power of two from 1 to 128")
	require(start%patternSize == 0 && size%patternSize == 0, cl.INVALID_VALUE, "the start or the size is not a multiple of the pattern's size")
	return slices.Clone(pattern.bytes(patternSize))
}

// EnqueueReadBuffer is clEnqueueReadBuffer.
func (a *API) EnqueueReadBuffer(h, buffer Handle, blocking uint32, offset, size uint64, host Address, events Events) {
	q := lookup[*queue](a, h)
	from := flat(offset, size).in(a.bufferIn(q, buffer))
	a.enqueueRead(q, cl.COMMAND_READ_BUFFER, blocking, flat(0, size).at(host), from, events)
}

// EnqueueWriteBuffer is clEnqueueWriteBuffer.
func (a *API) EnqueueWriteBuffer(h, buffer Handle, blocking uint32, offset, size uint64, host Address, events Events) {
	q := lookup[*queue](a, h)
	to := flat(offset, size).in(a.bufferIn(q, buffer))
	a.enqueueWrite(q, cl.COMMAND_WRITE_BUFFER, blocking, to, flat(0, size).at(host), events)
}

// EnqueueCopyBuffer is clEnqueueCopyBuffer.
func (a *API) EnqueueCopyBuffer(h, source, target Handle, sourceOffset, targetOffset, size uint64, events Events) {
	q := lookup[*queue](a, h)
	from, to := a.bufferIn(q, source), a.bufferIn(q, target)
	require(size > 0, cl.INVALID_VALUE, "the size is 0")
	a.enqueueCopy(q, cl.COMMAND_COPY_BUFFER, cl.FALSE, flat(targetOffset, size).in(to), flat(sourceOffset, size).in(from), events)
}

// EnqueueFillBuffer is clEnqueueFillBuffer.
func (a *API) EnqueueFillBuffer(h, buffer Handle, pattern Address, patternSize, offset, size uint64, events Events) {
	q := lookup[*queue](a, h)
	to := flat(offset, size).in(a.bufferIn(q, buffer))
	a.enqueueFill(q, cl.COMMAND_FILL_BUFFER, to, readPattern(pattern, patternSize, offset, size), events)
}

// Rectangles is the geometry of a ...Rect call: of the buffer and then the host's memory, or of a
// copy's source and then its target.
type Rectangles struct {
	FirstOrigin, SecondOrigin, Size  *[3]uint64
	FirstRowPitch, FirstSlicePitch   uint64
	SecondRowPitch, SecondSlicePitch uint64
}

func (r Rectangles) first() region {
	return rectangle(r.FirstOrigin, r.Size, r.FirstRowPitch, r.FirstSlicePitch)
}

func (r Rectangles) second() region {
	return rectangle(r.SecondOrigin, r.Size, r.SecondRowPitch, r.SecondSlicePitch)
}

// EnqueueReadBufferRect is clEnqueueReadBufferRect.
func (a *API) EnqueueReadBufferRect(h, buffer Handle, blocking uint32, r Rectangles, host Address, events Events) {
	q := lookup[*queue](a, h)
	m := a.bufferIn(q, buffer)
	a.enqueueRead(q, cl.COMMAND_READ_BUFFER_RECT, blocking, r.second().at(host), r.first().in(m), events)
}

// EnqueueWriteBufferRect is clEnqueueWriteBufferRect.
func (a *API) EnqueueWriteBufferRect(h, buffer Handle, blocking uint32, r Rectangles, host Address, events Events) {
	q := lookup[*queue](a, h)
	m := a.bufferIn(q, buffer)
	a.enqueueWrite(q, cl.COMMAND_WRITE_BUFFER_RECT, blocking, r.first().in(m), r.second().at(host), events)
}

// EnqueueCopyBufferRect is clEnqueueCopyBufferRect.
func (a *API) EnqueueCopyBufferRect(h, source, target Handle, r Rectangles, events Events) {
	q := lookup[*queue](a, h)
	sourceBuffer, targetBuffer := a.bufferIn(q, source), a.bufferIn(q, target)
	from, to := r.first().in(sourceBuffer), r.second().in(targetBuffer)
	require(source != target || from.rowPitch == to.rowPitch || from.slicePitch == to.slicePitch, cl.INVALID_VALUE,
		"within one buffer, the row pitches or the slice pitches must be the same")
	a.enqueueCopy(q, cl.COMMAND_COPY_BUFFER_RECT, cl.FALSE, to, from, events)
}
