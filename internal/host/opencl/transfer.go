package opencl

import (
	"math/bits"
	"slices"

	"github.com/oclsim/oclsim/internal/host/command"
	"github.com/oclsim/oclsim/internal/host/hazard"
	"github.com/oclsim/oclsim/internal/host/opencl/cl"
	"github.com/oclsim/oclsim/internal/host/queue"
	"github.com/oclsim/oclsim/internal/host/region"
)

const maxPatternSize = 128

// enqueueCopy enqueues a copy between regions of the same extent.
func (a *API) enqueueCopy(q *commandQueue, kind, blocking uint32, to, from memRegion, events Events) {
	if to.mem != nil && from.mem != nil {
		require(!to.Overlaps(from.Region), cl.MEM_COPY_OVERLAP, "the source and the destination overlap")
	}
	r := request{kind: kind, blocking: blocking != cl.FALSE}
	r.run = func(e *queue.Event) {
		commands, async := q.context.commands, blocking == cl.FALSE
		switch {
		case to.mem != nil && from.mem != nil:
			a.rt.commands.Unlocked(func() { to.copyFrom(from) })
		case to.mem != nil:
			err := commands.Upload(e, command.Transfer{Device: to.Region, Host: from.Region, Async: async})
			must(err, cl.MEM_OBJECT_ALLOCATION_FAILURE)
		case from.mem != nil:
			commands.Download(e, command.Transfer{Device: from.Region, Host: to.Region, Async: async})
			q.context.svm.define(to)
		default:
			a.rt.commands.EndTransfers()
			a.rt.commands.Unlocked(func() { to.CopyBytesFrom(from.Region) })
		}
	}
	r.use(from, hazard.Read)
	r.use(to, hazard.Write)
	a.enqueue(q, events, r)
}

func (a *API) enqueueRead(q *commandQueue, kind, blocking uint32, host, from memRegion, events Events) {
	from.mem.requireHostAccess(true, false)
	a.enqueueCopy(q, kind, blocking, host, from, events)
}

func (a *API) enqueueWrite(q *commandQueue, kind, blocking uint32, to, host memRegion, events Events) {
	to.mem.requireHostAccess(false, true)
	a.enqueueCopy(q, kind, blocking, to, host, events)
}

func (a *API) enqueueFill(q *commandQueue, kind uint32, to memRegion, pattern []byte, events Events) {
	r := request{kind: kind, run: func(*queue.Event) {
		if to.mem == nil {
			a.rt.commands.EndTransfers()
		}
		a.rt.commands.Unlocked(func() { to.Fill(pattern) })
	}}
	r.use(to, hazard.Write)
	a.enqueue(q, events, r)
}

// readPattern returns a copy of a pattern that is to fill size bytes from start.
func readPattern(pattern Address, patternSize, start, size uint64) []byte {
	require(pattern != 0, cl.INVALID_VALUE, "the pattern is NULL")
	require(bits.OnesCount64(patternSize) == 1 && patternSize <= maxPatternSize, cl.INVALID_VALUE,
		"the pattern's size is not a power of two from 1 to 128")
	aligned := start%patternSize == 0 && size%patternSize == 0
	require(aligned, cl.INVALID_VALUE, "the start or the size is not a multiple of the pattern's size")
	return slices.Clone(hostBytes(pattern, patternSize))
}

// EnqueueReadBuffer is clEnqueueReadBuffer.
func (a *API) EnqueueReadBuffer(h, buffer Handle, blocking uint32, offset, size uint64, host Address, events Events) {
	q := lookup[*commandQueue](a, h)
	from := a.bufferIn(q, buffer).slice(offset, size)
	a.enqueueRead(q, cl.COMMAND_READ_BUFFER, blocking, hostRange(host, size), from, events)
}

// EnqueueWriteBuffer is clEnqueueWriteBuffer.
func (a *API) EnqueueWriteBuffer(h, buffer Handle, blocking uint32, offset, size uint64, host Address, events Events) {
	q := lookup[*commandQueue](a, h)
	to := a.bufferIn(q, buffer).slice(offset, size)
	a.enqueueWrite(q, cl.COMMAND_WRITE_BUFFER, blocking, to, hostRange(host, size), events)
}

// EnqueueCopyBuffer is clEnqueueCopyBuffer.
func (a *API) EnqueueCopyBuffer(h, source, target Handle, sourceOffset, targetOffset, size uint64, events Events) {
	q := lookup[*commandQueue](a, h)
	from, to := a.bufferIn(q, source), a.bufferIn(q, target)
	require(size > 0, cl.INVALID_VALUE, "the size is 0")
	a.enqueueCopy(q, cl.COMMAND_COPY_BUFFER, cl.FALSE, to.slice(targetOffset, size), from.slice(sourceOffset, size), events)
}

// EnqueueFillBuffer is clEnqueueFillBuffer.
func (a *API) EnqueueFillBuffer(h, buffer Handle, pattern Address, patternSize, offset, size uint64, events Events) {
	q := lookup[*commandQueue](a, h)
	to := a.bufferIn(q, buffer).slice(offset, size)
	a.enqueueFill(q, cl.COMMAND_FILL_BUFFER, to, readPattern(pattern, patternSize, offset, size), events)
}

// Rectangles is the geometry of a ...Rect call: of the buffer and then the host's memory, or of a
// copy's source and then its target.
type Rectangles struct {
	FirstOrigin, SecondOrigin, Size  *[3]uint64
	FirstRowPitch, FirstSlicePitch   uint64
	SecondRowPitch, SecondSlicePitch uint64
}

func (r Rectangles) first() region.Region {
	return rectangle(r.FirstOrigin, r.Size, r.FirstRowPitch, r.FirstSlicePitch)
}

func (r Rectangles) second() region.Region {
	return rectangle(r.SecondOrigin, r.Size, r.SecondRowPitch, r.SecondSlicePitch)
}

// EnqueueReadBufferRect is clEnqueueReadBufferRect.
func (a *API) EnqueueReadBufferRect(h, buffer Handle, blocking uint32, r Rectangles, host Address, events Events) {
	q := lookup[*commandQueue](a, h)
	m := a.bufferIn(q, buffer)
	a.enqueueRead(q, cl.COMMAND_READ_BUFFER_RECT, blocking, hostRegion(host, r.second()), m.place(r.first()), events)
}

// EnqueueWriteBufferRect is clEnqueueWriteBufferRect.
func (a *API) EnqueueWriteBufferRect(h, buffer Handle, blocking uint32, r Rectangles, host Address, events Events) {
	q := lookup[*commandQueue](a, h)
	m := a.bufferIn(q, buffer)
	a.enqueueWrite(q, cl.COMMAND_WRITE_BUFFER_RECT, blocking, m.place(r.first()), hostRegion(host, r.second()), events)
}

// EnqueueCopyBufferRect is clEnqueueCopyBufferRect.
func (a *API) EnqueueCopyBufferRect(h, source, target Handle, r Rectangles, events Events) {
	q := lookup[*commandQueue](a, h)
	sourceBuffer, targetBuffer := a.bufferIn(q, source), a.bufferIn(q, target)
	from, to := sourceBuffer.place(r.first()), targetBuffer.place(r.second())
	require(source != target || from.RowPitch == to.RowPitch || from.SlicePitch == to.SlicePitch, cl.INVALID_VALUE,
		"within one buffer, the row pitches or the slice pitches must be the same")
	a.enqueueCopy(q, cl.COMMAND_COPY_BUFFER_RECT, cl.FALSE, to, from, events)
}
