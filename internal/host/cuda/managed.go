package cuda

import (
	"slices"

	"github.com/oclsim/oclsim/internal/host/cuda/cu"
	"github.com/oclsim/oclsim/internal/host/hazard"
	"github.com/oclsim/oclsim/internal/host/hostptr"
)

// Managed memory never migrates here, so advice and prefetches change only what queries answer.

// advice holds, for each attribute, the values that an allocation's bytes were last given. Its
// ranges do not overlap. A value is 0 or 1 for a flag, and otherwise a device's id or InvalidDeviceId.
type advice map[cu.MemRangeAttribute]*hazard.RangeTree[int32]

// managedRange returns the allocation that some managed bytes lie in, and where.
func (a *API) managedRange(pointer cu.Address, size uint64) (*allocation, hazard.Range) {
	a.context()
	m := a.rt.heap.findLive(pointer)
	requireValue(m != nil && m.kind == managedMemory, "the pointer is not to managed memory")
	offset := uint64(pointer - m.address)
	requireValue(size > 0 && size <= m.size()-offset, "the size is 0, or reaches past the allocation")
	return m, hazard.Range{Start: int64(offset), End: int64(offset + size)}
}

func (m *allocation) advise(bytes hazard.Range, attribute cu.MemRangeAttribute, value int32) {
	if m.advice == nil {
		m.advice = advice{}
	}
	values := m.advice[attribute]
	if values == nil {
		values = &hazard.RangeTree[int32]{}
		m.advice[attribute] = values
	}
	for _, old := range values.Overlapping(bytes) {
		values.Remove(old)
		if old.Start < bytes.Start {
			values.Add(hazard.Range{Start: old.Start, End: bytes.Start}, old.Value)
		}
		if old.End > bytes.End {
			values.Add(hazard.Range{Start: bytes.End, End: old.End}, old.Value)
		}
	}
	values.Add(bytes, value)
}

// advised returns the value that all of some bytes have for an attribute, or else a default.
func (m *allocation) advised(attribute cu.MemRangeAttribute, bytes hazard.Range, otherwise int32) int32 {
	values := m.advice[attribute]
	if values == nil {
		return otherwise
	}
	parts := values.Overlapping(bytes)
	coveredUntil := bytes.Start
	for _, part := range parts {
		if part.Start > coveredUntil || part.Value != parts[0].Value {
			return otherwise
		}
		coveredUntil = part.End
	}
	if coveredUntil < bytes.End {
		return otherwise
	}
	return parts[0].Value
}

func deviceAt(location cu.MemLocation) int32 {
	isValid := location.Type >= cu.MemLocationTypeDevice && location.Type <= cu.MemLocationTypeHostNumaCurrent
	requireValue(isValid, "the location has no valid type")
	if location.Type != cu.MemLocationTypeDevice {
		return cu.CpuDeviceId
	}
	requireDevice(location.Id)
	return location.Id
}

// MemAdvise is cudaMemAdvise.
func (a *API) MemAdvise(pointer cu.Address, size uint64, kind cu.MemoryAdvise, location cu.MemLocation) {
	m, bytes := a.managedRange(pointer, size)
	switch kind {
	case cu.MemAdviseSetReadMostly:
		m.advise(bytes, cu.MemRangeAttributeReadMostly, 1)
	case cu.MemAdviseUnsetReadMostly:
		m.advise(bytes, cu.MemRangeAttributeReadMostly, 0)
	case cu.MemAdviseSetPreferredLocation:
		m.advise(bytes, cu.MemRangeAttributePreferredLocation, deviceAt(location))
	case cu.MemAdviseUnsetPreferredLocation:
		m.advise(bytes, cu.MemRangeAttributePreferredLocation, cu.InvalidDeviceId)
	case cu.MemAdviseSetAccessedBy:
		m.advise(bytes, accessedBy(deviceAt(location)), 1)
	case cu.MemAdviseUnsetAccessedBy:
		m.advise(bytes, accessedBy(deviceAt(location)), 0)
	default:
		refuse(cu.ErrorInvalidValue, "%d is not an advice", kind)
	}
}

