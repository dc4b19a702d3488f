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

// value returns the sampler as OpenCL C encodes it, with the modes in the API's order.
func (s *sampler) value() memory.Sampler {
	return memory.Sampler(s.normalized|(s.addressing-cl.ADDRESS_NONE)<<1) | memory.FilterNearest<<(s.filter-cl.FILTER_NEAREST)
}

// CreateSampler is clCreateSampler.
func (a *API) CreateSampler(context Handle, normalized, addressing, filter uint32) Handle {
	return a.newSampler(a.useContext(context), &sampler{normalized: uint64(normalized), addressing: uint64(addressing), filter: uint64(filter)})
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
	require(s.addressing >= cl.ADDRESS_NONE && s.addressing <= cl.ADDRESS_MIRRORED_REPEAT, cl.INVALID_VALUE, "the addressing mode is unknown")
	require(s.filter == cl.FILTER_NEAREST || s.filter == cl.FILTER_LINEAR, cl.INVALID_VALUE, "the filter mode is unknown")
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
