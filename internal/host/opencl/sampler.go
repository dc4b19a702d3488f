package opencl

import (
	"github.com/oclsim/oclsim/internal/host/opencl/cl"
	"github.com/oclsim/oclsim/memory"
)

type sampler struct {
	object
	normalized, addressing, filter uint64
	properties                     []uint64
}

func (*sampler) class() (string, cl.Status) { return "sampler", cl.INVALID_SAMPLER }

// These give the API's modes as OpenCL C encodes them.
var (
	addressingModes = map[uint64]memory.Sampler{
		cl.ADDRESS_NONE:            memory.AddressNone,
		cl.ADDRESS_CLAMP_TO_EDGE:   memory.AddressClampToEdge,
		cl.ADDRESS_CLAMP:           memory.AddressClamp,
		cl.ADDRESS_REPEAT:          memory.AddressRepeat,
		cl.ADDRESS_MIRRORED_REPEAT: memory.AddressMirroredRepeat,
	}
	filterModes = map[uint64]memory.Sampler{
		cl.FILTER_NEAREST: memory.FilterNearest,
		cl.FILTER_LINEAR:  memory.FilterLinear,
	}
)

// value returns the sampler as a kernel is given it.
func (s *sampler) value() memory.Sampler {
	value := addressingModes[s.addressing] | filterModes[s.filter]
	if s.normalized == cl.TRUE {
		value |= memory.NormalizedCoords
	}
	return value
}

// CreateSampler is clCreateSampler.
func (a *API) CreateSampler(context Handle, normalized, addressing, filter uint32) Handle {
	s := &sampler{normalized: uint64(normalized), addressing: uint64(addressing), filter: uint64(filter)}
	return a.newSampler(a.useContext(context), s)
}

// CreateSamplerWithProperties is clCreateSamplerWithProperties.
func (a *API) CreateSamplerWithProperties(context Handle, properties Properties) Handle {
	c := a.useContext(context)
	s := &sampler{normalized: cl.TRUE, addressing: cl.ADDRESS_CLAMP, filter: cl.FILTER_NEAREST}
	s.properties = properties.read(cl.INVALID_VALUE, func(name, value uint64) {
		switch name {
		case cl.SAMPLER_NORMALIZED_COORDS:
			s.normalized = value
		case cl.SAMPLER_ADDRESSING_MODE:
			s.addressing = value
		case cl.SAMPLER_FILTER_MODE:
			s.filter = value
		default:
			refuse(cl.INVALID_VALUE, "%#x is not a property of a sampler", name)
		}
	})
	return a.newSampler(c, s)
}

func (a *API) newSampler(c *context, s *sampler) Handle {
	require(s.normalized <= cl.TRUE, cl.INVALID_VALUE, "whether coordinates are normalised is neither true nor false")
	_, known := addressingModes[s.addressing]
	require(known, cl.INVALID_VALUE, "the addressing mode is unknown")
	_, known = filterModes[s.filter]
	require(known, cl.INVALID_VALUE, "the filter mode is unknown")
	return a.rt.register(s, c)
}

// RetainSampler is clRetainSampler.
func (a *API) RetainSampler(h Handle) { retain[*sampler](a, h) }

// ReleaseSampler is clReleaseSampler.
func (a *API) ReleaseSampler(h Handle) { release[*sampler](a, h) }

// GetSamplerInfo is clGetSamplerInfo.
func (a *API) GetSamplerInfo(h Handle, q Query) {
	s := lookup[*sampler](a, h)
	switch q.Name {
	case cl.SAMPLER_REFERENCE_COUNT:
		q.uint32(s.refs)
	case cl.SAMPLER_CONTEXT:
		put(q, s.context.handle)
	case cl.SAMPLER_NORMALIZED_COORDS:
		q.uint32(uint32(s.normalized))
	case cl.SAMPLER_ADDRESSING_MODE:
		q.uint32(uint32(s.addressing))
	case cl.SAMPLER_FILTER_MODE:
		q.uint32(uint32(s.filter))
	case cl.SAMPLER_PROPERTIES:
		q.uint64(s.properties...)
	default:
		q.unknown()
	}
}
