package opencl

import (
	"slices"

	"github.com/oclsim/oclsim/internal/host/command"
	"github.com/oclsim/oclsim/internal/host/opencl/cl"
	"github.com/oclsim/oclsim/internal/host/queue"
)

// A mapping hands the host the object's own bytes.
type mapping struct {
	*command.Mapping
	address Address
}

func (a *API) enqueueMap(q *commandQueue, kind, blocking uint32, flags uint64, r memRegion, events Events) Address {
	const writing = cl.MAP_WRITE | cl.MAP_WRITE_INVALIDATE_REGION
	require(flags&^(cl.MAP_READ|writing) == 0, cl.INVALID_VALUE, "the flags have unknown bits")
	require(flags&cl.MAP_WRITE_INVALIDATE_REGION == 0 || flags == cl.MAP_WRITE_INVALIDATE_REGION, cl.INVALID_VALUE,
		"CL_MAP_WRITE_INVALIDATE_REGION excludes the other flags")
	require(r.Width > 0, cl.INVALID_VALUE, "the size is 0")
	r.mem.requireHostAccess(flags&cl.MAP_READ != 0, flags&writing != 0)
	m := mapping{address: r.address(), Mapping: command.NewMapping(r.Region, command.MapOptions{
		Read:    flags&cl.MAP_READ != 0,
		Write:   flags != cl.MAP_READ,
		Discard: flags == cl.MAP_WRITE_INVALIDATE_REGION,
		Async:   blocking == cl.FALSE,
	})}
	c := q.context
	exclusive := flags&writing != 0 && kind != cl.COMMAND_SVM_MAP
	require(!exclusive || !slices.ContainsFunc(c.writeMappings, m.Overlaps), cl.INVALID_OPERATION,
		"the region overlaps one that is mapped for writing")
	a.enqueue(q, events, request{
		kind:     kind,
		blocking: blocking != cl.FALSE,
		needs:    []resource{r.mem},
		touches:  []command.Touch{m.Touch()},
		run:      func(e *queue.Event) { must(c.commands.Map(e, m.Mapping), cl.MAP_FAILURE) },
	})
	r.mem.mappings = append(r.mem.mappings, m)
	if exclusive {
		c.writeMappings = append(c.writeMappings, m.Mapping)
	}
	return m.address
}

func (a *API) enqueueUnmap(q *commandQueue, kind uint32, mem *memObject, address Address, events Events) {
	i := slices.IndexFunc(mem.mappings, func(m mapping) bool { return m.address == address })
	if i < 0 {
		refuse(cl.INVALID_VALUE, "the pointer is not that of a mapping of %v", mem)
	}
	m := mem.mappings[i]
	unmap := request{kind: kind, needs: []resource{mem}}
	unmap.run = func(*queue.Event) { q.context.commands.Unmap(m.Mapping) }
	if m.Write {
		unmap.touches = []command.Touch{m.Touch()}
	}
	a.enqueue(q, events, unmap)
	// Enqueuing may have run callbacks, or let other threads in, so the list may have changed.
	mem.mappings = slices.DeleteFunc(mem.mappings, func(other mapping) bool { return other == m })
	q.context.forgetMapping(m)
}

func (c *context) forgetMapping(m mapping) {
	c.writeMappings = slices.DeleteFunc(c.writeMappings, func(other *command.Mapping) bool { return other == m.Mapping })
}

// EnqueueMapBuffer is clEnqueueMapBuffer.
func (a *API) EnqueueMapBuffer(h, buffer Handle, blocking uint32, flags, offset, size uint64, events Events) Address {
	q := lookup[*commandQueue](a, h)
	return a.enqueueMap(q, cl.COMMAND_MAP_BUFFER, blocking, flags, a.bufferIn(q, buffer).slice(offset, size), events)
}

// EnqueueUnmapMemObject is clEnqueueUnmapMemObject.
func (a *API) EnqueueUnmapMemObject(h, mem Handle, address Address, events Events) {
	q := lookup[*commandQueue](a, h)
	a.enqueueUnmap(q, cl.COMMAND_UNMAP_MEM_OBJECT, a.memIn(q, mem), address, events)
}