// accessedBy returns a key of our own for one device's part of MemRangeAttributeAccessedBy.
func accessedBy(device int32) cu.MemRangeAttribute { return cu.MemRangeAttribute(device - 1) }

// MemPrefetchAsync is cudaMemPrefetchAsync.
func (a *API) MemPrefetchAsync(pointer cu.Address, size uint64, location cu.MemLocation, flags uint32, stream cu.Handle) {
	requireFlags(flags, 0)
	m, bytes := a.managedRange(pointer, size)
	m.advise(bytes, cu.MemRangeAttributeLastPrefetchLocation, deviceAt(location))
	a.submit(a.stream(stream), emptyOperation{})
}

// StreamAttachMemAsync is cudaStreamAttachMemAsync. The modelled GPUs let any stream use any managed memory.
func (a *API) StreamAttachMemAsync(stream cu.Handle, pointer cu.Address, size uint64, flags uint32) {
	requireFlags(flags, cu.MemAttachGlobal|cu.MemAttachHost|cu.MemAttachSingle)
	a.managedRange(pointer, max(size, 1))
	a.submit(a.stream(stream), emptyOperation{})
}

// MemRangeGetAttribute is cudaMemRangeGetAttribute.
func (a *API) MemRangeGetAttribute(data *int32, dataSize uint64, attribute cu.MemRangeAttribute, pointer cu.Address, size uint64) {
	m, bytes := a.managedRange(pointer, size)
	requireValue(dataSize > 0 && dataSize%4 == 0, "the size of the result is not a multiple of 4")
	place := func(of cu.MemRangeAttribute) int32 { return m.advised(of, bytes, cu.InvalidDeviceId) }
	switch attribute {
	case cu.MemRangeAttributeReadMostly:
		store(data, m.advised(attribute, bytes, 0))
	case cu.MemRangeAttributePreferredLocation, cu.MemRangeAttributePreferredLocationId:
		store(data, place(cu.MemRangeAttributePreferredLocation))
	case cu.MemRangeAttributeLastPrefetchLocation, cu.MemRangeAttributeLastPrefetchLocationId:
		store(data, place(cu.MemRangeAttributeLastPrefetchLocation))
	case cu.MemRangeAttributePreferredLocationType:
		store(data, int32(locationTypes[place(cu.MemRangeAttributePreferredLocation)]))
	case cu.MemRangeAttributeLastPrefetchLocationType:
		store(data, int32(locationTypes[place(cu.MemRangeAttributeLastPrefetchLocation)]))
	case cu.MemRangeAttributeAccessedBy:
		devices := slices.DeleteFunc([]int32{0, cu.CpuDeviceId}, func(id int32) bool { return m.advised(accessedBy(id), bytes, 0) == 0 })
		results := sliceOf(data, dataSize/4)
		for i := copy(results, devices); i < len(results); i++ {
			results[i] = cu.InvalidDeviceId
		}
	default:
		refuse(cu.ErrorInvalidValue, "%d is not an attribute of a range", attribute)
	}
}

var locationTypes = map[int32]cu.MemLocationType{0: cu.MemLocationTypeDevice, cu.CpuDeviceId: cu.MemLocationTypeHost}

// MemRangeGetAttributes is cudaMemRangeGetAttributes.
func (a *API) MemRangeGetAttributes(data *cu.Address, dataSizes *uint64, attributes *cu.MemRangeAttribute, count uint64,
	pointer cu.Address, size uint64,
) {
	results, sizes := sliceOf(data, count), sliceOf(dataSizes, count)
	for i, attribute := range sliceOf(attributes, count) {
		a.MemRangeGetAttribute(hostptr.At[int32](results[i]), sizes[i], attribute, pointer, size)
	}
}
